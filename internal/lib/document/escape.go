package document

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// EscapeMarkdown gives one line of CommonMark that renders as the text itself,
// anywhere but at the start of a line. People read the raw file, so a character
// is escaped only where it could mean something. Pipes are left to [EscapePipes].
func EscapeMarkdown(text string) string {
	runes := []rune(text)
	var out strings.Builder
	for i, r := range runes {
		atEdge := i == 0 || i == len(runes)-1
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case IsHidden(r), atEdge && unicode.IsSpace(r):
			fmt.Fprintf(&out, "&#%d;", r)
		case r == '<' && opensTag(runes[i+1:]):
			out.WriteString("&lt;")
		case r == '&' && opensEntity(runes[i+1:]):
			out.WriteString("&amp;")
		case isMarkup(runes, i):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// IsHidden reports whether a terminal or an editor would obey r, not show it.
func IsHidden(r rune) bool {
	const firstBidiControl = '\u061c'
	if r < firstBidiControl {
		return unicode.IsControl(r)
	}
	return strings.ContainsRune("\u2028\u2029\ufeff", r) || unicode.Is(unicode.Bidi_Control, r)
}

// isMarkup reports whether runes[i] could have a meaning in markdown where it stands.
func isMarkup(runes []rune, i int) bool {
	// A space at either end is written as an entity, and so separates nothing.
	spaceBefore := i > 1 && runes[i-1] == ' '
	spaceAfter := i < len(runes)-2 && runes[i+1] == ' '
	wordAfter := i+1 < len(runes) && isWord(runes[i+1])
	switch runes[i] {
	case '`':
		return true
	case '\\':
		return !wordAfter && !spaceAfter
	case '$':
		// GitHub shows a formula between two. The partner may be in another piece of the line.
		return true
	case '*':
		return !spaceBefore || !spaceAfter
	case '_':
		// Emphasis needs a closer, and these cannot be one.
		return !wordAfter && !spaceBefore
	case '~':
		return !spaceBefore && (i > 0 || !wordAfter)
	case ']':
		return i+1 < len(runes) && runes[i+1] == '('
	case '#':
		// It would close a heading.
		return i == len(runes)-1 && (i == 0 || !isWord(runes[i-1]))
	default:
		return false
	}
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// opensTag reports whether a "<" before rest could start HTML or an autolink.
func opensTag(rest []rune) bool {
	if len(rest) > 0 && (unicode.IsLetter(rest[0]) || strings.ContainsRune("/!?", rest[0])) {
		return true
	}
	for _, r := range rest {
		if r == '@' || r == ' ' || r == '<' {
			return r == '@'
		}
	}
	return false
}

// opensEntity reports whether a "&" before rest could start an entity.
func opensEntity(rest []rune) bool {
	for i, r := range rest {
		if !isWord(r) && (r != '#' || i > 0) {
			return r == ';' && i > 0
		}
	}
	// The caller's own wording may go on with a semicolon.
	return len(rest) > 0
}

// EscapePipes escapes the pipes of a line of markdown, in code spans too.
func EscapePipes(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// CodeSpan fences text with more backticks than it holds in a row.
func CodeSpan(text string) string {
	text = QuoteHidden(text)
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	// A reader drops one space from each end of a span that has both.
	padded := strings.HasPrefix(text, " ") && strings.HasSuffix(text, " ") && strings.Trim(text, " ") != ""
	if longest > 0 || padded {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}

// QuoteHidden quotes, as git does a path, text that no code span can hold.
func QuoteHidden(text string) string {
	if strings.ContainsFunc(text, IsHidden) || !utf8.ValidString(text) {
		return strconv.Quote(text)
	}
	return text
}
