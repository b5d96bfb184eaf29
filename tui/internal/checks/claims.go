package checks

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/bench"
	"github.com/specjudge/specjudge/tui/internal/checklist"
	"github.com/specjudge/specjudge/tui/internal/desk"
	"github.com/specjudge/specjudge/tui/internal/theme"
)

// claimDetails tell the earlier verdict of a check that awaits the judge, or on
// which the judge has overturned it.
func (t *Tab) claimDetails(judgement scoring.Judgement) []checklist.Detail {
	claim := judgement.Claim
	if claim == nil || claim.Verdict == judgement.Verdict {
		return nil
	}
	said := "was " + claim.Verdict.String()
	if origin := t.desk.Evaluation().Origin; origin.Import != nil && origin.Round == nil {
		said = origin.Import.By + " says " + claim.Verdict.String()
	}
	switch {
	case judgement.Verdict != scoring.Open, claim.Doubt == "":
	case strings.HasPrefix(claim.Doubt, claim.Verdict.String()):
		said = claim.Doubt
	default:
		said += ": " + claim.Doubt
	}
	details := []checklist.Detail{{Text: said, Ink: theme.Warn}}
	if judgement.Verdict == scoring.Open && claim.Evidence != judgement.Searched {
		details = append(details, desk.Labelled("as written", claim.Evidence)...)
	}
	return details
}

// changedFirst gives a reopened check's evidence with the changed citations
// first, and what stood at each of those in the round before.
func changedFirst(judgement scoring.Judgement) (evidence []scoring.Span, before []bench.Before) {
	sameText := func(a scoring.Citation) func(scoring.Citation) bool {
		return func(b scoring.Citation) bool { return slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text)) }
	}
	var changed, intact []scoring.Citation
	for _, now := range judgement.Citations {
		if slices.ContainsFunc(judgement.Claim.Citations, sameText(now)) {
			intact = append(intact, now)
		} else {
			changed = append(changed, now)
		}
	}
	for _, old := range judgement.Claim.Citations {
		if slices.ContainsFunc(intact, sameText(old)) {
			continue
		}
		pair := bench.Before{Citation: old}
		if len(before) < len(changed) {
			pair.Now = changed[len(before)].Text
		}
		before = append(before, pair)
	}
	return bench.Spans(append(changed, intact...)), before
}
