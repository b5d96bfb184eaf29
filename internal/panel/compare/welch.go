package compare

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// A sample is the Finals of one framework's runs.
type sample struct {
	size           int
	mean, variance float64
}

func sampleOf(values []float64) sample {
	s := sample{size: len(values)}
	// Welford's method gives equal values a variance of exactly zero.
	squares := 0.0
	for i, value := range values {
		step := value - s.mean
		s.mean += step / float64(i+1)
		squares += step * (value - s.mean)
	}
	s.variance = squares / float64(max(1, s.size-1))
	return s
}

// varianceOfMean is the square of the standard error.
func (s sample) varianceOfMean() float64 { return s.variance / float64(s.size) }

// interval is Student's 95% interval for the mean of a sample of two or more.
func (s sample) interval() (low, high float64) {
	margin := tCritical(float64(s.size-1)) * math.Sqrt(s.varianceOfMean())
	return max(0, s.mean-margin), min(1, s.mean+margin)
}

// welchInterval is the 95% interval for the mean of a less that of b, whose spreads may differ.
// Each sample has two values or more.
func welchInterval(a, b sample) (low, high float64) {
	difference := a.mean - b.mean
	va, vb := a.varianceOfMean(), b.varianceOfMean()
	if va+vb == 0 {
		return difference, difference
	}
	freedom := (va + vb) * (va + vb) / (va*va/float64(a.size-1) + vb*vb/float64(b.size-1))
	margin := tCritical(freedom) * math.Sqrt(va+vb)
	return max(-1, difference-margin), min(1, difference+margin)
}

// tCritical is the 97.5th percentile of Student's t with so many degrees of freedom.
func tCritical(freedom float64) float64 {
	const bothTails = 0.05
	x := mathext.InvRegIncBeta(freedom/2, 0.5, bothTails)
	return math.Sqrt(freedom * (1 - x) / x)
}
