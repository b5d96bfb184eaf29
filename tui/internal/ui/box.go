package ui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/specjudge/specjudge/tui/internal/theme"
)

// A Box is a pane with a border. All its text is drawn and safe already.
type Box struct {
	// Title and Corner stand in the top border, Status in the bottom one.
	Title, Corner, Status string
	Rows                  []string
	// Lit marks the box that has the keys.
	Lit bool
}

// Inside is the room for a box's rows.
func Inside(size Size) Size { return Size{max(0, size.Width-2), max(0, size.Height-2)} }

// Draw gives exactly size.Height rows of size.Width cells.
func (b Box) Draw(size Size) []string {
	border, ink := lipgloss.RoundedBorder(), theme.Dim
	if b.Lit {
		ink = theme.Accent
	}
	inside := Inside(size)
	edge := func(left, label, corner, right string) string {
		if corner != "" {
			corner = " " + Cut(corner, inside.Width/2) + " "
		}
		if label != "" {
			label = " " + Cut(label, inside.Width-Width(corner)-2) + " "
		}
		rule := strings.Repeat(border.Top, max(0, inside.Width-Width(label)-Width(corner)))
		return ink.Paint(left) + label + ink.Paint(rule) + corner + ink.Paint(right)
	}
	rows := make([]string, 0, size.Height)
	rows = append(rows, edge(border.TopLeft, b.Title, b.Corner, border.TopRight))
	side := ink.Paint(border.Left)
	for i := range inside.Height {
		row := ""
		if i < len(b.Rows) {
			row = b.Rows[i]
		}
		rows = append(rows, side+Fit(row, inside.Width)+side)
	}
	return append(rows, edge(border.BottomLeft, b.Status, "", border.BottomRight))[:max(0, size.Height)]
}

// Snug draws the box no taller than its rows need.
func (b Box) Snug(size Size) []string {
	return b.Draw(Size{size.Width, min(size.Height, len(b.Rows)+2)})
}

// Beside joins two drawn columns of one height.
func Beside(left, right []string) []string {
	rows := make([]string, min(len(left), len(right)))
	for i := range rows {
		rows[i] = left[i] + right[i]
	}
	return rows
}

// Indent gives rows a margin of one cell.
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

// SplitOf divides a screen's body.
func SplitOf(size Size) Split {
	const sideBySideFrom = 100
	if size.Width < sideBySideFrom {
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
	return Beside(list, pane)
}
