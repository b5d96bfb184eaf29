package calibration

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/agreement"
)

// A Row is one check with each judge's verdict, in the order of the judges.
type Row struct {
	Ref      scoring.CheckRef
	Check    scoring.Check
	Verdicts []scoring.Verdict
	// Majority is open on a tie.
	Majority scoring.Verdict
	Split    bool
}

// A CategoryRow is a [Row] of the rubric.
type CategoryRow struct {
	scoring.Category
	Verdicts []scoring.Coverage
	Majority scoring.Coverage
	Split    bool
}

func (s *Session) addRows() {
	s.rowOf = map[scoring.CheckRef]int{}
	for _, story := range s.Stories {
		for _, ac := range story.ACs {
			for _, check := range ac.Checks {
				row := Row{Ref: story.ID.Requirement(ac.ID).Check(check.ID), Check: check}
				row.Verdicts = make([]scoring.Verdict, len(s.Members))
				for i, judge := range s.Members {
					row.Verdicts[i] = judge.Judgement(row.Ref).Verdict
				}
				row.Majority, row.Split = agreement.Majority(row.Verdicts)
				s.rowOf[row.Ref] = len(s.Rows)
				s.Rows = append(s.Rows, row)
			}
		}
	}
}

func (s *Session) addRubric() {
	if !slices.ContainsFunc(s.Members, func(m *align.Member) bool { return len(m.Evaluation.Categories) > 0 }) {
		return
	}
	for _, category := range s.Baseline().Rubric() {
		row := CategoryRow{Category: category, Verdicts: make([]scoring.Coverage, len(s.Members))}
		for i, judge := range s.Members {
			row.Verdicts[i] = CategoryJudgement(judge, category).Verdict
		}
		row.Majority, row.Split = agreement.Majority(row.Verdicts)
		s.Rubric = append(s.Rubric, row)
	}
}

// CategoryJudgement is what a judge says of a category. It goes by name, since
// a report may number the added ones its own way.
func CategoryJudgement(judge *align.Member, category scoring.Category) scoring.CategoryJudgement {
	for _, own := range judge.Evaluation.Baseline.Rubric() {
		if strings.EqualFold(own.Name, category.Name) {
			return judge.Evaluation.Categories[own.ID]
		}
	}
	return scoring.CategoryJudgement{}
}

// Row finds a check by its full name.
func (s *Session) Row(ref scoring.CheckRef) (Row, bool) {
	i, found := s.rowOf[ref]
	if !found {
		return Row{}, false
	}
	return s.Rows[i], true
}

// SplitsFirst is the rows with the ties first, then the other splits. Decisions
// do not change the order, so a list does not move under its reader.
func (s *Session) SplitsFirst() []Row {
	rank := func(row Row) int {
		switch {
		case row.Split && row.Majority == scoring.Open:
			return 0
		case row.Split:
			return 1
		default:
			return 2
		}
	}
	return slices.SortedStableFunc(slices.Values(s.Rows), func(a, b Row) int { return rank(a) - rank(b) })
}

// Verdict is the consensus on a check: its ruling, or else the majority's.
func (s *Session) Verdict(row Row) scoring.Verdict {
	if ruling, found := s.Decisions.Checks[row.Ref]; found {
		return ruling.Judgement.Verdict
	}
	return row.Majority
}

// Coverage is [Session.Verdict] for a category.
func (s *Session) Coverage(row CategoryRow) scoring.Coverage {
	if ruling, found := s.Decisions.Categories[row.ID]; found {
		return ruling.Judgement.Verdict
	}
	return row.Majority
}

// Unsettled reports whether a check is split and has no ruling yet.
func (s *Session) Unsettled(row Row) bool {
	_, ruled := s.Decisions.Checks[row.Ref]
	return row.Split && !ruled
}

// CategoryUnsettled is [Session.Unsettled] for a category.
func (s *Session) CategoryUnsettled(row CategoryRow) bool {
	_, ruled := s.Decisions.Categories[row.ID]
	return row.Split && !ruled
}
