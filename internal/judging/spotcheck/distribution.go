package spotcheck

import (
	"cmp"
	"math"
	"slices"
)

// A distribution lists the values that a weight may have, each with its probability.
type distribution []outcome

type outcome struct{ value, probability float64 }

func byValue(a, b outcome) int { return cmp.Compare(a.value, b.value) }

func certainlyZero() distribution { return distribution{{value: 0, probability: 1}} }

// prior is how many errors, and as many right verdicts, a stratum is credited with before its sample
// is seen (Jeffreys' prior). It keeps a sample with no error from giving an interval of no width.
const prior = 0.5

// maxSteps bounds the work. A stratum with more open checks is treated as this many, which can only
// widen the interval.
const maxSteps = 1000

// predictWrong gives the weight of the wrong verdicts among the open checks, as a beta-binomial
// distribution. Checks of unequal weight vary as fewer equal ones would (Kish's effective number).
func (s stratum) predictWrong() distribution {
	if s.open == 0 {
		return certainlyZero()
	}
	steps := min(math.Round(s.openWeight*s.openWeight/s.openSquares), maxSteps)
	wrong, right := s.rate*s.evidence+prior, (1-s.rate)*s.evidence+prior
	var d distribution
	for k := 0.0; k <= steps; k++ {
		logChoices := -math.Log(steps+1) - logBeta(k+1, steps-k+1)
		logProbability := logChoices + logBeta(k+wrong, steps-k+right) - logBeta(wrong, right)
		d = append(d, outcome{value: s.openWeight * k / steps, probability: math.Exp(logProbability)})
	}
	return d
}

func logBeta(a, b float64) float64 {
	logA, _ := math.Lgamma(a)
	logB, _ := math.Lgamma(b)
	logSum, _ := math.Lgamma(a + b)
	return logA + logB - logSum
}

func (d distribution) mapped(change func(float64) float64) distribution {
	changed := make(distribution, len(d))
	for i, o := range d {
		changed[i] = outcome{value: change(o.value), probability: o.probability}
	}
	return changed
}

// plus is the distribution of the sum of two independent weights, from the lowest value up. Sums that
// lie within a thousandth are merged at their mean.
func (d distribution) plus(other distribution) distribution {
	const bins = 1000
	var moments, probabilities [bins + 1]float64
	for _, a := range d {
		for _, b := range other {
			value, probability := a.value+b.value, a.probability*b.probability
			bin := min(int(value*bins+0.5), bins)
			moments[bin] += value * probability
			probabilities[bin] += probability
		}
	}
	var sum distribution
	for bin, probability := range probabilities {
		if probability > 0 {
			sum = append(sum, outcome{value: moments[bin] / probability, probability: probability})
		}
	}
	return sum
}

// quantile needs the outcomes in the order of their values.
func (d distribution) quantile(share float64) float64 {
	at := slices.IndexFunc(d, func(o outcome) bool {
		share -= o.probability
		return share <= 0
	})
	return d[at].value
}

// interval is the middle 95% of the distribution around a value. It is stretched by the distance to
// an alternative value that cannot be ruled out, and kept between 0 and the ceiling.
func (d distribution) interval(value, alternative, ceiling float64) Interval {
	const tail = 0.025
	low := min(d.quantile(tail), value) + min(alternative-value, 0)
	high := max(d.quantile(1-tail), value) + max(alternative-value, 0)
	return Interval{Value: value, Low: max(low, 0), High: min(high, max(ceiling, value))}
}
