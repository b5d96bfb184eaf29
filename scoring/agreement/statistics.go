package agreement

import "math"

// A Reason says why a statistic is undefined.
type Reason string

// The reasons.
const (
	NoSharedItems   Reason = "no item has two ratings"
	NoCompleteItems Reason = "no item was rated by everyone"
	OneCategory     Reason = "every rating is the same, so chance alone explains the agreement"
	NotTwoRaters    Reason = "it compares exactly two raters"
)

// A Coefficient is one statistic. The zero value is undefined.
type Coefficient struct {
	value, low, high float64
	defined, bounded bool
	reason           Reason
}

// Value gives the statistic, if it is defined.
func (c Coefficient) Value() (value float64, defined bool) { return c.value, c.defined }

// Undefined says why there is no value, and is empty when there is one.
func (c Coefficient) Undefined() Reason {
	if !c.defined && c.reason == "" {
		return NoSharedItems
	}
	return c.reason
}

// Interval gives the 95% interval that [Table.Bootstrap] found, if any.
func (c Coefficient) Interval() (low, high float64, known bool) { return c.low, c.high, c.bounded }

// Statistics are the measures of one table, all for nominal categories.
type Statistics struct {
	// Pairable counts the items with two or more ratings, and Split those of
	// them whose ratings differ.
	Pairable, Split int
	// Percent is the share of agreeing pairs of ratings, from 0 to 1.
	Percent Coefficient
	// Cohen is Cohen's kappa, over the items that both of two raters rated.
	Cohen Coefficient
	// Fleiss is Fleiss' kappa, as Gwet extended it to missing ratings.
	Fleiss Coefficient
	// FleissComplete is Fleiss' kappa over the items that nobody skipped.
	FleissComplete Coefficient
	// Alpha is Krippendorff's alpha.
	Alpha Coefficient
	// AC1 is Gwet's AC1, which stays steady when one category dominates.
	AC1 Coefficient
}

func (s *Statistics) coefficients() [6]*Coefficient {
	return [...]*Coefficient{&s.Percent, &s.Cohen, &s.Fleiss, &s.FleissComplete, &s.Alpha, &s.AC1}
}

// Statistics measures the table, with no intervals.
func (t Table) Statistics() Statistics {
	s := t.sample()
	return newSums(s.categories).measure(s, s.items)
}

// sums holds totals by category. Resampling reuses them.
type sums struct {
	// shares are over rated items, complete over those that nobody skipped,
	// and ratings over the pairable ones.
	shares, complete, ratings []float64
	// first and second are each of two raters' ratings of their shared items.
	first, second []float64
}

func newSums(categories int) sums {
	row := func() []float64 { return make([]float64, categories) }
	return sums{row(), row(), row(), row(), row()}
}

// measure takes each pattern as often as items says.
func (by sums) measure(s sample, items []int) Statistics {
	for _, totals := range [...][]float64{by.shares, by.complete, by.ratings, by.first, by.second} {
		clear(totals)
	}
	var stats Statistics
	var agreeing, completeAgreeing, complete, disagreement float64
	for i, p := range s.patterns {
		n := float64(items[i])
		addTimes(by.shares, p.counts, n/p.given)
		if p.given < 2 {
			continue
		}
		stats.Pairable += items[i]
		if p.agreeing < 1 {
			stats.Split += items[i]
		}
		agreeing += n * p.agreeing
		disagreement += n * p.given * (1 - p.agreeing)
		addTimes(by.ratings, p.counts, n)
		if int(p.given) == s.raters {
			complete += n
			completeAgreeing += n * p.agreeing
			addTimes(by.complete, p.counts, n)
		}
		if s.raters == 2 {
			by.first[p.first-1] += n
			by.second[p.second-1] += n
		}
	}
	if s.raters != 2 {
		stats.Cohen.reason = NotTwoRaters
	}
	if stats.Pairable == 0 {
		return stats
	}
	observed := agreeing / float64(stats.Pairable)
	stats.Percent = defined(observed)
	chance := coincidence(by.shares, by.shares)
	stats.Fleiss = beyondChance(observed, chance)
	stats.AC1 = beyondChance(observed, (1-chance)/float64(s.categories-1))
	stats.Alpha = alpha(by.ratings, disagreement)
	stats.FleissComplete.reason = NoCompleteItems
	if complete > 0 {
		stats.FleissComplete = beyondChance(completeAgreeing/complete, coincidence(by.complete, by.complete))
	}
	if s.raters == 2 {
		stats.Cohen = beyondChance(observed, coincidence(by.first, by.second))
	}
	return stats
}

func addTimes(totals, counts []float64, times float64) {
	for k, count := range counts {
		totals[k] += times * count
	}
}

func sum(totals []float64) float64 {
	all := 0.0
	for _, total := range totals {
		all += total
	}
	return all
}

// coincidence is the chance that a draw from each gives the same category.
// With one category in use it divides a number by itself, so it is exactly 1.
func coincidence(a, b []float64) float64 {
	alike := 0.0
	for k := range a {
		alike += a[k] * b[k]
	}
	return alike / (sum(a) * sum(b))
}

func beyondChance(observed, chance float64) Coefficient {
	if chance == 1 {
		return Coefficient{reason: OneCategory}
	}
	return defined((observed - chance) / (1 - chance))
}

func alpha(ratings []float64, disagreement float64) Coefficient {
	n, chance := sum(ratings), coincidence(ratings, ratings)
	if chance == 1 {
		return Coefficient{reason: OneCategory}
	}
	return defined(1 - (n-1)*disagreement/(n*n*(1-chance)))
}

// defined drops the noise of floating point, so that nothing reads as -0 and a
// half stays a half. The formulas are good to far more digits than are kept.
func defined(value float64) Coefficient {
	const precision = 1e10
	value = math.Round(value*precision) / precision
	if value == 0 {
		value = 0
	}
	return Coefficient{value: value, defined: true}
}
