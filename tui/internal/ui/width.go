package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// signs are what the screens draw beside ASCII. They take one cell each, unless
// the user has asked for East Asian widths.
const signs = "─│·…○✓✗▸╭╮╰╯┃–−█░●"

var signsAreNarrow = ansi.StringWidth(signs) == utf8.RuneCountInString(signs)

// Width is the number of cells that a drawn row takes. Finding graphemes was a
// third of a frame's cost, so a row of ASCII, signs and colours is only counted.
func Width(row string) int {
	cells := 0
	for rest := row; rest != ""; {
		if rest[0] >= ' ' && rest[0] <= '~' {
			cells, rest = cells+1, rest[1:]
		} else if after, ok := cutColour(rest); ok {
			rest = after
		} else if r, size := utf8.DecodeRuneInString(rest); signsAreNarrow && r != utf8.RuneError && strings.ContainsRune(signs, r) {
			cells, rest = cells+1, rest[size:]
		} else {
			return ansi.StringWidth(row)
		}
	}
	return cells
}

func cutColour(s string) (after string, found bool) {
	codes, found := strings.CutPrefix(s, "\x1b[")
	if !found {
		return s, false
	}
	for codes != "" && (codes[0] == ';' || codes[0] >= '0' && codes[0] <= '9') {
		codes = codes[1:]
	}
	return strings.CutPrefix(codes, "m")
}
