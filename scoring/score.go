package scoring

import (
	"encoding/json"
	"math/big"
)

// A Score is an exact, immutable fraction that is not negative. The zero value
// is unknown: an empty denominator, or something still open.
type Score struct{ exact *big.Rat }

// Fraction is part over whole, and unknown when whole is 0.
func Fraction(part, whole int) Score {
	if whole == 0 {
		return Score{}
	}
	return Score{big.NewRat(int64(part), int64(whole))}
}

// ScoreOf copies a fraction; nil is unknown.
func ScoreOf(exact *big.Rat) Score {
	if exact == nil {
		return Score{}
	}
	return Score{new(big.Rat).Set(exact)}
}

// Known reports whether there is a value.
func (s Score) Known() bool { return s.exact != nil }

// Rat is a copy of the value, or nil.
func (s Score) Rat() *big.Rat { return ScoreOf(s.exact).exact }

// Exact is the reduced fraction: "113/150", "1", or "n/a".
func (s Score) Exact() string {
	if !s.Known() {
		return "n/a"
	}
	return s.exact.RatString()
}

// String rounds once, half up, to two decimals: "0.75", or "n/a".
func (s Score) String() string {
	if !s.Known() {
		return "n/a"
	}
	return s.exact.FloatString(2)
}

// Rounded is the value that String shows.
func (s Score) Rounded() Score {
	rounded, _ := new(big.Rat).SetString(s.String())
	return Score{rounded}
}

// Compare orders scores, with an unknown one below all others.
func (s Score) Compare(other Score) int {
	switch {
	case s.exact == other.exact:
		return 0
	case !s.Known():
		return -1
	case !other.Known():
		return 1
	default:
		return s.exact.Cmp(other.exact)
	}
}

// MarshalJSON gives {"exact": "113/150", "value": "0.75"}, or null.
func (s Score) MarshalJSON() ([]byte, error) {
	if !s.Known() {
		return []byte("null"), nil
	}
	return json.Marshal(struct {
		Exact string `json:"exact"`
		Value string `json:"value"`
	}{s.Exact(), s.String()})
}

func (s Score) times(other Score) Score {
	if !s.Known() || !other.Known() {
		return Score{}
	}
	return Score{new(big.Rat).Mul(s.exact, other.exact)}
}

// A Band names a range of rounded scores. It is empty for an unknown score.
type Band string

// The bands, best first.
const (
	SpecComplete Band = "Spec-complete"
	Strong       Band = "Strong"
	Partial      Band = "Partial"
	Weak         Band = "Weak"
	Inadequate   Band = "Inadequate"
)

// Band is taken from the rounded score, so 0.745 is Strong.
func (s Score) Band() Band {
	if !s.Known() {
		return ""
	}
	rounded := s.Rounded()
	for _, floor := range []struct {
		hundredths int
		band       Band
	}{{90, SpecComplete}, {75, Strong}, {60, Partial}, {40, Weak}} {
		if rounded.Compare(Fraction(floor.hundredths, 100)) >= 0 {
			return floor.band
		}
	}
	return Inadequate
}

// ACScore is 3/5 I + 2/5 T, or I alone when T is unknown because it is waived.
func ACScore(i, t Score) Score {
	if !i.Known() || !t.Known() {
		return i
	}
	return WeightedMean([]Score{i, t}, []int{3, 2})
}

// WeightedMean is Story_score with nil weights, and Final with the stories'.
// It is unknown if a score with weight is, or if nothing has weight.
func WeightedMean(scores []Score, weights []int) Score {
	// Summing by denominator first spares a gcd for each of thousands of criteria.
	numerators := map[int64]*big.Int{}
	sum, term, total := new(big.Rat), new(big.Int), 0
	for i, score := range scores {
		weight := 1
		if weights != nil {
			weight = weights[i]
		}
		if weight == 0 {
			continue
		}
		if !score.Known() {
			return Score{}
		}
		total += weight
		term.Mul(term.SetInt64(int64(weight)), score.exact.Num())
		denominator := score.exact.Denom()
		if !denominator.IsInt64() {
			sum.Add(sum, new(big.Rat).SetFrac(term, denominator))
		} else if numerator := numerators[denominator.Int64()]; numerator != nil {
			numerator.Add(numerator, term)
		} else {
			numerators[denominator.Int64()] = new(big.Int).Set(term)
		}
	}
	for denominator, numerator := range numerators {
		sum.Add(sum, new(big.Rat).SetFrac(numerator, big.NewInt(denominator)))
	}
	return Score{sum}.times(Fraction(1, total))
}
