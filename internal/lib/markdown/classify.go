package markdown

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// batchLines bounds the tree that goldmark holds at one time.
const batchLines = 1024

var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(lineParser{parser.NewParagraphParser()}, 1000),
	))
})

// A lineParser makes a paragraph of each line, so that no line depends on the
// one before it.
type lineParser struct{ parser.BlockParser }

func (lineParser) Open(_ ast.Node, reader source.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		return nil, parser.NoChildren
	}
	node := ast.NewTextBlock()
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (lineParser) Continue(ast.Node, source.Reader, parser.Context) parser.State {
	return parser.Close
}

func (lineParser) Close(ast.Node, source.Reader, parser.Context) {}

func (lineParser) CanAcceptIndentedLine() bool { return true }

// classify has goldmark say what each line opens. The lines have lost their
// indentation and quote marks, which the builder accounts for.
func classify(lines []Block) {
	var batch []byte
	var starts, owners []int
	for i, line := range lines {
		if line.Text != "" && strings.IndexByte("#-*+_0123456789", line.Text[0]) >= 0 {
			starts = append(starts, len(batch))
			owners = append(owners, i)
			batch = append(batch, line.Text...)
			batch = append(batch, '\n')
		}
	}
	owner := func(node ast.Node) *Block {
		return &lines[owners[max(0, sort.SearchInts(starts, node.Pos()+1)-1)]]
	}
	for node := blockParser().Parse(source.NewReader(batch)).FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			line := owner(node)
			line.Kind, line.Level = Heading, node.Level
			line.Text = strings.TrimSpace(string(node.Lines().Value(batch)))
		case *ast.ThematicBreak:
			line := owner(node)
			line.Kind, line.Text = Rule, ""
		case *ast.List:
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				makeItem(owner(item))
			}
		}
	}
}

func makeItem(line *Block) {
	end := strings.IndexAny(line.Text+" ", " \t")
	line.Kind = Item
	line.Marker = line.Text[:end]
	line.Text = withoutCheckbox(strings.TrimSpace(line.Text[end:]))
}

// withoutCheckbox drops a leading "[ ]" or "[x]", unless it is a link's label.
func withoutCheckbox(item string) string {
	for _, box := range []string{"[ ]", "[x]", "[X]", "[~]", "[-]"} {
		rest, found := strings.CutPrefix(item, box)
		if found && !strings.HasPrefix(rest, "(") {
			return strings.TrimSpace(rest)
		}
	}
	return item
}

// isListMarker is true of "-", "*", "+", "2." and "2)".
func isListMarker(word string) bool {
	afterDigits := strings.TrimLeft(word, "0123456789")
	if afterDigits != word {
		return afterDigits == "." || afterDigits == ")"
	}
	return word == "-" || word == "*" || word == "+"
}

// isSpacedRule is true of a line such as "- - - -".
func isSpacedRule(line string) bool {
	return line[0] != '+' && strings.Trim(line, line[:1]+" \t") == ""
}

// unwrap takes the indentation and the quote marks off a line, and counts the
// quotes and lists that the line itself opens.
func unwrap(line string) (block Block, nesting int) {
	if !strings.Contains(line, "|") {
		// Pasted text often has no-break spaces after its markers.
		line = strings.ReplaceAll(line, "\u00a0", " ")
	}
	for {
		rest, quoted := strings.CutPrefix(strings.TrimLeft(line, " \t"), ">")
		if !quoted {
			break
		}
		line, block.Quoted = strings.TrimPrefix(rest, " "), true
		nesting++
	}
	block.Indent, block.Text = indentOf(line), strings.TrimSpace(line)
	for word := range strings.FieldsSeq(block.Text) {
		if !isListMarker(word) || nesting > MaxDepth {
			break
		}
		nesting++
	}
	if nesting > MaxDepth && !block.Quoted && isSpacedRule(block.Text) {
		// A long rule of spaced dashes nests nothing.
		block.Text, nesting = "---", 0
	}
	return block, nesting
}
