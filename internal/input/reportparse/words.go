package reportparse

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A pattern ignores letter case, and is compiled when it is first used.
type pattern func() *regexp.Regexp

func newPattern(expression string) pattern {
	return text.Pattern("(?i)" + expression)
}

func (p pattern) matches(s string) bool { return p().MatchString(s) }

// find gives the groups of the first match, or nil.
func (p pattern) find(s string) []string { return p().FindStringSubmatch(s) }

// cut is find for a pattern that starts with ^, with what follows the match.
func (p pattern) cut(s string) (groups []string, rest string) {
	groups = p.find(s)
	if groups == nil {
		return nil, s
	}
	return groups, s[len(groups[0]):]
}

var struck = newPattern(`~~[^~]+~~`)

// plain removes a cell's markup, and any text that is struck out.
func plain(inline string) string {
	if strings.Contains(inline, "~~") {
		inline = struck().ReplaceAllString(inline, "")
	}
	return markdown.Plain(inline)
}

// trimPunctuation drops the punctuation that joins the parts of a heading or a cell.
func trimPunctuation(s string) string { return strings.Trim(s, " —–-:·,.|") }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// atoi converts digits, and gives 0 for anything else.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var levelWord = newPattern(`\b(?:(` + vocab.Outcome.Spaced() + `)` +
	`|(` + vocab.E2E.Spaced() + `|` + vocab.EndToEnd.Spaced() + `|` + vocab.Integration.Spaced() + `)` +
	`|(` + vocab.Unit.Spaced() + `))`)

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
	priorityWord = newPattern(`(?:^|[^\w/-])P([0-4])(?:$|[^\w/-]|-\D)`)
	// mappedPriority is a spec's own level and then the method's: "P1 → P0".
	mappedPriority = newPattern(`\bP[0-4],? ?(?:→|->|⇒|(?:mapped|maps) to|(?:treated|scored) as) ?(P[0-4])\b`)
	outOfScope     = newPattern(`(^|[(:—·,] ?)` + vocab.OutOfScope.Spaced() + `( ?($|[):—·,(]|assumed))`)
	assumedWord    = newPattern(`\b` + vocab.Assumed.Spaced() + `\b`)
	weightWord     = newPattern(`\b(?:w ?=|` + vocab.Weight.Spaced() + `:?) ?=? ?(\d{1,4})\b`)
)

// A weighting is a story's priority and weight, as far as the report gives them.
type weighting struct {
	priority scoring.Priority
	assumed  bool
	weight   *int
	// byWording is set when words such as "not scored" stand in for a priority.
	byWording bool
}

// readWeighting takes anything below P2 as P2, which weighs nothing either.
func readWeighting(s string) weighting {
	var r weighting
	s = mappedPriority().ReplaceAllString(s, "$1")
	if groups := priorityWord.find(s); groups != nil {
		r.priority = []scoring.Priority{scoring.P0, scoring.P1, scoring.P2}[min(atoi(groups[1]), 2)]
		r.assumed = assumedWord.matches(s)
	} else if outOfScope.matches(s) {
		r.priority, r.assumed = scoring.OutOfScope, assumedWord.matches(s)
		r.byWording = true
	}
	if groups := weightWord.find(s); groups != nil {
		r.weight = new(atoi(groups[1]))
	}
	return r
}

// mayCount reports whether the priority has weight or is not given.
func (r weighting) mayCount() bool { return r.priority == "" || r.priority.Weight() > 0 }

// or fills what r lacks from other.
func (r weighting) or(other weighting) weighting {
	if r.priority == "" {
		r.priority, r.byWording = other.priority, other.byWording
	}
	if r.priority == other.priority {
		r.assumed = r.assumed || other.assumed
	}
	if r.weight == nil {
		r.weight = other.weight
	}
	return r
}

var bandWord = newPattern(`^[^\pL\d]*(?:(?:pass|fail|band|banda)[^\pL\d]+)*(spec[ -]complete|strong|partial|weak|inadequate)(?: ?$| ?[^\pL\d -]| -)`)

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
