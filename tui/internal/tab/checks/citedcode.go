package checks

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// citedCode is what the I-checks of a T-check's criterion cite, each span once. A T-check is usually
// written for the I-check with its number, so that one's lines come first.
func (t *Tab) citedCode(r row) []splitview.CitedCode {
	checks := slices.Clone(t.session.Evaluation().JudgedStories()[r.story].ACs[r.ac].Checks)
	checks = slices.DeleteFunc(checks, func(check scoring.Check) bool { return check.ID.IsTest() })
	if own := slices.IndexFunc(checks, func(check scoring.Check) bool { return check.ID[1:] == r.ID[1:] }); own > 0 {
		checks = slices.Concat(checks[own:], checks[:own])
	}
	var all []splitview.CitedCode
	for _, check := range checks {
		judgement := t.judgement(r.ref.Requirement().Check(check.ID))
		by := string(check.ID)
		if judgement.Verdict == scoring.Unmet {
			by += " (UNMET)"
		}
		for _, citation := range judgement.Citations {
			same := slices.IndexFunc(all, func(cited splitview.CitedCode) bool { return cited.Span == citation.Span })
			if same >= 0 {
				all[same].By += " " + by
			} else {
				all = append(all, splitview.CitedCode{Citation: citation, By: by})
			}
		}
	}
	return all
}
