package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// escapeMarkdown gives one line of CommonMark that renders as the text itself,
// anywhere but at the start of a line. People read the raw file, so a character
// is escaped only where it could mean something. Pipes are left to [tableCell].
func escapeMarkdown(text string) string {
	runes := []rune(text)
	var out strings.Builder
	for i, r := range runes {
		atEdge := i == 0 || i == len(runes)-1
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case isHidden(r), atEdge && unicode.IsSpace(r):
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

// isHidden reports whether a terminal or an editor would obey r, not show it.
func isHidden(r rune) bool {
	return unicode.IsControl(r) || r >= '\u061c' && (r == '\u2028' || r == '\u2029' || r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r))
}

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
	// The report's own wording may go on with a semicolon.
	return len(rest) > 0
}

// tableCell escapes the pipes of a line of markdown, in code spans too.
func tableCell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// codeSpan fences text with more backticks than it holds in a row.
func codeSpan(text string) string {
	text = quoteHidden(text)
	longest, run := 0, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	// A reader drops one space from each end of a span that has both.
	if longest > 0 || strings.HasPrefix(text, " ") && strings.HasSuffix(text, " ") && strings.Trim(text, " ") != "" {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}

// quoteHidden quotes, as git does a path, text that no code span can hold.
func quoteHidden(text string) string {
	if strings.ContainsFunc(text, isHidden) || !utf8.ValidString(text) {
		return strconv.Quote(text)
	}
	return text
}
