// Package markdown is the one reader of the markdown that people save. It gives
// a flat list of blocks with their lines and their text as written.
//
// It is more lenient than CommonMark where people are: indentation never makes
// code, a fence may be indented at will, any number opens a list, a table needs
// no blank line before it, and only # lines are headings.
package markdown

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// MaxDepth is how deep lists and quotes may nest.
const MaxDepth = 100

// A Kind says what a block is.
type Kind uint8

// The kinds of block. An Item is a list item's first paragraph: what is nested
// in it follows as blocks of a greater Depth.
const (
	Paragraph Kind = iota
	Heading
	Item
	Rule
	Fence
	TableBlock
)

// A Document is a parsed file.
type Document struct {
	Path string
	// Lines is the source; line n is Lines[n-1].
	Lines       []string
	FrontMatter FrontMatter
	// Blocks are in file order. Front matter and comments are not among them.
	Blocks   []Block
	Comments []Comment
}

// A Block is a heading, paragraph, list item, rule, fence or table.
type Block struct {
	Kind Kind
	// Quoted is set inside a block quote.
	Quoted bool
	// Unclosed is set on a fence that runs to the end of the file.
	Unclosed bool
	// Tight is set when no blank line comes before the block.
	Tight bool
	// Line and Last are the first and the last line, from 1.
	Line, Last int
	// Level is a heading's number of #.
	Level int
	// Depth is the number of list items around the block.
	Depth int
	// Indent is the first line's, in columns.
	Indent int
	// Marker is an item's "-" or "2.", or a fence's info string.
	Marker string
	// Text is word for word, less markers, checkboxes and comments. Wrapped
	// lines keep their line breaks and indentation. For a fence it is the content.
	Text  string
	Table *Table
	// Under is the heading that encloses the block, or nil.
	Under *Section
}

// A Section is a heading, as the context of what is under it.
type Section struct {
	Line, Level int
	Text        string
	// Parent is the nearest heading above with fewer #, or nil.
	Parent *Section
}

// A Comment is an HTML comment.
type Comment struct {
	Line, Last int
	// Text is what stands between the marks, trimmed.
	Text     string
	Unclosed bool
}

// Parse reads decoded content. It fails only above a limit.
func Parse(path, content string) (*Document, error) {
	if len(content) > text.MaxDocument {
		return nil, text.Errorf(path, 0, "the file is over the limit of %d MiB; split it", text.MaxDocument/text.MiB)
	}
	content = strings.ReplaceAll(strings.TrimPrefix(content, "\ufeff"), "\r\n", "\n")
	doc := &Document{Path: path, Lines: strings.Split(strings.TrimSuffix(content, "\n"), "\n")}
	doc.FrontMatter = findFrontMatter(doc.Lines)
	visible, fences := doc.mask()
	if err := doc.build(visible, fences); err != nil {
		return nil, err
	}
	return doc, nil
}

// Source is the lines from first to last, as written.
func (d *Document) Source(first, last int) string {
	first, last = max(first, 1), min(last, len(d.Lines))
	if first > last {
		return ""
	}
	return strings.Join(d.Lines[first-1:last], "\n")
}

// ByLine yields the blocks with each wrapped line as a tight paragraph of its
// own, for layouts in which a new line may start a new thing.
func (d *Document) ByLine(yield func(Block) bool) {
	for _, block := range d.Blocks {
		if block.Kind != Paragraph && block.Kind != Item {
			if !yield(block) {
				return
			}
			continue
		}
		part := block
		for line := range strings.SplitSeq(block.Text, "\n") {
			if part.Line > block.Line {
				part.Kind, part.Marker, part.Tight, part.Indent = Paragraph, "", true, indentOf(line)
				part.Depth = block.Depth
				if block.Kind == Item && part.Indent > block.Indent {
					part.Depth++
				}
			}
			part.Text, part.Last = strings.TrimSpace(line), part.Line
			if !yield(part) {
				return
			}
			part.Line++
		}
	}
}

func indentOf(line string) int {
	columns := 0
	for i := range len(line) {
		switch line[i] {
		case ' ':
			columns++
		case '\t':
			columns += 4 - columns%4
		default:
			return columns
		}
	}
	return columns
}
