package document

import "strings"

type markdownRenderer struct{}

func (markdownRenderer) title(title, status string) string {
	return "# " + EscapeMarkdown(withStatus(title, status))
}

func (markdownRenderer) heading(title string) string { return "## " + EscapeMarkdown(title) }

func (markdownRenderer) paragraph(prose string) string { return escapeLineStart(EscapeMarkdown(prose)) }

func (r markdownRenderer) note(prose string) string { return r.paragraph(prose) }

func (markdownRenderer) list(items []string) string {
	return bullets(mapStrings(items, EscapeMarkdown))
}

func (markdownRenderer) details(summary string, items []string) string {
	withCode := func(item string) string {
		// The ends of the parts are not the ends of the line, so their spaces need no entity.
		return strings.ReplaceAll(convertSpans(item, EscapeMarkdown, CodeSpan), "&#32;", " ")
	}
	list := bullets(mapStrings(items, withCode))
	return "<details>\n<summary>" + escapeHTML(summary) + "</summary>\n\n" + list + "\n\n</details>"
}

func (markdownRenderer) table(header []string, rows [][]string) string {
	lines := []string{markdownRow(header), "|" + strings.Repeat(" --- |", len(header))}
	for _, row := range rows {
		lines = append(lines, markdownRow(row))
	}
	return strings.Join(lines, "\n")
}

func (markdownRenderer) page(_ string, blocks []string) string {
	return strings.Join(blocks, "\n\n") + "\n"
}

func markdownRow(cells []string) string {
	escaped := mapStrings(mapStrings(cells, EscapeMarkdown), EscapePipes)
	return "| " + strings.Join(escaped, " | ") + " |"
}

// bullets makes a list of items that are markdown already.
func bullets(items []string) string {
	return "- " + strings.Join(mapStrings(items, escapeLineStart), "\n- ")
}

// escapeLineStart keeps a line from opening a heading, a quotation or a link definition.
func escapeLineStart(markdown string) string {
	if strings.IndexAny(markdown, "#>[") == 0 {
		return `\` + markdown
	}
	return markdown
}
