package outline

import "strings"

// A call is a test or a group that is declared by calling a framework.
type call struct {
	kind   Kind
	title  string
	tables []table
}

func (f *testFinder) testCall(n *Node, around setting) (call, bool) {
	i := n.head
	if f.has(i, "await ") {
		i += len("await ")
	} else if f.has(i, "var _ = ") {
		i += len("var _ = ")
	}
	if title, end, ok := f.literal(i); ok && f.lang == kotlin {
		return f.kotlinStringTest(title, end)
	}
	name, end := f.dotted(i)
	c := call{kind: f.kindOfCall(name, around)}
	if c.kind == Statement {
		return c, false
	}
	end = f.skipGenerics(end)
	if f.lang == script {
		end = f.readModifiers(&c, lastPart(name), end)
	}
	first := f.skipSpace(end)
	if f.at(end) == '(' {
		first = f.skipSpace(end + 1)
	} else if f.lang != ruby || !isWordByte(f.at(first)) && f.at(first) != literalStart && f.at(first) != '{' {
		return c, false
	}
	if f.lang == dart && f.at(first) == 'r' && f.at(first+1) == literalStart {
		first++
	}
	if !f.hasBody(n, name, end) {
		return c, false
	}
	c.title, n.computed = f.titleAt(n, first), f.at(first) != literalStart
	if lastPart(name) == "DescribeTable" {
		c.tables = append(c.tables, f.entries(end))
	} else if f.lang == php {
		c.tables = f.datasets(end)
	}
	return c, true
}

// kindOfCall is Case, Group or, for any other call, Statement.
func (f *testFinder) kindOfCall(name string, around setting) Kind {
	switch f.lang {
	case golang:
		return kindOfGoCall(name, around)
	case script:
		return kindOfScriptCall(name, around)
	case ruby, dart, php, kotlin:
		if around.inTest {
			return Statement
		}
	default:
		return Statement
	}
	switch strings.TrimPrefix(name, "RSpec.") {
	case "it", "its", "xit", "test", "testWidgets", "blocTest", "specify", "scenario", "example", "should", "then", "Then":
		return Case
	case "describe", "context", "group", "feature", "given", "Given", "When", "shared_examples", "shared_examples_for":
		return Group
	}
	return Statement
}

func kindOfGoCall(name string, around setting) Kind {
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

func kindOfScriptCall(name string, around setting) Kind {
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
		case "only", "skip", "each", "for", "concurrent", "sequential", "serial", "parallel", "failing", "fails", "fixme", "skipIf", "runIf", "if",
			"prop", "effect":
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
			rows := f.textRows(stretch{i, end})
			c.tables = append(c.tables, rows[min(1, len(rows)):])
			return end
		}
		if f.at(i) == '(' {
			c.tables = append(c.tables, f.rowsAt(f.skipSpace(i+1), 0))
			return f.closing(i) + 1
		}
	case "skipIf", "runIf", "if", "prop":
		if i = f.closing(i) + 1; f.at(i) == '.' {
			next, end := f.dotted(i + 1)
			return f.readModifiers(c, lastPart(next), end)
		}
	}
	return i
}

// hasBody tells a test from any other call of a function with the same name.
func (f *testFinder) hasBody(n *Node, name string, open int) bool {
	if open >= f.end(n) {
		return false
	}
	switch f.lang {
	case ruby:
		header := stretch{open, f.end(n)}
		return f.findWord("do", header) >= 0 || strings.Contains(f.code[header.from:header.to], "{")
	case kotlin:
		next := f.skipSpace(f.closing(open) + 1)
		return f.at(f.skipSpace(open+1)) == literalStart && (f.at(next) == '{' || f.has(next, ".config"))
	}
	arguments := f.elements(open)
	if n.Kind == Function || len(arguments) < 2 {
		// A Pest test may be a chain of calls on its title.
		return name == "Deno.test" || f.lang == php && f.at(open+1) == literalStart && f.has(f.skipSpace(f.closing(open)+1), "->")
	}
	if f.lang == golang && strings.HasSuffix(name, ".Run") {
		body := f.code[arguments[1].from:arguments[1].to]
		return strings.HasPrefix(body, "func(") && !strings.HasPrefix(body, "func(b ") || name == "t.Run"
	}
	return true
}

func (f *testFinder) titleAt(n *Node, i int) string {
	if title := f.joinedLiterals(i); strings.TrimSpace(title) != "" {
		return clip(title)
	}
	name, _ := f.dotted(i)
	if name == "" || name == "do" {
		return clip(f.text[n.head:f.end(n)])
	}
	return name
}

// joinedLiterals reads a string that was broken into several to fit the lines.
func (f *testFinder) joinedLiterals(i int) string {
	var joined strings.Builder
	for part, end, ok := f.literal(i); ok; part, end, ok = f.literal(i) {
		joined.WriteString(part)
		if i = f.skipSpace(end); strings.IndexByte(`+.\`, f.at(i)) >= 0 {
			i = f.skipSpace(i + 1)
		}
	}
	return joined.String()
}

// kotlinStringTest reads `"title" { … }` and `"title" - { … }`.
func (f *testFinder) kotlinStringTest(title string, end int) (call, bool) {
	next := f.skipSpace(end)
	if f.has(next, "- {") || f.has(next, "should {") {
		return call{kind: Group, title: clip(title)}, true
	}
	return call{kind: Case, title: clip(title)}, f.at(next) == '{' && strings.TrimSpace(title) != ""
}

// entries reads the rows of a Ginkgo table.
func (f *testFinder) entries(open int) table {
	var rows table
	for _, argument := range f.elements(open) {
		if called, _ := f.dotted(argument.from); strings.HasSuffix(called, "Entry") {
			rows = append(rows, f.row(argument))
		}
	}
	return rows
}

// datasets reads each ->with(…) of the chain that follows a Pest test.
func (f *testFinder) datasets(open int) []table {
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
