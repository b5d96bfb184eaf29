package baseline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/scoring"
)

// brief starts a check where it parts from its siblings. The checks of one AC
// often share a condition that is longer than a row, and would all look alike.
func brief(ac scoring.AC, check scoring.Check) string {
	const worthCutting = 30
	outcome, shared, kin := baseline.Outcome(check.Text), len(check.Text), 0
	for _, other := range ac.Checks {
		if other.ID != check.ID && other.ID.IsTest() == check.ID.IsTest() {
			same := 0
			for same < min(len(check.Text), len(other.Text)) && check.Text[same] == other.Text[same] {
				same++
			}
			shared, kin = min(shared, same), kin+1
		}
	}
	cut := 0
	if strings.HasSuffix(check.Text, outcome) && outcome != "" {
		cut = len(check.Text) - len(outcome)
	}
	if kin > 0 && (shared < cut || shared-cut >= worthCutting) {
		// Keep the word before the one that differs.
		cut = strings.LastIndexByte(check.Text[:shared], ' ')
		cut = strings.LastIndexByte(check.Text[:max(0, cut)], ' ') + 1
	}
	if cut < worthCutting {
		return check.Text
	}
	return "…" + check.Text[cut:]
}
