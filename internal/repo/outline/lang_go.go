package outline

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// golang is Go, with package testing and Ginkgo.
var golang = language{
	extensions:   []string{".go"},
	lexical:      lexicalRules{slashComments: true, literalAt: goLiteral},
	layout:       layoutRules{braces: true, braceOnSameLine: true, topLevelPrefixes: []string{"func "}},
	annotations:  annotationRules{at: true},
	declarations: declarationRules{functionKeywords: []string{"func"}, receivers: true},
	tests: testRules{
		fileSuffix:     "_test.go",
		isTestFunction: isGoTest,
		callKind:       goCallKind,
		subtests:       true,
		hasBody:        goCallHasBody,
		callTables:     ginkgoEntries,
		listAt:         goList,
		isTableLoop:    isGoTableLoop,
	},
	naming: Naming{
		Dialect: GoDialect,
		Keywords: "break case chan const continue default defer else fallthrough false for func go goto if " +
			"import interface map nil package range return select struct switch true type var",
		Accessors:   ".",
		FolderScope: true,
	},
	evidence: evidenceRules{
		preamble: text.Pattern(`^(?:import|package)\b`),
		assertion: text.Pattern(`\.(?:Error|Fatal)f?\([^)]|\.Fail(?:Now)?\(|\b(?:require|is|qt)\.\w+\(|` +
			`\w\(\s*tb?[,)]|\bpanic\(|\bs(?:uite)?\.[A-Z]\w*\(`),
		mockAssertion: text.Pattern(`\.EXPECT\(\)|\.Assert(?:Called|NotCalled|NumberOfCalls|Expectations)\(`),
		doubles:       text.Pattern(`\bNewMock(\w+)\(|\bmocks\.(?:New)?(\w+)`),
		typeNames:     text.Pattern(`\b[\w.]+(\{)`),
	},
}

// goLiteral lets a string in backticks span lines.
func goLiteral(m *masker, i int) (body int, q quoting) {
	body, q = m.commonLiteral(i)
	q.multiline = m.text[i] == '`'
	return body, q
}

func isGoTest(_ *testFinder, n *Node, _ testScope) bool {
	rest, found := strings.CutPrefix(n.Name, "Test")
	if !found {
		rest, found = strings.CutPrefix(n.Name, "Fuzz")
	}
	continuesWord := rest != "" && rest[0] >= 'a' && rest[0] <= 'z' // Testify
	return found && !continuesWord && n.Name != "TestMain"
}

func goCallKind(name string, around testScope) Kind {
	switch strings.TrimPrefix(name, "ginkgo.") {
	case "It", "Specify", "DescribeTable":
		return Case
	case "Describe", "Context", "When":
		return Group
	}
	if around.inTest && strings.HasSuffix(name, ".Run") {
		return Case
	}
	return Statement
}

// goCallHasBody tells a subtest from a benchmark, and from any other method named Run.
func goCallHasBody(f *testFinder, n *Node, name string, open int) bool {
	if !f.hasBodyArgument(n, open) {
		return false
	}
	if name == "t.Run" || !strings.HasSuffix(name, ".Run") {
		return true
	}
	second := f.elements(open)[1]
	body := f.code[second.from:second.to]
	return strings.HasPrefix(body, "func(") && !strings.HasPrefix(body, "func(b ")
}

// ginkgoEntries reads the rows of a DescribeTable.
func ginkgoEntries(f *testFinder, name string, open int) []table {
	if lastPart(name) != "DescribeTable" {
		return nil
	}
	var rows table
	for _, argument := range f.elements(open) {
		if called, _ := f.dotted(argument.from); strings.HasSuffix(called, "Entry") {
			rows = append(rows, f.row(argument))
		}
	}
	return []table{rows}
}

// goList reads a slice or map literal.
func goList(f *testFinder, i int) (rows table, ok bool) {
	name, end := f.dotted(i)
	if name != "map" && f.at(i) != '[' {
		return nil, false
	}
	return f.typedList(f.skipGenerics(end)), true
}

// isGoTableLoop goes by the names that are customary for a table and its rows.
func isGoTableLoop(loop string) bool {
	header, _, _ := strings.Cut(strings.ToLower(loop), "\n")
	for _, name := range []string{"test", "case", "struct", " tt ", " tc ", "want"} {
		if strings.Contains(header, name) {
			return true
		}
	}
	return callsSubTest(loop)
}
