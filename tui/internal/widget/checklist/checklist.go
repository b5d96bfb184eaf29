// Package checklist draws a list of items to judge. It asks only for the rows
// in view, so a key costs the same however long the list is.
package checklist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Mark is an item's state. Each has its own symbol, so that none is told by colour alone.
type Mark int

// The marks.
const (
	Open Mark = iota
	Good
	Bad
	Neutral
	Doubtful
	Suggested
	Picked
	Plain
)

// Symbol is the mark as it is drawn: one cell.
func (m Mark) Symbol() string {
	return [...]string{
		Open:      "○",
		Good:      theme.Good.Render("✓"),
		Bad:       theme.Bad.Render("✗"),
		Neutral:   theme.Dim.Render("–"),
		Doubtful:  theme.Warn.Render("?"),
		Suggested: theme.Dim.Render("+"),
		Picked:    theme.Title.Render("●"),
		Plain:     " ",
	}[m]
}

// A Row is one item. Its text may be untrusted.
type Row struct {
	// Group is drawn as a heading wherever it differs from the row before.
	Group string
	Mark  Mark
	ID    string
	Text  string
	// ShortText, if set, is drawn in place of Text while the cursor is elsewhere.
	ShortText string
	// RightText is drawn at the right of the first line.
	RightText string
	// Details are drawn only while the cursor is on the row.
	Details []Detail
}

// A Detail is a line of evidence or advice.
type Detail struct {
	Text  string
	Style theme.Style
}

// A List remembers how far it is scrolled, and what it drew where.
type List struct {
	// Named is a group whose name is shown above the list, so its heading is left off the top row.
	Named string

	// top is the first item in view, and itemAtRow the item on each row last drawn.
	top       int
	itemAtRow []int
}

// Draw returns the rows around the cursor, which is always in view.
func (l *List) Draw(size ui.Size, length, cursor int, row func(int) Row) []string {
	l.itemAtRow = l.itemAtRow[:0]
	if length == 0 || size.Height <= 0 {
		return nil
	}
	drawn := map[int][]string{}
	lines := func(i int) []string {
		if drawn[i] == nil {
			drawn[i] = drawItem(size, i, cursor, row)
		}
		return drawn[i]
	}
	l.scroll(size.Height, length, cursor, func(i int) int { return len(lines(i)) })
	var rows []string
	for i := l.top; i < length && len(rows) < size.Height; i++ {
		item := lines(i)
		if i == l.top && row(i).Group == l.Named && item[0] == heading(l.Named, size.Width) {
			item = item[1:]
		}
		rows = append(rows, item...)
		l.itemAtRow = append(l.itemAtRow, slices.Repeat([]int{i}, len(item))...)
	}
	return rows[:min(len(rows), size.Height)]
}

// scroll moves the top item as little as keeps the cursor in view.
func (l *List) scroll(height, length, cursor int, heightOf func(item int) int) {
	// Keep the next item in view too, where there is room.
	room, highest := height-heightOf(cursor), cursor
	if cursor+1 < length && room > 2 {
		room -= heightOf(cursor + 1)
	}
	for highest > 0 && room >= heightOf(highest-1) {
		highest--
		room -= heightOf(highest)
	}
	l.top = ui.Clamp(l.top, highest, max(highest, cursor-1))
	// Room left under the last item goes to earlier ones.
	spare := height
	for i := l.top; i < length && spare > 0; i++ {
		spare -= heightOf(i)
	}
	for l.top > 0 && spare > 0 && spare >= heightOf(l.top-1) {
		l.top--
		spare -= heightOf(l.top)
	}
}

// At is the item drawn on a row.
func (l *List) At(y int) (int, bool) {
	if y < 0 || y >= len(l.itemAtRow) {
		return 0, false
	}
	return l.itemAtRow[y], true
}

func heading(group string, width int) string {
	return " " + theme.Accent.Render(ui.Truncate(ui.Sanitize(group), width-2))
}

func drawItem(size ui.Size, i, cursor int, row func(int) Row) []string {
	item := row(i)
	var above []string
	if item.Group != "" && (i == 0 || row(i-1).Group != item.Group) {
		above = []string{heading(item.Group, size.Width)}
	}
	if i != cursor {
		return append(above, item.drawOther(size)...)
	}
	lines := item.drawCurrent(size)
	if len(above)+len(lines) > size.Height {
		return ui.LimitRows(lines, size.Height, size.Width)
	}
	return append(above, lines...)
}

// clip drops text that cannot fit, to save sanitizing and measuring it.
func clip(text string, width int) string { return text[:min(len(text), 8*width)] }

func (r Row) prefix(pointer string, style theme.Style) string {
	prefix := theme.Title.Render(pointer) + r.Mark.Symbol() + " "
	if r.ID != "" {
		prefix += style.Render(ui.Sanitize(r.ID)) + " "
	}
	return prefix
}

func (r Row) aside() string {
	if r.RightText == "" {
		return ""
	}
	return theme.Dim.Render(ui.Sanitize(r.RightText)) + " "
}

// drawOther draws an item that the cursor is not on. It gets two lines where there is room, since
// checks often differ only in their last words.
func (r Row) drawOther(size ui.Size) []string {
	const minHeightForTwoLines = 14
	prefix := r.prefix(" ", theme.Dim)
	aside := r.aside()
	text := clip(cmp.Or(r.ShortText, r.Text), size.Width)
	if size.Height < minHeightForTwoLines {
		return []string{ui.Justify(prefix+ui.Sanitize(text), aside, size.Width)}
	}
	lines := ui.WrapHanging(prefix, ui.Sanitize(text), size.Width-ui.Width(aside)-1, theme.Plain)
	lines = ui.LimitRows(lines, 2, size.Width)
	lines[0] = ui.Justify(lines[0], aside, size.Width)
	return lines
}

func (r Row) drawCurrent(size ui.Size) []string {
	width := size.Width
	prefix := r.prefix("▸", theme.Title)
	aside := r.aside()
	lines := ui.WrapHanging(prefix, r.Text, width-ui.Width(aside)-1, theme.Bold)
	if len(r.Details) > 0 && size.Height > 2 {
		// Leave a line for the first detail: the item's status matters more than the end of its text.
		lines = ui.LimitRows(lines, size.Height-1, width)
	}
	lines[0] = ui.Justify(lines[0], aside, width)
	indent := strings.Repeat(" ", min(ui.Width(prefix), 6))
	for _, detail := range r.Details {
		lines = append(lines, ui.WrapHanging(indent, detail.Text, width-1, detail.Style)...)
	}
	return lines
}
