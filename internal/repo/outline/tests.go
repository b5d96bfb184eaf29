package outline

import (
	"slices"
	"strings"
)

const (
	groupSeparator = " › "
	// maxCount bounds the product of tables.
	maxCount = 100_000
)

// A table is the rows that one loop or annotation runs a test with.
type table []Row

// A setting is what stands around a test.
type setting struct {
	groups []string
	tables []table
	// scope is the innermost function or type, where names are looked up first.
	scope *Node
	// inTest is set inside a Go test, where Run starts a subtest.
	inTest bool
}

type testFinder struct {
	*source
	nodes []*Node
	tests []Test
	// declared finds functions and variables by name; it is filled on first use.
	declared map[string][]*Node
}

func (s *source) findTests(nodes []*Node) []Test {
	if s.lang == plain || s.lang == curly {
		return nil
	}
	f := testFinder{source: s, nodes: nodes}
	f.visit(nodes, setting{})
	return f.tests
}

func (f *testFinder) visit(nodes []*Node, around setting) {
	for _, n := range nodes {
		inner := around
		kind, title, tables := f.classify(n, around)
		inner.tables = append(slices.Clip(around.tables), tables...)
		if kind == Case || kind == Group {
			inner.groups = append(slices.Clip(around.groups), title)
		}
		if n.Kind == Function || n.Kind == Type || kind == Case || kind == Group {
			inner.scope = n
		}
		n.skipped = (kind == Case || kind == Group) && f.isSkipped(n)
		inner.inTest = around.inTest || kind == Case
		before := len(f.tests)
		f.visit(n.Children, inner)
		switch holdsTests := len(f.tests) > before; {
		case kind == Case && len(f.tests) == before+1 && f.runsTable(n):
			// The rows and the loop that runs them are one test.
			n.entitle(Case, title)
			test := &f.tests[before]
			test.Name, test.Group, test.First, test.Last = title, strings.Join(around.groups, groupSeparator), n.First, n.Last
		case kind == Group && (holdsTests || f.isTestModule(n)), kind == Case && holdsTests:
			n.entitle(Group, title)
		case kind == Case:
			n.entitle(Case, title)
			f.add(n, around.groups, append(inner.tables, f.loopsWithin(n)...))
		}
	}
}

// runsTable reports whether the node's one subtest takes its title from a
// table, and if so makes that subtest a plain block.
func (f *testFinder) runsTable(n *Node) bool {
	return !walk(n.Children, func(inner *Node) bool {
		if inner.Kind != Case || !inner.computed {
			return true
		}
		inner.Kind, inner.Name, inner.Label = Block, "", ""
		return false
	})
}

func (n *Node) entitle(kind Kind, title string) {
	if n.Kind != Function && n.Kind != Type {
		n.Label = title
	}
	n.Kind, n.Name = kind, title
}

func (f *testFinder) add(n *Node, groups []string, tables []table) {
	test := Test{Name: n.Name, Group: strings.Join(groups, groupSeparator), First: n.First, Last: n.Last, Count: 1}
	for _, rows := range tables {
		if len(rows) > 0 {
			test.Count = min(test.Count*len(rows), maxCount)
			test.Rows = append(test.Rows, rows...)
		}
	}
	f.tests = append(f.tests, test)
}

// classify says whether a node is a test or may be a group of them, and which
// tables it brings to the tests that it is or holds.
func (f *testFinder) classify(n *Node, around setting) (kind Kind, title string, tables []table) {
	switch {
	case n.Kind == Type && !strings.HasPrefix(n.Label, "namespace "):
		return Group, n.Name, f.annotatedTables(n)
	case n.Kind == Function && !around.inTest && f.isTestFunction(n, around):
		return Case, n.Name, f.annotatedTables(n)
	}
	if call, ok := f.testCall(n, around); ok {
		return call.kind, call.title, call.tables
	}
	if n.Kind == Block && f.mayHoldTests(n) {
		if rows := f.loopTable(n); rows != nil {
			return Block, "", []table{rows}
		}
	}
	return n.Kind, "", nil
}

// mayHoldTests spares the loops of ordinary code a search for their tables.
func (f *testFinder) mayHoldTests(n *Node) bool {
	return slices.ContainsFunc(n.Children, func(child *Node) bool {
		_, isCall := f.testCall(child, setting{inTest: f.lang == golang})
		return isCall || child.Kind == Block && f.mayHoldTests(child)
	})
}

func (f *testFinder) isTestModule(n *Node) bool {
	return f.lang == rust && strings.Contains(f.code[f.start(n):n.head], "cfg(test)")
}

func (f *testFinder) isTestFunction(n *Node, around setting) bool {
	switch f.lang {
	case golang:
		rest, found := strings.CutPrefix(n.Name, "Test")
		if !found {
			rest, found = strings.CutPrefix(n.Name, "Fuzz")
		}
		return found && n.Name != "TestMain" && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	case python:
		nested := around.scope != nil && around.scope.Kind == Function
		return strings.HasPrefix(n.Name, "test") && !nested &&
			!slices.ContainsFunc(f.annotations(n), func(a annotation) bool { return strings.HasSuffix(a.name, "fixture") })
	case ruby:
		return strings.HasPrefix(n.Name, "test_")
	case php:
		header := f.code[n.head:min(n.head+len("protected"), len(f.code))]
		if strings.HasPrefix(header, "private") || header == "protected" {
			return false
		}
		if strings.HasPrefix(n.Name, "test") || slices.Contains(strings.Fields(f.doc(n)), "@test") {
			return true
		}
	}
	return slices.ContainsFunc(f.annotations(n), func(a annotation) bool { return marksTest(lastPart(a.name)) })
}

func (f *testFinder) doc(n *Node) string { return f.text[f.starts[n.Doc-1]:f.start(n)] }

func marksTest(annotation string) bool {
	switch annotation {
	case "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "TestCase", "TestCaseSource",
		"TestMethod", "DataTestMethod", "test", "rstest", "test_case", "wasm_bindgen_test", "quickcheck":
		return true
	}
	return strings.HasSuffix(annotation, "Fact") || strings.HasSuffix(annotation, "Theory")
}
