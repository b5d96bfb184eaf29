package spotcheck

import (
	"math"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// An Interval is an estimate with the ends of its 95% interval.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Errors are the share of the other judge's METs, or of their UNMETs, that the reviewer would overturn.
type Errors struct {
	Interval
	// Wrong counts the overturned among those that were Sampled.
	Wrong   int `json:"wrong"`
	Sampled int `json:"sampled"`
}

// An Estimate says what Final would be if the reviewer judged every check.
type Estimate struct {
	Interval
	// FalseMet and FalseUnmet are nil if the sample has no such verdict of the other judge.
	FalseMet   *Errors `json:"false_met"`
	FalseUnmet *Errors `json:"false_unmet"`
	// MoreToHalve is about how many more sampled checks would halve the interval's width.
	MoreToHalve int `json:"more_to_halve"`
}

// A Status is how far a spot check has come.
type Status struct {
	// By is the judge who is being checked.
	By string
	// Sample names the drawn checks in the baseline's order, and Open counts those that await a verdict.
	Sample []scoring.CheckRef
	Open   int
	// Chosen counts the checks that the reviewer judged beside the sample.
	Chosen int
	// Estimate is nil until the sample is judged.
	Estimate *Estimate
}

// Blind reports whether the sample is still being judged. The status may be nil.
func (s *Status) Blind() bool { return s != nil && s.Open > 0 }

// Of gives the status of an evaluation's spot check, or nil if it has no sample.
func Of(e *scoring.Evaluation) *Status {
	if e.Origin.Sample == nil || e.Origin.Import == nil {
		return nil
	}
	status := &Status{By: e.Origin.Import.By}
	checks := weightedChecks(e)
	for _, c := range checks {
		switch {
		case c.sampled && c.verdict == scoring.Open:
			status.Sample = append(status.Sample, c.ref)
			status.Open++
		case c.sampled:
			status.Sample = append(status.Sample, c.ref)
		case c.verdict != scoring.Open:
			status.Chosen++
		}
	}
	if len(status.Sample) == 0 {
		return nil // A revision of the baseline has dropped them all.
	}
	if status.Open == 0 {
		status.Estimate = estimate(checks)
	}
	return status
}

func estimate(checks []check) *Estimate {
	var known, ifAlike, ifPicked float64
	for _, c := range checks {
		if c.verdict == scoring.Met {
			known += c.weight
		}
	}
	result := &Estimate{}
	openMet := certainlyZero()
	sampled, open := 0, 0
	for _, claimed := range claimedVerdicts {
		s := stratumOf(checks, claimed)
		alike, picked := s.openWrong()
		ifAlike += s.met(alike)
		ifPicked += s.met(picked)
		wrong := s.predictWrong()
		openMet = openMet.plus(wrong.mapped(s.met))
		sampled += s.sampled
		open += s.open
		switch claimed {
		case scoring.Met:
			result.FalseMet = s.errors(wrong)
		case scoring.Unmet:
			result.FalseUnmet = s.errors(wrong)
		case scoring.Open:
		}
	}
	ceiling := slices.MaxFunc(openMet, byValue).value
	result.Interval = openMet.interval(ifAlike, ifPicked, ceiling).scaled(known, 1)
	result.MoreToHalve = moreToHalve(sampled, open)
	return result
}

// errors gives the share of the whole stratum that is wrong, from the prediction for its open checks.
func (s stratum) errors(wrong distribution) *Errors {
	if s.sampled == 0 {
		return nil
	}
	ifAlike, ifPicked := s.openWrong()
	whole := s.sampledWeight + s.chosenWeight + s.openWeight
	share := wrong.interval(ifAlike, ifPicked, s.openWeight).scaled(s.sampledWrong+s.chosenWrong, whole)
	return &Errors{Interval: share, Wrong: s.wrong, Sampled: s.sampled}
}

// scaled adds what is known and divides by the whole. It rounds away the noise of floating point.
func (i Interval) scaled(known, whole float64) Interval {
	const places = 1e9
	scale := func(x float64) float64 { return min(1, math.Round((known+x)/whole*places)/places) }
	return Interval{Value: scale(i.Value), Low: scale(i.Low), High: scale(i.High)}
}

// moreToHalve follows from the variance of a sample of n out of N, which goes with 1/n − 1/N.
func moreToHalve(sampled, open int) int {
	n, all := float64(sampled), float64(sampled+open)
	needed := 1 / (1/all + (1/n-1/all)/4)
	return min(open, int(math.Ceil(needed-n)))
}
