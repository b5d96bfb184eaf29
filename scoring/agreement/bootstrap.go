package agreement

import (
	"math"
	"math/rand/v2"
	"slices"
)

const resamples = 1000

// Bootstrap is [Table.Statistics] with 95% percentile intervals, from 1,000
// resamples of the items. The same ratings and seed give the same intervals.
//
// A resample that leaves a statistic undefined is left out. There is no
// interval when that is most of them, or when its ends meet: resampling items
// that are all alike says nothing of how sure one can be.
func (t Table) Bootstrap(seed uint64) Statistics {
	s := t.sample()
	by := newSums(s.categories)
	stats := by.measure(s, s.items)
	if len(s.patterns) < 2 {
		return stats
	}
	draw := resampler(s.items, rand.New(rand.NewPCG(seed, seed)))
	var values [6][]float64
	for range resamples {
		resampled := by.measure(s, draw())
		for i, c := range resampled.coefficients() {
			if c.defined {
				values[i] = append(values[i], c.value)
			}
		}
	}
	for i, c := range stats.coefficients() {
		if c.defined && len(values[i]) >= resamples/2 {
			c.bound(values[i])
		}
	}
	return stats
}

func (c *Coefficient) bound(values []float64) {
	slices.Sort(values)
	tail := len(values) / 40
	if low, high := values[tail], values[len(values)-1-tail]; low < high {
		c.low, c.high, c.bounded = low, high, true
	}
}

// resampler gives a function that draws as many items as there are, with
// replacement, and counts them by pattern. Each call overwrites the last counts.
func resampler(items []int, random *rand.Rand) func() []int {
	total := 0
	for _, n := range items {
		total += n
	}
	drawn := make([]int, len(items))
	// One binomial draw costs about as much as drawing this many single items.
	const binomialCost = 32
	if total > binomialCost*len(items) {
		return func() []int {
			left, mass := total, total
			for i, n := range items {
				drawn[i] = binomial(left, float64(n)/float64(mass), random)
				left, mass = left-drawn[i], mass-n
			}
			return drawn
		}
	}
	patternOf := make([]int, 0, total)
	for i, n := range items {
		patternOf = append(patternOf, slices.Repeat([]int{i}, n)...)
	}
	return func() []int {
		clear(drawn)
		for range total {
			drawn[patternOf[random.IntN(total)]]++
		}
		return drawn
	}
}

// binomial counts the successes of n trials. It inverts the distribution
// outward from its mode, which takes steps of the order of the root of n.
func binomial(n int, p float64, random *rand.Rand) int {
	if n == 0 || p >= 1 {
		return n
	}
	mode, odds := int(float64(n+1)*p), p/(1-p)
	atMode := math.Exp(logFactorial(n) - logFactorial(mode) - logFactorial(n-mode) +
		float64(mode)*math.Log(p) + float64(n-mode)*math.Log1p(-p))
	left := random.Float64() - atMode
	above, below := atMode, atMode
	for up, down := mode, mode; left > 0 && (up < n || down > 0); {
		if up < n {
			above *= odds * float64(n-up) / float64(up+1)
			up++
			left -= above
			if left <= 0 {
				return up
			}
		}
		if down > 0 {
			below *= float64(down) / (odds * float64(n-down+1))
			down--
			left -= below
			if left <= 0 {
				return down
			}
		}
	}
	return mode
}

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n + 1))
	return value
}
