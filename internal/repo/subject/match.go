package subject

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A matcher finds the lines that answer a query. Go's regexps are many times
// slower than a scan for a literal, so one runs only on lines that hold a
// literal which every match must have.
type matcher struct {
	// literal may be empty. With fold it is lower-case ASCII.
	literal string
	fold    bool
	// rare is the place in literal of the byte to scan for.
	rare int
	// pattern is nil when the literal is all there is to match.
	pattern *regexp.Regexp
}

func newMatcher(query Query) (*matcher, error) {
	switch {
	case strings.TrimSpace(query.Term) == "":
		return nil, errors.New("a search needs a term; give a word that the code would hold")
	case strings.ContainsAny(query.Term, "\r\n"):
		return nil, fmt.Errorf("the term %q spans lines, and a search reads one at a time; give one line of it",
			query.Term)
	}
	m := &matcher{literal: query.Term, fold: !hasCapital(query)}
	if query.Regexp || m.fold && !isASCII(query.Term) {
		parsed, err := syntax.Parse(query.expression(), syntax.Perl)
		if err == nil {
			m.pattern, err = query.Pattern()
		}
		if err != nil {
			return nil, fmt.Errorf("%w; mend the expression, or search for it as plain text", err)
		}
		m.literal, m.fold = strings.ToLower(requiredLiteral(parsed)), true
	}
	m.rare = rarestByte(m.literal)
	return m, nil
}

// rarestByte is the place in a literal of the byte that source code holds least often.
func rarestByte(literal string) int {
	// The commonest comes first. Bytes that are not listed are rarer still.
	const common = " etrnsaoilcdpu\"m,()fh.g:;=_bv/y-{}'xwk"
	place, rarest := 0, -1
	for i := range len(literal) {
		rarity := strings.IndexByte(common, literal[i])
		if rarity < 0 {
			rarity = len(common)
		}
		if rarity > rarest {
			place, rarest = i, rarity
		}
	}
	return place
}

func (q Query) expression() string {
	if q.Regexp {
		return q.Term
	}
	return regexp.QuoteMeta(q.Term)
}

// Pattern matches what a search for the query finds.
func (q Query) Pattern() (*regexp.Regexp, error) {
	if hasCapital(q) {
		return regexp.Compile(q.expression())
	}
	return regexp.Compile("(?i)" + q.expression())
}

// hasCapital reports whether the term has a capital letter. A regexp's escapes, such as \S, do not count.
func hasCapital(query Query) bool {
	escaped := false
	for _, r := range query.Term {
		if unicode.IsUpper(r) && !escaped {
			return true
		}
		escaped = query.Regexp && r == '\\' && !escaped
	}
	return false
}

func isASCII(s string) bool { return !strings.ContainsFunc(s, notASCII) }

func notASCII(r rune) bool { return r >= utf8.RuneSelf }

// requiredLiteral is the longest run of ASCII that every match holds.
func requiredLiteral(expression *syntax.Regexp) (longest string) {
	var candidates []string
	switch expression.Op {
	case syntax.OpLiteral:
		endsRun := func(r rune) bool { return notASCII(r) || r == '\n' }
		candidates = strings.FieldsFunc(string(expression.Rune), endsRun)
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range expression.Sub {
			candidates = append(candidates, requiredLiteral(part))
		}
	default:
	}
	for _, candidate := range candidates {
		if len(candidate) > len(longest) {
			longest = candidate
		}
	}
	return longest
}

type lineMatch struct {
	number int
	line   string
	// at is the byte of the line at which the match starts.
	at int
}

func (m *matcher) lines(text string) iter.Seq[lineMatch] {
	return func(yield func(lineMatch) bool) {
		scan := scanner{matcher: m, text: text, next: [2]int{-1, -1}}
		number, counted := 1, 0
		for from := 0; from < len(text); {
			at := scan.find(from)
			if at < 0 {
				return
			}
			start := from + strings.LastIndexByte(text[from:at], '\n') + 1
			end := at + indexOrEnd(text[at:], '\n')
			number += strings.Count(text[counted:start], "\n")
			counted, from = start, end+1
			match := lineMatch{number, strings.TrimRight(text[start:end], "\r"), at - start}
			if m.pattern != nil {
				place := m.pattern.FindStringIndex(match.line)
				if place == nil {
					continue
				}
				match.at = place[0]
			}
			if !yield(match) {
				return
			}
		}
	}
}

func indexOrEnd(text string, b byte) int {
	if at := strings.IndexByte(text, b); at >= 0 {
		return at
	}
	return len(text)
}

// A scanner looks for the literal's rare byte in both its cases, and remembers
// where each comes next so that no stretch is read twice.
type scanner struct {
	*matcher
	text string
	next [2]int
}

func (s *scanner) find(from int) int {
	if s.literal == "" {
		return from
	}
	cases := [2]byte{s.literal[s.rare], s.literal[s.rare]}
	if s.fold && 'a' <= cases[0] && cases[0] <= 'z' {
		cases[1] -= 'a' - 'A'
	} else {
		s.next[1] = len(s.text)
	}
	for from += s.rare; from < len(s.text); from++ {
		for i, b := range cases {
			if s.next[i] < from {
				s.next[i] = from + indexOrEnd(s.text[from:], b)
			}
		}
		from = min(s.next[0], s.next[1])
		start := from - s.rare
		if start+len(s.literal) > len(s.text) {
			break
		}
		candidate := s.text[start : start+len(s.literal)]
		if candidate == s.literal || s.fold && strings.EqualFold(candidate, s.literal) {
			return start
		}
	}
	return -1
}

// clipped is the line, or the part of a long one around the match. It is a copy, so
// that a hit does not keep its whole file in memory.
func (m lineMatch) clipped() string {
	const width, lead = 240, 60
	if len(m.line) <= width {
		return strings.Clone(m.line)
	}
	start := max(0, min(m.at-lead, len(m.line)-width))
	clipped := strings.Clone(strings.ToValidUTF8(m.line[start:start+width], ""))
	if start > 0 {
		clipped = "…" + clipped
	}
	if start+width < len(m.line) {
		clipped += "…"
	}
	return clipped
}
