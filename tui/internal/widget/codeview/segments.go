package codeview

import (
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A segment is the range of bytes of a displayed line that go on one row.
type segment struct{ from, to int }

// wrapsLine reports whether a line is wrapped. Even with wrapping off, the cursor's line is if a
// search hit on it would be cut off.
func (r renderer) wrapsLine(line int) bool {
	if r.wraps() {
		return true
	}
	if line != r.cursor || r.Pattern == nil || r.left > 0 {
		return false
	}
	content := displayLine(r.doc.Lines[line-1])
	hit := r.Pattern.FindStringIndex(content)
	return hit != nil && hit[1] > visibleSegment(content, 0, r.width).to
}

func (r renderer) segments(content string, wrapped bool) []segment {
	if !wrapped {
		return []segment{visibleSegment(content, r.left, r.width)}
	}
	var segments []segment
	for from := 0; ; {
		to := skipCells(content, from, r.width)
		if to == len(content) {
			return append(segments, segment{from, to})
		}
		if space := strings.LastIndexByte(content[from:to], ' '); space > (to-from)/2 {
			to = from + space + 1
		}
		segments = append(segments, segment{from, to})
		from = to
	}
}

// visibleSegment returns what fits when the view is scrolled to a column. If the line is cut short,
// it leaves one cell for the ellipsis.
func visibleSegment(content string, left, width int) segment {
	from := skipCells(content, 0, left)
	to := skipCells(content, from, width)
	if to < len(content) {
		to = skipCells(content, from, width-1)
	}
	return segment{from, to}
}

// skipCells returns the byte offset that lies a number of cells after from.
func skipCells(content string, from, cells int) int {
	for i, r := range content[from:] {
		if r < utf8.RuneSelf {
			cells--
		} else {
			cells -= ui.Width(string(r))
		}
		if cells < 0 {
			return from + i
		}
	}
	return len(content)
}
