package suggest

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

// MaxLines is the length of the longest hint.
const MaxLines = 60

// looseRun is the most lines of unrelated statements that make one passage.
const looseRun = 30

// A cutter divides a file into passages that do not overlap.
type cutter struct {
	*document
	text  []string
	level scoring.Level
}

func (c *cutter) cutFile(structure *outline.Outline, context []token) {
	around := passage{document: c.document, context: context, role: declaration, level: c.level}
	switch {
	case c.kind == scoring.SpecFile:
		around.role = prose
		c.cutProse(structure.Nodes, around)
		return
	case c.kind == scoring.TestFile:
		around.role = testSupport
	case !outline.IsProgram(c.path):
		around.role = setting
	}
	c.cut(structure.Nodes, around)
}

// cut makes a passage of each function and test, and of each run of the
// statements between them.
func (c *cutter) cut(nodes []*outline.Node, around passage) {
	start := 0
	for i, node := range nodes {
		if node.Kind == outline.Statement || node.Kind == outline.Block && !isWhole(node) {
			continue
		}
		c.cutLoose(nodes[start:i], around)
		start = i + 1
		c.cutNode(node, around)
	}
	c.cutLoose(nodes[start:], around)
}

// isWhole reports whether a block outside any function stands by itself.
func isWhole(node *outline.Node) bool {
	return node.Label != "" && node.Lines() > 3 || node.Lines() > looseRun || holds(node, isTest)
}

func isTest(node *outline.Node) bool { return node.Kind == outline.Case || node.Kind == outline.Group }

func isRoutine(node *outline.Node) bool { return node.Kind == outline.Function || isTest(node) }

func holds(node *outline.Node, wanted func(*outline.Node) bool) bool {
	return slices.ContainsFunc(node.Children, func(child *outline.Node) bool { return wanted(child) || holds(child, wanted) })
}

func (c *cutter) cutNode(node *outline.Node, around passage) {
	own := around
	if node.Label != "" {
		own.label, own.title, own.name = node.Label, appendTokens(nil, node.Name), 0
		own.context = slices.Concat(around.context, around.title)
	}
	switch {
	case node.Kind == outline.Case:
		own.role, own.level = testCase, filekind.TestLevel(around.level, node.Name)
	case node.Kind == outline.Group:
		own.role, own.level = testSupport, filekind.TestLevel(around.level, node.Name)
	case strings.Contains(c.text[node.First-1], "#[cfg(test)]"):
		own.role = testSupport
	case around.role == declaration && (node.Kind == outline.Function || node.Kind == outline.Block && c.acts(node)):
		own.role = logic
	}
	if node.Kind == outline.Function || node.Kind == outline.Type {
		own.name = nameTerm(node.Name)
	}
	isContainer := node.Kind == outline.Group || node.Kind != outline.Case && holds(node, isTest) ||
		(node.Kind == outline.Type || node.Lines() > MaxLines && node.Kind != outline.Case) && holds(node, isRoutine)
	if !isContainer {
		c.cutEvenly(node.Doc, node.First, node.Last, node.Children, own)
		return
	}
	before := len(c.passages)
	c.cut(node.Children, own)
	// The heading joins the statements after it, or else stands alone.
	if len(c.passages) > before && c.passages[before].label == own.label && c.passages[before].last-node.First < MaxLines {
		c.passages[before].doc, c.passages[before].first = node.Doc, node.First
	} else if node.Kind != outline.Group {
		inner := slices.Clone(c.passages[before:])
		c.passages = c.passages[:before]
		c.add(node.Doc, node.First, min(node.Children[0].Doc-1, node.First+MaxLines-1), own)
		c.passages = append(c.passages, inner...)
	}
}

// acts reports whether a block outside any function holds logic, as a route does.
func (c *cutter) acts(node *outline.Node) bool {
	return holds(node, func(inner *outline.Node) bool {
		line := strings.TrimLeft(c.text[inner.First-1], " \t")
		return strings.HasPrefix(line, "return") || strings.HasPrefix(line, "if ") || strings.Contains(line, "await ")
	})
}

// cutEvenly splits what is too long for one hint into parts of like length,
// between the outermost statements that allow it.
func (c *cutter) cutEvenly(doc, first, last int, children []*outline.Node, own passage) {
	for last-first >= MaxLines {
		parts := (last - first + MaxLines) / MaxLines
		ideal := first + (last-first+1)/parts
		next := breakNear(children, max(first+MaxLines/4, ideal-MaxLines/4), ideal, first+MaxLines)
		c.add(doc, first, next-1, own)
		doc, first = next, next
	}
	c.add(doc, first, last, own)
}

// breakNear is the line, from low to high, at which the next part should start.
func breakNear(nodes []*outline.Node, low, ideal, high int) int {
	best := 0
	var around *outline.Node
	for _, node := range nodes {
		if node.Doc > high {
			break
		}
		if node.Doc >= low && (best == 0 || node.Doc-ideal < ideal-best) {
			best = node.Doc
		}
		if node.Doc <= ideal && ideal <= node.Last {
			around = node
		}
	}
	switch {
	case best > 0:
		return best
	case around != nil:
		return breakNear(around.Children, low, ideal, high)
	default:
		return ideal
	}
}

func (c *cutter) cutLoose(nodes []*outline.Node, around passage) {
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *outline.Node) bool { return c.lines[n.First-1] == importLine })
	for len(nodes) > 0 {
		count := 1
		for count < len(nodes) && nodes[count].Last-nodes[0].First < looseRun {
			count++
		}
		c.cutEvenly(nodes[0].Doc, nodes[0].First, nodes[count-1].Last, nodes[:count], around)
		nodes = nodes[count:]
	}
}

// cutProse makes a passage of each paragraph, list item and row of a table.
func (c *cutter) cutProse(nodes []*outline.Node, around passage) {
	for _, node := range nodes {
		own := around
		switch {
		case node.Kind == outline.Section:
			own.label, own.context = node.Label, appendTokens(nil, node.Name)
		case len(node.Children) == 0:
			c.cutEvenly(node.First, node.First, node.Last, nil, own)
		case node.Kind == outline.Item:
			c.cutEvenly(node.First, node.First, max(node.First, node.Children[0].Doc-1), nil, own)
		}
		c.cutProse(node.Children, own)
	}
}

func (c *cutter) add(doc, first, last int, p passage) {
	for first < last && strings.TrimSpace(c.text[last-1]) == "" {
		last--
	}
	if len(c.tokensOf(first, last)) > 0 {
		p.doc, p.first, p.last = doc, first, last
		c.passages = append(c.passages, &p)
	}
}
