package mdview

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

var breakTag = text.Pattern(`(^|[^\\])(<br>)+`)

// splitBlock cuts a block into the parts that glamour is given. A table that is too wide becomes a
// list, since glamour would break its citations across lines.
func splitBlock(block string, width int) []string {
	block = breakTag().ReplaceAllString(block, "${1}"+lineBreak)
	lines := strings.Split(block, "\n")
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "|") })
	if start < 0 {
		return splitAtLabels(lines)
	}
	document, err := markdown.Parse("", strings.Join(lines[start:], "\n"))
	if err != nil || len(document.Blocks) != 1 || document.Blocks[0].Table == nil {
		return splitAtLabels(lines)
	}
	table, before := document.Blocks[0].Table, splitAtLabels(lines[:start])
	if naturalWidth(table) <= width && !strings.Contains(block, lineBreak) {
		return append(before, strings.Join(lines[start:], "\n"))
	}
	const rowsPerPiece = 50
	for rows := range slices.Chunk(table.Rows, rowsPerPiece) {
		var list strings.Builder
		for _, row := range rows {
			list.WriteString(rowAsListItem(row))
		}
		before = append(before, list.String())
	}
	return before
}

// splitAtLabels starts a new part at each line that begins with bold text or code, which glamour
// would otherwise join to the line before.
func splitAtLabels(lines []string) []string {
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

// rowAsListItem writes a table row as a list item. A long last cell gets its own line.
func rowAsListItem(row markdown.Row) string {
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
