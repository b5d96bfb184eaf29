package calibration

import (
	"context"
	"math/big"
	"strconv"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/agreement"
)

const (
	// seed is fixed so that everyone who runs a calibration sees the same intervals.
	seed = 1
	// An AC with fewer checks than this says too little for an interval.
	minChecksForInterval = 10
	// With more judges than this, there are too many pairs to list for each AC.
	maxJudgesForACPairs = 6
)

// A Figure is a statistic: a number in JSON, or null when it is undefined.
type Figure struct{ agreement.Coefficient }

// MarshalJSON implements [encoding/json.Marshaler].
func (f Figure) MarshalJSON() ([]byte, error) {
	value, defined := f.Value()
	if !defined {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, value, 'f', -1, 64), nil
}

// String is the value to two decimals, or "n/a".
func (f Figure) String() string {
	value, defined := f.Value()
	if !defined {
		return "n/a"
	}
	return twoDecimals(value)
}

// twoDecimals rounds the shortest decimal form of a number half away from zero, as scores
// are rounded.
func twoDecimals(value float64) string {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(value, 'f', -1, 64))
	if rounded := exact.FloatString(2); rounded != "-0.00" {
		return rounded
	}
	return "0.00"
}

// An Interval is a statistic's 95% bootstrap interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func (f Figure) interval() *Interval {
	if low, high, known := f.Interval(); known {
		return &Interval{low, high}
	}
	return nil
}

// A Statistic names a figure, as its JSON field does.
type Statistic string

// Figures are the agreement on one group of checks, or on the rubric.
type Figures struct {
	// Compared counts the items with two or more verdicts, and Split those of
	// them on which the verdicts differ.
	Compared int `json:"compared"`
	Split    int `json:"split"`
	// SplitShare is nil when nothing was compared.
	SplitShare *float64 `json:"split_share"`

	Percent        Figure `json:"percent_agreement"`
	Cohen          Figure `json:"cohen_kappa"`
	Fleiss         Figure `json:"fleiss_kappa"`
	FleissComplete Figure `json:"fleiss_kappa_complete_items"`
	Alpha          Figure `json:"krippendorff_alpha"`
	AC1            Figure `json:"gwet_ac1"`

	Intervals map[Statistic]Interval         `json:"intervals,omitempty"`
	Undefined map[Statistic]agreement.Reason `json:"undefined,omitempty"`
	Pairs     []Pair                         `json:"cohen_kappa_pairs,omitempty"`
}

// A Pair is the agreement of two judges, over the items that both judged.
type Pair struct {
	A         string           `json:"a"`
	B         string           `json:"b"`
	Items     int              `json:"items"`
	Percent   Figure           `json:"percent_agreement"`
	Kappa     Figure           `json:"kappa"`
	Interval  *Interval        `json:"interval,omitempty"`
	Undefined agreement.Reason `json:"undefined,omitempty"`
}

// ACFigures are the figures of one criterion.
type ACFigures struct {
	AC scoring.Requirement `json:"ac"`
	Figures
}

type namedFigure struct {
	Figure
	key  Statistic
	name string
}

func (f Figures) named() []namedFigure {
	return []namedFigure{
		{f.Percent, "percent_agreement", "Percent agreement"},
		{f.Cohen, "cohen_kappa", "Cohen's kappa"},
		{f.Fleiss, "fleiss_kappa", "Fleiss' kappa"},
		{f.FleissComplete, "fleiss_kappa_complete_items", "Fleiss' kappa over the checks that all judged"},
		{f.Alpha, "krippendorff_alpha", "Krippendorff's alpha"},
		{f.AC1, "gwet_ac1", "Gwet's coefficient"},
	}
}

// TooManySplits is the method's sign of bad wording: more than one in five.
func (f Figures) TooManySplits() bool { return 5*f.Split > f.Compared }

// measureOptions say which of the costlier figures to compute.
type measureOptions struct{ intervals, pairs, pairIntervals bool }

func statistics(table agreement.Table, intervals bool) agreement.Statistics {
	if intervals {
		return table.Bootstrap(seed)
	}
	return table.Statistics()
}

// measure computes the agreement on items, each of which holds one verdict for each judge.
func measure[Verdict comparable](
	ctx context.Context, names []string, categories []Verdict, items [][]Verdict, d measureOptions,
) (Figures, error) {
	ratings := make([][]Verdict, len(names))
	for judge := range ratings {
		ratings[judge] = make([]Verdict, len(items))
		for i, verdicts := range items {
			ratings[judge][i] = verdicts[judge]
		}
	}
	table, err := agreement.New(categories, ratings)
	if err != nil {
		return Figures{}, err
	}
	f := figuresOf(statistics(table, d.intervals))
	for a := 0; a < len(names) && d.pairs && ctx.Err() == nil; a++ {
		for b := a + 1; b < len(names); b++ {
			stats := statistics(table.Pair(a, b), d.pairIntervals)
			kappa := Figure{stats.Cohen}
			f.Pairs = append(f.Pairs, Pair{
				A: names[a], B: names[b], Items: stats.Pairable, Percent: Figure{stats.Percent},
				Kappa: kappa, Interval: kappa.interval(), Undefined: kappa.Undefined(),
			})
		}
	}
	return f, ctx.Err()
}

func figuresOf(stats agreement.Statistics) Figures {
	f := Figures{
		Compared: stats.Pairable, Split: stats.Split,
		Percent: Figure{stats.Percent}, Cohen: Figure{stats.Cohen}, Fleiss: Figure{stats.Fleiss},
		FleissComplete: Figure{stats.FleissComplete}, Alpha: Figure{stats.Alpha}, AC1: Figure{stats.AC1},
	}
	if f.Compared > 0 {
		f.SplitShare = new(float64(f.Split) / float64(f.Compared))
	}
	for _, figure := range f.named() {
		if interval := figure.interval(); interval != nil {
			put(&f.Intervals, figure.key, *interval)
		}
		if reason := figure.Undefined(); reason != "" {
			put(&f.Undefined, figure.key, reason)
		}
	}
	return f
}
