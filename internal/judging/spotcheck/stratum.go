package spotcheck

import (
	"math"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// A stratum is the checks to which the other judge gave one verdict. A check is "wrong" if the
// reviewer's verdict differs; one that the other left open is taken as claimed UNMET.
type stratum struct {
	claimedMet     bool
	sampled, wrong int
	// The weights of the checks that are sampled, that the reviewer chose, and that are still open.
	sampledWeight, chosenWeight, openWeight float64
	// The weights of the wrong ones among the first two.
	sampledWrong, chosenWrong float64
	open                      int
	openSquares               float64
	// rate is the share of errors that the sample predicts for the open checks, and evidence is the
	// size of an even sample that would tell as much. With no sample, the other judge is believed.
	rate, evidence float64
}

func stratumOf(checks []check, claimed scoring.Verdict) stratum {
	s := stratum{claimedMet: claimed == scoring.Met}
	checks = slices.DeleteFunc(slices.Clone(checks), func(c check) bool { return c.claimed != claimed })
	for _, c := range checks {
		wrong := c.errors()
		switch {
		case c.verdict == scoring.Open:
			s.open++
			s.openWeight += c.weight
			s.openSquares += c.weight * c.weight
		case c.sampled:
			s.sampled++
			s.wrong += wrong
			s.sampledWeight += c.weight
			s.sampledWrong += float64(wrong) * c.weight
		default:
			s.chosenWeight += c.weight
			s.chosenWrong += float64(wrong) * c.weight
		}
	}
	if s.sampled > 0 && s.open > 0 {
		s.rate, s.evidence = rateOfUndrawn(checks, s.sampled)
	}
	return s
}

// errors is 1 if the reviewer overturned the claim, and otherwise 0.
func (c check) errors() int {
	if (c.verdict == scoring.Met) != (c.claimed == scoring.Met) {
		return 1
	}
	return 0
}

// rateOfUndrawn estimates the share of errors among the checks that were not drawn. Heavy checks are
// drawn first, so each sampled check speaks for its weight times the odds against drawing it.
func rateOfUndrawn(checks []check, sampled int) (rate, evidence float64) {
	cutoff := ticketCutoff(checks, sampled)
	var sum, squares, wrong float64
	for _, c := range checks {
		if c.sampled {
			// The floor keeps the sum above zero where every sampled check was all but certain.
			speaksFor := max(c.weight/math.Expm1(c.weight*cutoff), 1e-100)
			sum += speaksFor
			squares += speaksFor * speaksFor
			wrong += speaksFor * float64(c.errors())
		}
	}
	return wrong / sum, sum * sum / squares
}

// ticketCutoff is the ticket below which as many checks are expected as were drawn. Newton's method
// approaches it from below.
func ticketCutoff(checks []check, sampled int) float64 {
	const steps = 30
	cutoff := 0.0
	for range steps {
		missing, slope := float64(sampled), 0.0
		for _, c := range checks {
			undrawn := math.Exp(-c.weight * cutoff)
			missing -= 1 - undrawn
			slope += c.weight * undrawn
		}
		cutoff += missing / slope
	}
	return cutoff
}

// met is the weight of the open checks that is MET, if this much of it is wrong.
func (s stratum) met(wrongWeight float64) float64 {
	if s.claimedMet {
		return s.openWeight - wrongWeight
	}
	return wrongWeight
}

// openWrong is the weight of wrong verdicts that is expected among the open checks. It is given twice:
// if the chosen checks were like any others, and if choosing them picked the errors out.
func (s stratum) openWrong() (ifAlike, ifPicked float64) {
	left := s.rate*(s.openWeight+s.chosenWeight) - s.chosenWrong
	return s.rate * s.openWeight, min(max(left, 0), s.openWeight)
}
