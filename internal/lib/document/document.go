// Package document lays out headings, prose, lists and tables for a terminal,
// for markdown and for HTML. All that it is given is plain text, and stays text
// in every format. It also has the markdown escaper and the HTML page frame,
// for callers that lay out a page with a template of their own.
package document

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Format is the kind of output that a document is written for.
type Format int

// The formats.
const (
	Terminal Format = iota
	Markdown
	HTML
)

// A renderer writes each kind of block in one format. It is given single lines
// without control characters, and escapes them as its format needs.
type renderer interface {
	title(title, status string) string
	heading(title string) string
	paragraph(prose string) string
	note(prose string) string
	list(items []string) string
	details(summary string, items []string) string
	table(header []string, rows [][]string) string
	// page joins the blocks into the whole output.
	page(title string, blocks []string) string
}

// A Document is a document that is being written, one block after another.
type Document struct {
	renderer renderer
	title    string
	blocks   []string
}

// New starts a document with its title.
func New(format Format, title string) *Document { return NewWithStatus(format, title, "", nil) }

// NewWithStatus starts a document whose title ends in a status, such as PASSED.
// In HTML, a status or a table cell that is a key of badges is drawn as a badge.
func NewWithStatus(format Format, title, status string, badges map[string]Tone) *Document {
	title, status = text.Line(title), text.Line(status)
	s := &Document{title: withStatus(title, status)}
	switch format {
	case Markdown:
		s.renderer = markdownRenderer{}
	case HTML:
		s.renderer = htmlRenderer{badges}
	default:
		s.renderer = terminalRenderer{}
	}
	s.add(s.renderer.title(title, status))
	return s
}

// String returns the finished document.
func (s *Document) String() string { return s.renderer.page(s.title, s.blocks) }

// Heading starts a section.
func (s *Document) Heading(title string) { s.add(s.renderer.heading(text.Line(title))) }

// Paragraph adds prose.
func (s *Document) Paragraph(prose string) { s.add(s.renderer.paragraph(text.Line(prose))) }

// Note adds prose of less importance, which HTML shows in grey.
func (s *Document) Note(prose string) { s.add(s.renderer.note(text.Line(prose))) }

// List adds a bullet for each item, and nothing if there are none.
func (s *Document) List(items []string) {
	if len(items) > 0 {
		s.add(s.renderer.list(singleLines(items)))
	}
}

// Details adds a list that is folded away under its summary, and nothing if
// there are no items. In an item, text between backticks is shown as code.
func (s *Document) Details(summary string, items []string) {
	if len(items) > 0 {
		s.add(s.renderer.details(text.Line(summary), singleLines(items)))
	}
}

// Table adds rows under a header. Each row needs as many cells as the header.
func (s *Document) Table(header []string, rows [][]string) {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = singleLines(row[:len(header)])
	}
	s.add(s.renderer.table(singleLines(header), cells))
}

func (s *Document) add(block string) { s.blocks = append(s.blocks, block) }

func singleLines(texts []string) []string { return mapStrings(texts, text.Line) }

func mapStrings(texts []string, convert func(string) string) []string {
	converted := make([]string, len(texts))
	for i, each := range texts {
		converted[i] = convert(each)
	}
	return converted
}

func withStatus(title, status string) string {
	if status == "" {
		return title
	}
	return title + ": " + status
}

// convertSpans converts the text between backticks with code, and the rest with prose.
func convertSpans(line string, prose, code func(string) string) string {
	var out strings.Builder
	for i, part := range strings.Split(line, "`") {
		if i%2 == 1 && part != "" {
			out.WriteString(code(part))
		} else {
			out.WriteString(prose(part))
		}
	}
	return out.String()
}
