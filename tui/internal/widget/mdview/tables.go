package mdview

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

var breakTag = text.Pattern(`(^|[^\\])(<br>)+`)

// pieces cuts a block into what glamour is given. A table that is too wide
// becomes a list, since glamour would split its citations over lines.
func pieces(block string, width int) []string {
	block = breakTag().ReplaceAllString(block, "${1}"+lineBreak)
	lines := strings.Split(block, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "|") })
	if start < 0 {
		return ownLines(lines)
	}
	document, err := markdown.Parse("", strings.Join(lines[start:], "\n"))
	if err != nil || len(document.Blocks) != 1 || document.Blocks[0].Table == nil {
		return ownLines(lines)
	}
	table, before := document.Blocks[0].Table, ownLines(lines[:start])
	if naturalWidth(table) <= width && !strings.Contains(block, lineBreak) {
		return append(before, strings.Join(lines[start:], "\n"))
	}
	const rowsPerPiece = 50
	for rows := range slices.Chunk(table.Rows, rowsPerPiece) {
		var list strings.Builder
		for _, row := range rows {
			list.WriteString(record(row))
		}
		before = append(before, list.String())
	}
	return before
}

// ownLines keeps each labelled line apart, as it stands in the file.
func ownLines(lines []string) []string {
	var parts []string
	for _, line := range lines {
		if len(parts) == 0 || strings.HasPrefix(line, "**") || strings.HasPrefix(line, "`") {
			parts = append(parts, line)
		} else {
			parts[len(parts)-1] += "\n" + line
		}
	}
	return parts
}

func naturalWidth(table *markdown.Table) int {
	widths := make([]int, len(table.Header.Cells))
	for _, row := range append([]markdown.Row{table.Header}, table.Rows...) {
		for i := range widths {
			widths[i] = max(widths[i], ui.Width(markdown.Plain(row.Cell(i))))
		}
	}
	total := 0
	for _, width := range widths {
		total += width + 3
	}
	return total
}

// record is a row as a list item. A last cell that is long gets its own line.
func record(row markdown.Row) string {
	const long = 16
	cells := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" || cell == "—" })
	if len(cells) == 0 {
		return ""
	}
	if !strings.Contains(cells[0], "**") {
		cells[0] = "**" + cells[0] + "**"
	}
	if last := len(cells) - 1; last > 0 && len(cells[last]) > long {
		return "- " + strings.Join(cells[:last], " · ") + lineBreak + cells[last] + "\n"
	}
	return "- " + strings.Join(cells, " · ") + "\n"
}
