package outline

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// csharp is C#, with xUnit, NUnit and MSTest.
var csharp = language{
	extensions: []string{".cs"},
	lexical: lexicalRules{
		slashComments: true,
		hashComments:  true, // #region and #if may stand anywhere, at any indentation
		tripleQuotes:  `"`,
		literalAt:     csharpLiteral,
	},
	layout:      layoutRules{braces: true},
	annotations: annotationRules{bracket: true},
	declarations: declarationRules{
		bareMethods:        true,
		colonOnlyForBase:   true,
		properties:         true,
		operatorKeyword:    true,
		tupleResults:       true,
		explicitInterfaces: true,
	},
	tests: testRules{
		inlineExtensions: []string{".cs"},
		isTestFunction:   hasTestAnnotation,
		isSkipped:        hasSkipArgument,
		valuesAttribute:  "[Values",
	},
	naming: Naming{
		Keywords: "abstract as async await base break case catch class const continue default do else enum " +
			"false finally for foreach if in interface internal is namespace new null out override " +
			"private protected public readonly ref return sealed static struct switch this throw true try " +
			"typeof using virtual where while yield",
		Accessors:    ". ?.",
		Self:         "this base",
		TypeFirst:    true,
		ImplicitSelf: true,
		FolderScope:  true,
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:global )?using (?:static )?[\w.]+(?: *= *[\w.<>]+)?;$|^namespace [\w.]+;$`),
		assertion:     text.Pattern(`\.Must\w+\(|\bSnapshot\.Match`),
		mockAssertion: text.Pattern(`\.Verify(?:All|NoOtherCalls)?\(|\.(?:Received|DidNotReceive|MustHaveHappened)`),
		doubles:       text.Pattern(`\b(?:Mock|Mock\.Of|Substitute\.For|A\.Fake)<I?([A-Z][a-z]\w*)>`),
	},
}

// csharpLiteral adds raw ("""), verbatim (@") and interpolated ($") strings.
func csharpLiteral(m *masker, i int) (body int, q quoting) {
	body, q = m.commonLiteral(i)
	if !isQuote(m.text[i]) {
		return body, q
	}
	if q.isTriple() { // it ends with as many quote marks as it starts with
		body = i + m.quoteRun(i)
		return body, quoting{end: m.text[i:body], multiline: true, raw: true}
	}
	prefix := m.prefix(i)
	if strings.Contains(prefix, "@") {
		q.raw, q.doubled, q.multiline = true, true, true
	}
	if strings.Contains(prefix, "$") {
		q.interpolation = "{"
	}
	return body, q
}

// hasSkipArgument recognizes xUnit's [Fact(Skip = "…")].
func hasSkipArgument(f *testFinder, n *Node) bool {
	return slices.ContainsFunc(f.annotations(n), func(a annotation) bool { return f.findWord("Skip", a.extent) >= 0 })
}
