package outline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// javascript is JavaScript and TypeScript, with Jest, Vitest, Mocha, Playwright and their like.
var javascript = language{
	extensions:  []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"},
	lexical:     lexicalRules{slashComments: true, literalAt: javascriptLiteral},
	layout:      layoutRules{braces: true},
	annotations: annotationRules{at: true},
	declarations: declarationRules{
		functionKeywords:    []string{"function"},
		bareMethods:         true,
		dottedNamesAreCalls: true,
		assignedFunctions:   true,
	},
	tests: testRules{
		isTestFunction: hasTestAnnotation,
		callKind:       javascriptCallKind,
		readModifiers:  (*testFinder).readModifiers,
		hasBody:        javascriptCallHasBody,
	},
	naming: Naming{
		Dialect: JavaScriptDialect,
		Keywords: "as async await break case catch class const continue default delete do else enum export " +
			"extends false finally for function if implements import in instanceof interface keyof let " +
			"new null of private protected public readonly return satisfies static super switch this " +
			"throw true try typeof undefined var void while yield",
		Accessors: ". ?.",
		Self:      "this super",
	},
	evidence: evidenceRules{
		preamble: text.Pattern(`^import\b[^(.]|` +
			`^(?:(?:const|let|var)\b[^=]*=\s*)?require\([^()]*\)[\w.]*;?$|^"\x27{11};?$`),
		assertion: text.Pattern(`\bt\.\w+\(|` +
			`\b(?:ok|fail|equal|throws|rejects|(?:deep|strict|deepStrict)Equal)\(|` +
			`\b(?:get|find)(?:All)?By\w+\(|\bcy\.contains\(|\bthrow\b`),
		mockAssertion: text.Pattern(`\.to(?:HaveBeen|Be)(?:Last|Nth)?Called|` +
			`\.mock\.(?:calls|lastCall|callCount)|\.called(?:Once|Twice|With)`),
		doubles: text.Pattern(`\b(?:vi|jest|mock)\.(?:mock|doMock|unstable_mockModule|module)\(\s*(?:import\()?['"]([^'"]+)|` +
			`\bspyOn\([\w.]+,\s*['"](\w+)['"]\)\s*\.mock(?:Ret|Res|Rej|Imp)`),
		typeNames: text.Pattern(`: *[A-Z][\w.<>\[\], |]*(=)[^>]|\b(?:as|satisfies) +[\w.]+`),
	},
}

// javascriptLiteral adds templates and regular expressions, and allows for JSX.
func javascriptLiteral(m *masker, i int) (body int, q quoting) {
	switch c := m.text[i]; {
	case c == '`':
		return i + 1, quoting{end: "`", interpolation: "${", multiline: true}
	case c == '/' && m.expectsValue(i) && !m.closesTag(i):
		return i + 1, quoting{end: "/", regexp: true}
	case c == '\'' && m.isApostrophe(i):
		return i, quoting{}
	}
	return m.commonLiteral(i)
}

// closesTag reports whether the slash at i is that of <Tag />.
func (m *masker) closesTag(i int) bool {
	return m.text[i+1] == '>' && (i == 0 || isSpace(m.text[i-1]))
}

// isApostrophe reports whether the quote mark at i is part of a word in markup: <p>Don't</p>.
func (m *masker) isApostrophe(i int) bool {
	return i > 0 && isWordByte(m.text[i-1]) && !isKeywordBeforeValue(m.wordBefore(i))
}

// javascriptCallHasBody allows for Deno.test, whose one argument may hold both title and body.
func javascriptCallHasBody(f *testFinder, n *Node, name string, open int) bool {
	return name == "Deno.test" || f.hasBodyArgument(n, open)
}

func javascriptCallKind(name string, around testScope) Kind {
	base, modifiers, _ := strings.Cut(name, ".")
	kind := Statement
	switch base {
	case "it", "test", "specify", "xit", "fit", "xtest":
		kind = Case
	case "describe", "context", "suite", "xdescribe", "fdescribe":
		kind = Group
	case "Deno", "QUnit", "t":
		if modifiers == "test" && (base != "t" || around.inTest) {
			return Case
		}
	}
	if kind == Statement || modifiers == "" {
		return kind
	}
	for modifier := range strings.SplitSeq(modifiers, ".") {
		switch modifier {
		case "describe":
			kind = Group
		case "only", "skip", "each", "for", "concurrent", "sequential", "serial", "parallel", "failing", "fails",
			"fixme", "skipIf", "runIf", "if", "prop", "effect":
		default:
			return Statement
		}
	}
	if around.inTest && base == "test" && kind == Case {
		return Statement // test.skip(condition) in the body of a test
	}
	return kind
}

// readModifiers steps over the arguments of each and skipIf, keeping the table.
func (f *testFinder) readModifiers(c *call, modifier string, i int) int {
	switch modifier {
	case "each", "for":
		if _, end, ok := f.literal(i); ok {
			rows := f.textRows(extent{i, end})
			c.tables = append(c.tables, rows[min(1, len(rows)):])
			return end
		}
		if f.at(i) == '(' {
			c.tables = append(c.tables, f.rowsAt(f.skipSpace(i+1), 0))
			return f.closing(i) + 1
		}
	case "skipIf", "runIf", "if", "prop":
		i = f.closing(i) + 1
		if f.at(i) == '.' {
			next, end := f.dotted(i + 1)
			return f.readModifiers(c, lastPart(next), end)
		}
	}
	return i
}
