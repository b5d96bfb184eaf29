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
		Intro:   own("Every sum is exact. A figure is rounded once, half up, for display and for its band."),
		Columns: []string{"Figure", "Sum", "Exact", "Rounded"},
	}
	add := func(name phrase, sum string, score scoring.Score) {
		if score.Known() {
			s.Rows = append(s.Rows, []phrase{name, own("%s", sum), own("%s", score.Exact()), own("%s", score)})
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
		add(concat(own("Story "), user(story.ID)), quotient(terms, len(terms)), story.Score)
		if weight := story.Priority.Weight(); weight > 0 {
			lows = append(lows, fmt.Sprint(weight, " × ", story.Range.Low.Exact()))
			highs = append(highs, fmt.Sprint(weight, " × ", story.Range.High.Exact()))
			totalWeight += weight
		}
	}
	add(own("Final"), quotient(lows, totalWeight), result.Final)
	if d.Draft != "" {
		add(own("Range, every open check UNMET"), quotient(lows, totalWeight), result.Range.Low)
		add(own("Range, every open check MET"), quotient(highs, totalWeight), result.Range.High)
	}
	add(own("Adjusted Final"), result.Final.Exact()+" × 1/2", result.Adjusted)
	e := result.Elicitation
	add(own("E_recall"), fmt.Sprintf("%d / (%d + %d)", e.Addressed, e.Addressed, e.Missed), e.Recall)
	add(own("E_precision"), fmt.Sprintf("%d / %d", e.Valid, e.Additions), e.Precision)
	add(own("E_justified"), fmt.Sprintf("%d / %d", e.FullyJustified, e.Additions), e.Justified)
	add(own("Harness completeness"), fmt.Sprintf("%d / %d", result.Harness.Met, result.Harness.Total), result.Harness.Score())
	worth := map[scoring.Worth]int{}
	for _, test := range d.Evaluation.Inventory.Tests {
		worth[test.Worth] += test.Count
	}
	add(own("R"), fmt.Sprintf("%d × 1 + %d × 1/2 + %d × 1/4", worth[scoring.HighWorth], worth[scoring.MedWorth], worth[scoring.LowWorth]), result.Robustness)
	return s
}

func quotient(terms []string, divisor int) string {
	return fmt.Sprintf("(%s) / %d", strings.Join(terms, " + "), divisor)
}
