package document

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const (
	terminalWidth = 100
	// minWrapWidth is the least room in which a table's last column is wrapped.
	minWrapWidth = 24
	columnGap    = 2
)

type terminalRenderer struct{}

func (terminalRenderer) title(title, status string) string {
	return underline(withStatus(title, status), "=")
}

func (terminalRenderer) heading(title string) string { return underline(title, "-") }

func (terminalRenderer) paragraph(prose string) string { return wrap(prose, 0) }

func (terminalRenderer) note(prose string) string { return wrap(prose, 0) }

func (terminalRenderer) list(items []string) string {
	bullet := func(item string) string { return "- " + wrap(item, 2) }
	return strings.Join(mapStrings(items, bullet), "\n")
}

func (r terminalRenderer) details(summary string, items []string) string {
	return summary + ":\n" + r.list(items)
}

func (terminalRenderer) table(header []string, rows [][]string) string {
	rows = append([][]string{header}, rows...)
	widths := make([]int, len(header))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell)+columnGap)
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = alignRow(row, widths)
	}
	return strings.Join(lines, "\n")
}

func (terminalRenderer) page(_ string, blocks []string) string {
	return strings.Join(blocks, "\n\n") + "\n"
}

func underline(title, mark string) string {
	return title + "\n" + strings.Repeat(mark, min(terminalWidth, ansi.StringWidth(title)))
}

// alignRow pads each cell to its column's width, and wraps the last under itself.
func alignRow(cells []string, widths []int) string {
	var line strings.Builder
	last, indent := len(cells)-1, 0
	for i, cell := range cells[:last] {
		line.WriteString(cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)))
		indent += widths[i]
	}
	return strings.TrimRight(line.String()+wrap(cells[last], indent), " ")
}

// wrap breaks a line that starts at column indent. It breaks only at spaces,
// which keeps paths and names whole.
func wrap(line string, indent int) string {
	room := terminalWidth - indent
	if room < minWrapWidth || len(line) <= room {
		return line
	}
	var out strings.Builder
	used := 0
	for word := range strings.FieldsSeq(line) {
		wordWidth := ansi.StringWidth(word)
		switch {
		case used == 0:
		case used+1+wordWidth > room:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			used = 0
		default:
			out.WriteByte(' ')
			used++
		}
		out.WriteString(word)
		used += wordWidth
	}
	return out.String()
}
