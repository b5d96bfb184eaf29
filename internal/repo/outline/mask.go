package outline

import "strings"

// In masked code a comment is spaces, and a literal of any kind is a quote
// mark followed by filler. Line breaks and all offsets stay as they were.
const (
	literalStart = '"'
	filler       = '\''
)

// maxNesting bounds recursion, in templates and in the tree.
const maxNesting = 100

// mayStart is set for the bytes that can start a comment, a literal or a heredoc's body.
var mayStart = [256]bool{'\n': true, '/': true, '#': true, '=': true, '"': true, '\'': true, '`': true, '%': true, '<': true}

type masker struct {
	lang language
	text string
	code []byte
	// heredocs are the terminators of those that start on the next line.
	heredocs []string
	// slack is how much more may be read in vain, looking for the end of
	// literals that have none. It keeps the pass linear.
	slack int
}

func mask(lang language, text string) string {
	if lang == plain {
		return text
	}
	m := masker{lang: lang, text: text, code: []byte(text), slack: 4*len(text) + 4096}
	for i := 0; i < len(text); {
		switch c := text[i]; {
		case !mayStart[c]:
			i++
		case c == '\n':
			i = m.maskHeredocs(i + 1)
		default:
			if end := m.commentEnd(i); end > i {
				i = m.fill(i, end, ' ')
			} else if end := m.literalEnd(i, 0); end > i {
				m.code[i] = literalStart
				i = m.fill(i+1, end, filler)
			} else {
				i++
			}
		}
	}
	return string(m.code)
}

func (m *masker) fill(from, to int, with byte) int {
	for i := from; i < to; i++ {
		if m.code[i] != '\n' {
			m.code[i] = with
		}
	}
	return to
}

// after is the offset past the next mark, or the end of the text.
func (m *masker) after(from int, mark string) int {
	if i := strings.Index(m.text[from:], mark); i >= 0 {
		return from + i + len(mark)
	}
	return len(m.text)
}

// The text ends with a line break, so every line has one.
func (m *masker) lineEnd(from int) int { return m.after(from, "\n") - 1 }

func (m *masker) commentEnd(i int) int {
	rest := m.text[i:]
	switch {
	case rest[0] == '#' && m.lang.hasHashComments() && (m.lang != php || !strings.HasPrefix(rest, "#[")):
		return m.lineEnd(i)
	case rest[0] == '#' && m.lang == csharp: // #region and #if may stand anywhere, at any indentation
		return m.lineEnd(i)
	case m.lang == ruby && strings.HasPrefix(rest, "=begin") && (i == 0 || m.text[i-1] == '\n'):
		return m.after(i, "\n=end")
	case rest[0] != '/' || !m.lang.hasBraces():
		return i
	case strings.HasPrefix(rest, "//"):
		return m.lineEnd(i)
	case !strings.HasPrefix(rest, "/*"):
		return i
	case !m.lang.nestsComments():
		return m.after(i+2, "*/")
	}
	for j, depth := i, 0; j+1 < len(m.text); j++ {
		switch m.text[j : j+2] {
		case "/*":
			depth++
			j++
		case "*/":
			j++
			if depth--; depth == 0 {
				return j + 1
			}
		}
	}
	return len(m.text)
}

// A quoting says how a literal ends.
type quoting struct {
	end       string
	nests     byte   // an opening bracket that must be balanced
	hole      string // what starts embedded code
	raw       bool   // a backslash escapes nothing
	doubled   bool   // the end mark twice is the mark itself
	multiline bool
	regexp    bool
}

// literalEnd is the offset past the literal that starts at i, or i.
func (m *masker) literalEnd(i, depth int) int {
	body, q := m.quotingAt(i)
	if q.end == "" {
		return body
	}
	if depth > maxNesting || m.slack < 0 {
		return i
	}
	end, closed := m.readLiteral(body, q, depth)
	if !closed {
		m.slack -= end - i
		return i
	}
	return end
}

func (m *masker) readLiteral(j int, q quoting, depth int) (end int, closed bool) {
	open, inClass := 0, false
	for ; j < len(m.text); j++ {
		c := m.text[j]
		switch {
		case c == '\\' && !q.raw:
			j++
		case c == '\n' && !q.multiline:
			return j, false
		case q.regexp && (c == '[' || c == ']'):
			inClass = c == '['
		case q.nests != 0 && c == q.nests:
			open++
		case q.hole == "{" && strings.HasPrefix(m.text[j:], "{{"), q.doubled && strings.HasPrefix(m.text[j:], `""`):
			j++
		case q.hole != "" && c == q.hole[0] && strings.HasPrefix(m.text[j:], q.hole):
			j = m.holeEnd(j+len(q.hole), depth) - 1
		case c == q.end[0] && !inClass && strings.HasPrefix(m.text[j:], q.end):
			if open--; open < 0 {
				return j + len(q.end), true
			}
		}
	}
	return len(m.text), false
}

// holeEnd skips the code that is embedded in a string.
func (m *masker) holeEnd(j, depth int) int {
	for open := 0; j < len(m.text); j++ {
		switch m.text[j] {
		case '{':
			open++
		case '}':
			if open--; open < 0 {
				return j + 1
			}
		case '"', '\'', '`', '/':
			j = max(j, m.commentEnd(j)-1, m.literalEnd(j, depth+1)-1)
		}
	}
	return j
}

func (m *masker) maskHeredocs(i int) int {
	for _, terminator := range m.heredocs {
		for j := i; j < len(m.text) && m.slack >= 0; j = m.lineEnd(j) + 1 {
			line := m.text[j:m.lineEnd(j)]
			rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), terminator)
			if found && (rest == "" || m.lang == php && !isWordByte(rest[0])) {
				i = m.fill(i, j+len(line)-len(rest), filler)
				break
			}
			if m.lineEnd(j)+1 == len(m.text) {
				m.slack -= j - i
			}
		}
	}
	m.heredocs = m.heredocs[:0]
	return i
}
