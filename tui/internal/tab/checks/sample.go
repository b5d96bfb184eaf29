package checks

import (
	"slices"

	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// blind reports whether a sample is being judged. Meanwhile nothing that the other judge said is shown.
func (t *Tab) blind() bool { return t.session.SpotCheck().Blind() }

// listedRows are the baseline's checks for this tab or, while a sample is being judged, only those in it.
func (t *Tab) listedRows() []row {
	if !t.blind() {
		return t.baselineRows()
	}
	sample := t.session.Evaluation().Origin.Sample
	return slices.DeleteFunc(slices.Clone(t.baselineRows()), func(r row) bool { return !sample.Has(r.ref) })
}

func (t *Tab) countSample() scoring.Tally {
	tally := scoring.Tally{Total: len(t.listed())}
	for _, r := range t.listed() {
		if t.judgement(r.ref).Verdict == scoring.Open {
			tally.Open++
		}
	}
	return tally
}

// noneSampled is the placeholder for a tab that has no check of the sample.
func (t *Tab) noneSampled() splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) {
			if t.blind() && len(t.listed()) == 0 {
				return "sample", splitview.Done
			}
			return "", splitview.Done
		},
		Build: func() splitview.Entry {
			const message = "The sample has no check of this kind."
			return splitview.Entry{Title: "Spot check", Row: checklist.Row{Mark: checklist.Neutral, Text: message}}
		},
	}
}

// sampleDetails shows what the other judge said of a sampled check, once the whole sample is judged.
func (t *Tab) sampleDetails(ref scoring.CheckRef) []checklist.Detail {
	e := t.session.Evaluation()
	if !e.Origin.Sample.Has(ref) || t.blind() {
		return nil
	}
	return t.claimDetails(scoring.Judgement{Verdict: e.Checks[ref].Verdict, Claim: spotcheck.ClaimOn(e, ref)})
}
