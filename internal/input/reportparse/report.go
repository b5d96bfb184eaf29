// Package reportparse reads markdown reports of the method, whoever wrote them.
//
// A report in specjudge's own layout goes to the strict reader (strict*.go).
// Any other goes to the tolerant reader (tolerant.go), which finds tables by
// their headers and headings, and warns where it cannot be sure. Both feed a
// builder, which groups the rows into criteria and stories. The resulting
// [Report] keeps the numbers that the writer states apart from those that follow
// from the rows, and can be converted into an evaluation.
package reportparse

import (
	"cmp"
	"iter"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// A Kind says how much of a report can be recomputed.
type Kind string

// The kinds of report.
const (
	// PerCheck has a verdict for each check.
	PerCheck Kind = "checks"
	// PerAC has only a fraction or a decimal for each criterion.
	PerAC Kind = "summary"
	// StatedOnly has a Final and nothing to recompute it from.
	StatedOnly Kind = "none"
)

// A Report is what could be made out of one file.
type Report struct {
	Path string
	Kind Kind
	Header
	Stories []*Story
	// Additions are the ledger's rows, then those that only T rows name.
	Additions []*Addition
	SideMetrics
	// Statements are the report's own numbers, in file order.
	Statements []Statement
	// StatedFinal is the report's own overall grade, or nil if it states none.
	StatedFinal *Statement
	// BlockingWarnings are the reasons why no Final can be computed from the rows.
	BlockingWarnings []Note
	// Notes are what had to be assumed or left out.
	Notes []Note
}

// A Header says who judged what.
type Header struct {
	Title, Judge, Author string
	// JudgeLine is the line that names the judge.
	JudgeLine int
	// SelfJudged is set when the report names or admits one judge and author.
	SelfJudged bool
	// MentionedCommit is the commit that the report's opening lines name as the one judged, on
	// MentionedLine, and MentionedBase the one that they name as its base. Both may be abbreviated.
	MentionedCommit, MentionedBase string
	MentionedLine                  int

	// BySpecjudge is set on a report in specjudge's layout. The fields below it are
	// recorded only by specjudge.
	BySpecjudge         bool
	Worktree            bool
	Pass                int
	Derived, OutOfScope []string
	// BaselineFile is the baseline's path, relative to the evaluation's folder.
	BaselineFile string
	Digest       scoring.Digest
	Base, Head   scoring.Commit
}

// A Code names a kind of note or finding. Scripts may rely on it.
type Code string

// The codes of the reader's notes.
const (
	RowsIncomplete    Code = "rows-incomplete"
	RowsInferred      Code = "rows-inferred"
	GroupingUnclear   Code = "grouping-unclear"
	VerdictUnreadable Code = "verdict-unreadable"
	TableSkipped      Code = "table-skipped"
	PriorityAssumed   Code = "priority-assumed"
)

// A Note is a remark on one line, or with line 0 on the whole file.
type Note struct {
	Code    Code
	Line    int
	Message string
}

// A Story is a weighted group of criteria.
type Story struct {
	// ID is its name in the derived baseline, and Label the report's own.
	ID           scoring.StoryID
	Label, Title string
	Line         int
	Priority     scoring.Priority
	Assumed      bool
	// Weight is the one that the report states, or nil.
	Weight *int
	ACs    []*AC
}

// Name is what the report calls the story.
func (s *Story) Name() string { return cmp.Or(s.Label, s.Title, string(s.ID)) }

// An AC is an acceptance criterion.
type AC struct {
	// ID is its name in the derived baseline, and Label the report's own.
	ID          scoring.ACID
	Label, Text string
	Line        int
	// Name is for messages: the label, after the story if another has the same.
	Name  string
	Story *Story
	Rows  []*Row
	// I and T count the rows or, where there are none, are as stated.
	I, T Figure
	// Waiver is the report's reason for having no T-check.
	Waiver string

	// defaultText stands in the derived baseline when Text is empty.
	defaultText string
}

// Score follows the verdicts as written, with an open one as not met.
func (ac *AC) Score() scoring.Score { return scoring.ACScore(ac.I.Score(), ac.T.Score()) }

// An Axis is the kind of a check: implementation (I) or test (T).
type Axis string

// The axes.
const (
	Implementation Axis = "I"
	Tests          Axis = "T"
)

// A Row is the verdict on one check. A table row that names several criteria
// gives one for each.
type Row struct {
	Line int
	Axis Axis
	// ID is its name in the derived baseline, and Label the report's own, if any.
	ID    scoring.CheckID
	Label string
	// Name is for messages: "FR-3 T1".
	Name    string
	Text    string
	Level   scoring.Level
	Verdict scoring.Verdict
	// NotRun is set on a T row that is not met because its test never ran.
	NotRun bool
	Evidence
}

// Evidence is a row's evidence cell.
type Evidence struct {
	// Raw is the cell without its emphasis.
	Raw       string
	Citations []Citation
	// Prose is the cell's prose, or empty if it holds only citations.
	Prose string
	// Searched is set when the prose describes a search.
	Searched   bool
	Fix, Note  string
	Borderline bool

	// proseIsSearch is set when Prose is known to be the judge's recorded
	// search, whatever the verdict.
	proseIsSearch bool
}

// Rows yields the rows of every criterion, then those of the additions.
func (r *Report) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		stopped := func(row *Row) bool { return !yield(row) }
		for ac := range r.ACs() {
			if slices.ContainsFunc(ac.Rows, stopped) {
				return
			}
		}
		for _, addition := range r.Additions {
			if slices.ContainsFunc(addition.Rows, stopped) {
				return
			}
		}
	}
}

// ACs yields the criteria of every story.
func (r *Report) ACs() iter.Seq[*AC] {
	return func(yield func(*AC) bool) {
		for _, story := range r.Stories {
			for _, ac := range story.ACs {
				if !yield(ac) {
					return
				}
			}
		}
	}
}

// Score is the mean of the criteria's scores, as score gives them.
func (s *Story) Score(score func(*AC) scoring.Score) scoring.Score {
	scores := make([]scoring.Score, len(s.ACs))
	for i, ac := range s.ACs {
		scores[i] = score(ac)
	}
	return scoring.WeightedMean(scores, nil)
}

// Mean weighs the stories' scores by their priorities.
func (r *Report) Mean(score func(*Story) scoring.Score) scoring.Score {
	scores := make([]scoring.Score, len(r.Stories))
	weights := make([]int, len(r.Stories))
	for i, story := range r.Stories {
		scores[i], weights[i] = score(story), story.Priority.Weight()
	}
	return scoring.WeightedMean(scores, weights)
}

// FinalOf is Final with each criterion scored by score. It ignores blocking warnings.
func (r *Report) FinalOf(score func(*AC) scoring.Score) scoring.Score {
	return r.Mean(func(story *Story) scoring.Score { return story.Score(score) })
}
