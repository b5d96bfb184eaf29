package outline

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// python is Python, with pytest and unittest.
var python = language{
	extensions:   []string{".py", ".pyi"},
	lexical:      lexicalRules{hashComments: true, tripleQuotes: `"'`, literalAt: pythonLiteral},
	layout:       layoutRules{topLevelPrefixes: []string{"def ", "class "}},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{functionKeywords: []string{"def"}, docstrings: true},
	tests:        testRules{isTestFunction: isPythonTest, listAt: pythonComprehension, isTableLoop: callsSubTest},
	naming: Naming{
		Keywords: "False None True and as assert async await break class continue def del elif else except " +
			"finally for from global if import in is lambda nonlocal not or pass raise return self try " +
			"while with yield",
		Accessors:          ".",
		Self:               "self cls super",
		Variables:          "for as lambda",
		Imports:            "import from",
		AssignmentDeclares: true,
	},
	evidence: evidenceRules{
		preamble:  text.Pattern(`^(?:import|from \S+ import)\b`),
		assertion: text.Pattern(`\b(?:raises|warns|fail|deprecated_call)\(|\braise\b`),
		mockAssertion: text.Pattern(`\.assert_(?:called|not_called|any_call|has_calls|awaited|not_awaited)|` +
			`\.(?:call_count|call_args|called)\b`),
		doubles: text.Pattern(`\b(?:patch|setattr)\(\s*['"][\w.]+\.(\w+)['"]|` +
			`\b(?:patch\.object|setattr)\(\s*[\w.]+,\s*['"](\w+)|Mock\(spec=(\w+)|\bcreate_autospec\((\w+)`),
		typeNames: text.Pattern(`: *[A-Z][\w.\[\], |]*(= )`),
	},
}

// pythonLiteral adds interpolation in f-strings.
func pythonLiteral(m *masker, i int) (body int, q quoting) {
	body, q = m.commonLiteral(i)
	if isQuote(m.text[i]) && m.prefix(i) == "f" {
		q.interpolation = "{"
	}
	return body, q
}

func isPythonTest(f *testFinder, n *Node, around testScope) bool {
	nested := around.parent != nil && around.parent.Kind == Function
	isFixture := func(a annotation) bool { return strings.HasSuffix(a.name, "fixture") }
	return strings.HasPrefix(n.Name, "test") && !nested && !slices.ContainsFunc(f.annotations(n), isFixture)
}

// pythonComprehension recognizes [x for x in y]. It gives no rows, since only running it would tell them.
func pythonComprehension(f *testFinder, i int) (rows table, ok bool) {
	if !isOpener(f.at(i)) {
		return nil, false
	}
	elements := f.elements(i)
	return nil, len(elements) > 0 && len(elements) < 3 && f.findWord("for", elements[0]) >= 0
}

func callsSubTest(loop string) bool { return strings.Contains(loop, ".subTest(") }
