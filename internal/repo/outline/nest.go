package outline

import (
	"slices"
	"strings"
)

// An openNode is a statement that later lines may still join.
type openNode struct {
	*Node
	indent, inside int
	// ending is the last byte of its code so far.
	ending byte
}

// A nester builds the tree of statements, a line at a time.
type nester struct {
	*source
	stack []openNode // the root first
	// depths holds, by line, the place in the stack of the node that owns it.
	depths []int
	// spare are nodes that were allocated in one batch and are not used yet.
	spare []Node
}

// nest makes a node of each statement. A line's parent is the statement that
// opened the bracket around it, or within that a line that is indented less.
func (s *source) nest() []*Node {
	root := &Node{}
	s.branches = map[*Node][]int{}
	b := nester{
		source: s,
		stack:  []openNode{{Node: root, indent: -1, inside: -1}},
		depths: make([]int, len(s.lines)),
	}
	comment := 0 // the first line of the comment just above
	for n := range s.lines {
		code := strings.TrimSpace(s.code[s.starts[n]:s.starts[n+1]])
		if code == "" {
			s.comments[n] = strings.TrimSpace(s.text[s.starts[n]:s.starts[n+1]]) != ""
			if !s.comments[n] {
				comment = 0
			} else if comment == 0 {
				comment = n + 1
			}
			continue
		}
		b.place(n, code, comment)
		comment = 0
		b.depths[n] = len(b.stack) - 1
		top := b.top()
		top.Last, top.ending = n+1, code[len(code)-1]
		if len(top.Children) > 0 && s.startsBranch(code) {
			s.branches[top.Node] = append(s.branches[top.Node], n+1)
		}
	}
	b.popTo(0)
	return root.Children
}

// startsBranch reports whether a line starts another arm of an if or a try, as "} else {" does.
func (s *source) startsBranch(code string) bool {
	word, _, _ := strings.Cut(strings.TrimPrefix(code, "} "), " ")
	switch word {
	case "else", "elsif", "elseif", "when", "catch", "rescue", "finally", "ensure":
		return true
	}
	return false
}

func (b *nester) top() *openNode { return &b.stack[len(b.stack)-1] }

func (b *nester) popTo(depth int) {
	for len(b.stack)-1 > depth {
		closed := *b.top()
		b.stack = b.stack[:len(b.stack)-1]
		b.top().Last, b.top().ending = closed.Last, closed.ending
	}
}

// ownerOf is the place in the stack of the node that opened a pair of brackets.
func (b *nester) ownerOf(bracket int) int {
	if bracket < 0 {
		return 0
	}
	return min(b.depths[b.lineAt(b.pairs[bracket].open)-1], len(b.stack)-1)
}

// place leaves on top of the stack the node that owns line n, old or new.
func (b *nester) place(n int, code string, comment int) {
	shape := b.lines[n]
	if shape.closes >= 0 {
		b.popTo(b.ownerOf(shape.closes))
		return
	}
	if !b.lang.layout.indentOnly && code[0] == filler && len(b.stack) > 1 {
		return
	}
	head, indent := b.starts[n], 0
	for ; isSpace(b.at(head)); head++ {
		indent++
		if b.code[head] == '\t' {
			indent += 3
		}
	}
	word, _ := b.word(head)
	floor := b.ownerOf(shape.inside)
	for len(b.stack)-1 > floor {
		top := b.top()
		if top.inside == shape.inside {
			if b.continues(top, word, code, indent, n) {
				return
			}
			if indent > top.indent && (!b.lang.layout.braces || !b.ended(top)) {
				break
			}
		}
		b.popTo(len(b.stack) - 2)
	}
	if len(b.stack) > maxNesting {
		return
	}
	if len(b.spare) == 0 {
		b.spare = make([]Node, min(128, (len(b.lines)-n)/3+1))
	}
	node := &b.spare[0]
	b.spare = b.spare[1:]
	*node = Node{Doc: n + 1, First: n + 1, head: b.skipAnnotations(head)}
	if comment > 0 {
		node.Doc = comment
	}
	b.top().Children = append(b.top().Children, node)
	b.stack = append(b.stack, openNode{Node: node, indent: indent, inside: shape.inside})
}

// ended reports whether a statement of a language with braces is over, so that
// a line that is indented further is still its sibling. A label's never is.
func (b *nester) ended(top *openNode) bool {
	return !top.endsInChild() && (top.ending == ';' || top.ending == '}')
}

func (n *Node) endsInChild() bool {
	return len(n.Children) > 0 && n.Children[len(n.Children)-1].Last >= n.Last
}

// continues reports whether the line goes on with the statement on top.
func (b *nester) continues(top *openNode, word, code string, indent, n int) bool {
	if top.head >= b.starts[n] {
		return true // only annotations so far
	}
	if indent == top.indent && b.endsBlock(word, code) {
		return true
	}
	layout := &b.lang.layout
	if layout.indentOnly || indent < top.indent || top.ending == ';' {
		return false
	}
	bodyAfterWhere := layout.whereClauses && code[0] == '{'
	if top.ending == ',' && indent == top.indent && !bodyAfterWhere {
		return false
	}
	switch word {
	case "throws", "extends", "implements", "where":
		return layout.braces && top.ending != '}'
	case "base", "this":
		if top.ending == ':' && b.at(b.skipSpace(b.starts[n])+len(word)) == '(' {
			return true // a constructor's initializer
		}
	case "":
		if code[0] == '{' {
			return layout.braces && !layout.braceOnSameLine && top.ending != '}' && top.ending != ':'
		}
		if layout.startsWithOperator(code) {
			return true
		}
	}
	return indent > top.indent && !top.endsInChild() && layout.isTrailingOperator(top.ending)
}

// startsWithOperator reports whether a line starts with what can only continue an expression.
func (l *layoutRules) startsWithOperator(code string) bool {
	switch code[0] {
	case '.':
		return !strings.HasPrefix(code, "..")
	case '?', '&', '|':
		return true
	case ':':
		return !l.symbols
	}
	return strings.HasPrefix(code, "=>") || strings.HasPrefix(code, "->")
}

// isTrailingOperator reports whether a line that ends with c leaves its expression unfinished.
func (l *layoutRules) isTrailingOperator(c byte) bool {
	return strings.IndexByte(`=&+.\`, c) >= 0 || c == '|' && !l.blockParameters
}

// endsBlock reports whether the line ends, or goes on with, the block at its own indentation.
func (b *nester) endsBlock(word, code string) bool {
	layout := &b.lang.layout
	switch word {
	case "end", "fi", "done", "esac":
		return layout.endKeywords && (len(code) == len(word) || strings.IndexByte(".) ", code[len(word)]) >= 0)
	case "else", "catch", "finally":
		if layout.braces {
			return !strings.Contains(code, "->") // "else ->" is an arm of a when
		}
	case "":
		if strings.HasPrefix(code, "</") || code == "/>" {
			return true
		}
		if layout.indentOnly {
			return isCloser(code[0])
		}
		return code[0] == '>'
	}
	return slices.Contains(layout.branchKeywords, word)
}
