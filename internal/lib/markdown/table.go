package markdown

import "strings"

// A Table is a pipe table. Rows that a blank line or a comment set apart belong
// to it if they fit its header.
type Table struct {
	Header Row
	Rows   []Row
}

// A Row keeps all its cells, be they more or fewer than the header's.
type Row struct {
	Line int
	// Cells are trimmed and keep their inline markup; \| has become |.
	Cells []string
	// Source is the row as written.
	Source string
}

// Cell is empty past either end of the row.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

func isDelimiterRow(line string) bool {
	if !strings.Contains(line, "|") || !strings.Contains(line, "-") || strings.Trim(line, "|-: \t") != "" {
		return false
	}
	return strings.Contains(line, "--") || strings.Contains(line, ":") || !strings.Contains(line, " ")
}

// parseRow leaves a bare pipe inside a code span alone, unless only splitting
// there gives the row its width.
func parseRow(number int, line string, width int) Row {
	cells := splitRow(line, codeSpans(line))
	if len(cells) < width && strings.Contains(line, "`") {
		cells = splitRow(line, nil)
	}
	return Row{Line: number, Cells: cells, Source: line}
}

func splitRow(line string, spans map[int]int) []string {
	var cells []string
	start := 0
	cut := func(end int) {
		cells = append(cells, strings.ReplaceAll(strings.TrimSpace(line[start:end]), `\|`, "|"))
	}
	for at := 0; at < len(line); at++ {
		switch {
		case line[at] == '\\':
			at++
		case line[at] == '`' && spans[at] > 0:
			at = spans[at] - 1
		case line[at] == '|':
			if at > 0 {
				cut(at)
			}
			start = at + 1
		}
	}
	if start < len(line) {
		cut(len(line))
	}
	return cells
}
