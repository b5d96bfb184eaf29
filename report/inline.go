package report

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	// plainCodeSpan matches a code span that holds nothing which a reader would unescape.
	plainCodeSpan = text.Pattern("`[^`\\\\&\\s](?:[^`\\\\&]*[^`\\\\&\\s])?`")
	// activeWord matches a word that GitHub or GitLab would turn into a mention, a reference or a link.
	activeWord = text.Pattern(`(?i)\S*(?:@|://|www\.|mailto:|[#!%&$~^*][\w"]|gh-\d|\b[0-9a-f]{7,}\b)\S*`)
)

// prose is a criterion or a check, whose code spans stay code. If its backticks do not all pair up
// plainly, they are escaped like the rest, so that the text reads back exactly.
func prose(written string) phrase { return withCodeSpans(written, user) }

// inertProse is [prose] in which no word can notify somebody or become a link.
func inertProse(written string) phrase { return withCodeSpans(written, activeWordsAsCode) }

// withCodeSpans keeps a text's code spans, and converts the rest with outside.
func withCodeSpans(written string, outside func(string) phrase) phrase {
	spans := plainCodeSpan().FindAllStringIndex(written, -1)
	allPaired := strings.Count(written, "`") == 2*len(spans) && !strings.Contains(written, "``")
	if !allPaired || strings.Contains(written, "<br>") || strings.ContainsFunc(written, layout.IsHidden) {
		return outside(written)
	}
	return splice(written, spans, outside, func(span string) phrase {
		return phrase{{kind: codePiece, text: strings.Trim(span, "`"), inBackticks: true}}
	})
}

// inert is users' text for a comment on a forge: short, on one line, and with every word that could
// notify somebody or become a link set as code.
func inert(written string) phrase {
	const longest = 200
	written = ansi.Truncate(text.Line(strings.ReplaceAll(written, "`", "")), longest, "…")
	return activeWordsAsCode(written)
}

func activeWordsAsCode(written string) phrase {
	return splice(written, activeWord().FindAllStringIndex(written, -1), user, code)
}

// splice converts the spans of a text with inside, and what lies between them with outside.
func splice(written string, spans [][]int, outside, inside func(string) phrase) (p phrase) {
	from := 0
	for _, span := range spans {
		// A space at the edge of users' text would be written as an entity.
		before, spaced := strings.CutSuffix(written[from:span[0]], " ")
		if spaced && span[0] > 1 {
			p = concat(p, outside(before), literal(" "))
		} else {
			p = concat(p, outside(written[from:span[0]]))
		}
		p = concat(p, inside(written[span[0]:span[1]]))
		from = span[1]
		if strings.HasPrefix(written[from:], " ") && from < len(written)-1 {
			p = concat(p, literal(" "))
			from++
		}
	}
	return concat(p, outside(written[from:]))
}
