package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/theme"
)

// Clean makes anybody's text safe to draw on one row.
func Clean(s string) string { return Unjoin(text.Line(s)) }

// Unjoin drops what fuses emoji or changes their width. Terminals disagree on
// the width of such sequences, which would bend a border.
func Unjoin(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u200d' || r == '\ufe0e' || r == '\ufe0f' || r >= 0x1f3fb && r <= 0x1f3ff {
			return -1
		}
		return r
	}, s)
}

// Fit pads or cuts a drawn row to exactly the width.
func Fit(row string, width int) string {
	if width <= 0 {
		return ""
	}
	used := Width(row)
	if used > width {
		row = Cut(row, width)
		used = Width(row)
	}
	return row + strings.Repeat(" ", max(0, width-used))
}

// Cut shortens a drawn row to at most the width, ending it with an ellipsis.
func Cut(row string, width int) string {
	if Width(row) <= width {
		return row
	}
	return ansi.Truncate(row, max(0, width), "…")
}

// CutLeft is [Cut] that keeps the end, as suits a path.
func CutLeft(row string, width int) string {
	over := Width(row) - width
	if over <= 0 {
		return row
	}
	return Cut(ansi.TruncateLeft(row, over+1, "…"), width)
}

// Spread puts left and right at the ends of a row; left gives way.
func Spread(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	return Fit(Fit(left, width-Width(right)-1)+" "+right, width)
}

// Wrap makes anybody's text safe and breaks it into rows, in an ink.
func Wrap(s string, width int, ink theme.Ink) []string {
	// More than this is never on one screen, and wrapping it would slow every key.
	const most = 32 << 10
	var rows []string
	for line := range strings.SplitSeq(s[:min(len(s), most)], "\n") {
		for _, row := range Break(Clean(line), width) {
			rows = append(rows, ink.Paint(row))
		}
	}
	return rows
}

// Break wraps a row that is safe already, at spaces where it has them.
func Break(row string, width int) []string {
	width = max(width, 2)
	if len(row) <= width {
		return []string{row}
	}
	// ansi.Wrap also breaks after a hyphen, which would cut paths and flags in two.
	const hyphen, unbreakable = "-", "\u2011"
	wrapped := strings.ReplaceAll(ansi.Wrap(strings.ReplaceAll(row, hyphen, unbreakable), width, ""), unbreakable, hyphen)
	return strings.Split(ansi.Hardwrap(wrapped, width, true), "\n")
}

// Hang wraps text after a drawn prefix, with later rows indented under it.
func Hang(prefix, s string, width int, ink theme.Ink) []string {
	indent := Width(prefix)
	rows := Wrap(s, width-indent, ink)
	for i := range rows {
		rows[i] = prefix + rows[i]
		prefix = strings.Repeat(" ", indent)
	}
	return rows
}

// Limit keeps the first rows, and marks the cut.
func Limit(rows []string, most, width int) []string {
	if len(rows) <= most {
		return rows
	}
	if most <= 0 {
		return nil
	}
	rows = rows[:most]
	rows[most-1] = ansi.Truncate(rows[most-1], width-2, "") + theme.Dim.Paint(" …")
	return rows
}

// Clamp keeps n from low to high, and at low when there is nothing between.
func Clamp(n, low, high int) int { return max(low, min(n, high)) }
