package outline

import (
	"regexp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A pattern is compiled on first use. A nil one matches nothing.
type pattern func() *regexp.Regexp

func (p pattern) matches(code string) bool { return p != nil && p().MatchString(code) }

// evidenceRules say what a statement does, as far as its words tell. Each pattern reads masked code,
// but for doubles, which needs the strings.
type evidenceRules struct {
	// preamble matches a whole statement that only imports, or names the file's package.
	preamble pattern
	// assertion matches the ways to assert that [commonAssertion] does not know.
	assertion pattern
	// mockAssertion matches an assertion about the calls that a test double received.
	mockAssertion pattern
	// doubles matches where a test replaces something. Its groups capture the thing's name or path.
	doubles pattern
	// typeNames matches where a type is named and nothing of it is run.
	typeNames pattern
}

// commonAssertion matches the words that assert in most frameworks, and in the helpers written for them.
var commonAssertion = text.Pattern(
	`(?i:assert|expect(?:[^e]|e[^d]|edExc|ed *=.*class)|verify|should)|` +
		`\b(?:must|check|ensure|want)(?:[A-Z_]\w*)?[ !]?[(.]`)

// A Source is an outline together with the code that it was made from.
type Source struct {
	*Outline
	src *source
}

// ParseSource is [Parse] for a caller that also asks what the lines do.
func ParseSource(path string, lines []string) *Source {
	src := scan(languageOf(path), lines)
	return &Source{Outline: src.outline(), src: src}
}

// Code gives the lines with their comments blanked, and each literal as a quote mark and filler.
func (s *Source) Code(first, last int) string {
	return s.src.code[s.src.starts[first-1]:s.src.starts[last]]
}

// Declaration is the first line of the node's code, past its annotations.
func (s *Source) Declaration(n *Node) string {
	line := s.src.lineAt(n.head)
	return s.Code(line, line)
}

// IsAnnotated reports whether the node has a decorator or an attribute.
func (s *Source) IsAnnotated(n *Node) bool { return len(s.src.annotations(n)) > 0 }

// IsPreamble reports whether a line is part of an import, or names the file's package.
func (s *Source) IsPreamble(line int) bool {
	inType := false
	for node := range s.Around(line, line) {
		// In a type's body the same words mean something else, such as the use of a trait.
		if node.Kind > Block || inType {
			inType = node.Kind == Type && !strings.HasPrefix(node.Label, "namespace ")
			continue
		}
		statement := strings.TrimSpace(s.src.code[node.head:s.src.end(node)])
		if s.src.lang.evidence.preamble.matches(statement) {
			return true
		}
	}
	return false
}

// Asserts reports whether masked code holds an assertion.
func (s *Source) Asserts(code string) bool {
	rules := s.src.lang.evidence
	return rules.assertion.matches(code) || rules.mockAssertion.matches(code) || commonAssertion().MatchString(code)
}

// AssertsOnMock reports whether masked code holds an assertion about the calls that a double received.
func (s *Source) AssertsOnMock(code string) bool {
	return s.src.lang.evidence.mockAssertion.matches(code)
}

// WithoutTypeNames takes out of masked code the types that it only names.
func (s *Source) WithoutTypeNames(code string) string {
	if typeNames := s.src.lang.evidence.typeNames; typeNames != nil {
		return typeNames().ReplaceAllString(code, " $1 ")
	}
	return code
}

// A Double is a place where a test replaces a module, a type or a function.
type Double struct {
	// Of is the thing's name or path, as written.
	Of   string
	Line int
}

// Doubles lists what the file's tests replace, in order.
func (s *Source) Doubles() []Double {
	if s.src.lang.evidence.doubles == nil {
		return nil
	}
	var doubles []Double
	for _, match := range s.src.lang.evidence.doubles().FindAllStringSubmatchIndex(s.src.text, -1) {
		inCode := s.src.code[match[0]] == s.src.text[match[0]]
		for i := 2; inCode && i < len(match); i += 2 {
			if match[i] >= 0 {
				doubles = append(doubles, Double{s.src.text[match[i]:match[i+1]], s.src.lineAt(match[0])})
			}
		}
	}
	return doubles
}
