package outline

import (
	"slices"
	"strings"
)

// A Dialect is a way of writing declarations.
type Dialect uint8

// The dialects. Go and JavaScript are read by their grammar, and the rest by their outline and [Naming].
const (
	OtherDialect Dialect = iota
	GoDialect
	JavaScriptDialect
)

// Naming says how a language declares names and refers to them. Each list is of words with spaces between.
type Naming struct {
	Dialect Dialect
	// Keywords are the words that are never a name, except after an accessor.
	Keywords string
	// Accessors stand between a value and its member.
	Accessors string
	// Self is the words for the object whose method is running, and SelfMark a sign that stands for "self.".
	Self, SelfMark string
	// Variables is the words after which a variable is declared, and Imports those that start an import.
	Variables, Imports string

	TypeFirst          bool // int size
	AssignmentDeclares bool // size = 1
	ImplicitSelf       bool // a member needs no "this."
	FolderScope        bool // the files of a folder see each other's names
}

// NamingOf gives the rules of a file's language. Two files of one language get the same pointer.
func NamingOf(path string) *Naming { return &languageOf(path).naming }

// A TokenKind says what a token is.
type TokenKind uint8

// The kinds of token. A number is a literal.
const (
	Punctuation TokenKind = iota
	Word
	Literal
)

// A Token is a word, a literal or a sign. Every accessor has the text ".".
type Token struct {
	Text string
	Kind TokenKind
	// Tight is set if no space comes before the token.
	Tight bool
	// Line counts from 1, and Column is a byte of the line, from 0.
	Line, Column int
	// Partner is the index of a bracket's other half, and Parent that of the bracket
	// around the token. Both are -1 for none.
	Partner, Parent int
}

// longSigns are the signs of several bytes, the longest first.
var longSigns = []string{
	"...", "===", "!==", "?->", ":=", "=>", "->", "::", "?.", "&.", "==", "!=", "<=", ">=", "&&", "||", "??",
	"+=", "-=", "++", "--", "..",
}

// Tokenize splits a file into tokens, without its comments. Code that is
// embedded in a string follows the string, in parentheses.
func Tokenize(path string, lines []string) []Token {
	lang := languageOf(path)
	text := strings.Join(lines, "\n") + "\n"
	t := tokenizer{
		lang: lang, accessors: strings.Fields(lang.naming.Accessors), text: text,
		tokens: make([]Token, 0, len(text)/5), line: 1, parent: -1,
	}
	t.read(0, len(text), 0)
	return t.tokens
}

type tokenizer struct {
	lang      *language
	accessors []string
	text      string
	tokens    []Token
	// line is that of the offset counted, and starts at lineStart.
	line, lineStart, counted int
	// parent is the innermost bracket that is open.
	parent int
}

// read adds the tokens of a part of the text.
func (t *tokenizer) read(from, to, depth int) {
	text := t.text[from:to] + "\n"
	code := mask(t.lang, text)
	for i := 0; i < len(code); {
		end := i + 1
		switch c := code[i]; {
		case isSpace(c), c == filler:
		case c == literalStart:
			end = i + len(strings.TrimRight(code[i:len(code)-len(strings.TrimLeft(code[end:], "'\n"))], "\n"))
			t.add(Literal, text[i:end], from+i)
			t.readEmbedded(&masker{lang: t.lang, text: text}, extent{i, end}, from, depth)
		case isWordByte(c):
			for isWordByte(code[end]) {
				end++
			}
			t.add(wordKind(c), text[i:end], from+i)
		default:
			sign := signAt(code[i:])
			end = i + len(sign)
			t.addSign(sign, from+i)
		}
		i = end
	}
}

func wordKind(first byte) TokenKind {
	if first >= '0' && first <= '9' {
		return Literal
	}
	return Word
}

func signAt(code string) string {
	if !isBracket[code[0]] && !isSpace(code[1]) && !isWordByte(code[1]) {
		for _, sign := range longSigns {
			if strings.HasPrefix(code, sign) {
				return sign
			}
		}
	}
	return code[:1]
}

// readEmbedded adds the code in a literal. The masker's text starts at the offset base of the file.
func (t *tokenizer) readEmbedded(m *masker, literal extent, base, depth int) {
	const maxDepth, longestPrefix = 4, 16
	if depth > maxDepth || !strings.Contains(m.text[literal.from:literal.to], "{") {
		return
	}
	// A masker needs only the literal, and the letters before it that give its kind.
	start := max(0, literal.from-longestPrefix)
	m.text = m.text[start:literal.to] + "\n"
	m.code, m.budget = []byte(m.text), len(m.text)
	base += start
	at, q := m.quotingAt(literal.from - start)
	for q.interpolation != "" && at < len(m.text) {
		at = m.after(at, q.interpolation)
		end := m.interpolationEnd(at, 0) - 1
		if end < at || m.text[end] != '}' {
			return
		}
		t.addSign("(", base+at-1)
		t.read(base+at, base+end, depth+1)
		t.addSign(")", base+end)
		at = end
	}
}

func (t *tokenizer) add(kind TokenKind, text string, offset int) {
	for ; t.counted < offset; t.counted++ {
		if t.text[t.counted] == '\n' {
			t.line++
			t.lineStart = t.counted + 1
		}
	}
	t.tokens = append(t.tokens, Token{
		Text: text, Kind: kind, Tight: offset > 0 && !isSpace(t.text[offset-1]),
		Line: t.line, Column: offset - t.lineStart, Partner: -1, Parent: t.parent,
	})
}

func (t *tokenizer) addSign(sign string, offset int) {
	if slices.Contains(t.accessors, sign) {
		sign = "."
	} else if sign == "." {
		sign = "+" // it joins strings
	}
	t.add(Punctuation, sign, offset)
	last := len(t.tokens) - 1
	if isOpener(sign[0]) {
		t.parent = last
	} else if isCloser(sign[0]) {
		t.close(last)
	}
}

// close pairs a closing bracket. It looks past a few that were never closed, but not past a brace.
func (t *tokenizer) close(closer int) {
	const maxUnclosed = 4
	for open, passed := t.parent, 0; open >= 0 && passed < maxUnclosed; passed++ {
		opener := &t.tokens[open]
		if closerOf(opener.Text[0]) == t.tokens[closer].Text[0] {
			opener.Partner, t.parent = closer, opener.Parent
			t.tokens[closer].Partner, t.tokens[closer].Parent = open, opener.Parent
			return
		}
		if opener.Text == "{" {
			return
		}
		open = opener.Parent
	}
}
