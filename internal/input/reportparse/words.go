package reportparse

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A pattern ignores letter case, and is compiled when it is first used.
type pattern func() *regexp.Regexp

func lazy(expression string) pattern {
	return text.Pattern("(?i)" + expression)
}

func (p pattern) in(s string) bool { return p().MatchString(s) }

// find gives the groups of the first match, or nil.
func (p pattern) find(s string) []string { return p().FindStringSubmatch(s) }

// cut is find for a pattern that starts with ^, with what follows the match.
func (p pattern) cut(s string) (groups []string, rest string) {
	if groups = p.find(s); groups == nil {
		return nil, s
	}
	return groups, s[len(groups[0]):]
}

var struck = lazy(`~~[^~]+~~`)

// plain is a cell as it counts: what is struck out is gone.
func plain(inline string) string {
	if strings.Contains(inline, "~~") {
		inline = struck().ReplaceAllString(inline, "")
	}
	return markdown.Plain(inline)
}

// trimMarks drops the punctuation that joins the parts of a heading or a cell.
func trimMarks(s string) string { return strings.Trim(s, " —–-:·,.|") }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var levelWord = lazy(`\b(?:(outcome)|(e2e|end-to-end|integ)|(unit))`)

// readLevel takes the first level named. An integration test is an e2e test.
func readLevel(s string) scoring.Level {
	switch groups := levelWord.find(s); {
	case groups == nil:
		return ""
	case groups[1] != "":
		return scoring.Outcome
	case groups[2] != "":
		return scoring.E2E
	default:
		return scoring.Unit
	}
}

var (
	priorityWord = lazy(`(?:^|[^\w/-])P([0-4])(?:$|[^\w/-]|-\D)`)
	// mappedPriority is a spec's own level and then the method's: "P1 → P0".
	mappedPriority = lazy(`\bP[0-4],? ?(?:→|->|⇒|(?:mapped|maps) to|(?:treated|scored) as) ?(P[0-4])\b`)
	outOfScope     = lazy(`(^|[(:—·,] ?)(out[ -]of[ -]scope|fora d[eo] escopo)( ?($|[):—·,(]|assumed))`)
	assumedWord    = lazy(`\b(assumed|assumid[oa]|presumid[oa])\b`)
	weightWord     = lazy(`\b(?:w ?=|weight:?|peso:?) ?=? ?(\d{1,4})\b`)
)

// A rank is what a report says of a story's weight.
type rank struct {
	priority scoring.Priority
	assumed  bool
	weight   *int
}

// readRank takes anything below P2 as P2, which weighs nothing either.
func readRank(s string) rank {
	var r rank
	s = mappedPriority().ReplaceAllString(s, "$1")
	if groups := priorityWord.find(s); groups != nil {
		r.priority = []scoring.Priority{scoring.P0, scoring.P1, scoring.P2}[min(number(groups[1]), 2)]
		r.assumed = assumedWord.in(s)
	} else if outOfScope.in(s) {
		r.priority, r.assumed = scoring.OutOfScope, assumedWord.in(s)
	}
	if groups := weightWord.find(s); groups != nil {
		r.weight = new(number(groups[1]))
	}
	return r
}

// or fills what r lacks from other.
func (r rank) or(other rank) rank {
	if r.priority = cmp.Or(r.priority, other.priority); r.priority == other.priority {
		r.assumed = r.assumed || other.assumed
	}
	if r.weight == nil {
		r.weight = other.weight
	}
	return r
}

var bandWord = lazy(`^[^\pL\d]*(?:(?:pass|fail|band|banda)[^\pL\d]+)*(spec[ -]complete|strong|partial|weak|inadequate)(?: ?$| ?[^\pL\d -]| -)`)

// readBand reads a band that opens the text and is not part of a sentence.
func readBand(s string) scoring.Band {
	groups := bandWord.find(s)
	if groups == nil {
		return ""
	}
	for _, band := range []scoring.Band{scoring.Strong, scoring.Partial, scoring.Weak, scoring.Inadequate} {
		if strings.EqualFold(groups[1], string(band)) {
			return band
		}
	}
	return scoring.SpecComplete
}

func lazyReplacer(pairs ...string) func() *strings.Replacer {
	return sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(pairs...) })
}
