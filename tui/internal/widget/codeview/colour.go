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

// A colourRun is a part of a displayed line in one style. end is the offset of the byte after it.
type colourRun struct {
	end   uint16
	style styleIndex
}

type styleIndex uint8

const (
	plainStyle styleIndex = iota
	keywordStyle
	stringStyle
	numberStyle
	nameStyle
	commentStyle
	headingStyle
	hitStyle
)

var styles = [...]theme.Style{
	plainStyle:   theme.Plain,
	keywordStyle: theme.Keyword,
	stringStyle:  theme.String,
	numberStyle:  theme.Number,
	nameStyle:    theme.Name,
	commentStyle: theme.Comment,
	headingStyle: theme.Title,
	hitStyle:     theme.Hit,
}

func styleOf(token chroma.TokenType) styleIndex {
	switch {
	case token.InCategory(chroma.Comment):
		return commentStyle
	case token.InCategory(chroma.Keyword), token == chroma.NameTag, token == chroma.NameDecorator:
		return keywordStyle
	case token.InSubCategory(chroma.LiteralString):
		return stringStyle
	case token.InSubCategory(chroma.LiteralNumber):
		return numberStyle
	case token == chroma.NameFunction, token == chroma.NameClass, token == chroma.NameBuiltin:
		return nameStyle
	case token == chroma.GenericHeading, token == chroma.GenericSubheading:
		return headingStyle
	default:
		return plainStyle
	}
}

const (
	// The lines around the cursor are lexed first. They start well above it, in case it is in a comment.
	windowLeadIn, windowAfter = 200, 100
	// Above this many lines only those around the cursor are lexed, never the whole file.
	maxLinesColoured = 50_000
	linesPerPost     = 2000
)

// colouring returns a job that colours the lines near one line first, and then the whole file.
func (d *Document) colouring(around int) ui.Job {
	return ui.Job{Run: func(ctx context.Context, post func(func())) {
		lexer := lexers.Match(path.Base(d.Path))
		if lexer == nil {
			return
		}
		first, last := max(0, around-windowLeadIn), min(len(d.Lines), around+windowAfter)
		whole := first == 0 && last == len(d.Lines)
		d.lex(ctx, lexer, first, last, post)
		if !whole && len(d.Lines) <= maxLinesColoured {
			d.lex(ctx, lexer, 0, len(d.Lines), post)
			whole = true
		}
		post(func() { d.coloured = whole })
	}}
}

func (d *Document) lex(ctx context.Context, lexer chroma.Lexer, first, last int, post func(func())) {
	var source strings.Builder
	for _, line := range d.Lines[first:last] {
		source.WriteString(displayLine(line) + "\n")
	}
	// These options keep chroma from making a newline of a lone CR.
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source.String())
	if err != nil {
		return
	}
	var done [][]colourRun
	var line []colourRun
	column := 0
	for token := next(); token != chroma.EOF && ctx.Err() == nil; token = next() {
		for segment := range strings.Lines(token.Value) {
			column += len(strings.TrimSuffix(segment, "\n"))
			line = appendRun(line, colourRun{uint16(column), styleOf(token.Type)})
			if strings.HasSuffix(segment, "\n") {
				done = append(done, line)
				line, column = nil, 0
			}
		}
		if len(done) >= linesPerPost {
			post(d.storeColours(first, done))
			first += len(done)
			done = nil
		}
	}
	post(d.storeColours(first, done))
}

// appendRun adds a run to a line, and merges it with the last one if their styles match.
func appendRun(line []colourRun, next colourRun) []colourRun {
	if n := len(line); n > 0 && line[n-1].style == next.style {
		line[n-1].end = next.end
		return line
	}
	return append(line, next)
}

// storeColours returns a function that stores the colours of some lines, to be run on the program's
// goroutine.
func (d *Document) storeColours(first int, lines [][]colourRun) func() {
	return func() {
		if d.colours == nil {
			d.colours = make([][]colourRun, len(d.Lines))
		}
		copy(d.colours[min(first, len(d.colours)):], lines)
	}
}
