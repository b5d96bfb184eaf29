package document

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// CodeBlock fences code for markdown, with a fence that nothing in it can close.
func CodeBlock(language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	code = text.Visible(strings.ReplaceAll(code, "\r\n", "\n"))
	return fence + text.Slug(language, "") + "\n" + strings.TrimRight(code, "\n") + "\n" + fence
}

// NumberLines puts its number before each line of code, and clips a line too long to read.
func NumberLines(first int, code string) string {
	const longest = 400
	lines := strings.Split(code, "\n")
	width := len(fmt.Sprint(first + len(lines) - 1))
	for i, line := range lines {
		if len(line) > longest {
			line = strings.ToValidUTF8(line[:longest], "") + "…"
		}
		lines[i] = strings.TrimRight(fmt.Sprintf("%*d  %s", width, first+i, line), " \r")
	}
	return strings.Join(lines, "\n")
}
