package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

const notScored = "not yet scored"

// Headline is the score in a few words, for the headline.
func Headline(scores scoring.Result) string {
	switch {
	case scores.Checks.Open > 0:
		return formatRange(scores.Range) + " " + theme.Warn.Render("DRAFT")
	case !scores.Final.Known():
		return "Final n/a"
	}
	headline := theme.Bold.Render(scores.Final.String() + " " + string(scores.Final.Band()))
	if scores.Adjusted.Known() {
		headline += theme.Bad.Render(" adj. " + scores.Adjusted.String())
	}
	return headline
}

func formatRange(r scoring.Range) string { return r.Low.String() + "–" + r.High.String() }

func summary(e *scoring.Evaluation, scores scoring.Result, width int) []string {
	var rows []string
	line := func(label, value string, style theme.Style) {
		rows = append(rows, ui.WrapHanging(theme.Dim.Render(ui.Fit(label, max(11, len(label)+1))), value, width, style)...)
	}
	for _, fact := range spotcheck.Of(e).Lines() {
		line(fact.Label, fact.Text, theme.Plain)
	}
	line("Final", finalOf(scores), theme.Bold)
	if scores.Adjusted.Known() {
		line("Adjusted", scores.Adjusted.String()+", since a red gate halves Final", theme.Bad)
	}
	if r := scores.BorderlineRange; r.Low.Compare(scores.Range.Low) != 0 || r.High.Compare(scores.Range.High) != 0 {
		line("Borderline", formatRange(r)+" if the borderline verdicts go either way", theme.Warn)
	}
	if closing, err := verdict.Close(e); err == nil {
		line("Verdict", fmt.Sprintf("%s · %d Required / %d Advised / %d Optional", closing.Value,
			closing.Count(verdict.Required), closing.Count(verdict.Advised), closing.Count(verdict.Optional)),
			theme.Plain)
	}
	if standing, _ := doubtItems(e); len(standing) > 0 {
		line("Evidence", text.Count(len(standing), "doubt")+", with no effect on the score", theme.Warn)
	}
	line("E", elicitationOf(scores.Elicitation), theme.Plain)
	line("S", scopeOf(scores.Scope), theme.Plain)
	line("Harness", harnessOf(scores.Harness), theme.Plain)
	line("R and D", distributionOf(scores), theme.Plain)
	var gates []string
	for _, name := range scoring.GateNames() {
		gates = append(gates, fmt.Sprint(name, " ", scores.Gates[name]))
	}
	line("Gates", strings.Join(gates, " · "), theme.Plain)
	for _, story := range scores.Stories {
		rows = slices.Concat(rows, []string{""}, storyBars(story, width))
	}
	return rows
}

func finalOf(scores scoring.Result) string {
	switch {
	case scores.Checks.Open > 0:
		return fmt.Sprintf("%s DRAFT, with %s open", formatRange(scores.Range), text.Count(scores.Checks.Open, "check"))
	case !scores.Final.Known():
		return "n/a, since no judged story has weight"
	default:
		return fmt.Sprintf("%s %s (%s)", scores.Final, scores.Final.Band(), scores.Final.Exact())
	}
}

func elicitationOf(figures scoring.Elicitation) string {
	switch {
	case !figures.Applies:
		return scopeOf(scoring.ScopeNotApplicable)
	case figures.Open > 0 && figures.Additions == 0:
		return notScored
	}
	recall := notScored
	if figures.Open == 0 {
		recall = figures.Recall.String()
	}
	return fmt.Sprintf("recall %s · precision %s · justified %s", recall, figures.Precision, figures.Justified)
}

func scopeOf(state scoring.ScopeState) string {
	switch state {
	case scoring.ScopeNotApplicable:
		return "n/a — no derived spec"
	case scoring.ScopeOpen:
		return notScored
	default:
		return string(state)
	}
}

func harnessOf(harness scoring.Harness) string {
	switch {
	case harness.Open > 0:
		return fmt.Sprintf("%s, with %s open", notScored, text.Count(harness.Open, "T-check"))
	case harness.Total == 0:
		return "n/a"
	default:
		return fmt.Sprintf("%s (%d/%d); %d/%d requirements tested",
			harness.Score(), harness.Met, harness.Total, harness.Tested, harness.Requirements)
	}
}

func distributionOf(scores scoring.Result) string {
	d := scores.Distribution
	switch {
	case !d.Known:
		return notScored
	case d.Total() == 0:
		return d.Shape()
	}
	necessary, secondary, nice := d.Percents()
	return fmt.Sprintf("%s · %d/%d/%d tests = %d/%d/%d%%",
		scores.Robustness, d.Necessary, d.Secondary, d.Nice, necessary, secondary, nice)
}

func scoreOrRange(score scoring.Score, r scoring.Range) string {
	if score.Known() {
		return score.String()
	}
	return formatRange(r)
}

func storyBars(story scoring.StoryResult, width int) []string {
	weight := fmt.Sprintf("%s, weight %d", story.Priority, story.Priority.Weight())
	heading := theme.Accent.Render(ui.Sanitize(fmt.Sprintf("%s (%s) %s", story.ID, weight, story.Title)))
	rows := []string{ui.Justify(heading, theme.Bold.Render(scoreOrRange(story.Score, story.Range)), width)}
	for _, ac := range story.ACs {
		tests := fmt.Sprintf("%d/%d", ac.T.Met, ac.T.Total)
		if ac.T.Total == 0 {
			tests = "waived"
		}
		code := fmt.Sprintf("%d/%d", ac.I.Met, ac.I.Total)
		figures := fmt.Sprintf(" %-9s I %-5s T %s", scoreOrRange(ac.Score, ac.Range), code, tests)
		rows = append(rows, ui.Fit(ui.Sanitize(string(ac.ID)), 6)+bar(ac.Range, ui.Clamp(width-34, 5, 40))+figures)
	}
	return rows
}

// bar is solid for what is met, and shaded for what is still open.
func bar(r scoring.Range, width int) string {
	cells := func(score scoring.Score) int {
		exact := score.Rat()
		return int(exact.Num().Int64() * int64(width) / exact.Denom().Int64())
	}
	low, high := cells(r.Low), cells(r.High)
	return theme.Good.Render(strings.Repeat("█", low)) +
		theme.Warn.Render(strings.Repeat("░", high-low)) +
		theme.Dim.Render(strings.Repeat("·", width-high))
}
