package reportparse

import (
	"cmp"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

// strictCells reads text exactly as the judge typed it.
type strictCells struct{}

func (strictCells) text(row *tableRow, column int) string {
	return cmp.Or(unescape(row.Cell(column)), row.plainCell(column))
}

func (strictCells) evidence(cell string) Evidence { return readStrictEvidence(cell) }

var escaped = newPattern(`\\[[:punct:]]|<br>|&(?:#\d{1,7}|amp|lt);`)

// unescape undoes the writer's escapes, and nothing else.
func unescape(inline string) string {
	if !strings.ContainsAny(inline, `\<&`) {
		return inline
	}
	return escaped().ReplaceAllStringFunc(inline, func(escape string) string {
		switch {
		case escape[0] == '\\':
			return escape[1:]
		case escape[0] == '<':
			return "\n"
		case escape[1] == '#':
			return string(rune(atoi(escape[2 : len(escape)-1])))
		default:
			return html.UnescapeString(strings.ToLower(escape))
		}
	})
}

// withNoBreakSpaces restores the no-break spaces of the source line. Outside
// tables, the markdown reader turns them into plain spaces.
func withNoBreakSpaces(words, line string) string {
	if !strings.Contains(line, "\u00a0") || !strings.HasSuffix(strings.ReplaceAll(line, "\u00a0", " "), words) {
		return words
	}
	runes := []rune(line)
	return string(runes[max(0, len(runes)-utf8.RuneCountInString(words)):])
}

// cutCodeSpan reads the code span that opens s.
func cutCodeSpan(s string) (content, rest string, ok bool) {
	inner := strings.TrimLeft(s, "`")
	if len(inner) == len(s) {
		return "", s, false
	}
	content, rest, ok = strings.Cut(inner, s[:len(s)-len(inner)])
	if len(content) > 2 && content[0] == ' ' && content[len(content)-1] == ' ' {
		content = content[1 : len(content)-1]
	}
	return content, rest, ok
}

// unquoted reads a path that was quoted because no code span could hold it.
func unquoted(path string) string {
	if inner, err := strconv.Unquote(path); err == nil && path[0] == '"' {
		return inner
	}
	return path
}

var (
	strictSpan     = newPattern(`^(.+):(\d{1,9})(?:[-–](\d{1,9}))?(@base)?$`)
	permalink      = newPattern(`^\]\([^ ]*\)`)
	remarkLabel    = newPattern(`(?:^| · )\*\*(fix|note|borderline|to confirm)\*\*(?:: )?`)
	searchedPrefix = newPattern(`^searched: `)
)

func cutStrictCitation(cell string) (citation Citation, rest string, ok bool) {
	inner, linked := strings.CutPrefix(cell, "[")
	content, rest, ok := cutCodeSpan(inner)
	groups := strictSpan.find(content)
	if !ok || groups == nil {
		return Citation{}, cell, false
	}
	if end := strings.Index(rest, "); "); linked && end >= 0 && !strings.Contains(rest[:end], " ") {
		rest = rest[end+1:]
	} else if linked {
		_, rest = permalink.cut(rest)
	}
	span := scoring.Span{Path: unquoted(groups[1]), First: atoi(groups[2]), Last: atoi(groups[2])}
	span.Base = groups[4] != ""
	if groups[3] != "" {
		span.Last = atoi(groups[3])
	}
	return Citation{Span: span, FromRoot: true}, rest, true
}

// readStrictEvidence takes citations only from the start of the cell.
func readStrictEvidence(cell string) Evidence {
	evidence := Evidence{Raw: markdown.PlainWithCode(cell), proseIsSearch: true}
	rest := cell
	for {
		citation, after, ok := cutStrictCitation(rest)
		if !ok {
			break
		}
		evidence.Citations = append(evidence.Citations, citation)
		rest = strings.TrimPrefix(after, "; ")
	}
	switch {
	case len(evidence.Citations) > 0:
		rest = strings.TrimPrefix(rest, " — ")
	case rest == "—":
		rest = ""
	default:
		rest = strings.TrimPrefix(rest, "no citation — ")
	}
	labels := remarkLabel().FindAllStringSubmatchIndex(rest, -1)
	end := len(rest)
	for i := len(labels) - 1; i >= 0; i-- {
		at := labels[i]
		switch words := unescape(rest[at[1]:end]); strings.ToLower(rest[at[2]:at[3]]) {
		case "fix":
			evidence.Fix = words
		case "note":
			evidence.Note = words
		case "borderline":
			evidence.Borderline = true
		}
		end = at[0]
	}
	lead, account := searchedPrefix.cut(rest[:end])
	evidence.Prose, evidence.Searched = unescape(account), lead != nil
	return evidence
}
