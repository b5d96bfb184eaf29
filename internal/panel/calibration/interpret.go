package calibration

import (
	"fmt"

	"github.com/specjudge/specjudge/scoring"
)

// An Interpretation is one statistic with what it means in plain words.
type Interpretation struct{ Name, Value, Text string }

// Interpretations say what each overall statistic tells of these judges.
func (a *Analysis) Interpretations() []Interpretation { return a.Interpret(a.Figures) }

// Interpret is [Analysis.Interpretations] for other figures, such as those after discussion.
func (a *Analysis) Interpret(figures Figures) []Interpretation {
	var meanings []Interpretation
	add := func(name string, f Figure, interpret func(value float64) string) {
		meaning := Interpretation{name, f.withInterval(), "Undefined: " + explain(f.Undefined()) + "."}
		if value, defined := f.Value(); defined {
			meaning.Text = interpret(value)
		}
		meanings = append(meanings, meaning)
	}
	add("Percent agreement", figures.Percent, func(float64) string {
		return "How often two judges gave a check the same verdict, luck included."
	})
	if len(a.Judges) == 2 {
		add("Cohen's kappa", figures.Cohen, func(value float64) string {
			return strength(value) + ", given how often each judge says MET."
		})
	}
	add("Fleiss' kappa", figures.FleissComplete, func(value float64) string {
		return strength(value) + ", given how often the whole panel says MET."
	})
	add("Krippendorff's alpha", figures.Alpha, func(value float64) string {
		switch {
		case value >= 0.8:
			return "At 0.80 or more, these verdicts can be relied on."
		case value >= 0.667:
			return "Between 0.667 and 0.80, these verdicts allow only tentative conclusions."
		default:
			return "Below 0.667, one judge's verdict does not stand for another's."
		}
	})
	add("Gwet's coefficient", figures.AC1, func(value float64) string {
		return strength(value) + ", by a measure that holds when one verdict dominates."
	})
	return meanings
}

func (f Figure) withInterval() string {
	if low, high, known := f.Interval(); known {
		return fmt.Sprintf("%s (%s to %s)", f, twoDecimals(low), twoDecimals(high))
	}
	return f.String()
}

// strength names the customary band, each 0.2 wide, that a coefficient falls in.
func strength(value float64) string {
	switch {
	case value == 1:
		return "Full agreement"
	case value > 0.8:
		return "Almost full agreement beyond chance"
	case value > 0.6:
		return "Substantial agreement beyond chance"
	case value > 0.4:
		return "Moderate agreement beyond chance"
	case value > 0.2:
		return "Fair agreement beyond chance"
	case value > 0:
		return "Slight agreement beyond chance"
	default:
		return "No more agreement than chance gives"
	}
}

// kappa is Cohen's for two judges, and Fleiss' for more. Both are over the checks that all judged: over
// all checks, one judge who marked only a few would make Fleiss' kappa meaningless.
func (a *Analysis) kappa(f Figures) Figure {
	if len(a.Judges) == 2 {
		return f.Cohen
	}
	return f.FleissComplete
}

// KappaParadox explains why kappa is far below the agreement, and is empty if it is not.
func (a *Analysis) KappaParadox() string {
	kappa, defined := a.kappa(a.Figures).Value()
	ac1, _ := a.AC1.Value()
	const highAC1, wideGap = 0.6, 0.25
	if !defined || ac1 < highAC1 || ac1-kappa < wideGap {
		return ""
	}
	common, rare, share := scoring.Met, scoring.Unmet, a.metShare
	if share.Compare(scoring.Fraction(1, 2)) < 0 {
		common, rare = rare, common
	}
	return fmt.Sprintf("Agreement is %s and yet kappa is %s, because most verdicts are %s (the share of MET is %s). "+
		"Judges who nearly always say %[3]s would mostly agree by chance, "+
		"so kappa and alpha rest on the few %[5]s verdicts. "+
		"Go by Gwet's coefficient and the share of splits, and look at each %[5]s.",
		a.Percent, a.kappa(a.Figures), common, share, rare)
}
