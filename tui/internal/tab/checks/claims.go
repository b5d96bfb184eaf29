package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// claimDetails shows a check's imported or earlier verdict, unless the judge has agreed with it.
func (t *Tab) claimDetails(judgement scoring.Judgement) []checklist.Detail {
	claim := judgement.Claim
	if claim == nil || claim.Verdict == judgement.Verdict {
		return nil
	}
	summary := "was " + claim.Verdict.String()
	if origin := t.session.Evaluation().Origin; origin.Import != nil && origin.Round == nil {
		summary = origin.Import.By + " says " + claim.Verdict.String()
	}
	switch {
	case judgement.Verdict != scoring.Open, claim.Doubt == "":
	case strings.HasPrefix(claim.Doubt, claim.Verdict.String()):
		// The stored doubt names the verdict itself, so it is not named twice.
		summary = claim.Doubt
	default:
		summary += ": " + claim.Doubt
	}
	details := []checklist.Detail{{Text: summary, Style: theme.Warn}}
	if judgement.Verdict == scoring.Open && claim.Evidence != judgement.Searched {
		details = append(details, session.LabelledDetail("as written", claim.Evidence)...)
	}
	return details
}

// changedFirst returns the evidence of a check that a new round reopened, with the changed
// citations first. It also returns the lines that each of those cited in the round before.
func changedFirst(judgement scoring.Judgement) (evidence []scoring.Span, before []splitview.OldCitation) {
	sameText := func(a scoring.Citation) func(scoring.Citation) bool {
		return func(b scoring.Citation) bool {
			return slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text))
		}
	}
	var changed, intact []scoring.Citation
	for _, now := range judgement.Citations {
		if slices.ContainsFunc(judgement.Claim.Citations, sameText(now)) {
			intact = append(intact, now)
		} else {
			changed = append(changed, now)
		}
	}
	unpaired := slices.DeleteFunc(slices.Clone(judgement.Claim.Citations), func(old scoring.Citation) bool {
		return slices.ContainsFunc(intact, sameText(old))
	})
	// Old and new citations are paired by similar text, not by position: an old one may be gone.
	for _, now := range changed[:min(len(changed), len(unpaired))] {
		words := similarity.Of(now.Text)
		old := slices.MaxFunc(unpaired, func(a, b scoring.Citation) int {
			return cmp.Compare(words.Similarity(similarity.Of(a.Text)), words.Similarity(similarity.Of(b.Text)))
		})
		at := slices.Index(unpaired, old)
		before = append(before, splitview.OldCitation{Citation: old, Now: now.Text})
		unpaired = slices.Delete(unpaired, at, at+1)
	}
	for _, gone := range unpaired {
		before = append(before, splitview.OldCitation{Citation: gone})
	}
	return splitview.Spans(append(changed, intact...)), before
}
