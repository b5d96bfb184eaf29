package outline

import "github.com/specjudge/specjudge/internal/lib/text"

// dart is Dart, with package:test and Flutter's tests.
var dart = language{
	extensions:   []string{".dart"},
	lexical:      lexicalRules{slashComments: true, nestedComments: true, tripleQuotes: `"'`, literalAt: dartLiteral},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{bareMethods: true, getters: true, operatorKeyword: true, tupleResults: true},
	tests:        testRules{isTestFunction: hasTestAnnotation, callKind: specStyleCallKind, rawTitles: true},
	naming: Naming{
		Keywords: "abstract as async await break case catch class const continue default do else enum extends " +
			"false final finally for if implements import in is late new null required return static " +
			"super switch this throw true try var while with yield",
		Accessors:    ". ?. ..",
		Self:         "this super",
		Variables:    "var final const",
		TypeFirst:    true,
		ImplicitSelf: true,
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:import|library|part)\b[^(]*;$`),
		mockAssertion: text.Pattern(`\bverify(?:Never|InOrder)?\(`),
		doubles:       text.Pattern(`\bextends Mock implements (\w+)|\bMockSpec<(\w+)>`),
	},
}

// dartLiteral adds raw strings (r"), and interpolation in all others.
func dartLiteral(m *masker, i int) (body int, q quoting) {
	body, q = m.commonLiteral(i)
	if !isQuote(m.text[i]) {
		return body, q
	}
	if m.prefix(i) == "r" {
		q.raw = true
	} else {
		q.interpolation = "${"
	}
	return body, q
}
