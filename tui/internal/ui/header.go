package ui

import (
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
)

// Headline draws a screen's first row: the app's name, the parts that say what is open, and a
// styled status at the right. A part that does not fit is left out, except for the first.
func Headline(width int, status string, parts ...string) string {
	room := width - Width(status) - 2
	row := " " + theme.Title.Render("specjudge")
	for i, part := range parts {
		next := row + theme.Dim.Render(" · ") + Sanitize(part)
		if part != "" && (i == 0 || Width(next) <= room) {
			row = next
		}
	}
	return Justify(row, status+" ", width)
}

// A TabLabel is one tab of the bar.
type TabLabel struct {
	// Number is the tab's fixed number, from 1.
	Number int
	// Progress is a short note after the name: "7/12", "✓".
	Progress string
}

// A TabBar is the row of tabs. It remembers where it drew each, for the mouse.
type TabBar struct {
	ends    []int
	numbers []int
}

// Draw shortens the labels of all but the current tab until the row fits.
func (b *TabBar) Draw(host Host, tabs []TabLabel, current, width int) string {
	var row string
	for _, detail := range []tabDetail{padded, unpadded, nameOnly, numberOnly} {
		row = b.draw(host, tabs, current, detail)
		if Width(row) <= width {
			break
		}
	}
	return Fit(row, width)
}

// A tabDetail says how much of a tab's label is drawn, from the most to the least.
type tabDetail int

const (
	padded tabDetail = iota
	unpadded
	nameOnly
	numberOnly
)

func (b *TabBar) draw(host Host, tabs []TabLabel, current int, detail tabDetail) string {
	var row strings.Builder
	b.ends, b.numbers = b.ends[:0], b.numbers[:0]
	names, used := keys.TabNames(), 0
	for _, tab := range tabs {
		key := host.KeyFor(keys.Tab(tab.Number))
		name := " " + names[tab.Number-1]
		progress := ""
		if tab.Progress != "" && (detail <= unpadded || tab.Number == current) {
			progress = " " + tab.Progress
		}
		var label string
		switch {
		case tab.Number == current:
			label = " " + theme.Title.Render("["+key+name+progress+"]")
		case detail == numberOnly:
			label = " " + theme.Accent.Render(key) + " "
		case detail == padded:
			label = "  " + theme.Accent.Render(key) + name + theme.Dim.Render(progress) + " "
		default:
			label = " " + theme.Accent.Render(key) + name + theme.Dim.Render(progress)
		}
		row.WriteString(label)
		used += Width(label)
		b.ends = append(b.ends, used)
		b.numbers = append(b.numbers, tab.Number)
	}
	return row.String()
}

// At is the number of the tab drawn at a column, or 0.
func (b *TabBar) At(x int) int {
	for i, end := range b.ends {
		if x < end {
			return b.numbers[i]
		}
	}
	return 0
}
