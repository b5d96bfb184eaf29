package report

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Text is the scores and the largest gaps in a few lines, safe for a terminal.
func Text(e *scoring.Evaluation) string {
	d := newDocument(e, Options{NoLinks: true})
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	line := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = text.Line(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	line(d.Title.Plain())
	line(judgedBy(e) + ", " + e.Subject.Range())
	line()
	line("Final", d.finalInWords())
	d.listReview(line)
	if d.Result.Adjusted.Known() {
		line("Adjusted Final", fmt.Sprintf("%s (%s): a red gate halves Final", d.Result.Adjusted,
			d.Result.Adjusted.Exact()))
	}
	if d.Result.Elicitation.Applies {
		line("Elicitation", fmt.Sprintf("recall %s · precision %s · justified %s", d.Recall, d.Precision, d.Justified))
	} else {
		line("Elicitation", noDerivedSpec)
	}
	line("Scope", d.Scope)
	line("Harness", d.completenessInWords())
	if len(e.Gates) == 0 {
		line("Gates", notScored)
	} else {
		line("Gates", d.Gates)
	}
	line("Robustness", d.Robustness.String())
	line("Distribution", d.Distribution)
	for s, story := range d.Stories {
		line()
		if d.Several || story.Counted == nothing {
			line(fmt.Sprintf("%s (%s, weight %d): %s", clipped(story.Name), story.Priority,
				d.Result.Stories[s].Priority.Weight(), story.Score))
		}
		for a, ac := range d.Result.Stories[s].ACs {
			score := ac.Score.String()
			if !ac.Score.Known() {
				score = rangeText(ac.Range)
			}
			line(story.ACs[a].Name.Plain(), "I "+briefTally(ac.I), "T "+briefTally(ac.T), score)
		}
	}
	d.listGaps(line)
	_ = table.Flush() // A buffer takes any write.
	return out.String()
}

func (d *document) listGaps(line func(cells ...string)) {
	const shown = 10
	gaps := d.Result.Gaps
	if len(gaps) > 0 {
		line()
		line("Gaps, by what each would add to Final")
	}
	for _, gap := range gaps[:min(shown, len(gaps))] {
		check, _ := d.Evaluation.Check(gap.Check)
		line(string(gap.Check), "+"+gap.Gain.String(), clipped(user(check.Text)))
	}
	if len(gaps) > shown {
		line(fmt.Sprintf("and %d more; `specjudge report` lists them all", len(gaps)-shown))
	}
}

func (d *document) finalInWords() string {
	switch checks := d.Result.Checks; {
	case d.Draft != "":
		return fmt.Sprintf("%s (DRAFT): %s, with %d of %s open", notScored, rangeText(d.Result.Range), checks.Open,
			text.Count(checks.Total, "check"))
	case d.Band == "":
		return d.Verdict
	default:
		return fmt.Sprintf("%s %s (%s)", d.Final, d.Band, d.Final.Value.Exact())
	}
}

func briefTally(tally scoring.Tally) string {
	switch {
	case tally.Total == 0:
		return "waived"
	case tally.Open > 0:
		return fmt.Sprintf("%d/%d, %d open", tally.Met, tally.Total, tally.Open)
	default:
		return fmt.Sprintf("%d/%d", tally.Met, tally.Total)
	}
}

func clipped(p phrase) string { return ansi.Truncate(text.Line(p.Plain()), 72, "…") }
