// Package spotcheck draws a sample of another judge's verdicts for a reviewer to judge blind, and
// estimates from it what the reviewer's Final would be.
//
// Final is a weighted sum of the checks that are MET. So it is the other judge's Final, less the
// weight of their false METs, plus that of their false UNMETs. The checks are put in groups (strata)
// by the other's verdict, and the sample gives each group's share of errors.
package spotcheck

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A check is one that counts in Final.
type check struct {
	ref scoring.CheckRef
	// weight is what it adds to Final when it is MET.
	weight float64
	// claimed is the other judge's verdict, and verdict the reviewer's.
	claimed, verdict scoring.Verdict
	sampled          bool
}

// claimedVerdicts are the strata. The last is the checks that the other judge left open.
var claimedVerdicts = []scoring.Verdict{scoring.Met, scoring.Unmet, scoring.Open}

// weightedChecks lists the checks that count in Final, in the baseline's order.
func weightedChecks(e *scoring.Evaluation) []check {
	var checks []check
	scored := e.Result().Stories
	for s, story := range e.JudgedStories() {
		if story.Priority.Weight() == 0 {
			continue
		}
		for a, ac := range story.ACs {
			for _, c := range ac.Checks {
				ref := story.ID.Requirement(ac.ID).Check(c.ID)
				weight, _ := scored[s].ACs[a].Gain(c.ID).Rat().Float64()
				found := check{ref: ref, weight: weight, verdict: e.Checks[ref].Verdict}
				found.sampled = e.Origin.Sample.Has(ref)
				if claim := ClaimOn(e, ref); claim != nil {
					found.claimed = claim.Verdict
				}
				checks = append(checks, found)
			}
		}
	}
	return checks
}

// ClaimOn is the other judge's claim about a check, even if it is withheld, or nil.
func ClaimOn(e *scoring.Evaluation, ref scoring.CheckRef) *scoring.Claim {
	if e.Origin.Sample.Has(ref) {
		return e.Origin.Sample.Withheld[ref].Claim
	}
	return e.Checks[ref].Claim
}

// A lot is one stratum while it is being drawn from.
type lot struct {
	weight float64
	drawn  int
	// waiting are the checks that may be drawn, the next one first.
	waiting []check
}

// need says how much one more check from the lot would narrow the interval. It takes a judge's false
// METs and false UNMETs to be about equally many, which gives the smaller stratum more than its share.
func (l *lot) need() float64 {
	if len(l.waiting) == 0 {
		return -1
	}
	return l.weight / float64(l.drawn*(l.drawn+1))
}

// Draw gives the actions that bring a review's sample up to a size. Checks that the reviewer has
// judged are not drawn. With one seed, a larger sample holds the smaller.
func Draw(e *scoring.Evaluation, size int, seed uint64) ([]scoring.Action, error) {
	lots, drawn, waiting := lotsOf(weightedChecks(e), seed)
	switch {
	case size < drawn:
		return nil, fmt.Errorf("the review has a sample of %d already, and one can only grow; give --sample %d or more",
			drawn, drawn)
	case size > drawn+waiting:
		return nil, fmt.Errorf("a sample of %d is larger than the %s that count in Final and can be judged blind; "+
			"give a smaller --sample, or leave it out to review them all", size, text.Count(drawn+waiting, "check"))
	}
	sample := &scoring.Sample{Seed: seed, Withheld: map[scoring.CheckRef]scoring.Judgement{}}
	if e.Origin.Sample != nil {
		maps.Copy(sample.Withheld, e.Origin.Sample.Withheld)
	}
	actions := []scoring.Action{scoring.SetSample{Sample: sample}}
	for range size - drawn {
		from := slices.MaxFunc(lots, func(a, b *lot) int { return cmp.Compare(a.need(), b.need()) })
		ref := from.waiting[0].ref
		from.waiting = from.waiting[1:]
		from.drawn++
		sample.Withheld[ref] = e.Checks[ref]
		actions = append(actions, scoring.SetCheck{Ref: ref})
	}
	return actions, nil
}

func lotsOf(checks []check, seed uint64) (lots []*lot, drawn, waiting int) {
	tickets := map[scoring.CheckRef]float64{}
	for _, claimed := range claimedVerdicts {
		l := &lot{}
		for _, c := range checks {
			switch {
			case c.claimed != claimed:
			case c.sampled:
				l.weight += c.weight
				l.drawn++
			case c.verdict == scoring.Open:
				l.weight += c.weight
				l.waiting = append(l.waiting, c)
				tickets[c.ref] = ticket(c, seed)
			}
		}
		slices.SortStableFunc(l.waiting, func(a, b check) int { return cmp.Compare(tickets[a.ref], tickets[b.ref]) })
		lots = append(lots, l)
		drawn += l.drawn
		waiting += len(l.waiting)
	}
	return lots, drawn, waiting
}

// ticket is a check's random place in the draw, the lowest first. A check of twice the weight is twice
// as likely to come next (Efraimidis and Spirakis).
func ticket(c check, seed uint64) float64 {
	sum := sha256.Sum256(fmt.Append(nil, seed, " ", c.ref))
	const precision = 53
	uniform := (float64(binary.BigEndian.Uint64(sum[:])>>(64-precision)) + 0.5) / (1 << precision)
	return -math.Log(uniform) / c.weight
}
