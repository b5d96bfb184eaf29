package campaign

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// The widths of the grid's first column, and of each framework's.
const idWidth, cellWidth = 12, 6

// View implements [ui.Screen].
func (s *Screen) View(size ui.Size) []string {
	if s.evidence != nil {
		return s.evidence.view(size)
	}
	c := s.comparison
	status := text.Count(len(c.Groups), "framework") + " · " + text.Count(len(c.Implementations), "run")
	if len(c.Warnings) > 0 {
		status += " · " + theme.Warn.Render(text.Count(len(c.Warnings), "warning"))
	}
	rows := []string{ui.Headline(size.Width, status, "Campaign", c.Title())}
	rows = append(rows, s.drawFrameworks(ui.Size{Width: size.Width, Height: size.Height / 2})...)
	s.gridTop = len(rows) + 2 // The grid has a border and a header.
	return append(rows, s.drawGrid(ui.Size{Width: size.Width, Height: size.Height - len(rows)})...)
}

// drawFrameworks shows each mean with its interval, and how the cursor's framework stands against the others.
func (s *Screen) drawFrameworks(most ui.Size) []string {
	inside, groups := ui.InnerSize(most), s.comparison.Groups
	nameWidth := 0
	for _, group := range groups {
		nameWidth = ui.Clamp(ui.Width(ui.Sanitize(group.Name)), nameWidth, inside.Width/4)
	}
	shown := min(len(groups), max(1, inside.Height/2))
	first := ui.Clamp(s.column-shown/2, 0, len(groups)-shown)
	var rows []string
	for i := first; i < first+shown; i++ {
		group, pointer, style := groups[i], " ", theme.Plain
		if i == s.column {
			pointer, style = theme.Title.Render("▸"), theme.Bold
		}
		row := fmt.Sprintf("%s%2d %s %4s %-8s", pointer, i+1, style.Render(ui.Fit(ui.Sanitize(group.Name), nameWidth)),
			group.Mean, text.Count(group.Counted, "run"))
		rows = append(rows, row+theme.Accent.Render(group.Interval().Bar(max(0, inside.Width-ui.Width(row)-1))))
	}
	rows = append(rows, ui.LimitRows(s.differenceRows(inside.Width-1), inside.Height-shown, inside.Width)...)
	box := ui.Box{Title: theme.Bold.Render("Mean Final, with its 95% interval from 0 to 1"), Rows: rows}
	return box.Draw(ui.Size{Width: most.Width, Height: min(most.Height, s.frameworksHeight(shown, inside.Width))})
}

// frameworksHeight leaves room for every difference of one framework, so the grid stays put as the cursor moves.
func (s *Screen) frameworksHeight(shown, width int) int {
	const border, usualSentenceWidth = 2, 110
	rowsPerDifference := 1 + usualSentenceWidth/max(1, width)
	return border + shown + rowsPerDifference*(len(s.comparison.Groups)-1)
}

func (s *Screen) differenceRows(width int) (rows []string) {
	name := s.comparison.Groups[s.column].Name
	for _, d := range s.comparison.Differences {
		if d.A != name && d.B != name {
			continue
		}
		style := theme.Warn
		if d.Clear {
			style = theme.Good
		}
		rows = append(rows, ui.WrapHanging(" ", d.Sentence(), width, style)...)
	}
	return rows
}

func (s *Screen) drawGrid(size ui.Size) []string {
	const leastTextWidth = 20
	inside, c := ui.InnerSize(size), s.comparison
	columns := ui.Clamp((inside.Width-idWidth-leastTextWidth)/cellWidth, 1, len(c.Groups))
	s.firstColumn = ui.Clamp(s.firstColumn, s.column-columns+1, s.column)
	s.firstColumn = ui.Clamp(s.firstColumn, 0, len(c.Groups)-columns)
	height := max(1, inside.Height-1)
	s.topRow = ui.Clamp(s.topRow, max(0, s.row-height+1), s.row)

	header := strings.Repeat(" ", idWidth)
	for i := s.firstColumn; i < s.firstColumn+columns; i++ {
		header += theme.Accent.Render(fmt.Sprintf("%*d  ", cellWidth-2, i+1))
	}
	rows := []string{header}
	for row := s.topRow; row < min(len(c.Matrix), s.topRow+height); row++ {
		rows = append(rows, s.drawAC(row, columns))
	}
	corner := theme.Dim.Render(fmt.Sprintf("%d/%d", s.row+1, len(c.Matrix)))
	return ui.Box{Title: theme.Bold.Render("Mean score of each AC"), Corner: corner, Rows: rows}.Draw(size)
}

func (s *Screen) drawAC(row, columns int) string {
	ac, pointer := s.comparison.Matrix[row], " "
	if row == s.row {
		pointer = theme.Title.Render("▸")
	}
	cells := []string{pointer + ui.Fit(ui.TruncateLeft(ui.Sanitize(string(ac.AC)), idWidth-2), idWidth-1)}
	for column := s.firstColumn; column < s.firstColumn+columns; column++ {
		cell := fmt.Sprintf("%4s", s.comparison.Groups[column].ACs[row])
		if row == s.row && column == s.column {
			cell = theme.Reverse.Render(cell)
		}
		cells = append(cells, cell+"  ")
	}
	return strings.Join(slices.Concat(cells, []string{ui.Sanitize(markdown.PlainWithCode(ac.Text))}), "")
}
