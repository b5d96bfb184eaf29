// Package outline finds the statements, blocks, functions and tests of a file.
//
// It is no compiler front end. One pass blanks strings and comments, a second
// nests lines by their brackets and indentation, and a third names what it can.
// So it is linear, and broken source still gets a usable outline.
package outline

import (
	"cmp"
	"iter"
	"slices"
)

// A Kind says what a node is.
type Kind uint8

// The kinds of node. The last three are for markdown.
const (
	Statement Kind = iota
	Block
	Function
	Type
	Group // a suite of tests
	Case  // a test
	Section
	Item // of a list, or a row of a table
	Paragraph
)

// A Node is a run of whole lines. Its children lie inside it, in order.
type Node struct {
	Kind     Kind
	computed bool // a test's title is known only when it runs
	skipped  bool
	// Name is bare ("Start"); Label is for people ("func Start"). Either may be empty.
	Name, Label string
	// First and Last count from 1. First takes in annotations, and Doc, which
	// is First at most, the comment above them.
	Doc, First, Last int
	Children         []*Node

	head int // offset of the declaration, past its annotations
}

// Lines is the node's length.
func (n *Node) Lines() int { return n.Last - n.First + 1 }

// A Test is one test case, or one table of them.
type Test struct {
	// Group joins the suites around the test with " › ".
	Name, Group string
	First, Last int
	// Count is the number of cases that run: 1 unless there is a table.
	Count int
	// Rows are those of all its tables. Several tables multiply.
	Rows []Row
}

// A Row is one case of a table. It may lie outside its test.
type Row struct {
	First, Last int
	Text        string
}

// An Outline is the structure of one file. It is not changed after Parse.
type Outline struct {
	Nodes []*Node
	Tests []Test
	// remarks is set, by line from 0, on comments and docstrings.
	remarks []bool
	// branches holds the lines on which an else or a catch of a node starts.
	branches map[*Node][]int
}

// IsRemark reports whether a line holds only a comment or part of a docstring.
func (o *Outline) IsRemark(line int) bool {
	return line >= 1 && line <= len(o.remarks) && o.remarks[line-1]
}

// Parse outlines a file in the language that its name gives.
func Parse(path string, lines []string) *Outline {
	lang := languageOf(path)
	if lang == markdown {
		if nodes, err := parseMarkdown(path, lines); err == nil {
			return &Outline{Nodes: nodes}
		}
		lang = plain
	}
	src := scan(lang, lines)
	nodes := src.nest()
	src.name(nodes)
	return &Outline{Nodes: nodes, Tests: src.findTests(nodes), remarks: src.remarks, branches: src.branches}
}

// Around yields the nodes that hold all the lines, outermost first.
func (o *Outline) Around(first, last int) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for nodes := o.Nodes; ; {
			i, _ := slices.BinarySearchFunc(nodes, first, func(n *Node, line int) int { return cmp.Compare(n.Last, line) })
			if i == len(nodes) || nodes[i].Doc > first || nodes[i].Last < last || !yield(nodes[i]) {
				return
			}
			nodes = nodes[i].Children
		}
	}
}

// Enclosing gives the smallest statement, block, function or test that holds
// the lines and is larger than they are.
func (o *Outline) Enclosing(first, last int) (from, to int, ok bool) {
	from, to = first, last
	for node := range o.Around(first, last) {
		start := node.First
		if first < start {
			start = node.Doc
		}
		if start < first || node.Last > last {
			from, to, ok = start, node.Last, true
		}
		if start, end := o.branch(node, first, last); start <= first && (start < first || end > last) {
			from, to, ok = start, end, true
		}
	}
	return from, to, ok
}

// branch is the arm of an if or a try that holds the lines, with the line that closes it.
func (o *Outline) branch(n *Node, first, last int) (from, to int) {
	from, to = n.First, n.Last
	for _, line := range o.branches[n] {
		if line <= first {
			from = line
		} else if line >= last {
			return from, line
		}
	}
	return from, to
}

// NameAt labels the innermost named thing around a line, or is empty.
func (o *Outline) NameAt(line int) string {
	label, declared := "", false
	for node := range o.Around(line, line) {
		// A call with a title names its lines only where no function does.
		if node.Label != "" && (node.Kind > Block || !declared) {
			label = node.Label
			declared = node.Kind == Function || node.Kind == Case
		}
	}
	return label
}

// All yields every node, each before its children.
func (o *Outline) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(o.Nodes, yield) }
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, node := range nodes {
		if !yield(node) || !walk(node.Children, yield) {
			return false
		}
	}
	return true
}
