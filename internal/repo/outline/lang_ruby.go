package outline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// ruby is Ruby, with RSpec and Minitest.
var ruby = language{
	extensions: []string{".rb", ".rake", ".gemspec"},
	lexical: lexicalRules{
		hashComments:       true,
		blockCommentStart:  "=begin",
		blockCommentEnd:    "=end",
		multilineStrings:   true,
		callsWithoutParens: true,
		literalAt:          rubyLiteral,
	},
	layout: layoutRules{
		symbols:         true,
		blockParameters: true,
		endKeywords:     true,
		branchKeywords:  []string{"else", "elsif", "when", "rescue", "ensure", "catch", "finally"},
	},
	declarations: declarationRules{functionKeywords: []string{"def"}, operatorNames: true},
	tests: testRules{
		isTestFunction: isRubyTest,
		callKind:       specStyleCallKind,
		hasBody:        hasRubyBlock,
		listAt:         rubyWordList,
	},
	naming: Naming{
		Keywords: "and begin break case class def do else elsif end ensure false for if in module next nil not " +
			"or rescue return self super then true unless until when while yield",
		Accessors:          ". &. ::",
		Self:               "self",
		SelfMark:           "@",
		Variables:          "for attr_reader attr_writer attr_accessor",
		AssignmentDeclares: true,
		ImplicitSelf:       true,
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:require|require_relative|load)[ (]+"`),
		assertion:     text.Pattern(`\b(?:refute|flunk|must_|wont_|it_behaves_like|include_examples)`),
		mockAssertion: text.Pattern(`\b(?:to|not_to|to_not) +(?:have_received|receive)\b|\.expects\(`),
		doubles: text.Pattern(`\b(?:instance|class)_double\(['"]?(?:\w+::)*(\w+)|` +
			`\ballow\([\w:]+\)\.to receive\(:(\w+)`),
	},
}

// rubyLiteral adds regular expressions, percent literals, heredocs and interpolation.
func rubyLiteral(m *masker, i int) (body int, q quoting) {
	c := m.text[i]
	switch {
	case c == '/' && m.expectsValue(i):
		return i + 1, quoting{end: "/", regexp: true}
	case c == '%' && m.expectsValue(i):
		return m.percentLiteral(i)
	case c == '<' && startsRubyHeredoc(m.text[i:]):
		return m.heredocStart(i, m.text[i+len("<<"):]), quoting{}
	case isQuote(c) && (m.prefix(i) == "$" || m.prefix(i) == "?"):
		return i, quoting{} // the variable $' or the character ?"
	}
	body, q = m.commonLiteral(i)
	if c == '"' {
		q.interpolation = "#{"
	}
	return body, q
}

// startsRubyHeredoc tells <<~text and <<TEXT from the operator in list <<item.
func startsRubyHeredoc(text string) bool {
	rest, found := strings.CutPrefix(text, "<<")
	if !found || rest == "" {
		return false
	}
	return strings.IndexByte(heredocMarks, rest[0]) >= 0 || rest[0] >= 'A' && rest[0] <= 'Z'
}

// percentLiteral reads the start of %w[…], %q(…) and their like.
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

func isRubyTest(_ *testFinder, n *Node, _ testScope) bool { return strings.HasPrefix(n.Name, "test_") }

func hasRubyBlock(f *testFinder, n *Node, _ string, open int) bool {
	return f.findWord("do", extent{open, f.end(n)}) >= 0 || strings.Contains(f.code[open:f.end(n)], "{")
}

// rubyWordList makes a row of each word of %w[…].
func rubyWordList(f *testFinder, i int) (rows table, ok bool) {
	words, end, ok := f.literal(i)
	if !ok || f.text[i] != '%' || len(words) <= 2 {
		return nil, false
	}
	for word := range strings.FieldsSeq(words[2 : len(words)-1]) {
		rows = append(rows, Row{f.lineAt(i), f.lineAt(end - 1), word})
	}
	return rows, true
}
