package calibration

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// Missing is the evidence that an adjudicator must add to a ruling, because no
// judge and no earlier ruling has it.
type Missing struct{ Citation, Search bool }

// StartRuling returns what a ruling on a check starts from, and what it lacks.
// It keeps the reason and the evidence of an earlier ruling with the same verdict.
// searches are the adjudicator's own. They are no evidence of a MET.
func (s *Session) StartRuling(
	row Row, verdict scoring.Verdict, searches []scoring.Search,
) (Ruling[scoring.Judgement], Missing) {
	ruling := s.Decisions.Checks[row.Ref]
	repeated := ruling.Judgement.Verdict == verdict
	if !repeated {
		ruling = Ruling[scoring.Judgement]{Judgement: scoring.Judgement{Verdict: verdict}}
	}
	if verdict != scoring.Met {
		ruling.Judgement = ruling.Judgement.Searching(searches...)
	}
	if repeated || hasEvidence(s.combinedEvidence(row, verdict)) {
		return ruling, Missing{}
	}
	return ruling, Missing{
		Citation: verdict == scoring.Met,
		Search:   verdict == scoring.Unmet && !ruling.Judgement.HasSearch(),
	}
}

// StartCategoryRuling is [Session.StartRuling] for a category.
func (s *Session) StartCategoryRuling(
	row CategoryRow, verdict scoring.Coverage, searches []scoring.Search,
) (Ruling[scoring.CategoryJudgement], Missing) {
	if verdict == scoring.Addressed {
		searches = nil
	}
	ruling := Ruling[scoring.CategoryJudgement]{
		Judgement: scoring.CategoryJudgement{Verdict: verdict, Searches: searches},
	}
	if earlier := s.Decisions.Categories[row.ID]; earlier.Judgement.Verdict == verdict {
		ruling.Reason = earlier.Reason
		ruling.Judgement.Citations = earlier.Judgement.Citations
		return ruling, Missing{}
	}
	return ruling, Missing{Citation: verdict == scoring.Addressed && !slices.Contains(row.Verdicts, verdict)}
}
