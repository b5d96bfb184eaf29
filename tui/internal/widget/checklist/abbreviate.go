package checklist

import (
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/scoring"
)

// Abbreviate drops the start of a check, up to its outcome or to where it differs from its siblings.
// The checks of one AC often share a condition that is longer than a row, and would all look alike.
func Abbreviate(ac scoring.AC, check scoring.Check) string {
	const minCut = 30
	cut := 0
	if outcome := baseline.WithoutCondition(check.Text); outcome != "" && strings.HasSuffix(check.Text, outcome) {
		cut = len(check.Text) - len(outcome)
	}
	shared, hasSiblings := sharedPrefix(ac, check)
	if hasSiblings && (shared < cut || shared-cut >= minCut) {
		// Keep the word before the one that differs.
		cut = strings.LastIndexByte(check.Text[:shared], ' ')
		cut = strings.LastIndexByte(check.Text[:max(0, cut)], ' ') + 1
	}
	if cut < minCut {
		return check.Text
	}
	return "…" + check.Text[cut:]
}

// sharedPrefix counts the leading bytes that a check has in common with all others of its kind in the AC.
func sharedPrefix(ac scoring.AC, check scoring.Check) (length int, hasSiblings bool) {
	length = len(check.Text)
	for _, other := range ac.Checks {
		if other.ID == check.ID || other.ID.IsTest() != check.ID.IsTest() {
			continue
		}
		same := 0
		for same < min(length, len(other.Text)) && check.Text[same] == other.Text[same] {
			same++
		}
		length, hasSiblings = same, true
	}
	return length, hasSiblings
}
