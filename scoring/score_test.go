package scoring_test

import (
	"encoding/json"
	"math/big"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestScoreIsRoundedOnceHalfUp(t *testing.T) {
	for _, c := range []struct {
		part, whole  int
		exact, shown string
		band         scoring.Band
	}{
		{1, 1, "1", "1.00", scoring.SpecComplete},
		{895, 1000, "179/200", "0.90", scoring.SpecComplete},
		{8949, 10000, "8949/10000", "0.89", scoring.Strong},
		{745, 1000, "149/200", "0.75", scoring.Strong},
		{7449, 10000, "7449/10000", "0.74", scoring.Partial},
		{595, 1000, "119/200", "0.60", scoring.Partial},
		{594, 1000, "297/500", "0.59", scoring.Weak},
		{395, 1000, "79/200", "0.40", scoring.Weak},
		{394, 1000, "197/500", "0.39", scoring.Inadequate},
		{1, 8, "1/8", "0.13", scoring.Inadequate},
		{0, 3, "0", "0.00", scoring.Inadequate},
		{0, 0, "n/a", "n/a", ""},
	} {
		score := scoring.Fraction(c.part, c.whole)
		if score.Exact() != c.exact || score.String() != c.shown || score.Band() != c.band || score.Rounded().String() != c.shown {
			t.Errorf("%d/%d is %s, %s, %q; want %s, %s, %q", c.part, c.whole, score.Exact(), score, score.Band(), c.exact, c.shown, c.band)
		}
	}
}

func TestScoreJSON(t *testing.T) {
	got, err := json.Marshal([]scoring.Score{scoring.Fraction(226, 300), scoring.Fraction(2, 2), {}})
	if want := `[{"exact":"113/150","value":"0.75"},{"exact":"1","value":"1.00"},null]`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestScoreSharesNothing(t *testing.T) {
	source := big.NewRat(1, 2)
	score := scoring.ScoreOf(source)
	source.SetInt64(5)
	score.Rat().SetInt64(7)
	if score.Exact() != "1/2" {
		t.Errorf("the score became %s", score.Exact())
	}
}

func TestUnknownIsBelowZero(t *testing.T) {
	zero, unknown := scoring.Fraction(0, 1), scoring.Score{}
	if unknown.Compare(zero) != -1 || zero.Compare(unknown) != 1 || unknown.Compare(scoring.Fraction(1, 0)) != 0 {
		t.Error("wrong order")
	}
}

func TestWeightedMean(t *testing.T) {
	one, half, unknown := scoring.Fraction(1, 1), scoring.Fraction(1, 2), scoring.Score{}
	tiny := scoring.ScoreOf(new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), 64)))
	for _, c := range []struct {
		scores  []scoring.Score
		weights []int
		want    string
	}{
		{[]scoring.Score{one, half, half}, nil, "2/3"},
		{[]scoring.Score{one, half}, []int{3, 2}, "4/5"},
		{[]scoring.Score{half, unknown}, []int{3, 0}, "1/2"},
		{[]scoring.Score{half, unknown}, []int{3, 2}, "n/a"},
		{[]scoring.Score{one}, []int{0}, "n/a"},
		{nil, nil, "n/a"},
		{[]scoring.Score{tiny, tiny}, []int{3, 2}, "1/18446744073709551616"},
	} {
		if got := scoring.WeightedMean(c.scores, c.weights).Exact(); got != c.want {
			t.Errorf("mean of %v by %v is %s, want %s", c.scores, c.weights, got, c.want)
		}
	}
}
