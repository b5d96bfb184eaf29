// Package document lays out headings, prose and tables once, for both a terminal
// and markdown. All that it is given is plain text, and stays text in either.
package document

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Format is how a sheet is written.
type Format int

// The formats.
const (
	Terminal Format = iota
	Markdown
)

const (
	width = 100
	// narrowest is the least room in which a table's last column is wrapped.
	narrowest = 24
)

// A Sheet is a document that is being written.
type Sheet struct {
	format Format
	blocks []string
}

// New starts a sheet with its title.
func New(format Format, title string) *Sheet {
	s := &Sheet{format: format}
	s.heading("# ", "=", title)
	return s
}

func (s *Sheet) String() string { return strings.Join(s.blocks, "\n\n") + "\n" }

// Heading starts a section.
func (s *Sheet) Heading(title string) { s.heading("## ", "-", title) }

func (s *Sheet) heading(marks, rule, title string) {
	if title = s.inline(title); s.format == Markdown {
		s.blocks = append(s.blocks, marks+title)
		return
	}
	s.blocks = append(s.blocks, title+"\n"+strings.Repeat(rule, min(width, ansi.StringWidth(title))))
}

// Paragraph adds prose, which must open with the program's own words.
func (s *Sheet) Paragraph(prose string) { s.blocks = append(s.blocks, s.wrap(s.inline(prose), 0)) }

// List adds a bullet for each item.
func (s *Sheet) List(items []string) {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + s.wrap(s.inline(item), 2)
	}
	if len(lines) > 0 {
		s.blocks = append(s.blocks, strings.Join(lines, "\n"))
	}
}

// Table adds rows under a header, each with as many cells as the header.
func (s *Sheet) Table(header []string, rows [][]string) {
	cells := make([][]string, 0, len(rows)+1)
	widths := make([]int, len(header))
	for _, row := range append([][]string{header}, rows...) {
		line := make([]string, len(header))
		for i := range line {
			line[i] = s.inline(row[i])
			widths[i] = max(widths[i], ansi.StringWidth(line[i]))
		}
		cells = append(cells, line)
	}
	lines := make([]string, len(cells))
	for i, row := range cells {
		lines[i] = s.row(row, widths)
	}
	if s.format == Markdown {
		lines[0] += "\n|" + strings.Repeat(" --- |", len(header))
	}
	s.blocks = append(s.blocks, strings.Join(lines, "\n"))
}

func (s *Sheet) row(cells []string, widths []int) string {
	if s.format == Markdown {
		return "| " + strings.Join(cells, " | ") + " |"
	}
	var line strings.Builder
	last, indent := len(cells)-1, 0
	for i, cell := range cells[:last] {
		line.WriteString(cell + strings.Repeat(" ", widths[i]+2-ansi.StringWidth(cell)))
		indent += widths[i] + 2
	}
	return strings.TrimRight(line.String()+s.wrap(cells[last], indent), " ")
}

func (s *Sheet) wrap(line string, indent int) string {
	if s.format == Markdown || width-indent < narrowest || len(line) <= width-indent {
		return line
	}
	// Breaking only at spaces keeps paths and names whole.
	var out strings.Builder
	used := 0
	for word := range strings.FieldsSeq(line) {
		needs := ansi.StringWidth(word)
		switch {
		case used == 0:
		case indent+used+1+needs > width:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			used = 0
		default:
			out.WriteByte(' ')
			used++
		}
		out.WriteString(word)
		used += needs
	}
	return out.String()
}

func (s *Sheet) inline(plain string) string {
	if plain = text.Line(plain); s.format == Terminal {
		return plain
	}
	var out strings.Builder
	for i, r := range plain {
		if strings.ContainsRune("\\`*_[]<>|~&$", r) || i == 0 && r == '#' {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
