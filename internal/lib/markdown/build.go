package markdown

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A builder joins classified lines into blocks.
type builder struct {
	doc *Document
	// items holds the indentation of each open list item.
	items   []int
	section *Section
	// wrapped holds the lines of the last block while it may still grow.
	wrapped []string
}

func (d *Document) build(visible []string, fences []Block) error {
	b := builder{doc: d}
	lines := make([]Block, 0, min(batchLines, len(visible)))
	for batch := range slices.Chunk(visible, batchLines) {
		first := 1
		if len(lines) > 0 {
			first = lines[len(lines)-1].Line + 1
		}
		lines = lines[:0]
		for i, raw := range batch {
			line, nesting := unwrap(raw)
			if nesting > MaxDepth {
				return d.tooDeep(first + i)
			}
			line.Line, line.Last = first+i, first+i
			lines = append(lines, line)
		}
		classify(lines)
		for _, line := range lines {
			if len(fences) > 0 && fences[0].Line == line.Line {
				line, fences = fences[0], fences[1:]
			}
			b.add(line)
			if len(b.items) > MaxDepth {
				return d.tooDeep(line.Line)
			}
		}
	}
	b.finish()
	return nil
}

func (d *Document) tooDeep(line int) error {
	return text.Errorf(d.Path, line, "lists or quotes are nested over the limit of %d deep; flatten them", MaxDepth)
}

func (b *builder) add(line Block) {
	if line.Kind == Paragraph && line.Text == "" {
		return
	}
	if line.Kind == Paragraph && b.joinToLast(line) {
		return
	}
	b.open(line)
}

// joinToLast adds a line to the table or the paragraph above it, and reports whether it belongs there.
func (b *builder) joinToLast(line Block) bool {
	if len(b.doc.Blocks) == 0 {
		return false
	}
	return b.extendTable(line) || b.startTable(line) || b.wrap(line)
}

func (b *builder) last() *Block { return &b.doc.Blocks[len(b.doc.Blocks)-1] }

func (b *builder) open(block Block) {
	b.finish()
	if block.Kind == Heading {
		b.items = b.items[:0]
		for b.section != nil && b.section.Level >= block.Level {
			b.section = b.section.Parent
		}
	}
	// One stray space does not nest.
	for len(b.items) > 0 && block.Indent < b.items[len(b.items)-1]+2 {
		b.items = b.items[:len(b.items)-1]
	}
	block.Depth, block.Under = len(b.items), b.section
	block.Tight = block.Line > 1 && strings.Trim(b.doc.Lines[block.Line-2], " \t>") != ""
	switch block.Kind {
	case Heading:
		b.section = &Section{Line: block.Line, Level: block.Level, Text: block.Text, Parent: b.section}
	case Item:
		b.items = append(b.items, block.Indent)
		fallthrough
	case Paragraph:
		b.wrapped = append(b.wrapped, block.Text)
	}
	b.doc.Blocks = append(b.doc.Blocks, block)
}

func (b *builder) wrap(line Block) bool {
	if len(b.wrapped) == 0 || b.last().Last != line.Line-1 || b.last().Quoted != line.Quoted {
		return false
	}
	b.wrapped = append(b.wrapped, strings.Repeat(" ", line.Indent)+line.Text)
	b.last().Last = line.Line
	return true
}

func (b *builder) finish() {
	if len(b.wrapped) > 1 {
		b.last().Text = strings.Join(b.wrapped, "\n")
	}
	b.wrapped = b.wrapped[:0]
}

// startTable turns the line above a delimiter row into a table's header.
func (b *builder) startTable(line Block) bool {
	above := b.last()
	if above.Last != line.Line-1 || !isDelimiterRow(line.Text) {
		return false
	}
	var header string
	switch {
	case above.Kind == TableBlock && len(above.Table.Rows) > 0:
		rows := above.Table.Rows
		header = rows[len(rows)-1].Source
		above.Table.Rows = rows[:len(rows)-1]
		above.Last = above.Line + 1
		if len(rows) > 1 {
			above.Last = rows[len(rows)-2].Line
		}
	case len(b.wrapped) == 0 || !strings.Contains(b.wrapped[len(b.wrapped)-1], "|"):
		return false
	case len(b.wrapped) > 1:
		header = strings.TrimSpace(b.wrapped[len(b.wrapped)-1])
		b.wrapped = b.wrapped[:len(b.wrapped)-1]
		above.Last--
	default:
		header = b.wrapped[0]
		b.wrapped = b.wrapped[:0]
		b.doc.Blocks = b.doc.Blocks[:len(b.doc.Blocks)-1]
	}
	table := &Table{Header: parseRow(line.Line-1, header, len(splitRow(line.Text, nil)))}
	b.open(Block{
		Kind: TableBlock, Table: table,
		Line: line.Line - 1, Last: line.Line,
		Indent: line.Indent, Quoted: line.Quoted,
	})
	return true
}

// extendTable also takes a row after a blank line or a comment, if it fits.
func (b *builder) extendTable(line Block) bool {
	above := b.last()
	if above.Kind != TableBlock || !strings.Contains(line.Text, "|") {
		return false
	}
	adjacent := above.Last == line.Line-1
	if isDelimiterRow(line.Text) && adjacent {
		if b.headsNextTable(above.Table, line) {
			return false
		}
		above.Last = line.Line
		return true
	}
	row := parseRow(line.Line, line.Text, len(above.Table.Header.Cells))
	if !belongsTo(above.Table, row, adjacent) {
		return false
	}
	above.Table.Rows = append(above.Table.Rows, row)
	above.Last = line.Line
	return true
}

// belongsTo reports whether a line with pipes is a row of the table above it.
// After a gap it must look exactly like one.
func belongsTo(table *Table, row Row, adjacent bool) bool {
	piped := strings.HasPrefix(row.Source, "|")
	fits := len(row.Cells) == len(table.Header.Cells)
	if !adjacent {
		return piped && fits
	}
	return piped || fits || !strings.HasPrefix(table.Header.Source, "|")
}

// headsNextTable tells a new table's delimiter row from a line drawn between
// two rows: a new table has a gap above it, or another width.
func (b *builder) headsNextTable(table *Table, delimiter Block) bool {
	if len(table.Rows) == 0 {
		return false
	}
	row := table.Rows[len(table.Rows)-1]
	if row.Line != delimiter.Line-1 {
		return false
	}
	afterGap := !strings.Contains(b.doc.Lines[row.Line-2], "|")
	return afterGap || len(row.Cells) != len(table.Header.Cells)
}
