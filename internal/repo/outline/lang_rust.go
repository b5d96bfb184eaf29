package outline

import (
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// rust is Rust, with #[test], rstest and test-case.
var rust = language{
	extensions: []string{".rs"},
	lexical: lexicalRules{
		slashComments:    true,
		nestedComments:   true,
		multilineStrings: true,
		literalAt:        rustLiteral,
	},
	layout:       layoutRules{braces: true, whereClauses: true},
	annotations:  annotationRules{at: true, hashBracket: true},
	declarations: declarationRules{functionKeywords: []string{"fn"}},
	tests: testRules{
		inlineExtensions: []string{".rs"},
		isTestFunction:   hasTestAnnotation,
		isTestModule:     isRustTestModule,
		valuesAttribute:  "#[values",
	},
	naming: Naming{
		Keywords: "Self as async await break const continue crate dyn else enum false fn for if impl in let " +
			"loop match mod move mut pub ref return self static struct super trait true type unsafe use " +
			"where while",
		Accessors: ". ::",
		Self:      "self Self",
		Variables: "let mut const static for",
		Imports:   "use",
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:use |extern crate |mod \w+;)`),
		assertion:     text.Pattern(`\bpanic!|\.unwrap(?:_err)?\(\)|\?;|\.(?:success|failure)\(\)`),
		mockAssertion: text.Pattern(`\.expect_\w+\(\)\s*\.(?:times|once|with|never)`),
		doubles:       text.Pattern(`\bMock(\w+)::(?:new|default)\(`),
		typeNames:     text.Pattern(`\b[A-Z]\w* (\{)`),
	},
}

// rustLiteral adds characters and raw strings (r#"…"#).
func rustLiteral(m *masker, i int) (body int, q quoting) {
	if m.text[i] == '\'' {
		return m.rustCharacter(i), quoting{}
	}
	body, q = m.commonLiteral(i)
	if m.text[i] != '"' {
		return body, q
	}
	if prefix := m.prefix(i); strings.HasPrefix(strings.TrimLeft(prefix, "bc"), "r") {
		q.raw = true
		q.end += strings.TrimLeft(prefix, "bcr")
	}
	return body, q
}

// rustCharacter is the offset past the character 'a' at i. For the lifetime 'a it is i.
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

func isRustTestModule(f *testFinder, n *Node) bool {
	return strings.Contains(f.code[f.start(n):n.head], "cfg(test)")
}
