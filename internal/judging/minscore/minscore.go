// Package minscore decides whether an evaluation reaches a minimum score. Both
// `result --min` and the built-in verifier of `spec verify` ask it.
package minscore

import "github.com/specjudge/specjudge/scoring"

// An Outcome says how a score stands to a minimum.
type Outcome int

// The outcomes. With OpenChecks and NoWeight there is no score to compare.
const (
	Below Outcome = iota
	Reached
	OpenChecks
	NoWeight
)

// A Comparison is an outcome, with the figure that it rests on.
type Comparison struct {
	Outcome Outcome
	// Name is "Final" or "Adjusted Final".
	Name  string
	Score scoring.Score
}

// Compare holds Final against a known minimum, or Adjusted Final when a gate is
// red. The score is rounded first, so the outcome agrees with the printed figure.
func Compare(result scoring.Result, minimum scoring.Score) Comparison {
	c := Comparison{Name: "Final", Score: result.Final}
	if result.Adjusted.Known() {
		c.Name, c.Score = "Adjusted Final", result.Adjusted
	}
	switch {
	case result.Checks.Open > 0:
		c.Outcome = OpenChecks
	case !c.Score.Known():
		c.Outcome = NoWeight
	case c.Score.Rounded().Compare(minimum) >= 0:
		c.Outcome = Reached
	}
	return c
}
