package outline

import (
	"strings"
)

// quotingAt says where the body of the literal at i starts and how it ends.
// With no end mark, body is already past the literal, or is i if there is none.
func (m *masker) quotingAt(i int) (body int, q quoting) {
	if read := m.lang.lexical.literalAt; read != nil {
		return read(m, i)
	}
	return m.commonLiteral(i)
}

// commonLiteral reads the start of the literals that all languages share: text
// in quote marks, which may be tripled, or in backticks.
func (m *masker) commonLiteral(i int) (body int, q quoting) {
	switch c := m.text[i]; {
	case c == '`':
		return i + 1, quoting{end: "`", raw: true}
	case !isQuote(c):
		return i, quoting{}
	case m.startsTripleQuote(i):
		return i + 3, quoting{end: m.text[i : i+3], multiline: true}
	default:
		return i + 1, quoting{end: m.text[i : i+1], multiline: m.lang.lexical.multilineStrings}
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// startsTripleQuote is false for @""", a verbatim string that starts with an escaped quote mark.
func (m *masker) startsTripleQuote(i int) bool {
	mayTriple := strings.IndexByte(m.lang.lexical.tripleQuotes, m.text[i]) >= 0
	return mayTriple && m.quoteRun(i) >= 3 && !strings.Contains(m.prefix(i), "@")
}

// quoteRun counts the equal quote marks in a row at i, up to eight.
func (m *masker) quoteRun(i int) int {
	ahead := m.text[i:min(i+8, len(m.text))]
	return len(ahead) - len(strings.TrimLeft(ahead, ahead[:1]))
}

// prefix is what is written tight against the quote mark: r#, $@, f.
func (m *masker) prefix(i int) string {
	j := i
	for j > 0 && i-j < 16 && (isWordByte(m.code[j-1]) || strings.IndexByte("#@?", m.code[j-1]) >= 0) {
		j--
	}
	return m.text[j:i]
}

func (m *masker) wordBefore(i int) string {
	j := i
	for j > 0 && i-j < 16 && isWordByte(m.text[j-1]) {
		j--
	}
	return m.text[j:i]
}

func isKeywordBeforeValue(word string) bool {
	switch word {
	case "return", "case", "typeof", "in", "of", "from", "import", "else", "yield", "await", "throw",
		"if", "unless", "when":
		return true
	}
	return false
}

// expectsValue tells the start of a literal from a division or a remainder.
func (m *masker) expectsValue(i int) bool {
	j := i
	for j > 0 && isSpace(m.code[j-1]) {
		j--
	}
	if j == 0 {
		return true
	}
	last := m.code[j-1]
	if !isWordByte(last) {
		return !m.endsInPostfix(j) && strings.IndexByte("(,=:[!&|?{;+-*%>~^", last) >= 0
	}
	// In Ruby `match /x/` is a call, and `total / count` a division.
	isArgument := m.lang.lexical.callsWithoutParens && j < i && !isSpace(m.text[i+1]) && m.text[i+1] != '='
	return isArgument || isKeywordBeforeValue(m.wordBefore(j))
}

// endsInPostfix reports whether the code before the offset ends as a++, a-- or a! does.
func (m *masker) endsInPostfix(end int) bool {
	if end < 2 {
		return false
	}
	switch last, before := m.code[end-1], m.code[end-2]; last {
	case '+', '-':
		return before == last
	case '!':
		return isWordByte(before)
	}
	return false
}

// heredocMarks may stand between a heredoc's operator and its terminator.
const heredocMarks = `~-'"`

// heredocStart notes the heredoc at i, whose body starts on the next line. The text after
// its operator is rest. It returns the offset past the terminator, or i if there is none.
func (m *masker) heredocStart(i int, rest string) int {
	name := strings.TrimLeft(rest, heredocMarks)
	length := 0
	for length < len(name) && isWordByte(name[length]) {
		length++
	}
	if length == 0 {
		return i
	}
	m.heredocs = append(m.heredocs, name[:length])
	if name[length] == '\'' || name[length] == '"' {
		length++
	}
	return len(m.text) - len(name) + length
}
