package report

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// arithmetic shows each sum, so that a reader can redo it by hand.
func (d *document) arithmetic() section {
	s := section{
		Heading: "Arithmetic",
		Intro:   literal("Every sum is exact. A figure is rounded once, half up, for display and for its band."),
		Columns: []string{"Figure", "Sum", "Exact", "Rounded"},
	}
	add := func(name phrase, sum string, score scoring.Score) {
		if score.Known() {
			s.Rows = append(s.Rows, []phrase{name, literal("%s", sum), literal("%s", score.Exact()), literal("%s", score)})
		}
	}
	result := d.Result
	var lows, highs []string
	totalWeight := 0
	for _, story := range result.Stories {
		terms := make([]string, len(story.ACs))
		for i, ac := range story.ACs {
			sum := fmt.Sprintf("3/5 × %d/%d + 2/5 × %d/%d", ac.I.Met, ac.I.Total, ac.T.Met, ac.T.Total)
			if ac.T.Total == 0 {
				sum = fmt.Sprintf("%d/%d (T waived)", ac.I.Met, ac.I.Total)
			}
			add(d.name(story.ID.Requirement(ac.ID)), sum, ac.Score)
			terms[i] = ac.Score.Exact()
		}
		add(concat(literal("Story "), user(story.ID)), quotient(terms, len(terms)), story.Score)
		if weight := story.Priority.Weight(); weight > 0 {
			lows = append(lows, fmt.Sprint(weight, " × ", story.Range.Low.Exact()))
			highs = append(highs, fmt.Sprint(weight, " × ", story.Range.High.Exact()))
			totalWeight += weight
		}
	}
	add(literal("Final"), quotient(lows, totalWeight), result.Final)
	if d.Draft != "" {
		add(literal("Range, every open check UNMET"), quotient(lows, totalWeight), result.Range.Low)
		add(literal("Range, every open check MET"), quotient(highs, totalWeight), result.Range.High)
	}
	add(literal("Adjusted Final"), result.Final.Exact()+" × 1/2", result.Adjusted)
	e := result.Elicitation
	add(literal("E_recall"), fmt.Sprintf("%d / (%d + %d)", e.Addressed, e.Addressed, e.Missed), e.Recall)
	add(literal("E_precision"), fmt.Sprintf("%d / %d", e.Valid, e.Additions), e.Precision)
	add(literal("E_justified"), fmt.Sprintf("%d / %d", e.FullyJustified, e.Additions), e.Justified)
	add(literal("Harness completeness"), fmt.Sprintf("%d / %d", result.Harness.Met, result.Harness.Total),
		result.Harness.Score())
	worth := map[scoring.Worth]int{}
	for _, test := range d.Evaluation.Inventory.Tests {
		worth[test.Worth] += test.Count
	}
	high, med, low := worth[scoring.HighWorth], worth[scoring.MedWorth], worth[scoring.LowWorth]
	add(literal("R"), fmt.Sprintf("%d × 1 + %d × 1/2 + %d × 1/4", high, med, low), result.Robustness)
	return s
}

func quotient(terms []string, divisor int) string {
	return fmt.Sprintf("(%s) / %d", strings.Join(terms, " + "), divisor)
}
