package anchors

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/agreement"
)

// A Round is one judge's practice: each anchor is judged before its reference
// verdict is shown.
type Round struct {
	Anchors []Anchor
	answers []scoring.Verdict
}

// NewRound shuffles the anchors that have code to judge.
func NewRound(all []Anchor, seed uint64) *Round {
	asked := slices.DeleteFunc(slices.Clone(all), func(a Anchor) bool { return a.Excerpt == "" })
	random := rand.New(rand.NewPCG(seed, seed))
	random.Shuffle(len(asked), func(i, j int) { asked[i], asked[j] = asked[j], asked[i] })
	return &Round{Anchors: asked}
}

// Current is the anchor to judge next. There is none once the round is over.
func (r *Round) Current() (Anchor, bool) {
	if len(r.answers) == len(r.Anchors) {
		return Anchor{}, false
	}
	return r.Anchors[len(r.answers)], true
}

// Position counts the anchors that were answered or skipped.
func (r *Round) Position() int { return len(r.answers) }

// Answer records the verdict on the current anchor, and moves to the next. An open verdict
// skips the anchor.
func (r *Round) Answer(verdict scoring.Verdict) (agrees bool) {
	anchor, found := r.Current()
	if !found {
		return false
	}
	if verdict != scoring.Met && verdict != scoring.Unmet {
		verdict = scoring.Open
	}
	r.answers = append(r.answers, verdict)
	return verdict == anchor.Verdict
}

// An Outcome is how a judge's answers so far agree with the references.
type Outcome struct {
	Answered, Agreed int
	// Agreement is unknown with no answer.
	Agreement scoring.Score
	Kappa     agreement.Coefficient
	// FalseMet are the UNMET anchors that the judge passed, and FalseUnmet the
	// MET ones that they failed.
	FalseMet, FalseUnmet []Anchor
}

// Outcome scores the round. Skipped anchors count nowhere.
func (r *Round) Outcome() Outcome {
	var outcome Outcome
	references := make([]scoring.Verdict, len(r.answers))
	for i, answer := range r.answers {
		anchor := r.Anchors[i]
		references[i] = anchor.Verdict
		switch answer {
		case scoring.Open:
			continue
		case anchor.Verdict:
			outcome.Agreed++
		case scoring.Met:
			outcome.FalseMet = append(outcome.FalseMet, anchor)
		default:
			outcome.FalseUnmet = append(outcome.FalseUnmet, anchor)
		}
		outcome.Answered++
	}
	outcome.Agreement = scoring.Fraction(outcome.Agreed, outcome.Answered)
	verdicts := []scoring.Verdict{scoring.Met, scoring.Unmet}
	table, err := agreement.New(verdicts, [][]scoring.Verdict{references, r.answers})
	if err == nil {
		outcome.Kappa = table.Statistics().Cohen
	}
	return outcome
}

// String sums the round up for the judge.
func (o Outcome) String() string {
	if o.Answered == 0 {
		return "No anchor was judged."
	}
	summary := fmt.Sprintf("You agreed with %d of %s (%s).", o.Agreed, text.Count(o.Answered, "anchor"), o.Agreement)
	misses := text.Count(len(o.FalseMet), "false MET") + ", " + text.Count(len(o.FalseUnmet), "false UNMET")
	switch {
	case o.Agreed == o.Answered:
		return summary
	case len(o.FalseMet) > len(o.FalseUnmet):
		return summary + " You lean lenient: " + misses + "."
	case len(o.FalseMet) < len(o.FalseUnmet):
		return summary + " You lean strict: " + misses + "."
	default:
		return summary + " You lean neither way: " + misses + "."
	}
}
