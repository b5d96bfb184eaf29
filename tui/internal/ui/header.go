package ui

import (
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
)

// Headline is a screen's first row: the app's name and what is open, then a
// drawn status. The first part gives way last.
func Headline(width int, status string, parts ...string) string {
	room := width - Width(status) - 2
	row := " " + theme.Title.Paint("specjudge")
	for i, part := range parts {
		next := row + theme.Dim.Paint(" · ") + Clean(part)
		if part != "" && (i == 0 || Width(next) <= room) {
			row = next
		}
	}
	return Spread(row, status+" ", width)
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

// Draw shortens the other tabs' labels until the row fits.
func (b *TabBar) Draw(host Host, tabs []TabLabel, current, width int) string {
	for _, detail := range []tabDetail{roomy, tight, named, numbered} {
		if row := b.draw(host, tabs, current, detail); Width(row) <= width || detail == numbered {
			return Fit(row, width)
		}
	}
	return ""
}

type tabDetail int

const (
	roomy tabDetail = iota
	tight
	named
	numbered
)

func (b *TabBar) draw(host Host, tabs []TabLabel, current int, detail tabDetail) string {
	var row strings.Builder
	b.ends, b.numbers = b.ends[:0], b.numbers[:0]
	names, used := keys.TabNames(), 0
	for _, tab := range tabs {
		key, name, progress := host.Key(keys.Tab(tab.Number)), " "+names[tab.Number-1], ""
		if tab.Progress != "" && (detail <= tight || tab.Number == current) {
			progress = " " + tab.Progress
		}
		var label string
		switch {
		case tab.Number == current:
			label = " " + theme.Title.Paint("["+key+name+progress+"]")
		case detail == numbered:
			label = " " + theme.Accent.Paint(key) + " "
		case detail == roomy:
			label = "  " + theme.Accent.Paint(key) + name + theme.Dim.Paint(progress) + " "
		default:
			label = " " + theme.Accent.Paint(key) + name + theme.Dim.Paint(progress)
		}
		row.WriteString(label)
		used += Width(label)
		b.ends, b.numbers = append(b.ends, used), append(b.numbers, tab.Number)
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
