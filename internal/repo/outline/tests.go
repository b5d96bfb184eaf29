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

// A testScope is what a test inherits from the nodes around it.
type testScope struct {
	groups []string
	tables []table
	// parent is the innermost function, type, group or test.
	parent *Node
	// inTest is set inside a test, where some calls start a subtest.
	inTest bool
}

// A testFinder marks the tests and groups in a tree of named nodes.
type testFinder struct {
	*source
	nodes []*Node
	tests []Test
	// declared finds functions and variables by name; it is filled on first use.
	declared map[string][]*Node
}

func (s *source) findTests(nodes []*Node) []Test {
	if s.lang.tests.isTestFunction == nil {
		return nil
	}
	f := testFinder{source: s, nodes: nodes}
	f.visit(nodes, testScope{})
	return f.tests
}

func (f *testFinder) visit(nodes []*Node, around testScope) {
	for _, n := range nodes {
		inner := around
		kind, title, tables := f.classify(n, around)
		isTest := kind == Case || kind == Group
		inner.tables = append(slices.Clip(around.tables), tables...)
		if isTest {
			inner.groups = append(slices.Clip(around.groups), title)
		}
		if isTest || n.Kind == Function || n.Kind == Type {
			inner.parent = n
		}
		n.skipped = isTest && f.isSkipped(n)
		inner.inTest = around.inTest || kind == Case
		before := len(f.tests)
		f.visit(n.Children, inner)
		switch holdsTests := len(f.tests) > before; {
		case kind == Case && len(f.tests) == before+1 && f.runsTable(n):
			// The rows and the loop that runs them are one test.
			n.markAs(Case, title)
			test := &f.tests[before]
			test.Name, test.Group = title, strings.Join(around.groups, groupSeparator)
			test.First, test.Last = n.First, n.Last
		case kind == Group && (holdsTests || f.isTestModule(n)), kind == Case && holdsTests:
			n.markAs(Group, title)
		case kind == Case:
			n.markAs(Case, title)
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

// markAs makes the node a test or a group. A function or a type keeps its label.
func (n *Node) markAs(kind Kind, title string) {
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
func (f *testFinder) classify(n *Node, around testScope) (kind Kind, title string, tables []table) {
	switch {
	case n.Kind == Type && !strings.HasPrefix(n.Label, "namespace "):
		return Group, n.Name, f.annotatedTables(n)
	case n.Kind == Function && !around.inTest && f.lang.tests.isTestFunction(f, n, around):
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
		_, isCall := f.testCall(child, testScope{inTest: f.lang.tests.subtests})
		return isCall || child.Kind == Block && f.mayHoldTests(child)
	})
}

func (f *testFinder) isTestModule(n *Node) bool {
	return f.lang.tests.isTestModule != nil && f.lang.tests.isTestModule(f, n)
}

// hasTestAnnotation recognizes @Test, [Fact], #[test] and their like.
func hasTestAnnotation(f *testFinder, n *Node, _ testScope) bool {
	return slices.ContainsFunc(f.annotations(n), func(a annotation) bool { return marksTest(lastPart(a.name)) })
}

// doc is the comment above a node.
func (f *testFinder) doc(n *Node) string { return f.text[f.starts[n.Doc-1]:f.start(n)] }

func marksTest(annotation string) bool {
	switch annotation {
	case "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "TestCase", "TestCaseSource",
		"TestMethod", "DataTestMethod", "test", "rstest", "test_case", "wasm_bindgen_test", "quickcheck":
		return true
	}
	return strings.HasSuffix(annotation, "Fact") || strings.HasSuffix(annotation, "Theory")
}
