package reportparse

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// unnamedJudge is the judge's name when the report gives none.
const unnamedJudge = "unnamed model"

// JudgeName is the name of the report's judge, or a placeholder.
func (r *Report) JudgeName() string { return orElse(r.Judge, unnamedJudge) }

func orElse(s, fallback string) string {
	if strings.TrimSpace(s) == "" {
		return fallback
	}
	return s
}

// Baseline is the checklist that the rows spell out, with the report's own ids
// as labels. It has checks only for a report of the kind [PerCheck].
func (r *Report) Baseline() scoring.Baseline {
	b := scoring.Baseline{Title: r.Title, OutOfScope: r.OutOfScope}
	label := func(written, id string) string {
		if written == id {
			return ""
		}
		return written
	}
	for _, story := range r.Stories {
		derived := scoring.Story{
			ID:       story.ID,
			Title:    story.Title,
			Label:    label(story.Label, string(story.ID)),
			Priority: story.Priority,
			Assumed:  story.Assumed,
		}
		for _, ac := range story.ACs {
			criterion := scoring.AC{
				ID:     ac.ID,
				Label:  label(ac.Label, string(ac.ID)),
				Text:   cmp.Or(ac.Text, ac.defaultText, ac.Label),
				Checks: checksOf(ac.Rows),
			}
			if !ac.T.Known() {
				criterion.Waiver = orElse(ac.Waiver, "the report has no T-check")
			}
			derived.ACs = append(derived.ACs, criterion)
		}
		b.Stories = append(b.Stories, derived)
	}
	b.Categories = r.customCategories(b.Rubric())
	return b
}

func checksOf(rows []*Row) []scoring.Check {
	var checks []scoring.Check
	for _, row := range rows {
		checks = append(checks, scoring.Check{ID: row.ID, Text: orElse(row.Text, row.Name), Level: row.Level})
	}
	return checks
}

// Refs names each row's check in an evaluation.
type Refs map[*Row]scoring.CheckRef

// Refs are those of the derived [Report.Baseline].
func (r *Report) Refs() Refs {
	refs := Refs{}
	for ac := range r.ACs() {
		for _, row := range ac.Rows {
			refs[row] = ac.Story.ID.Requirement(ac.ID).Check(row.ID)
		}
	}
	return refs
}

// RequireChecks fails unless the report has a verdict for each check.
func (r *Report) RequireChecks() error {
	switch {
	case r.Kind == PerCheck:
		return nil
	case r.Kind == PerAC:
		return text.Errorf(r.Path, 0, "the report has only I and T for each AC, and no verdict for each check; "+
			"`specjudge audit` can still check its arithmetic")
	case len(r.BlockingWarnings) > 0:
		return r.RequireComplete()
	default:
		return text.Errorf(r.Path, 0, "the report states a Final and has no table of verdicts; "+
			"name one with a MET or UNMET row for each check")
	}
}

// RequireComplete gives the first blocking warning as an error, or nil.
func (r *Report) RequireComplete() error {
	if len(r.BlockingWarnings) == 0 {
		return nil
	}
	first := r.BlockingWarnings[0]
	return text.Errorf(r.Path, first.Line,
		"%s; give each check a row under its story and AC (`specjudge audit` lists all that is unclear)", first.Message)
}

// Evaluation is the report under its writer's name, with no subject and every
// row as a claim. It fails unless the rows are whole and their grouping is clear.
func (r *Report) Evaluation() (*scoring.Evaluation, error) {
	if err := cmp.Or(r.RequireChecks(), r.RequireComplete()); err != nil {
		return nil, err
	}
	subject := scoring.Subject{Base: r.Base, Head: r.Head, Worktree: r.Worktree}
	e, err := scoring.New(r.Baseline(), subject, r.Details())
	if err == nil {
		err = r.Fill(e, r.Refs(), nil)
	}
	if err != nil {
		return nil, &text.Error{Path: r.Path, Err: err}
	}
	return e, nil
}

// Details are the report's judge, author, pass and derived spec.
func (r *Report) Details() scoring.Details {
	return scoring.Details{Judge: r.JudgeName(), Author: r.Author, Pass: r.Pass, Derived: r.Derived}
}

// A Resolver finds a citation's lines in the subject.
type Resolver func(Citation) (scoring.Citation, error)

