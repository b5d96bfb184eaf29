package scoring

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// A Commit is a full git object name.
type Commit string

// Short is the first seven digits.
func (c Commit) Short() string { return string(c[:min(7, len(c))]) }

// A Subject says which code was judged.
type Subject struct {
	// Repository is the path of its root, relative to the evaluation's folder.
	Repository string `json:"repository,omitempty"`
	// Remote is the origin's address, with no credentials.
	Remote string `json:"remote,omitempty"`
	// Base is empty for the empty tree.
	Base Commit `json:"base"`
	// Head is, with Worktree set, the commit that was checked out.
	Head     Commit `json:"head"`
	Worktree bool   `json:"worktree,omitempty"`
	// Paths, if any, are the folders, files or patterns that the judge limited the surface to.
	Paths []string `json:"paths,omitempty"`
	// Surface lists the files that differ between base and head, by path.
	Surface []ChangedFile `json:"surface,omitempty"`
}

// Range names base and head: "3f2a91c..8be04d7".
func (s Subject) Range() string {
	base, head := s.Base.Short(), s.Head.Short()
	switch {
	case s.Worktree:
		head = "work tree"
	case head == "":
		return "no commit"
	}
	if base == "" {
		base = "empty"
	}
	return base + ".." + head
}

// A ChangedFile is one file of the diff surface.
type ChangedFile struct {
	Path    string   `json:"path"`
	Kind    FileKind `json:"kind"`
	Added   int      `json:"added"`
	Deleted int      `json:"deleted"`
}

// Details are who judges whose work, and against which derived spec.
type Details struct {
	Judge  string `json:"judge"`
	Author string `json:"author,omitempty"`
	// Pass numbers one judge's blind passes, from 1; 0 is the only pass.
	Pass int `json:"pass,omitempty"`
	// Derived are the files of the derived spec, from the repository's root.
	Derived []string `json:"derived,omitempty"`
}

// SelfJudged reports whether judge and author are the same.
func (d Details) SelfJudged() bool {
	return !blank(d.Author) && strings.EqualFold(squeeze(d.Judge), squeeze(d.Author))
}

// An Evaluation is one judge's pass over one subject. Read its fields freely,
// but change them only through [Evaluation.Apply], which keeps the rules.
type Evaluation struct {
	Details
	Subject Subject `json:"subject"`
	Origin  Origin  `json:"origin,omitzero"`
	// BaselineFile is the baseline's path, relative to the evaluation's folder.
	BaselineFile string   `json:"baseline_file,omitempty"`
	Baseline     Baseline `json:"baseline"`
	// Only limits the evaluation to these stories; empty means all.
	Only []StoryID `json:"only_stories,omitempty"`

	// Checks may also hold judgements of checks that a revision dropped.
	// They are kept, and count nowhere.
	Checks     map[CheckRef]Judgement           `json:"checks,omitempty"`
	Categories map[CategoryID]CategoryJudgement `json:"categories,omitempty"`
	Ledger     []Addition                       `json:"ledger,omitempty"`
	Scope      ScopeList                        `json:"scope,omitzero"`
	Inventory  Inventory                        `json:"inventory,omitzero"`
	Gates      map[GateName]Gate                `json:"gates,omitempty"`
	Severities map[FindingID]Severity           `json:"severities,omitempty"`
	// Mutations may be stale: read them through [Evaluation.CurrentMutation].
	Mutations map[CheckRef]Mutation `json:"mutations,omitempty"`

	// Examinations hold the doubts about each check's citations. Read them with [Evaluation.DoubtsOn].
	Examinations map[CheckRef]Examination `json:"examinations,omitempty"`
}

// New starts an evaluation with every check open. Stories, named in any letter
// case, limit it to those.
func New(baseline Baseline, subject Subject, details Details, stories ...StoryID) (*Evaluation, error) {
	e := &Evaluation{Details: details, Subject: subject, Baseline: baseline}
	known := make([]StoryID, len(baseline.Stories))
	for i, story := range baseline.Stories {
		known[i] = story.ID
	}
	for _, name := range stories {
		id, err := parseEnum("story of this baseline", string(name), known...)
		if err != nil {
			return nil, err
		}
		e.Only = append(e.Only, id)
	}
	if err := e.validate(); err != nil {
		return nil, err
	}
	return e, nil
}

