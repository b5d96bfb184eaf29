package mutant

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

func isOpener(c byte) bool { return c == '(' || c == '[' || c == '{' }

func isCloser(c byte) bool { return c == ')' || c == ']' || c == '}' }

var plainLiteralOrComment = text.Pattern(`"(?:[^"\\]|\\.)*"|'[^']*'|(?:^|\s)(?:#|//).*`)

// maskPlain masks a line of a language that has no outline, as the outline would.
func maskPlain(line string) string {
	return plainLiteralOrComment().ReplaceAllStringFunc(line, func(found string) string {
		isLiteral := found[0] == '"' || found[0] == '\''
		switch {
		case !isLiteral:
			return strings.Repeat(" ", len(found))
		case strings.Contains(found, "$("):
			return " " + found[1:len(found)-1] + " " // A shell runs it.
		default:
			return `"` + strings.Repeat("'", len(found)-1)
		}
	})
}

// scanTo finds the first of the stops outside brackets, or the bracket that closes around the offset, or else
// the end of the line. It reports false if a bracket is still open there.
func (l line) scanTo(from int, stops string) (int, bool) {
	depth := 0
	for i := from; i < l.to; i++ {
		switch c := l.code[i]; {
		case depth == 0 && (isCloser(c) || strings.IndexByte(stops, c) >= 0):
			return i, true
		case isOpener(c):
			depth++
		case isCloser(c):
			depth--
		}
	}
	return l.to, depth == 0
}

var (
	endsUnfinished   = text.Pattern(`(?:[-+*/%&|?=.\\]|=>|\b(?:and|or))$`)
	startsContinuing = text.Pattern(`^(?:[.?:+]|[-*/] |&&|\|\||(?:and|or) )`)
)

// goesOn reports whether the expression at the end of a line continues on the next.
func (f *File) goesOn(l line) bool {
	code := l.trimmed()
	steps := strings.HasSuffix(code, "++") || strings.HasSuffix(code, "--")
	return endsUnfinished().MatchString(code) && !steps || startsContinuing().MatchString(f.neighbour(l, 1).trimmed())
}

// startsStatement reports whether a line is no part of an expression that began above it.
func (f *File) startsStatement(l line) bool {
	above := f.neighbour(l, -1)
	inList := l.inside == '(' || l.inside == '[' || strings.HasSuffix(above.trimmed(), ",")
	return !inList && (above.number == 0 || !f.goesOn(above))
}

// expression finds the end of the expression that starts at an offset. It reports false if it ends on a later line.
func (f *File) expression(l line, from int) (int, bool) {
	to, closed := l.scanTo(from, ",;")
	if !closed || to == l.to && f.goesOn(l) {
		return 0, false
	}
	to = len(strings.TrimRight(l.code[:to], " \t"))
	return to, to > from
}

// declares reports whether a line is the head of a function or a type.
func declares(l line) bool { return declaration().MatchString(l.code) }

var declaration = text.Pattern(
	`\b(?:def|func|fn|function|class|interface|struct|enum|impl|trait)\b|^\s*(?:export )?type `)

var (
	logs = text.Pattern(
		`(?i)\b(?:console|s?log|logger|logging|tracing)(?:\.|::)\w+!?\(|\b(?:debug|info|warn|trace)!\(`)
	raises = text.Pattern(`\b(?:throw|raise|panic|bail|Errorf|errors\.New|Err)\b`)
)
