package codeview

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
)

// Excerpt draws the first lines of a citation's stored text, with their numbers
// and without the indentation that they share.
func Excerpt(citation scoring.Citation, maxLines int) []string {
	var lines []string
	indent := maxLineBytes
	for line := range strings.SplitSeq(citation.Text, "\n") {
		if len(lines) >= maxLines {
			break
		}
		line = displayLine(line)
		if content := strings.TrimLeft(line, " "); content != "" {
			indent = min(indent, len(line)-len(content))
		}
		lines = append(lines, line)
	}
	for i, line := range lines {
		lines[i] = theme.Dim.Render(fmt.Sprintf("%4d ", citation.First+i)) + line[min(indent, len(line)):]
	}
	return lines
}
