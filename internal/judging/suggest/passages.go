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

// maxStatementRun is the most lines of unrelated statements that make one passage.
const maxStatementRun = 30

// A splitter divides a file into passages that do not overlap.
type splitter struct {
	*document
	level scoring.Level
}

func (s *splitter) splitFile(structure *outline.Outline, context []token) {
	around := passage{document: s.document, context: context, role: declaration, level: s.level}
	switch {
	case s.kind == scoring.SpecFile:
		around.role = prose
		s.splitProse(structure.Nodes, around)
		return
	case s.kind == scoring.TestFile:
		around.role = testSupport
	case !outline.IsProgram(s.path):
		around.role = configuration
	}
	s.split(structure.Nodes, around)
}

// split makes a passage of each function and test, and of each run of the
// statements between them.
func (s *splitter) split(nodes []*outline.Node, around passage) {
	start := 0
	for i, node := range nodes {
		if node.Kind == outline.Statement || node.Kind == outline.Block && !standsAlone(node) {
			continue
		}
		s.splitStatements(nodes[start:i], around)
		start = i + 1
		s.splitNode(node, around)
	}
	s.splitStatements(nodes[start:], around)
}

// standsAlone reports whether a block outside any function makes a passage of its own.
func standsAlone(node *outline.Node) bool {
	return node.Label != "" && node.Lines() > 3 || node.Lines() > maxStatementRun || holds(node, isTest)
}

func isTest(node *outline.Node) bool { return node.Kind == outline.Case || node.Kind == outline.Group }

func isRoutine(node *outline.Node) bool { return node.Kind == outline.Function || isTest(node) }

// holds reports whether any node below this one is wanted.
func holds(node *outline.Node, wanted func(*outline.Node) bool) bool {
	return slices.ContainsFunc(node.Children, func(child *outline.Node) bool {
		return wanted(child) || holds(child, wanted)
	})
}

// isContainer reports whether a node is split into the functions or tests that it holds.
func isContainer(node *outline.Node) bool {
	switch {
	case isTest(node):
		return node.Kind == outline.Group
	case node.Kind == outline.Type, node.Lines() > MaxLines:
		return holds(node, isRoutine)
	default:
		return holds(node, isTest)
	}
}

func (s *splitter) splitNode(node *outline.Node, around passage) {
	own := around
	if node.Label != "" {
		own.label, own.title = node.Label, appendTokens(nil, node.Name)
		own.symbol, own.name = "", 0
		own.context = slices.Concat(around.context, around.title)
	}
	switch {
	case node.Kind == outline.Case:
		own.role, own.level = testCase, filekind.TestLevel(around.level, node.Name)
	case node.Kind == outline.Group:
		own.role, own.level = testSupport, filekind.TestLevel(around.level, node.Name)
	case strings.Contains(s.text[node.First-1], "#[cfg(test)]"):
		own.role = testSupport
	case around.role == declaration && s.isLogic(node):
		own.role = logic
	}
	if node.Kind == outline.Function || node.Kind == outline.Type {
		own.symbol, own.name = node.Name, nameTerm(node.Name)
	}
	if !isContainer(node) {
		s.splitEvenly(node.Doc, node.First, node.Last, node.Children, own)
		return
	}
	before := len(s.passages)
	s.split(node.Children, own)
	// The heading joins the statements after it, or else stands alone.
	added := s.passages[before:]
	if len(added) > 0 && added[0].label == own.label && added[0].last-node.First < MaxLines {
		added[0].doc, added[0].first = node.Doc, node.First
	} else if node.Kind != outline.Group {
		inner := slices.Clone(added)
		s.passages = s.passages[:before]
		s.add(node.Doc, node.First, min(node.Children[0].Doc-1, node.First+MaxLines-1), own)
		s.passages = append(s.passages, inner...)
	}
}

// isLogic reports whether a node is a function, or a block that behaves like one, as a route does.
func (s *splitter) isLogic(node *outline.Node) bool {
	if node.Kind != outline.Block {
		return node.Kind == outline.Function
	}
	return holds(node, func(inner *outline.Node) bool {
		line := strings.TrimLeft(s.text[inner.First-1], " \t")
		return strings.HasPrefix(line, "return") || strings.HasPrefix(line, "if ") || strings.Contains(line, "await ")
	})
}

// splitEvenly splits what is too long for one hint into parts of like length,
// between the outermost statements that allow it.
func (s *splitter) splitEvenly(doc, first, last int, children []*outline.Node, own passage) {
	for last-first >= MaxLines {
		parts := (last - first + MaxLines) / MaxLines
		ideal := first + (last-first+1)/parts
		next := breakNear(children, max(first+MaxLines/4, ideal-MaxLines/4), ideal, first+MaxLines)
		s.add(doc, first, next-1, own)
		doc, first = next, next
	}
	s.add(doc, first, last, own)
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

// splitStatements makes passages of statements that are in no function, less the imports.
func (s *splitter) splitStatements(nodes []*outline.Node, around passage) {
	isImportNode := func(n *outline.Node) bool { return s.lines[n.First-1] == importLine }
	nodes = slices.DeleteFunc(slices.Clone(nodes), isImportNode)
	for len(nodes) > 0 {
		count := 1
		for count < len(nodes) && nodes[count].Last-nodes[0].First < maxStatementRun {
			count++
		}
		s.splitEvenly(nodes[0].Doc, nodes[0].First, nodes[count-1].Last, nodes[:count], around)
		nodes = nodes[count:]
	}
}

// splitProse makes a passage of each paragraph, list item and row of a table.
func (s *splitter) splitProse(nodes []*outline.Node, around passage) {
	for _, node := range nodes {
		own := around
		switch {
		case node.Kind == outline.Section:
			own.label, own.context = node.Label, appendTokens(nil, node.Name)
		case len(node.Children) == 0:
			s.splitEvenly(node.First, node.First, node.Last, nil, own)
		case node.Kind == outline.Item:
			s.splitEvenly(node.First, node.First, max(node.First, node.Children[0].Doc-1), nil, own)
		}
		s.splitProse(node.Children, own)
	}
}

func (s *splitter) add(doc, first, last int, p passage) {
	for first < last && strings.TrimSpace(s.text[last-1]) == "" {
		last--
	}
	if len(s.tokensOf(first, last)) > 0 {
		p.doc, p.first, p.last = doc, first, last
		s.passages = append(s.passages, &p)
	}
}
