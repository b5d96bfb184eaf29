package report

import (
	"fmt"
	"slices"
	"strings"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/scoring"
)

// A phrase is a run of text that remembers who wrote each piece, so that every
// format can keep users' text from becoming markup.
type phrase []piece

type pieceKind int

const (
	literalPiece pieceKind = iota
	userPiece
	labelPiece
	codePiece
	citationPiece
)

type piece struct {
	kind pieceKind
	text string
	// url is a permalink, if there is one.
	url      string
	citation scoring.Citation
	// inBackticks is set on code that a user wrote between backticks, which plain text keeps.
	inBackticks bool
}

// literal is the report's own wording, which is printed as it stands.
func literal(format string, args ...any) phrase {
	return phrase{{kind: literalPiece, text: fmt.Sprintf(format, args...)}}
}

// user is text from the evaluation, which is escaped when printed.
// Ids are such text too: a baseline may call
// a story anything.
func user[T ~string](text T) phrase {
	if text == "" {
		return nil
	}
	return phrase{{kind: userPiece, text: string(text)}}
}

// label is bold. Users' asterisks are escaped, so none can imitate one.
func label(text string) phrase { return phrase{{kind: labelPiece, text: text}} }

func code[T ~string](text T) phrase {
	if text == "" {
		return nil
	}
	return phrase{{kind: codePiece, text: string(text)}}
}

func concat(phrases ...phrase) phrase { return slices.Concat(phrases...) }

// join leaves out the empty phrases.
func join(separator string, phrases ...phrase) phrase {
	var joined phrase
	for _, p := range phrases {
		if len(p) > 0 && len(joined) > 0 {
			joined = append(joined, piece{kind: literalPiece, text: separator})
		}
		joined = append(joined, p...)
	}
	return joined
}

// list joins a phrase for each item with commas.
func list[T any](items []T, show func(T) phrase) phrase { return join(", ", mapped(items, show)...) }

func mapped[T any](items []T, show func(T) phrase) []phrase {
	phrases := make([]phrase, len(items))
	for i, item := range items {
		phrases[i] = show(item)
	}
	return phrases
}

func (p phrase) or(fallback string) phrase {
	if len(p) == 0 {
		return literal("%s", fallback)
	}
	return p
}

// between wraps a phrase, unless it is empty.
func (p phrase) between(before, after string) phrase {
	if len(p) == 0 {
		return nil
	}
	return concat(literal("%s", before), p, literal("%s", after))
}

// labelled puts a label before a phrase, unless it is empty.
func labelled(name string, p phrase) phrase {
	if len(p) == 0 {
		return nil
	}
	return concat(label(name), literal(": "), p)
}

// Plain is the phrase with no markup and no escapes.
func (p phrase) Plain() string {
	var out strings.Builder
	for _, piece := range p {
		if piece.inBackticks {
			out.WriteString("`" + piece.text + "`")
		} else {
			out.WriteString(piece.text)
		}
	}
	return out.String()
}

// String is the phrase as one line of markdown.
func (p phrase) String() string {
	var out strings.Builder
	for _, piece := range p {
		switch {
		case piece.kind == literalPiece:
			out.WriteString(piece.text)
		case piece.kind == userPiece:
			out.WriteString(layout.EscapeMarkdown(piece.text))
		case piece.kind == labelPiece:
			out.WriteString("**" + piece.text + "**")
		case piece.url != "":
			out.WriteString("[" + layout.CodeSpan(piece.text) + "](" + piece.url + ")")
		default:
			out.WriteString(layout.CodeSpan(piece.text))
		}
	}
	return out.String()
}
