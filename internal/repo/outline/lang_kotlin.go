package outline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// kotlin is Kotlin and Scala, with JUnit, Kotest and ScalaTest.
var kotlin = language{
	extensions:   []string{".kt", ".kts", ".scala"},
	lexical:      lexicalRules{slashComments: true, nestedComments: true, tripleQuotes: `"`, literalAt: kotlinLiteral},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{functionKeywords: []string{"fun", "def"}},
	tests: testRules{
		isTestFunction: hasTestAnnotation,
		callKind:       specStyleCallKind,
		stringTest:     (*testFinder).kotlinStringTest,
		hasBody:        hasTrailingLambda,
	},
	naming: Naming{
		Keywords: "as break case catch class continue def do else extends false finally for fun if import in " +
			"interface is new null object override package private return super suspend this throw true " +
			"try val var when while",
		Accessors:    ". ?. ::",
		Self:         "this super",
		Variables:    "val var for",
		Imports:      "import",
		ImplicitSelf: true,
		FolderScope:  true,
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:import|package) `),
		assertion:     text.Pattern(`\bfail\(|\bmust\w*\b|\bintercept\[`),
		mockAssertion: text.Pattern(`\b(?:coV|v)erify\w* *[({]`),
		doubles: text.Pattern(`\bmockk?<(\w+)>|\bmock\((\w+)::class|: *(\w+) *= *mockk?\(|` +
			`@MockK?\s[^:]*: *(\w+)`),
	},
}

// kotlinLiteral adds interpolation, and makes a string in triple quotes raw.
func kotlinLiteral(m *masker, i int) (body int, q quoting) {
	body, q = m.commonLiteral(i)
	if m.text[i] == '"' {
		q.raw, q.interpolation = q.isTriple(), "${"
	}
	return body, q
}

// hasTrailingLambda recognizes test("title") { and test("title").config(…).
func hasTrailingLambda(f *testFinder, _ *Node, _ string, open int) bool {
	hasTitle := f.at(f.skipSpace(open+1)) == literalStart
	next := f.skipSpace(f.closing(open) + 1)
	return hasTitle && (f.at(next) == '{' || f.has(next, ".config"))
}

// kotlinStringTest reads `"title" { … }` and `"title" - { … }`.
func (f *testFinder) kotlinStringTest(title string, end int) (call, bool) {
	next := f.skipSpace(end)
	if f.has(next, "- {") || f.has(next, "should {") {
		return call{kind: Group, title: clip(title)}, true
	}
	return call{kind: Case, title: clip(title)}, f.at(next) == '{' && strings.TrimSpace(title) != ""
}
