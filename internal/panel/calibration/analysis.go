package calibration

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/agreement"
)

// An Analysis is every figure of a session. Its JSON is that of `calibrate --json`.
type Analysis struct {
	Judges []string `json:"judges"`
	// Figures are over all the I-checks and T-checks, as the judges gave them.
	Figures
	Splits    []scoring.CheckRef `json:"splits"`
	Consensus Outcome            `json:"consensus"`
	Warnings  []string           `json:"warnings"`

	IChecks Figures     `json:"i_checks"`
	TChecks Figures     `json:"t_checks"`
	ByAC    []ACFigures `json:"by_ac"`
	// Rubric is nil when no judge graded a derived spec.
	Rubric       *Figures             `json:"rubric"`
	RubricSplits []scoring.CategoryID `json:"rubric_splits"`
	// After is nil until something is adjudicated.
	After   *AfterDiscussion `json:"after_discussion"`
	ByJudge []JudgeFigures   `json:"by_judge"`
	// DifferentLines are the checks on which a judge who said MET cited none of
	// the lines that the others who said so did.
	DifferentLines []scoring.CheckRef `json:"different_lines"`

	session *Session
	// notes are the warnings that the text and markdown do not show in place.
	notes []string
	// metShare is the share of all verdicts that are MET.
	metShare scoring.Score
}

// An Outcome is the score of the consensus.
type Outcome struct {
	Final scoring.Score `json:"final"`
	// Open counts the weighted checks that are tied, or that nobody judged.
	Open  int           `json:"open"`
	Range scoring.Range `json:"range"`
	// Ties are the split checks that have no majority and no ruling.
	Ties        []scoring.CheckRef `json:"ties"`
	Adjudicated []scoring.CheckRef `json:"adjudicated"`
}

// AfterDiscussion is the agreement with each adjudicated item counted as agreed
// by all who judged it.
type AfterDiscussion struct {
	Checks Figures  `json:"checks"`
	Rubric *Figures `json:"rubric"`
}

// Analyse computes the agreement figures. Apart from the figures for pairs of judges, its
// time is linear in the number of verdicts.
func (s *Session) Analyse(ctx context.Context) (*Analysis, error) {
	a := &Analysis{Judges: s.Names(), Splits: s.splits(), RubricSplits: []scoring.CategoryID{}, session: s}
	m := measurer{ctx: ctx, names: a.Judges}
	// Intervals for every pair of judges cost more than all the rest, so only the
	// figures over all checks get them.
	whole := measureOptions{intervals: true, pairs: true, pairIntervals: true}
	part := measureOptions{intervals: true, pairs: true}
	var all, iChecks, tChecks [][]scoring.Verdict
	for _, row := range s.Rows {
		all = append(all, row.Verdicts)
		if row.Check.ID.IsTest() {
			tChecks = append(tChecks, row.Verdicts)
		} else {
			iChecks = append(iChecks, row.Verdicts)
		}
	}
	a.Figures = m.checks(all, whole)
	a.IChecks = m.checks(iChecks, part)
	a.TChecks = m.checks(tChecks, part)
	for _, story := range s.Stories {
		for _, ac := range story.ACs {
			n := len(ac.Checks)
			options := measureOptions{intervals: n >= minChecksForInterval, pairs: len(a.Judges) <= maxJudgesForACPairs}
			a.ByAC = append(a.ByAC, ACFigures{story.ID.Requirement(ac.ID), m.checks(all[:n], options)})
			all = all[n:]
		}
	}
	var rubric [][]scoring.Coverage
	for _, row := range s.Rubric {
		rubric = append(rubric, row.Verdicts)
		if row.Split {
			a.RubricSplits = append(a.RubricSplits, row.ID)
		}
	}
	a.Rubric = m.rubric(rubric, part)
	a.After = s.afterDiscussion(&m)
	a.Consensus = s.Outcome()
	a.addJudges()
	a.addWarnings()
	return a, m.err
}

// A measurer keeps its first error, and measures nothing after it.
type measurer struct {
	ctx   context.Context
	names []string
	err   error
}

func (m *measurer) checks(items [][]scoring.Verdict, d measureOptions) (f Figures) {
	if m.err == nil {
		f, m.err = measure(m.ctx, m.names, []scoring.Verdict{scoring.Met, scoring.Unmet}, items, d)
	}
	return f
}

func (m *measurer) rubric(items [][]scoring.Coverage, d measureOptions) *Figures {
	if m.err != nil || len(items) == 0 {
		return nil
	}
	var f Figures
	f, m.err = measure(m.ctx, m.names, coverages(), items, d)
	return &f
}

