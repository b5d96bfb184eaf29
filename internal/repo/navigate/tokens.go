package navigate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// A span is a run of tokens; to is past its end.
type span struct{ from, to int }

func (s span) isEmpty() bool { return s.to <= s.from }

func (s span) holds(i int) bool { return s.from <= i && i < s.to }

// token is the token at i, or a blank one if i is out of range.
func (f *file) token(i int) *outline.Token {
	if i < 0 || i >= len(f.tokens) {
		return &noToken
	}
	return &f.tokens[i]
}

var noToken = outline.Token{Partner: -1, Parent: -1}

func (f *file) text(i int) string { return f.token(i).Text }

func (f *file) is(i int, texts ...string) bool { return slices.Contains(texts, f.text(i)) }

func (f *file) isWord(i int) bool { return f.token(i).Kind == outline.Word }

// isName reports whether the token is a word that may have a definition.
func (f *file) isName(i int) bool {
	return f.isWord(i) && (!f.keywords[f.text(i)] || f.is(i-1, "."))
}

// isIn reports whether the token is a word of one of the language's lists.
func (f *file) isIn(i int, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if word == f.text(i) {
			return true
		}
	}
	return false
}

func (f *file) parent(i int) int { return f.token(i).Parent }

func (f *file) partner(i int) int { return f.token(i).Partner }

// next is the token after the one at i, or after the brackets that open there.
func (f *file) next(i int) int { return max(i, f.partner(i)) + 1 }

// previous is the token before the one at i, or before the brackets that close there.
func (f *file) previous(i int) int {
	if open := f.partner(i); open >= 0 {
		return min(i, open) - 1
	}
	return i - 1
}

// inside is what the brackets that open at i hold. For -1 it is the whole file.
func (f *file) inside(open int) span {
	if f.partner(open) < 0 {
		return span{open + 1, len(f.tokens)}
	}
	return span{open + 1, f.partner(open)}
}

func (f *file) startsLine(i int) bool { return f.token(i).Line != f.token(i-1).Line }

// firstOn is the first token that is on a line or after it.
func (f *file) firstOn(line int) int {
	byLine := func(t outline.Token, line int) int { return cmp.Compare(t.Line, line) }
	i, _ := slices.BinarySearchFunc(f.tokens, line, byLine)
	return i
}

// lineOf is the tokens on the line of the one at i.
func (f *file) lineOf(i int) span {
	return span{f.firstOn(f.token(i).Line), f.firstOn(f.token(i).Line + 1)}
}

// endsOperand reports whether a value may end with the token, so that a bracket after it is a call or an index.
func (f *file) endsOperand(i int) bool {
	return f.isName(i) || f.is(i, ")", "]") || f.isIn(i, f.naming.Self)
}

// breaksBefore reports whether a line break ends a statement just before the token.
func (f *file) breaksBefore(i int) bool {
	if !f.startsLine(i) {
		return false
	}
	switch f.text(i - 1) {
	case "=", ":=", "=>", ",", ".", "+", "-", "&&", "||", "??", "?", ":", "|", "&", "<", "extends", "implements":
		return false
	}
	switch f.text(i) {
	case ".", "?", ":", "|", "&", "&&", "||", "??", "=>", "=", "{", "+", ">", "extends", "implements", "where":
		return false
	}
	return true
}

// until is the first token from i on that is one of the stops or ends the statement.
// It passes over brackets and type arguments.
func (f *file) until(i int, stops ...string) int {
	// A longer statement is cut short, so that minified code cannot take quadratic time.
	const longest = 2000
	for start, steps := i, 0; i < len(f.tokens) && steps < longest; steps++ {
		endsStatement := f.is(i, ";", ")", "]", "}") || i > start && f.breaksBefore(i)
		if endsStatement || f.is(i, stops...) {
			break
		}
		i = max(f.next(i), f.pastGenerics(i))
	}
	return i
}

// upTo is the tokens from i up to [file.until].
func (f *file) upTo(i int, stops ...string) span { return span{i, f.until(i, stops...)} }

// pastGenerics steps over <T, List<U>>, if that is at i.
func (f *file) pastGenerics(i int) int {
	const longest = 1000
	isComparison := !f.token(i).Tight && f.endsOperand(i-1) && !f.startsLine(i)
	if f.text(i) != "<" || isComparison || f.naming.Dialect == outline.GoDialect {
		return i
	}
	for j, depth, steps := i, 0, 0; j < len(f.tokens) && steps < longest; j, steps = f.next(j), steps+1 {
		switch f.text(j) {
		case "<":
			depth++
		case ">":
			depth--
			if depth == 0 {
				return j + 1
			}
		case ";", "&&", "||", ")", "]", "}", "/":
			return i
		}
	}
	return i
}

// beforeGenerics steps back over type arguments that end at i.
func (f *file) beforeGenerics(i int) int {
	const longest = 1000
	for j := i; f.text(i) == ">" && j > max(0, i-longest); j = f.previous(j) {
		if f.pastGenerics(j) == i+1 {
			return j - 1
		}
	}
	return i
}

// split divides tokens into statements, and further at each of the separators.
func (f *file) split(all span, separators ...string) []span {
	var parts []span
	for i := all.from; i < all.to; {
		part := span{i, min(all.to, f.until(i, separators...))}
		if !part.isEmpty() {
			parts = append(parts, part)
		}
		i = max(part.to, i+1)
	}
	return parts
}

// elements is what stands between the commas of the brackets that open at i.
func (f *file) elements(open int) []span { return f.split(f.inside(open), ",") }

// find is the first of the texts in a span, outside any brackets, or else the span's end.
func (f *file) find(within span, texts ...string) int {
	for i := within.from; i < within.to; i = max(f.next(i), f.pastGenerics(i)) {
		if f.is(i, texts...) {
			return i
		}
	}
	return within.to
}

// after is the rest of a span that follows the first such text, if there is one.
func (f *file) after(within span, text string) span { return span{f.find(within, text) + 1, within.to} }

// unquoted is the content of the string at i.
func (f *file) unquoted(i int) string { return strings.Trim(f.text(i), "\"'`") }
