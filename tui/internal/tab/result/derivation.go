package result

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/tab/checks"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Derivation shows how Final comes from the stories, the criteria and the checks.
func Derivation(e *scoring.Evaluation, scores scoring.Result, width int) []string {
	var terms []string
	weights := 0
	for _, story := range scores.Stories {
		if weight := story.Priority.Weight(); weight > 0 {
			terms = append(terms, fmt.Sprintf("%d·%s", weight, story.ID))
			weights += weight
		}
	}
	final := fmt.Sprintf("Final = (%s) / %d = %s",
		strings.Join(terms, " + "), weights, formatExact(scores.Final, scores.Range))
	if weights == 0 {
		final = "Final is n/a, since no judged story has weight."
	}
	rows := ui.Wrap(final, width, theme.Bold)
	if scores.Checks.Open > 0 {
		rows = append(rows, ui.Wrap("A range runs from every open check UNMET to every one MET.", width, theme.Dim)...)
	}
	if scores.Adjusted.Known() {
		adjusted := "Adjusted Final = Final / 2 = " + formatExact(scores.Adjusted, scoring.Range{})
		rows = append(rows, ui.Wrap(adjusted, width, theme.Bad)...)
	}
	for s, story := range e.JudgedStories() {
		scored := scores.Stories[s]
		heading := fmt.Sprintf("%s (%s, weight %d) = the mean of its ACs = %s",
			story.ID, story.Priority, story.Priority.Weight(), formatExact(scored.Score, scored.Range))
		rows = append(rows, "")
		rows = append(rows, ui.Wrap(heading, width, theme.Title)...)
		for a, ac := range story.ACs {
			rows = append(rows, ui.WrapHanging("  ", formula(scored.ACs[a]), width, theme.Bold)...)
			for _, check := range ac.Checks {
				sign := checks.Mark(e.Checks[story.ID.Requirement(ac.ID).Check(check.ID)]).Symbol()
				rows = append(rows, "    "+sign+" "+ui.Sanitize(string(check.ID)+" "+check.Text))
			}
		}
	}
	return rows
}

func formula(ac scoring.ACResult) string {
	share := func(tally scoring.Tally) string {
		if tally.Open > 0 {
			return fmt.Sprintf("(%d to %d)/%d", tally.Met, tally.Met+tally.Open, tally.Total)
		}
		return fmt.Sprintf("%d/%d", tally.Met, tally.Total)
	}
	if ac.T.Total == 0 {
		return fmt.Sprintf("%s = I %s, with T waived = %s", ac.ID, share(ac.I), formatExact(ac.Score, ac.Range))
	}
	return fmt.Sprintf("%s = 3/5 · I %s + 2/5 · T %s = %s",
		ac.ID, share(ac.I), share(ac.T), formatExact(ac.Score, ac.Range))
}

func formatExact(score scoring.Score, r scoring.Range) string {
	if score.Known() {
		return fmt.Sprintf("%s (%s)", score.Exact(), score)
	}
	return fmt.Sprintf("%s to %s (%s)", r.Low.Exact(), r.High.Exact(), formatRange(r))
}
