package calibration

import (
	"slices"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// withAnalysis calls then with the analysis of the current session, after waiting for it
// if need be.
func (s *Screen) withAnalysis(then func(*calibration.Analysis)) {
	session := s.session
	if s.analysed == session {
		then(s.analysis)
		return
	}
	s.analysing.Replace(ui.Await(s.host, "working out the agreement", session.Analyse, func(a *calibration.Analysis) {
		s.analysis, s.analysed = a, session
		then(a)
	}))
}

func (s *Screen) showFigures() {
	s.withAnalysis(func(a *calibration.Analysis) {
		s.host.OpenDialog(dialog.NewPager(s.host, "Agreement", func(width int) []string { return drawFigures(a, width) }))
	})
}

func drawFigures(a *calibration.Analysis, width int) []string {
	rows := drawMeanings(a, width)
	if paradox := a.KappaParadox(); paradox != "" {
		rows = slices.Concat(rows, []string{""}, ui.Wrap(paradox, width, theme.Plain))
	}
	if cautions := a.ScreenWarnings(); len(cautions) > 0 {
		rows = slices.Concat(rows, []string{""}, warnings(cautions, width))
	}
	return slices.Concat(rows,
		drawLines("Judges", a.JudgeLines(), width),
		drawLines("By kind and by AC", a.GroupLines(), width),
		drawLines("Pairs of judges", a.PairLines(), width))
}

func drawMeanings(a *calibration.Analysis, width int) []string {
	const nameWidth = 21
	valueWidth := min(24, (width-nameWidth)/2+3)
	var after []calibration.Interpretation
	var afterHeading, afterSplit string
	if a.After != nil {
		after, afterHeading, afterSplit = a.Interpret(a.After.Checks), "After", a.After.Checks.SplitText()
	}
	row := func(name, before, after string) string {
		return theme.Bold.Render(ui.Fit(name, nameWidth)) + ui.Fit(before, valueWidth) + after
	}
	rows := []string{
		row("", theme.Accent.Render("Before discussion"), theme.Accent.Render(afterHeading)),
		row("Split checks", a.SplitText(), afterSplit),
	}
	for i, meaning := range a.Interpretations() {
		value, text := "", meaning.Text
		if after != nil {
			value = after[i].Value
			if after[i].Text != text {
				text += "\nAfter: " + after[i].Text
			}
		}
		rows = slices.Concat(rows, []string{row(meaning.Name, meaning.Value, value)},
			ui.WrapHanging("  ", text, width, theme.Dim))
	}
	footnote := "In brackets are 95% intervals."
	if after != nil {
		footnote += " After discussion, each adjudicated check counts as agreed; " +
			"only a new blind pass shows whether the judges now agree on their own."
	}
	return slices.Concat(rows, []string{""}, ui.Wrap(footnote, width, theme.Dim))
}

func drawLines(heading string, lines []calibration.Line, width int) []string {
	if len(lines) == 0 {
		return nil
	}
	labelWidth := 0
	for _, line := range lines {
		labelWidth = ui.Clamp(ui.Width(ui.Sanitize(line.Label)), labelWidth, width/3)
	}
	rows := []string{"", theme.Accent.Render(heading)}
	for _, line := range lines {
		label := theme.Bold.Render(ui.Fit(ui.Sanitize(line.Label), labelWidth))
		rows = append(rows, ui.WrapHanging(label+"  ", line.Text, width, theme.Plain)...)
	}
	return rows
}

func warnings(notes []string, width int) []string {
	var rows []string
	for _, note := range notes {
		rows = append(rows, ui.WrapHanging(theme.Warn.Render("! "), note, width, theme.Warn)...)
	}
	return rows
}
