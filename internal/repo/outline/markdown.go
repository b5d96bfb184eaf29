package outline

import (
	"path"
	"strings"

	md "github.com/specjudge/specjudge/internal/lib/markdown"
)

// itemRank is the rank of an outermost list item. A node holds those of higher rank that
// follow it. Headings have ranks 1 to 6, and list items rank by their depth.
const itemRank = 10

func isMarkdown(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".mdc":
		return true
	}
	return false
}

// A markdownTree is the outline of a markdown file, as it is built.
type markdownTree struct {
	open  []*Node
	ranks []int
}

// parseMarkdown fails only on a file that is beyond the reader's limits.
func parseMarkdown(name string, lines []string) ([]*Node, error) {
	// The reader takes a lone CR for a line break, and git does not.
	document, err := md.Parse(name, strings.ReplaceAll(strings.Join(lines, "\n"), "\r", " "))
	if err != nil {
		return nil, err
	}
	root := &Node{}
	p := markdownTree{open: []*Node{root}, ranks: []int{0}}
	for _, block := range document.Blocks {
		node := &Node{Kind: Paragraph, Doc: block.Line, First: block.Line, Last: min(block.Last, len(lines))}
		rank := itemRank + block.Depth
		switch block.Kind {
		case md.Rule:
			continue
		case md.Heading:
			title := clip(md.Plain(block.Text))
			node.Kind, node.Name, node.Label, rank = Section, title, title, block.Level
		case md.Item:
			node.Kind = Item
		case md.Fence:
			node.Kind = Block
		case md.TableBlock:
			node.Kind = Block
			for _, row := range block.Table.Rows {
				node.Children = append(node.Children, &Node{Kind: Item, Doc: row.Line, First: row.Line, Last: row.Line})
			}
		}
		if node.First > root.Last && node.First <= node.Last {
			p.add(node, rank)
		}
	}
	return root.Children, nil
}

func (p *markdownTree) add(node *Node, rank int) {
	depth := len(p.open)
	for p.ranks[depth-1] >= rank {
		depth--
	}
	p.open, p.ranks = p.open[:depth], p.ranks[:depth]
	p.open[depth-1].Children = append(p.open[depth-1].Children, node)
	for _, around := range p.open {
		around.Last = node.Last
	}
	if node.Kind == Section || node.Kind == Item {
		p.open, p.ranks = append(p.open, node), append(p.ranks, rank)
	}
}
