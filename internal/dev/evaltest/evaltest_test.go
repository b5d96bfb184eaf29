package evaltest

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/scoring"
)

func TestFinishedLeavesNothingOpen(t *testing.T) {
	Check(t, func(t *rapid.T) {
		e := Finished().Draw(t, "evaluation")
		if _, err := e.Encode(); err != nil {
			t.Fatal(err)
		}
		result := e.Result()
		if result.Checks.Open+result.Harness.Open+result.Elicitation.Open > 0 || result.Scope == scoring.ScopeOpen || !result.Distribution.Known {
			t.Fatalf("something is open: %+v", result)
		}
	})
}
