package outline

import (
	"strings"
	"unicode/utf8"
)

// quotingAt says where the body of the literal at i starts and how it ends.
// With no end mark, body is already past the literal, or is i if there is none.
func (m *masker) quotingAt(i int) (body int, q quoting) {
	switch c := m.text[i]; {
	case c == '\'' && m.lang == rust:
		return m.rustCharacter(i), quoting{}
	case c == '"' || c == '\'':
		return m.quotedString(i)
	case c == '`' && m.lang == script:
		return i + 1, quoting{end: "`", hole: "${", multiline: true}
	case c == '`':
		return i + 1, quoting{end: "`", raw: true, multiline: m.lang == golang}
	case c == '/' && (m.lang == script || m.lang == ruby) && m.expectsValue(i) && !m.closesTag(i):
		return i + 1, quoting{end: "/", regexp: true}
	case c == '%' && m.lang == ruby && m.expectsValue(i):
		return m.percentLiteral(i)
	case c == '<' && (m.lang == ruby || m.lang == php):
		return m.heredocStart(i), quoting{}
	}
	return i, quoting{}
}

func (m *masker) quotedString(i int) (body int, q quoting) {
	quote, prefix := m.text[i], m.prefix(i)
	q = quoting{end: m.text[i : i+1], multiline: m.lang.spansLines()}
	ahead := m.text[i:min(i+8, len(m.text))]
	run := len(ahead) - len(strings.TrimLeft(ahead, q.end))
	if run >= 3 && m.lang.hasTripleQuotes(quote) && !strings.Contains(prefix, "@") {
		if m.lang != csharp {
			run = 3
		}
		q = quoting{end: m.text[i : i+run], multiline: true, raw: m.lang == kotlin || m.lang == csharp}
	}
	body = i + len(q.end)
	switch {
	case m.lang == script && quote == '\'' && i > 0 && isWordByte(m.text[i-1]) && !isKeywordBeforeValue(m.wordBefore(i)):
		return i, quoting{} // an apostrophe in markup
	case m.lang == ruby && (prefix == "$" || prefix == "?"):
		return i, quoting{}
	case m.lang == rust && strings.HasPrefix(strings.TrimLeft(prefix, "bc"), "r"):
		q.raw, q.end = true, q.end+strings.TrimLeft(prefix, "bcr")
	case m.lang == dart && prefix == "r":
		q.raw = true
	case m.lang == dart, m.lang == kotlin && quote == '"':
		q.hole = "${"
	case m.lang == ruby && quote == '"':
		q.hole = "#{"
	case m.lang == csharp && len(q.end) == 1:
		if strings.Contains(prefix, "@") {
			q.raw, q.doubled, q.multiline = true, true, true
		}
		if strings.Contains(prefix, "$") {
			q.hole = "{"
		}
	}
	return body, q
}

// prefix is what is written tight against the quote mark: r#, $@, f.
func (m *masker) prefix(i int) string {
	j := i
	for j > 0 && i-j < 16 && (isWordByte(m.code[j-1]) || strings.IndexByte("#@?", m.code[j-1]) >= 0) {
		j--
	}
	return m.text[j:i]
}

// rustCharacter tells 'a' from the lifetime 'a.
func (m *masker) rustCharacter(i int) int {
	rest := m.text[i+1 : min(i+12, len(m.text))]
	if len(rest) > 2 && rest[0] == '\\' {
		if end := strings.IndexByte(rest[2:], '\''); end >= 0 {
			return i + end + 4
		}
	}
	if _, size := utf8.DecodeRuneInString(rest); strings.HasPrefix(rest[size:], "'") {
		return i + size + 2
	}
	return i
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
	case "return", "case", "typeof", "in", "of", "from", "import", "else", "yield", "await", "throw", "if", "unless", "when":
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
		postfix := j > 1 && (last == '+' || last == '-') && m.code[j-2] == last || last == '!' && j > 1 && isWordByte(m.code[j-2])
		return !postfix && strings.IndexByte("(,=:[!&|?{;+-*%>~^", last) >= 0
	}
	// In Ruby `match /x/` is a call, and `total / count` a division.
	isArgument := m.lang == ruby && j < i && !isSpace(m.text[i+1]) && m.text[i+1] != '='
	return isArgument || isKeywordBeforeValue(m.wordBefore(j))
}

func (m *masker) closesTag(i int) bool {
	return m.lang == script && m.text[i+1] == '>' && (i == 0 || isSpace(m.text[i-1]))
}

func (m *masker) percentLiteral(i int) (body int, q quoting) {
	j := i + 1
	if strings.IndexByte("wWiIqQrsx", m.text[j]) >= 0 {
		j++
	}
	open := m.text[j]
	if strings.IndexByte("([{<|!/", open) < 0 {
		return i, quoting{}
	}
	q = quoting{end: string(closerOf(open)), multiline: true}
	if closerOf(open) != open {
		q.nests = open
	}
	return j + 1, q
}

// heredocStart notes a heredoc, whose body starts on the next line.
func (m *masker) heredocStart(i int) int {
	mark := "<<"
	if m.lang == php {
		mark = "<<<"
	}
	rest, found := strings.CutPrefix(m.text[i:], mark)
	if !found {
		return i
	}
	if m.lang == php {
		rest = strings.TrimLeft(rest, " ")
	}
	name := strings.TrimLeft(rest, `~-'"`)
	length := 0
	for length < len(name) && isWordByte(name[length]) {
		length++
	}
	if length == 0 || m.lang == ruby && len(name) == len(rest) && (name[0] < 'A' || name[0] > 'Z') {
		return i
	}
	m.heredocs = append(m.heredocs, name[:length])
	if name[length] == '\'' || name[length] == '"' {
		length++
	}
	return len(m.text) - len(name) + length
}