// Clone returns a copy that actions can change without touching e.
func (e *Evaluation) Clone() *Evaluation {
	clone := *e
	clone.Checks = maps.Clone(e.Checks)
	clone.Categories = maps.Clone(e.Categories)
	clone.Gates = maps.Clone(e.Gates)
	clone.Severities = maps.Clone(e.Severities)
	clone.Examinations = maps.Clone(e.Examinations)
	clone.Mutations = maps.Clone(e.Mutations)
	clone.Ledger = slices.Clone(e.Ledger)
	clone.Scope.Entries = slices.Clone(e.Scope.Entries)
	clone.Inventory.Tests = slices.Clone(e.Inventory.Tests)
	return &clone
}

// AsWritten returns a copy in which each open check of an imported report has
// the verdict that the report claimed, with or without evidence. It is for
// recomputing and comparing, and cannot be stored.
func (e *Evaluation) AsWritten() *Evaluation {
	clone := e.Clone()
	if e.Origin.Import == nil || e.Origin.Import.Reviewed {
		return clone
	}
	for ref, judgement := range clone.Checks {
		if judgement.Verdict == Open && judgement.Claim != nil {
			judgement.Verdict = judgement.Claim.Verdict
			clone.Checks[ref] = judgement
		}
	}
	return clone
}

// GradesFramework reports whether E and S apply: there is a derived spec, or
// the judge has graded one without naming it.
func (e *Evaluation) GradesFramework() bool {
	importedScope := e.Origin.Import != nil && e.Scope.Closed
	graded := len(e.Categories) > 0 || len(e.Ledger) > 0 || importedScope
	return len(e.Derived) > 0 || graded || e.SideClaims().gradeFramework()
}

// JudgedStories are the baseline's stories that this evaluation covers.
func (e *Evaluation) JudgedStories() []Story {
	if len(e.Only) == 0 {
		return e.Baseline.Stories
	}
	return slices.DeleteFunc(slices.Clone(e.Baseline.Stories), func(s Story) bool { return !e.covers(s.ID) })
}

func (e *Evaluation) covers(id StoryID) bool { return len(e.Only) == 0 || slices.Contains(e.Only, id) }

// A CheckEntry is a check with its full name and its judgement.
type CheckEntry struct {
	Check
	Ref       CheckRef
	Judgement Judgement
	// Sanctioned is false for the checks of a story that weighs nothing.
	Sanctioned bool
}

// AllChecks yields the checks of the judged stories in baseline order, then
// those of the built, valid additions.
func (e *Evaluation) AllChecks() iter.Seq[CheckEntry] {
	return func(yield func(CheckEntry) bool) {
		each := func(requirement Requirement, checks []Check, sanctioned bool) bool {
			for _, check := range checks {
				ref := requirement.Check(check.ID)
				if !yield(CheckEntry{Check: check, Ref: ref, Judgement: e.Checks[ref], Sanctioned: sanctioned}) {
					return false
				}
			}
			return true
		}
		for _, story := range e.JudgedStories() {
			for _, ac := range story.ACs {
				if !each(story.ID.Requirement(ac.ID), ac.Checks, story.Priority.Weight() > 0) {
					return
				}
			}
		}
		for _, addition := range e.Ledger {
			if addition.Sanctioned() && !each(addition.ID.Requirement(), addition.Checks, true) {
				return
			}
		}
	}
}

// Check finds a check of a judged story or of a built, valid addition.
func (e *Evaluation) Check(ref CheckRef) (Check, bool) {
	requirement := ref.Requirement()
	if story := requirement.Story(); story != "" {
		check, found := e.Baseline.Check(ref)
		return check, found && e.covers(story)
	}
	addition, _ := e.Addition(AdditionID(requirement))
	check, found := findCheck(addition.Checks, ref.ID())
	return check, found && addition.Sanctioned()
}
