package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// symbols are what the screens draw besides ASCII. They take one cell each, unless
// the user has asked for East Asian widths.
const symbols = "─│·…○✓✗▸╭╮╰╯┃–−█░●"

var symbolsAreNarrow = ansi.StringWidth(symbols) == utf8.RuneCountInString(symbols)

// Width is the number of cells that a styled row takes. Splitting text into graphemes took a third
// of the time to draw a frame, so a row of only ASCII, known symbols and colours is simply counted.
func Width(row string) int {
	if cells, certain := CertainWidth(row); certain {
		return cells
	}
	return ansi.StringWidth(row)
}

// CertainWidth counts a row of only ASCII, known symbols and colours, on whose width all terminals agree.
func CertainWidth(row string) (cells int, certain bool) {
	for rest := row; rest != ""; {
		if rest[0] >= ' ' && rest[0] <= '~' {
			cells++
			rest = rest[1:]
			continue
		}
		if after, ok := cutColour(rest); ok {
			rest = after
			continue
		}
		r, size := utf8.DecodeRuneInString(rest)
		if !symbolsAreNarrow || r == utf8.RuneError || !strings.ContainsRune(symbols, r) {
			return 0, false
		}
		cells++
		rest = rest[size:]
	}
	return cells, true
}

// cutColour removes the colour sequence at the start of s, if there is one.
func cutColour(s string) (after string, found bool) {
	codes, found := strings.CutPrefix(s, "\x1b[")
	if !found {
		return s, false
	}
	for codes != "" && isParameterByte(codes[0]) {
		codes = codes[1:]
	}
	return strings.CutPrefix(codes, "m")
}

func isParameterByte(b byte) bool { return b == ';' || b >= '0' && b <= '9' }
