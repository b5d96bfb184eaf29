package codeview

import (
	"context"
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A run is a piece of a shown line in one ink. It ends before a byte.
type run struct {
	end uint16
	ink inkIndex
}

type inkIndex uint8

const (
	plainInk inkIndex = iota
	keywordInk
	stringInk
	numberInk
	nameInk
	commentInk
	headingInk
	hitInk
)

var inks = [...]theme.Ink{theme.Plain, theme.Keyword, theme.String, theme.Number, theme.Name, theme.Comment, theme.Title, theme.Hit}

func inkOf(token chroma.TokenType) inkIndex {
	switch {
	case token.InCategory(chroma.Comment):
		return commentInk
	case token.InCategory(chroma.Keyword), token == chroma.NameTag, token == chroma.NameDecorator:
		return keywordInk
	case token.InSubCategory(chroma.LiteralString):
		return stringInk
	case token.InSubCategory(chroma.LiteralNumber):
		return numberInk
	case token == chroma.NameFunction, token == chroma.NameClass, token == chroma.NameBuiltin:
		return nameInk
	case token == chroma.GenericHeading, token == chroma.GenericSubheading:
		return headingInk
	default:
		return plainInk
	}
}

const (
	// A window is lexed with a lead-in, in case it starts inside a comment.
	windowLeadIn, windowAfter = 200, 100
	// Above this many lines only windows are lexed, never the whole file.
	mostColoured = 50_000
	linesPerPost = 2000
)

// colouring is a job that colours the lines around one first, then all of them.
func (d *Document) colouring(around int) ui.Job {
	return ui.Job{Run: func(ctx context.Context, post func(func())) {
		lexer := lexers.Match(path.Base(d.Path))
		if lexer == nil {
			return
		}
		first, last := max(0, around-windowLeadIn), min(len(d.Lines), around+windowAfter)
		whole := first == 0 && last == len(d.Lines)
		d.lex(ctx, lexer, first, last, post)
		if !whole && len(d.Lines) <= mostColoured {
			d.lex(ctx, lexer, 0, len(d.Lines), post)
			whole = true
		}
		post(func() { d.coloured = whole })
	}}
}

func (d *Document) lex(ctx context.Context, lexer chroma.Lexer, first, last int, post func(func())) {
	var source strings.Builder
	for _, line := range d.Lines[first:last] {
		source.WriteString(shown(line) + "\n")
	}
	// These options keep chroma from making a newline of a lone CR.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source.String())
	if err != nil {
		return
	}
	var done [][]run
	var line []run
	column := 0
	for token := next(); token != chroma.EOF && ctx.Err() == nil; token = next() {
		for piece := range strings.Lines(token.Value) {
			column += len(strings.TrimSuffix(piece, "\n"))
			line = extend(line, run{uint16(column), inkOf(token.Type)})
			if strings.HasSuffix(piece, "\n") {
				done, line, column = append(done, line), nil, 0
			}
		}
		if len(done) >= linesPerPost {
			post(d.colourer(first, done))
			first, done = first+len(done), nil
		}
	}
	post(d.colourer(first, done))
}

func extend(line []run, next run) []run {
	if n := len(line); n > 0 && line[n-1].ink == next.ink {
		line[n-1].end = next.end
		return line
	}
	return append(line, next)
}

func (d *Document) colourer(first int, lines [][]run) func() {
	return func() {
		if d.colours == nil {
			d.colours = make([][]run, len(d.Lines))
		}
		copy(d.colours[min(first, len(d.colours)):], lines)
	}
}