// Fill records the report in a new evaluation. Each row becomes a claim, and a
// verdict too if it has the evidence that one needs. With no resolver no
// citation is found, so no MET stands.
func (r *Report) Fill(e *scoring.Evaluation, refs Refs, resolve Resolver) error {
	e.Origin.Import = &scoring.ImportOrigin{Report: filepath.Base(r.Path), By: r.JudgeName()}
	f := evaluationFiller{Report: r, evaluation: e, resolve: resolve}
	for _, note := range slices.Concat(r.BlockingWarnings, r.Notes) {
		f.note("line %d: %s", note.Line, note.Message)
	}
	for ac := range r.ACs() {
		for _, row := range ac.Rows {
			if ref, found := refs[row]; found {
				f.add(scoring.SetCheck{Ref: ref, Judgement: f.judgement(row)})
			}
		}
	}
	f.addCategories()
	f.addLedger()
	f.addScope()
	f.addTests()
	f.addGates()
	_, err := e.Apply(f.actions...)
	return err
}

// An evaluationFiller collects the actions that record a report in an evaluation.
type evaluationFiller struct {
	*Report
	evaluation *scoring.Evaluation
	resolve    Resolver
	actions    []scoring.Action
}

func (f *evaluationFiller) add(action scoring.Action) { f.actions = append(f.actions, action) }

func (f *evaluationFiller) note(format string, args ...any) {
	origin := f.evaluation.Origin.Import
	origin.Notes = append(origin.Notes, fmt.Sprintf(format, args...))
}

// resolvedCitations are a cell's citations as far as they can be found.
type resolvedCitations struct {
	// explicit are those that name their file, and inherited those that take it from an earlier row.
	explicit, inherited []scoring.Citation
	// all has each as found, or else as written.
	all []scoring.Citation
	// err is the first error in resolving one.
	err error
}

func (f *evaluationFiller) citations(evidence Evidence) resolvedCitations {
	var cited resolvedCitations
	for _, written := range evidence.Citations {
		citation := scoring.Citation{Span: written.Span}
		if f.resolve != nil {
			switch found, err := f.resolve(written); {
			case err != nil:
				cited.err = cmp.Or(cited.err, err)
			case written.InheritsPath:
				citation = found
				cited.inherited = append(cited.inherited, found)
			default:
				citation = found
				cited.explicit = append(cited.explicit, found)
			}
		}
		cited.all = append(cited.all, citation)
	}
	return cited
}

func (f *evaluationFiller) judgement(row *Row) scoring.Judgement {
	cited := f.citations(row.Evidence)
	judgement := scoring.Judgement{Fix: row.Fix, Note: row.Note, Borderline: row.Borderline}.Citing(cited.explicit...)
	if row.proseIsSearch || row.Verdict == scoring.Unmet {
		judgement.Searched = row.Prose
	}
	if row.Verdict == scoring.Open {
		if !row.proseIsSearch {
			judgement.Note = cmp.Or(row.Note, f.account(row.Evidence))
		}
		return judgement
	}
	claim := &scoring.Claim{Verdict: row.Verdict, Citations: cited.all, Evidence: row.Raw}
	if row.Verdict == scoring.Met {
		claim.Doubt = f.doubtOfMet(row, cited)
	} else {
		claim.Doubt = doubtOfUnmet(row)
	}
	judgement.Claim = claim
	// The method does not let a judge who is the author mark a borderline check MET.
	selfServing := row.Borderline && f.evaluation.SelfJudged()
	provenMet := row.Verdict == scoring.Met && len(cited.explicit) > 0 && !selfServing
	provenUnmet := row.Verdict == scoring.Unmet && judgement.HasSearch()
	switch {
	case provenMet, provenUnmet:
		judgement.Verdict = row.Verdict
	case len(cited.explicit) == 0:
		judgement = judgement.Citing(cited.inherited...)
	}
	return judgement
}

// doubtOfMet says why a reviewer should look again at a MET row, or is empty.
func (f *evaluationFiller) doubtOfMet(row *Row, cited resolvedCitations) string {
	inside := slices.ContainsFunc(cited.explicit, func(c scoring.Citation) bool { return !c.Outside })
	switch {
	case len(row.Citations) == 0:
		return "MET with no file:line"
	case f.resolve == nil:
		return "its citations were not looked up: there was no repository"
	case cited.err != nil:
		return cited.err.Error()
	case len(cited.explicit) == 0:
		return "its lines name no file; " + cited.inherited[0].Path + " is taken from an earlier row"
	case !inside:
		return "it cites only files that the change did not touch"
	case row.Borderline:
		return "the report calls it borderline"
	default:
		return ""
	}
}

// doubtOfUnmet says why a reviewer should look again at an UNMET row, or is empty.
func doubtOfUnmet(row *Row) string {
	switch {
	case row.NotRun:
		return "its test was not run"
	case !row.Searched:
		return "UNMET with no search"
	case row.Borderline:
		return "the report calls it borderline"
	default:
		return ""
	}
}
