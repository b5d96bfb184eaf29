package doubt

import (
	"context"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

// A file is a parsed file of the subject, or the stored text of one citation.
type file struct {
	*outline.Source
	path  string
	lines []string
	// named and doubles are filled on first use.
	named   map[string][]*outline.Node
	doubles *[]outline.Double
}

func parse(path string, lines []string) *file {
	return &file{Source: outline.ParseSource(path, lines), path: path, lines: lines}
}

// read gives nil for a file that cannot be read, which leaves the stored text to go by.
func (x *Examiner) read(ctx context.Context, path string) *file {
	known, found := x.files[path]
	if found || x.subject == nil {
		return known
	}
	if content, err := x.subject.Read(ctx, path); err == nil {
		known = parse(path, content.Lines)
	}
	x.files[path] = known
	return known
}

func (x *Examiner) kind(path string) scoring.FileKind {
	if x.subject == nil {
		return filekind.Of(path)
	}
	return x.subject.Kind(path)
}

func (x *Examiner) citation(ctx context.Context, span scoring.Span) (_ scoring.Citation, found bool) {
	if span.Base {
		return scoring.Citation{Span: span}, true
	}
	f := x.read(ctx, span.Path)
	inOrder := span.First >= 1 && span.First <= span.Last
	if f == nil || !inOrder || span.Last > len(f.lines) {
		return scoring.Citation{}, false
	}
	return scoring.Citation{Span: span, Text: strings.Join(f.lines[span.First-1:span.Last], "\n")}, true
}

// A passage is the cited lines within their file.
type passage struct {
	*file
	span scoring.Span
	kind scoring.FileKind
	// first and last count in the file. They differ from the span's when the file is a fragment.
	first, last int
	// fragment is set when only the stored text is known: the repository is away, or the lines have changed.
	fragment bool
}

func (x *Examiner) locate(ctx context.Context, citation scoring.Citation) passage {
	p := passage{span: citation.Span, kind: x.kind(citation.Path), first: citation.First, last: citation.Last}
	now, found := x.citation(ctx, citation.Span)
	// The stored text has U+FFFD for each broken byte.
	if found && !citation.Base && string([]rune(now.Text)) == string([]rune(citation.Text)) {
		p.file = x.files[citation.Path]
		return p
	}
	p.file = parse(citation.Path, strings.Split(citation.Text, "\n"))
	p.first, p.last, p.fragment = 1, len(p.lines), true
	return p
}

// holdsCode reports whether any line is more than a blank, a bracket, a comment or an import.
func (p passage) holdsCode() bool {
	for line := p.first; line <= p.last; line++ {
		code := p.Code(line, line)
		hasWords := strings.ContainsFunc(code, func(r rune) bool {
			return !unicode.IsSpace(r) && !strings.ContainsRune("(){}[];,", r)
		})
		isComment := p.IsComment(line) || p.isCommentTail(line)
		if hasWords && !isComment && !p.isImport(line) {
			return true
		}
	}
	return false
}

// isImport does not trust an indented fragment, which may come from anywhere.
func (p passage) isImport(line int) bool {
	indented := strings.TrimLeft(p.lines[0], " \t") != p.lines[0]
	return p.IsPreamble(line) && (!p.fragment || !indented)
}

// isCommentTail recognizes a line of a block comment whose start the fragment lacks.
func (p passage) isCommentTail(line int) bool {
	code := strings.TrimSpace(p.Code(line, line)) + " "
	return p.fragment && (strings.HasPrefix(code, "* ") || strings.HasPrefix(code, "*/"))
}

// nodes yields the nodes that share a line with the passage, each before its children.
func (p passage) nodes() iter.Seq[*outline.Node] {
	return func(yield func(*outline.Node) bool) { p.walk(p.Nodes, yield) }
}

func (p passage) walk(nodes []*outline.Node, yield func(*outline.Node) bool) bool {
	start, _ := slices.BinarySearchFunc(nodes, p.first, func(n *outline.Node, line int) int { return n.Last - line })
	for _, node := range nodes[start:] {
		if node.First > p.last {
			break
		}
		if !yield(node) || !p.walk(node.Children, yield) {
			return false
		}
	}
	return true
}

// inTestCode reports whether the lines are in a test file, or among the tests that stand beside code.
func (p passage) inTestCode() bool {
	if p.kind == scoring.TestFile {
		return true
	}
	for node := range p.Around(p.first, p.last) {
		if node.Kind == outline.Case || node.Kind == outline.Group {
			return outline.MayHoldTests(p.path, p.kind)
		}
	}
	return false
}
