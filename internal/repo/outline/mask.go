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
var mayStart = [256]bool{
	'\n': true, '/': true, '#': true, '=': true, '"': true, '\'': true, '`': true, '%': true, '<': true,
}

// A masker blanks the comments and literals of a file, so that later passes see only code.
type masker struct {
	lang *language
	text string
	code []byte
	// heredocs are the terminators of those that start on the next line.
	heredocs []string
	// budget is how much more may be read in vain, looking for the end of
	// literals that have none. It keeps the pass linear.
	budget int
}

func mask(lang *language, text string) string {
	if lang.layout.indentOnly {
		return text
	}
	m := masker{lang: lang, text: text, code: []byte(text), budget: 4*len(text) + 4096}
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

// lineEnd is the offset of the next line break. Every line has one, even the last.
func (m *masker) lineEnd(from int) int { return m.after(from, "\n") - 1 }

// commentEnd is the offset past the comment that starts at i, or i.
func (m *masker) commentEnd(i int) int {
	rules, rest := &m.lang.lexical, m.text[i:]
	switch {
	case rest[0] == '#' && rules.hashComments:
		if m.lang.annotations.hashBracket && strings.HasPrefix(rest, "#[") {
			return i
		}
		return m.lineEnd(i)
	case rules.blockCommentStart != "" && m.startsLineWith(i, rules.blockCommentStart):
		return m.after(i, "\n"+rules.blockCommentEnd)
	case rest[0] != '/' || !rules.slashComments:
		return i
	case strings.HasPrefix(rest, "//"):
		return m.lineEnd(i)
	case !strings.HasPrefix(rest, "/*"):
		return i
	case rules.nestedComments:
		return m.nestedCommentEnd(i)
	default:
		return m.after(i+2, "*/")
	}
}

func (m *masker) startsLineWith(i int, prefix string) bool {
	return (i == 0 || m.text[i-1] == '\n') && strings.HasPrefix(m.text[i:], prefix)
}

func (m *masker) nestedCommentEnd(i int) int {
	for j, depth := i, 0; j+1 < len(m.text); j++ {
		switch m.text[j : j+2] {
		case "/*":
			depth++
			j++
		case "*/":
			j++
			depth--
			if depth == 0 {
				return j + 1
			}
		}
	}
	return len(m.text)
}

// A quoting says how a literal ends.
type quoting struct {
	end           string
	nests         byte   // an opening bracket that must be balanced
	interpolation string // what starts embedded code
	raw           bool   // a backslash escapes nothing
	doubled       bool   // the end mark twice is the mark itself
	multiline     bool
	regexp        bool
}

func (q quoting) isTriple() bool { return len(q.end) == 3 }

// literalEnd is the offset past the literal that starts at i, or i.
func (m *masker) literalEnd(i, depth int) int {
	body, q := m.quotingAt(i)
	if q.end == "" {
		return body
	}
	if depth > maxNesting || m.budget < 0 {
		return i
	}
	end, closed := m.readLiteral(body, q, depth)
	if !closed {
		m.budget -= end - i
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
		case q.interpolation == "{" && strings.HasPrefix(m.text[j:], "{{"):
			j++
		case q.doubled && strings.HasPrefix(m.text[j:], `""`):
			j++
		case q.interpolation != "" && c == q.interpolation[0] && strings.HasPrefix(m.text[j:], q.interpolation):
			j = m.interpolationEnd(j+len(q.interpolation), depth) - 1
		case c == q.end[0] && !inClass && strings.HasPrefix(m.text[j:], q.end):
			open--
			if open < 0 {
				return j + len(q.end), true
			}
		}
	}
	return len(m.text), false
}

// interpolationEnd skips the code that is embedded in a string.
func (m *masker) interpolationEnd(j, depth int) int {
	for open := 0; j < len(m.text); j++ {
		switch m.text[j] {
		case '{':
			open++
		case '}':
			open--
			if open < 0 {
				return j + 1
			}
		case '"', '\'', '`', '/':
			j = max(j, m.commentEnd(j)-1, m.literalEnd(j, depth+1)-1)
		}
	}
	return j
}

// maskHeredocs blanks the bodies of the heredocs that start at i, and returns the offset past them.
func (m *masker) maskHeredocs(i int) int {
	for _, terminator := range m.heredocs {
		for j := i; j < len(m.text) && m.budget >= 0; j = m.lineEnd(j) + 1 {
			line := m.text[j:m.lineEnd(j)]
			rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), terminator)
			if found && (rest == "" || m.lang.lexical.heredocEndsMidLine && !isWordByte(rest[0])) {
				i = m.fill(i, j+len(line)-len(rest), filler)
				break
			}
			if m.lineEnd(j)+1 == len(m.text) {
				m.budget -= j - i
			}
		}
	}
	m.heredocs = m.heredocs[:0]
	return i
}