func (s *Session) afterDiscussion(m *measurer) *AfterDiscussion {
	if len(s.Decisions.Checks)+len(s.Decisions.Categories) == 0 {
		return nil
	}
	checks, rubric := make([][]scoring.Verdict, len(s.Rows)), make([][]scoring.Coverage, len(s.Rubric))
	for i, row := range s.Rows {
		checks[i] = applyRuling(row.Verdicts, s.Decisions.Checks[row.Ref].Judgement.Verdict)
	}
	for i, row := range s.Rubric {
		rubric[i] = applyRuling(row.Verdicts, s.Decisions.Categories[row.ID].Judgement.Verdict)
	}
	options := measureOptions{intervals: true}
	return &AfterDiscussion{Checks: m.checks(checks, options), Rubric: m.rubric(rubric, options)}
}

// applyRuling replaces every verdict that was given with the ruling, if there is one.
func applyRuling[Verdict ~string](given []Verdict, ruling Verdict) []Verdict {
	if ruling == "" {
		return given
	}
	agreed := slices.Clone(given)
	for i := range agreed {
		if agreed[i] != "" {
			agreed[i] = ruling
		}
	}
	return agreed
}

// Outcome scores the consensus. It is quick enough to follow each decision.
func (s *Session) Outcome() Outcome {
	result := s.result()
	o := Outcome{
		Final: result.Final, Open: result.Checks.Open, Range: result.Range, Ties: []scoring.CheckRef{},
		Adjudicated: []scoring.CheckRef{},
	}
	for _, row := range s.Rows {
		if _, ruled := s.Decisions.Checks[row.Ref]; ruled {
			o.Adjudicated = append(o.Adjudicated, row.Ref)
		} else if row.Split && row.Majority == scoring.Open {
			o.Ties = append(o.Ties, row.Ref)
		}
	}
	return o
}

func (a *Analysis) addWarnings() {
	s := a.session
	if a.TooManySplits() {
		a.notes = append(a.notes, fmt.Sprintf("%d of %s split (%s), which is more than one in five: "+
			"the wording is at fault, so sharpen it and score again",
			a.Split, text.Count(a.Compared, "check"), percent(a.Split, a.Compared)))
	}
	if ties := a.Consensus.Ties; len(ties) > 0 {
		a.notes = append(a.notes, fmt.Sprintf("%s tied, and open until adjudicated: %s",
			text.Count(len(ties), "check"), align.ListRefs(ties)))
	}
	for _, judge := range a.ByJudge {
		if judge.Judged < len(s.Rows) {
			a.notes = append(a.notes, fmt.Sprintf("%s judged %d of %s; an open check counts as no verdict",
				judge.Judge, judge.Judged, text.Count(len(s.Rows), "check")))
		}
	}
	for _, part := range Parts() {
		if name, picked := s.Decisions.Take[part]; picked && !slices.Contains(a.Judges, name) {
			a.notes = append(a.notes, fmt.Sprintf("the %s was to be taken from %s, who is none of these judges; "+
				"pick again with --take", part, name))
		}
	}
	a.notes = slices.Concat(a.notes, s.notes, s.fileNotes, s.Notes())
	a.Warnings = slices.Concat([]string{}, a.notes, s.Differences)
	for _, figure := range a.named() {
		switch reason := figure.Undefined(); {
		case reason == agreement.NotTwoRaters:
			a.Warnings = append(a.Warnings, "cohen_kappa is undefined for more than two judges; see cohen_kappa_pairs")
		case reason != "" && figure.key != "fleiss_kappa_complete_items":
			a.Warnings = append(a.Warnings, fmt.Sprintf("%s is undefined: %s", figure.key, explain(reason)))
		}
	}
}

// explain says in terms of checks and judges why a statistic is undefined.
func explain(reason agreement.Reason) string {
	switch reason {
	case agreement.NoSharedItems:
		return "no check has verdicts from two judges"
	case agreement.OneCategory:
		return "every verdict compared is the same one, so agreement cannot be told from chance"
	default:
		return string(reason)
	}
}

// percent rounds to a whole percentage, but adds decimals where a share would otherwise
// read as exactly 0%, 20% (the limit for splits) or 100%.
func percent(part, whole int) string {
	const maxDecimals = 4
	share := scoring.Fraction(100*part, whole).Rat()
	rounded := share.FloatString(0)
	for digits := 1; digits <= maxDecimals && !share.IsInt() && isThreshold(rounded); digits++ {
		rounded = share.FloatString(digits)
	}
	return rounded + "%"
}

func isThreshold(number string) bool {
	value, _ := strconv.ParseFloat(number, 64)
	return value == 0 || value == 20 || value == 100
}
