package codeview

import (
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A piece is the bytes of a shown line that go on one row.
type piece struct{ from, to int }

// wrapsLine is also true of the cursor's line when a hit on it would be cut off.
func (p painter) wrapsLine(line int) bool {
	if p.wraps() || line != p.cursor || p.Pattern == nil || p.left > 0 {
		return p.wraps()
	}
	content := shown(p.doc.Lines[line-1])
	hit := p.Pattern.FindStringIndex(content)
	return hit != nil && hit[1] > window(content, 0, p.width).to
}

func (p painter) pieces(content string, wrapped bool) []piece {
	if !wrapped {
		return []piece{window(content, p.left, p.width)}
	}
	var pieces []piece
	for from := 0; ; {
		to := advance(content, from, p.width)
		if to == len(content) {
			return append(pieces, piece{from, to})
		}
		if space := strings.LastIndexByte(content[from:to], ' '); space > (to-from)/2 {
			to = from + space + 1
		}
		pieces, from = append(pieces, piece{from, to}), to
	}
}

// window is what fits when scrolled to a column, less a cell if it is cut short.
func window(content string, left, width int) piece {
	from := advance(content, 0, left)
	to := advance(content, from, width)
	if to < len(content) {
		to = advance(content, from, width-1)
	}
	return piece{from, to}
}

// advance is the byte at which so many cells are used up.
func advance(content string, from, cells int) int {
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
