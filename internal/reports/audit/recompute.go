package audit

import (
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

// placeholderStories lets an evaluation hold E, S, R, D and the gates of a report that has
// no checks. None of its scores is shown.
func placeholderStories() []scoring.Story {
	criterion := scoring.AC{ID: "AC1", Checks: []scoring.Check{{ID: "I1", Text: "none"}}, Waiver: "none"}
	return []scoring.Story{{ID: "S1", Priority: scoring.OutOfScope, ACs: []scoring.AC{criterion}}}
}

// recompute fills in the result's numbers.
func (a *auditor) recompute() error {
	baseline, refs := a.Baseline(), a.Refs()
	if a.Kind != reportparse.PerCheck {
		baseline.Stories, refs = placeholderStories(), nil
	}
	e, err := scoring.New(baseline, scoring.Subject{}, a.Details())
	if err != nil {
		return err
	}
	if err := a.Fill(e, refs, a.resolve); err != nil {
		return err
	}
	a.asWritten = e.AsWritten()
	a.scored = a.asWritten.Result()
	a.result.Summary = report.Summarize(a.asWritten)
	if a.Kind == reportparse.PerCheck {
		a.showClaimedCitations()
		a.result.Strict = a.strictFinal(refs)
	} else {
		a.scoreCriteria()
	}
	a.scoreSide()
	if !a.canRecompute() {
		a.withholdScores()
	}
	return nil
}

func (a *auditor) rowsByCheck() map[scoring.CheckRef]*reportparse.Row {
	claimed := map[scoring.CheckRef]*reportparse.Row{}
	for row, ref := range a.Refs() {
		claimed[ref] = row
	}
	for _, addition := range a.Additions {
		for _, row := range addition.Rows {
			claimed[addition.ID.Requirement().Check(row.ID)] = row
		}
	}
	return claimed
}

// showClaimedCitations lists what each row cites, whether or not it was found.
func (a *auditor) showClaimedCitations() {
	claimed := a.rowsByCheck()
	for i, check := range a.result.Checks {
		spans := []scoring.Span{}
		if row := claimed[check.ID]; row != nil {
			for _, citation := range row.Citations {
				span, _ := a.findSpan(citation)
				spans = append(spans, span)
			}
		}
		a.result.Checks[i].Citations = spans
	}
}

// findSpan gives a citation's span in the subject, or else as written. With no
// repository every citation counts as found.
func (a *auditor) findSpan(citation reportparse.Citation) (span scoring.Span, found bool) {
	if a.resolve == nil {
		return citation.Span, true
	}
	resolved, err := a.resolve(citation)
	if err != nil {
		return citation.Span, false
	}
	return resolved.Span, true
}

// strictFinal is Final with every MET that has no valid citation counted as UNMET.
func (a *auditor) strictFinal(refs reportparse.Refs) scoring.Score {
	strict := a.asWritten.Clone()
	for row, ref := range refs {
		evidenced := false
		for _, citation := range row.Citations {
			_, found := a.findSpan(citation)
			evidenced = evidenced || found
		}
		if row.Verdict == scoring.Met && !evidenced {
			strict.Checks[ref] = scoring.Judgement{Verdict: scoring.Unmet}
		}
	}
	return strict.Result().Final
}

// scoreCriteria scores a report that has only I and T for each criterion.
func (a *auditor) scoreCriteria() {
	summary := &a.result.Summary
	summary.Stories = []report.StorySummary{}
	summary.Checks = []report.CheckSummary{}
	summary.Harness = scoring.Score{}
	for _, story := range a.Stories {
		scored := report.StorySummary{
			ID:       story.ID,
			Priority: story.Priority,
			Weight:   story.Priority.Weight(),
			Score:    story.Score((*reportparse.AC).Score),
		}
		for _, ac := range story.ACs {
			scored.ACs = append(scored.ACs, report.ACSummary{
				ID:    ac.ID,
				I:     report.MetOfTotal{Met: ac.I.Met, Total: ac.I.Total},
				T:     report.MetOfTotal{Met: ac.T.Met, Total: ac.T.Total},
				Score: ac.Score(),
			})
		}
		summary.Stories = append(summary.Stories, scored)
	}
	summary.Final = a.FinalOf((*reportparse.AC).Score)
	summary.Range = scoring.Range{Low: summary.Final, High: summary.Final}
	if summary.Final.Known() {
		summary.Band = new(summary.Final.Band())
	}
	if a.hasFailedGate() {
		summary.Adjusted = half(summary.Final)
	}
}

func half(score scoring.Score) scoring.Score {
	return scoring.WeightedMean([]scoring.Score{score, scoring.Fraction(0, 1)}, nil)
}

func (a *auditor) hasFailedGate() bool {
	for _, state := range a.result.Gates {
		if state == scoring.GateFail {
			return true
		}
	}
	return false
}

// scoreSide shows only what the report has rows for. An evaluation knows R and
// D together or not at all, and a report may have the table of just one.
func (a *auditor) scoreSide() {
	if a.BySpecjudge {
		return
	}
	summary := &a.result.Summary
	inventory := a.asWritten.Clone()
	inventory.Inventory.Taken = true
	taken := report.Summarize(inventory)
	summary.Robustness, summary.Distribution = scoring.Score{}, nil
	if a.HasExtras {
		summary.Robustness = taken.Robustness
	}
	if len(a.Tiers) > 0 {
		summary.Distribution = taken.Distribution
	}
	if a.LedgerUnclear {
		summary.Elicitation.Precision = scoring.Score{}
	}
	if a.LedgerUnclear || a.JustifiedUnknown {
		summary.Elicitation.Justified = scoring.Score{}
	}
}

// withholdScores keeps the rows that were read, and no score that rests on them.
func (a *auditor) withholdScores() {
	var unknown scoring.Score
	summary := &a.result.Summary
	summary.Final = unknown
	summary.Band = nil
	summary.Range = scoring.Range{}
	summary.Adjusted = unknown
	summary.Harness = unknown
	summary.Gaps = []scoring.Gap{}
	a.result.Strict = unknown
	for s := range summary.Stories {
		summary.Stories[s].Score = unknown
		for i := range summary.Stories[s].ACs {
			summary.Stories[s].ACs[i].Score = unknown
		}
	}
}
