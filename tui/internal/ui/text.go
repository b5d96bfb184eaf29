package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/theme"
)

// Sanitize makes untrusted text safe to draw on one row.
func Sanitize(s string) string { return StripEmojiJoiners(text.Line(s)) }

// StripEmojiJoiners removes the characters that join emoji or change their width. Terminals disagree on the
// width of such sequences, which would misalign a border.
func StripEmojiJoiners(s string) string {
	const zeroWidthJoiner = '\u200d'
	return strings.Map(func(r rune) rune {
		isSelector := r == '\ufe0e' || r == '\ufe0f'
		isSkinTone := r >= 0x1f3fb && r <= 0x1f3ff
		if r == zeroWidthJoiner || isSelector || isSkinTone {
			return -1
		}
		return r
	}, s)
}

// Fit pads or cuts a styled row to exactly the width.
func Fit(row string, width int) string {
	if width <= 0 {
		return ""
	}
	used := Width(row)
	if used > width {
		row = Truncate(row, width)
		used = Width(row)
	}
	return row + strings.Repeat(" ", max(0, width-used))
}

// Truncate shortens a styled row to at most the width, ending it with an ellipsis.
func Truncate(row string, width int) string {
	if Width(row) <= width {
		return row
	}
	return ansi.Truncate(row, max(0, width), "…")
}

// TruncateLeft shortens a styled row from its start, as suits a path.
func TruncateLeft(row string, width int) string {
	over := Width(row) - width
	if over <= 0 {
		return row
	}
	return Truncate(ansi.TruncateLeft(row, over+1, "…"), width)
}

// Justify puts left and right at the two ends of a row. If they do not fit, left is shortened.
func Justify(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	return Fit(Fit(left, width-Width(right)-1)+" "+right, width)
}

// Wrap sanitizes untrusted text, breaks it into rows and styles them.
func Wrap(s string, width int, style theme.Style) []string {
	// More than this is never on one screen, and wrapping it would slow every key.
	const maxBytes = 32 << 10
	var rows []string
	for line := range strings.SplitSeq(s[:min(len(s), maxBytes)], "\n") {
		for _, row := range WrapStyled(Sanitize(line), width) {
			rows = append(rows, style.Render(row))
		}
	}
	return rows
}

// WrapStyled wraps a row that is sanitized already, at spaces where it has them.
func WrapStyled(row string, width int) []string {
	width = max(width, 2)
	if len(row) <= width {
		return []string{row}
	}
	// ansi.Wrap also breaks after a hyphen, which would cut paths and flags in two.
	const hyphen, unbreakable = "-", "\u2011"
	wrapped := ansi.Wrap(strings.ReplaceAll(row, hyphen, unbreakable), width, "")
	wrapped = strings.ReplaceAll(wrapped, unbreakable, hyphen)
	return strings.Split(ansi.Hardwrap(wrapped, width, true), "\n")
}

// WrapHanging wraps text after a styled prefix, with later rows indented under it.
func WrapHanging(prefix, s string, width int, style theme.Style) []string {
	indent := Width(prefix)
	rows := Wrap(s, width-indent, style)
	for i := range rows {
		rows[i] = prefix + rows[i]
		prefix = strings.Repeat(" ", indent)
	}
	return rows
}

// LimitRows keeps the first maxRows rows, and ends the last with an ellipsis if any were dropped.
func LimitRows(rows []string, maxRows, width int) []string {
	if len(rows) <= maxRows {
		return rows
	}
	if maxRows <= 0 {
		return nil
	}
	rows = rows[:maxRows]
	rows[maxRows-1] = ansi.Truncate(rows[maxRows-1], width-2, "") + theme.Dim.Render(" …")
	return rows
}

// Clamp limits n to the range from low to high. If high is below low, it returns low.
func Clamp(n, low, high int) int { return max(low, min(n, high)) }
