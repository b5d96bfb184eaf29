package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/specjudge/specjudge/tui/internal/theme"
)

// A Box is a pane with a border. Its text must be styled and sanitized already.
type Box struct {
	// Title and Corner stand in the top border, Status in the bottom one.
	Title, Corner, Status string
	Rows                  []string
	// Focused highlights the border of the box that receives the keys.
	Focused bool
}

// InnerSize is the size of a box without its border.
func InnerSize(size Size) Size { return Size{max(0, size.Width-2), max(0, size.Height-2)} }

// Draw returns exactly size.Height rows of size.Width cells.
func (b Box) Draw(size Size) []string {
	border, style := lipgloss.RoundedBorder(), theme.Dim
	if b.Focused {
		style = theme.Accent
	}
	inside := InnerSize(size)
	edge := func(left, label, corner, right string) string {
		if corner != "" {
			corner = " " + Truncate(corner, inside.Width/2) + " "
		}
		if label != "" {
			label = " " + Truncate(label, inside.Width-Width(corner)-2) + " "
		}
		rule := strings.Repeat(border.Top, max(0, inside.Width-Width(label)-Width(corner)))
		return style.Render(left) + label + style.Render(rule) + corner + style.Render(right)
	}
	rows := make([]string, 0, size.Height)
	rows = append(rows, edge(border.TopLeft, b.Title, b.Corner, border.TopRight))
	side := style.Render(border.Left)
	for i := range inside.Height {
		row := ""
		if i < len(b.Rows) {
			row = b.Rows[i]
		}
		rows = append(rows, side+Fit(row, inside.Width)+side)
	}
	rows = append(rows, edge(border.BottomLeft, b.Status, "", border.BottomRight))
	return rows[:max(0, size.Height)]
}

// DrawCompact draws the box no taller than its rows need.
func (b Box) DrawCompact(size Size) []string {
	return b.Draw(Size{size.Width, min(size.Height, len(b.Rows)+2)})
}

// JoinHorizontal joins two columns of the same height.
func JoinHorizontal(left, right []string) []string {
	rows := make([]string, min(len(left), len(right)))
	for i := range rows {
		rows[i] = left[i] + right[i]
	}
	return rows
}

// Indent indents rows by one cell.
func Indent(rows []string) []string {
	indented := make([]string, len(rows))
	for i, row := range rows {
		indented[i] = " " + row
	}
	return indented
}

// A Split lays a list beside a larger pane, or above it on a narrow terminal.
type Split struct {
	List, Pane Rect
	Stacked    bool
}

// NewSplit divides a screen's body between a list and a pane.
func NewSplit(size Size) Split {
	const minWidthSideBySide = 100
	if size.Width < minWidthSideBySide {
		height := Clamp(size.Height*45/100, 5, 18)
		return Split{
			List:    Rect{Size: Size{size.Width, height}},
			Pane:    Rect{Y: height, Size: Size{size.Width, size.Height - height}},
			Stacked: true,
		}
	}
	width := Clamp(size.Width*38/100, 40, 72)
	return Split{
		List: Rect{Size: Size{width, size.Height}},
		Pane: Rect{X: width, Size: Size{size.Width - width, size.Height}},
	}
}

// Join puts the two drawn panes together.
func (s Split) Join(list, pane []string) []string {
	if s.Stacked {
		return append(list, pane...)
	}
	return JoinHorizontal(list, pane)
}
