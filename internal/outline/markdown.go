package outline

import "strings"

// A prose is a markdown outline being built. The open nodes are sections, by
// their level, then list items, by their indentation, then perhaps a paragraph.
type prose struct {
	open  []*Node
	ranks []int
}

// Ranks order what can hold what. Below them are the six levels of heading.
const (
	itemRank = 10
	leafRank = itemRank + 4*maxNesting
)

func parseMarkdown(lines []string) []*Node {
	root := &Node{}
	p := prose{open: []*Node{root}, ranks: []int{0}}
	fence, afterText := "", false
	for i, line := range lines {
		text := strings.TrimSpace(line)
		if text == "" {
			afterText = false
			continue
		}
		lead := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		rank := min(itemRank+len(lead)+3*strings.Count(lead, "\t"), leafRank-1)
		level := len(text) - len(strings.TrimLeft(text, "#"))
		top := p.open[len(p.open)-1]
		switch {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence, afterText = "", false
			}
		case fenceOf(text) != "" || i == 0 && text == "---":
			if fence = fenceOf(text); fence == "" {
				fence = text
			}
			p.start(Block, i+1, rank, leafRank)
		case level > 0 && level <= 6 && len(lead) < 4 && strings.HasPrefix(text[level:], " "):
			p.start(Section, i+1, level, level).entitleSection(strings.Trim(text, "# "))
			afterText = false
		case afterText && top.Kind == Paragraph && top.First == i && (strings.Trim(text, "=") == "" || strings.Trim(text, "-") == ""):
			p.underline(lines[i-1], text[0])
			afterText = false
		case IsListItem(text) || text[0] == '|':
			p.start(Item, i+1, rank, rank)
			afterText = text[0] != '|'
		case !afterText:
			p.start(Paragraph, i+1, rank, leafRank)
			afterText = true
		}
		for _, node := range p.open {
			node.Last = i + 1
		}
	}
	return root.Children
}

func (n *Node) entitleSection(title string) { n.Name, n.Label = clip(title), clip(title) }

// start closes all that ranks at least as deep as closes, and opens a node.
func (p *prose) start(kind Kind, line, closes, rank int) *Node {
	depth := len(p.open)
	for p.ranks[depth-1] >= closes {
		depth--
	}
	node := &Node{Kind: kind, Doc: line, First: line}
	p.open[depth-1].Children = append(p.open[depth-1].Children, node)
	p.open, p.ranks = append(p.open[:depth], node), append(p.ranks[:depth], rank)
	return node
}

// underline turns the paragraph that has just begun into a heading.
func (p *prose) underline(title string, mark byte) {
	line := p.open[len(p.open)-1].First
	p.open, p.ranks = p.open[:len(p.open)-1], p.ranks[:len(p.ranks)-1]
	parent := p.open[len(p.open)-1]
	parent.Children = parent.Children[:len(parent.Children)-1]
	for i := len(p.open) - 1; i > 0; i-- {
		node := p.open[i]
		node.Last = node.First
		if len(node.Children) > 0 {
			node.Last = node.Children[len(node.Children)-1].Last
		}
	}
	level := 2
	if mark == '=' {
		level = 1
	}
	p.start(Section, line, level, level).entitleSection(title)
}

func fenceOf(text string) string {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	rest := strings.TrimLeft(text, text[:1])
	if strings.Contains(rest, "`") {
		return ""
	}
	return text[:len(text)-len(rest)]
}

// IsListItem reports whether the text starts with a bullet or an item's number.
func IsListItem(text string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	marks := "-*+"
	if len(rest) < len(text) {
		marks = ".)"
	}
	return len(rest) > 1 && strings.IndexByte(marks, rest[0]) >= 0 && isSpace(rest[1])
}
