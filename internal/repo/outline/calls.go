package outline

import "strings"

// A call is a test or a group that is declared by calling a framework.
type call struct {
	kind   Kind
	title  string
	tables []table
}

// testCall reads the test or group that a node declares by a call, if it does.
func (f *testFinder) testCall(n *Node, around testScope) (call, bool) {
	rules := &f.lang.tests
	if rules.callKind == nil {
		return call{}, false
	}
	i := n.head
	if f.has(i, "await ") {
		i += len("await ")
	} else if f.has(i, "var _ = ") {
		i += len("var _ = ")
	}
	if title, end, ok := f.literal(i); ok && rules.stringTest != nil {
		return rules.stringTest(f, title, end)
	}
	name, end := f.dotted(i)
	kind := rules.callKind(name, around)
	if kind == Statement {
		return call{}, false
	}
	c := call{kind: kind}
	end = f.skipGenerics(end)
	if rules.readModifiers != nil {
		end = rules.readModifiers(f, &c, lastPart(name), end)
	}
	first, found := f.firstArgument(end)
	if !found || !f.hasBody(n, name, end) {
		return call{}, false
	}
	c.title = f.titleAt(n, first)
	n.computed = f.at(first) != literalStart
	if rules.callTables != nil {
		c.tables = append(c.tables, rules.callTables(f, name, end)...)
	}
	return c, true
}

// firstArgument finds the first argument of a call whose name ends at the offset.
func (f *testFinder) firstArgument(end int) (first int, found bool) {
	if f.at(end) != '(' {
		first = f.skipSpace(end)
		startsValue := isWordByte(f.at(first)) || f.at(first) == literalStart || f.at(first) == '{'
		return first, startsValue && f.lang.lexical.callsWithoutParens
	}
	first = f.skipSpace(end + 1)
	if f.lang.tests.rawTitles && f.at(first) == 'r' && f.at(first+1) == literalStart {
		first++
	}
	return first, true
}

// specStyleCallKind knows the words of RSpec and of the frameworks that follow it.
func specStyleCallKind(name string, around testScope) Kind {
	if around.inTest {
		return Statement
	}
	switch strings.TrimPrefix(name, "RSpec.") {
	case "it", "its", "xit", "test", "testWidgets", "blocTest", "specify", "scenario", "example", "should",
		"then", "Then":
		return Case
	case "describe", "context", "group", "feature", "given", "Given", "When", "shared_examples", "shared_examples_for":
		return Group
	}
	return Statement
}

// hasBody tells a test from any other call of a function with the same name.
func (f *testFinder) hasBody(n *Node, name string, open int) bool {
	switch {
	case open >= f.end(n):
		return false
	case f.lang.tests.hasBody != nil:
		return f.lang.tests.hasBody(f, n, name, open)
	default:
		return f.hasBodyArgument(n, open)
	}
}

// hasBodyArgument reports whether the node is a call with an argument after its title.
func (f *testFinder) hasBodyArgument(n *Node, open int) bool {
	return n.Kind != Function && len(f.elements(open)) >= 2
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
		i = f.skipSpace(end)
		if strings.IndexByte(`+.\`, f.at(i)) >= 0 {
			i = f.skipSpace(i + 1)
		}
	}
	return joined.String()
}
