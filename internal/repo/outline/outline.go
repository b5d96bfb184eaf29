// Package outline finds the statements, blocks, functions and tests of a file.
//
// It is not a compiler front end. One pass blanks strings and comments (mask.go), a
// second nests lines by their brackets and indentation (nest.go), a third names the
// declarations (names.go), and a fourth finds the tests (tests.go). So it takes linear
// time, and broken source still gets a usable outline. What differs between languages
// is described in language.go, and given for each in a lang_*.go file.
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
	// First and Last count from 1, and include annotations. Doc is the first line of
	// the comment above the node, or First if there is none.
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
	// comments is set, by line from 0, on comments and docstrings.
	comments []bool
	// branches holds the lines on which an else or a catch of a node starts.
	branches map[*Node][]int
}

// IsComment reports whether a line holds only a comment or part of a docstring.
func (o *Outline) IsComment(line int) bool {
	return line >= 1 && line <= len(o.comments) && o.comments[line-1]
}

// Parse outlines a file in the language that its name gives.
func Parse(path string, lines []string) *Outline {
	if isMarkdown(path) {
		if nodes, err := parseMarkdown(path, lines); err == nil {
			return &Outline{Nodes: nodes}
		}
	}
	return scan(languageOf(path), lines).outline()
}

func (s *source) outline() *Outline {
	nodes := s.nest()
	s.name(nodes)
	return &Outline{Nodes: nodes, Tests: s.findTests(nodes), comments: s.comments, branches: s.branches}
}

// Around yields the nodes that hold all the lines, outermost first.
func (o *Outline) Around(first, last int) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for nodes := o.Nodes; ; {
			i, _ := slices.BinarySearchFunc(nodes, first, compareLastLine)
			holdsLines := i < len(nodes) && nodes[i].Doc <= first && nodes[i].Last >= last
			if !holdsLines || !yield(nodes[i]) {
				return
			}
			nodes = nodes[i].Children
		}
	}
}

func compareLastLine(n *Node, line int) int { return cmp.Compare(n.Last, line) }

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

// walk visits nodes depth first. It stops, and returns false, when yield does.
func walk(nodes []*Node, yield func(*Node) bool) bool {
	for _, node := range nodes {
		if !yield(node) || !walk(node.Children, yield) {
			return false
		}
	}
	return true
}
