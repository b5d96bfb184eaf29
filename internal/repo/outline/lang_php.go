package outline

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// php is PHP, with PHPUnit and Pest.
var php = language{
	extensions: []string{".php"},
	lexical: lexicalRules{
		slashComments:      true,
		hashComments:       true,
		multilineStrings:   true,
		heredocEndsMidLine: true,
		literalAt:          phpLiteral,
	},
	layout:       layoutRules{braces: true},
	annotations:  annotationRules{at: true, hashBracket: true},
	declarations: declarationRules{functionKeywords: []string{"function"}},
	tests: testRules{
		isTestFunction: isPHPTest,
		isSkipped:      endsInPestSkip,
		callKind:       specStyleCallKind,
		hasBody:        pestCallHasBody,
		callTables:     pestDatasets,
		commentRows:    (*testFinder).documentedRows,
	},
	naming: Naming{
		Keywords: "$this abstract as break case catch class const continue default echo else elseif enum " +
			"extends false final finally fn for foreach function if implements instanceof interface match " +
			"namespace new null parent private protected public readonly return self static switch throw " +
			"trait true try use while yield",
		Accessors:          "-> ?-> ::",
		Self:               "$this self static parent",
		Variables:          "as const case private protected public",
		Imports:            "use",
		TypeFirst:          true,
		AssignmentDeclares: true,
		FolderScope:        true,
	},
	evidence: evidenceRules{
		preamble:      text.Pattern(`^(?:<\?php\s*)?(?:(?:use|namespace) [^(]*;|declare\(.*|(?:require|include)(?:_once)?\b.*)?$`),
		assertion:     text.Pattern(`->(?:fail|throws|see\w*)\(`),
		mockAssertion: text.Pattern(`->(?:should(?:Not)?(?:Have)?Receive|expects\()`),
		doubles:       text.Pattern(`\b(?:createMock|createStub|getMockBuilder|mock)\((\w+)::class`),
	},
}

// phpLiteral adds heredocs.
func phpLiteral(m *masker, i int) (body int, q quoting) {
	if rest, found := strings.CutPrefix(m.text[i:], "<<<"); found {
		return m.heredocStart(i, strings.TrimLeft(rest, " ")), quoting{}
	}
	return m.commonLiteral(i)
}

func isPHPTest(f *testFinder, n *Node, around testScope) bool {
	if f.has(n.head, "private") || f.has(n.head, "protected") {
		return false
	}
	return strings.HasPrefix(n.Name, "test") || slices.Contains(strings.Fields(f.doc(n)), "@test") ||
		hasTestAnnotation(f, n, around)
}

func endsInPestSkip(f *testFinder, n *Node) bool {
	return strings.Contains(f.code[f.starts[n.Last-1]:f.end(n)], "->skip()")
}

// pestCallHasBody allows for a test that is only a chain of calls on its title.
func pestCallHasBody(f *testFinder, n *Node, _ string, open int) bool {
	isChain := f.at(open+1) == literalStart && f.has(f.skipSpace(f.closing(open)+1), "->")
	return isChain || f.hasBodyArgument(n, open)
}

// pestDatasets reads each ->with(…) of the chain that follows a Pest test.
func pestDatasets(f *testFinder, _ string, open int) []table {
	var tables []table
	for next := f.skipSpace(f.closing(open) + 1); f.has(next, "->"); {
		method, end := f.word(next + len("->"))
		if method == "with" {
			tables = append(tables, f.dataset(f.skipSpace(end+1)))
		}
		next = f.skipSpace(f.closing(end) + 1)
	}
	return tables
}

// dataset reads a list, or the one that a dataset('name', […]) of this file gives.
func (f *testFinder) dataset(i int) table {
	name, _, isNamed := f.literal(i)
	if !isNamed {
		return f.rowsAt(i, 0)
	}
	for _, n := range f.nodes {
		if n.Name != name || !f.has(n.head, "dataset(") {
			continue
		}
		if arguments := f.elements(n.head + len("dataset")); len(arguments) > 1 {
			return f.rowsAt(arguments[1].from, 0)
		}
	}
	return nil
}

// documentedRows reads the cases that @dataProvider and @testWith give in a PHPUnit comment.
func (f *testFinder) documentedRows(n *Node) table {
	var rows table
	words := strings.Fields(f.doc(n))
	for i, word := range words {
		if word == "@dataProvider" && i+1 < len(words) {
			rows = append(rows, f.rowsOf(strings.TrimSuffix(words[i+1], "()"), n.head, 0)...)
		}
	}
	// @testWith has a list on its own line and on each that follows.
	isListing := false
	for line := n.Doc; line < n.First; line++ {
		text := strings.Trim(f.text[f.starts[line-1]:f.starts[line]], "/* \t\n")
		text, starts := strings.CutPrefix(text, "@testWith")
		text = strings.TrimSpace(text)
		isListing = (isListing || starts) && strings.HasPrefix(text, "[")
		if isListing {
			rows = append(rows, Row{line, line, text})
		}
	}
	return rows
}
