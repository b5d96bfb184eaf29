package minscore

import (
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestCompare(t *testing.T) {
	open := scoring.Result{Final: scoring.Fraction(1, 1)}
	open.Checks.Open = 1
	for name, c := range map[string]struct {
		result scoring.Result
		want   Outcome
		figure string
	}{
		"equal":      {scoring.Result{Final: scoring.Fraction(3, 4)}, Reached, "Final"},
		"rounds up":  {scoring.Result{Final: scoring.Fraction(7499, 10000)}, Reached, "Final"},
		"lower":      {scoring.Result{Final: scoring.Fraction(74, 100)}, Below, "Final"},
		"red gate":   {scoring.Result{Final: scoring.Fraction(1, 1), Adjusted: scoring.Fraction(1, 2)}, Below, "Adjusted Final"},
		"no weight":  {scoring.Result{}, NoWeight, "Final"},
		"open check": {open, OpenChecks, "Final"},
	} {
		if got := Compare(c.result, scoring.Fraction(3, 4)); got.Outcome != c.want || got.Name != c.figure {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
