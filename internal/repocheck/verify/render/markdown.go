package render

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

func markdown(p page) []byte {
	var out bytes.Buffer
	paragraphs := func(lines []string) {
		for _, line := range lines {
			fmt.Fprintf(&out, "\n%s\n", escape(line))
		}
	}
	row := func(cells []string) {
		for _, cell := range cells {
			fmt.Fprintf(&out, "| %s ", escape(cell))
		}
		out.WriteString("|\n")
	}
	fmt.Fprintf(&out, "# Spec verification: %s\n", p.Result)
	paragraphs(p.Lead)
	for _, s := range p.Sections {
		fmt.Fprintf(&out, "\n## %s\n", escape(s.Title))
		paragraphs(s.Lead)
		if len(s.Rows) > 0 {
			out.WriteString("\n")
			row(s.Header)
			out.WriteString(strings.Repeat("| --- ", len(s.Header)) + "|\n")
		}
		for _, cells := range s.Rows {
			row(cells)
		}
		if s.More > 0 {
			fmt.Fprintf(&out, "\nAnd %d more; the JSON report has them all.\n", s.More)
		}
		if len(s.Fixes) > 0 {
			fmt.Fprintf(&out, "\n<details>\n<summary>Fixes</summary>\n\n- %s\n\n</details>\n", strings.Join(s.Fixes, "\n- "))
		}
	}
	return out.Bytes()
}

// escape keeps text on its line and in its cell, and out of any markup.
func escape(s string) string {
	var out strings.Builder
	for _, r := range text.Line(s) {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case strings.ContainsRune("\\`*_[]|&~#$", r):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
