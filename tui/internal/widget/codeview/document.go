// Package codeview draws a file with a cursor, a selection, diff marks and
// syntax colours. It draws only the rows in view and reads no file.
package codeview

import (
	"sort"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Hunk is one change against the base, with no context. First counts from 1,
// and with a count of 0 it is the line that comes next.
type Hunk struct{ OldFirst, OldCount, NewFirst, NewCount int }

// A Document is a file as it is shown.
type Document struct {
	Path string
	// Lines are untrusted, and are sanitized as they are drawn.
	Lines []string
	// Hunks are in order.
	Hunks []Hunk
	// Base is needed only to show removed lines.
	Base []string
	// InBase is set when Lines are the base's. Hunks then lead from the judged version back to it.
	InBase bool
	// Prose is wrapped unless the user says otherwise.
	Prose bool
	// Placeholder is shown when there are no lines, and says why.
	Placeholder string

	colours [][]colourRun
	// coloured is set once every line has its colours.
	coloured bool
}

// hunkAt is the first hunk that is not wholly above the line.
func (d *Document) hunkAt(line int) (Hunk, bool) {
	i := sort.Search(len(d.Hunks), func(i int) bool {
		return d.Hunks[i].NewFirst+max(1, d.Hunks[i].NewCount) > line
	})
	if i == len(d.Hunks) {
		return Hunk{}, false
	}
	return d.Hunks[i], true
}

// removedBefore returns the lines that the change removed just above a line.
func (d *Document) removedBefore(line int) []string {
	hunk, found := d.hunkAt(line)
	removesHere := found && hunk.NewFirst == line && hunk.OldCount > 0
	if !removesHere || hunk.OldFirst+hunk.OldCount-1 > len(d.Base) {
		return nil
	}
	return d.Base[hunk.OldFirst-1:][:hunk.OldCount]
}

const (
	// maxLineBytes is where a line is clipped. Lexing or measuring a longer one takes too long.
	maxLineBytes = 4000
	tabWidth     = 4
)

// displayLine returns a line as it is drawn: clipped, sanitized and with its tabs expanded.
func displayLine(line string) string {
	if len(line) > maxLineBytes {
		line = strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
	}
	line = ui.StripEmojiJoiners(strings.ReplaceAll(text.Visible(line), "\n", "␊"))
	if !strings.Contains(line, "\t") {
		return line
	}
	var out strings.Builder
	column := 0
	for i, segment := range strings.Split(line, "\t") {
		if i > 0 {
			pad := tabWidth - column%tabWidth
			out.WriteString("        "[:pad])
			column += pad
		}
		out.WriteString(segment)
		column += ui.Width(segment)
	}
	return out.String()
}
