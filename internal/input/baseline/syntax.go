package baseline

import (
	"strings"
	"unicode"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// An id in backticks is taken as it stands, so that any id can be written.
var (
	storyID     = text.Pattern("^(?:(?i:S[- ]?0*(\\d+[a-z]?))\\b|`([^`\\s]+)` \\()")
	criterionID = text.Pattern("^(?:(?i:AC[- ]?0*(\\d+[a-z]?))\\b|`([^`\\s]+)`(?: \\(|$))")
	checkID     = text.Pattern("^(?:([ITit])[- ]?(\\d+[a-z]?)|([Tt])|`([ITit][^`\\s]*)`)")
	// checkLike and headingLike match lines that were probably meant as a check or a heading.
	checkLike = text.Pattern(`(?i)^[^\pL\d]{0,8}(?:(?:S\d+\.)?AC\d+\.)?` +
		`(?:[IT][-_.]?\d+[a-z]?(?:$|[^\pL\d])|[IT] \d+ ?[:(]|[IT][*_]* ?[:(])`)
	headingLike = text.Pattern(`(?i)^(?:#+|\*\*|__)? ?(?:S|AC)[- ]?\d+[*_]*\s*(?:$|[:(—–]|- )`)
	// listLabel matches "T-checks (unit): …". One of its first three groups names
	// the kind; the fourth is what stands in brackets, and the fifth follows the colon.
	listLabel = text.Pattern(`(?i)^(?:(I|T)[- ]?checks?|(implementation|test|harness) check(?:s|list)?` +
		`|check(?:s|list) de (implementação|testes?))\s*(?:[(\[]([^)\]]*)[)\]])?\s*(?::\s*(.*))?$`)
	priorityIn = text.Pattern(`(?i)\b(?:P\d+(?:\.\d+)?|out[- ]of[- ]scope)\b`)
	assumedIn  = text.Pattern(`(?i)\b` + vocab.Assumed.Spaced() + `\b`)
	endToEnd   = text.Pattern(`^` + vocab.EndToEnd.Pattern() + `$`)
	waiverText = text.Pattern(`(?i)^[*_]*waive[dr][*_]*(?:\s*$|\s*[,:;.—–-]\s*|\s+)`)
)

// cutSeparator removes one colon, or what people type in its place.
func cutSeparator(s string) (rest string, found bool) {
	s = strings.TrimSpace(s)
	for _, separator := range []string{":", "：", "—", "–", "--", "-", ".", ")", "=", "|", "·"} {
		if rest, found := strings.CutPrefix(s, separator); found {
			return strings.TrimSpace(rest), true
		}
	}
	return s, false
}

// cutBrackets removes an opening "(…)" or "[…]".
func cutBrackets(s string) (inner, rest string, found bool) {
	s = strings.TrimSpace(s)
	for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"（", "）"}} {
		if opened, ok := strings.CutPrefix(s, pair[0]); ok {
			if inner, rest, found := strings.Cut(opened, pair[1]); found {
				return strings.TrimSpace(inner), strings.TrimSpace(rest), true
			}
		}
	}
	return "", s, false
}

// unbold removes the emphasis that opens a line, wherever it closes.
func unbold(s string) string {
	rest := strings.TrimLeft(s, "*_")
	if mark := s[:len(s)-len(rest)]; mark != "" {
		return strings.TrimSpace(strings.Replace(rest, mark, "", 1))
	}
	return s
}

func parseLevel(written string) (scoring.Level, bool) {
	word := strings.ToLower(strings.Trim(written, "*_` "))
	word = strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(word, " test"), " required"), "level: ")
	if endToEnd().MatchString(word) {
		return scoring.E2E, true
	}
	level, err := scoring.ParseLevel(word)
	return level, err == nil
}

// A checkLine is a line that opens with a check's id.
type checkLine struct {
	scoring.Check
	// separated is set when a colon, a dash or brackets follow the id.
	separated bool
	waives    bool
	// badLevel is what stood in a level's place and is none.
	badLevel string
}

// parseCheck reads a line of our own layout: a check, or a waiver of the T-checks.
func parseCheck(line string) (check checkLine, ok bool) {
	line = unbold(line)
	if hasAnyPrefix(strings.ToLower(line), "waived:", "waiver:") {
		line = "T: " + line
	}
	m := checkID().FindStringSubmatch(line)
	if m == nil {
		return check, false
	}
	id, rest := m[1]+m[2]+m[3]+m[4], line[len(m[0]):]
	check.ID = scoring.CheckID(strings.ToUpper(id[:1]) + id[1:])
	isBareT, inBackticks := m[3] != "", m[4] != ""
	spaced := rest == "" || hasAnyPrefix(rest, " ", "\t", "\u00a0")
	if opensWithSubNumber(rest) {
		return check, false
	}
	rest = check.cutLevel(rest)
	if !check.separated && !spaced {
		return check, false
	}
	word := waiverText().FindString(rest)
	if word != "" && check.ID.IsTest() && !inBackticks {
		// "T1: Waived fees are refunded" is a check.
		if isBareT || word == rest || strings.ContainsAny(word, ",:;.—–-") {
			check.waives, rest = true, rest[len(word):]
		}
	}
	check.Text = rest
	return check, !isBareT || check.waives
}

// opensWithSubNumber reports the ".2" of "I1.2", which is no id of ours.
func opensWithSubNumber(s string) bool {
	return len(s) > 1 && s[0] == '.' && unicode.IsDigit(rune(s[1]))
}

// cutLevel reads all that stands between an id and its text.
func (c *checkLine) cutLevel(s string) string {
	inner, rest, bracketed := cutBrackets(unbold(strings.TrimSpace(s)))
	if bracketed {
		level, known := parseLevel(inner)
		c.Level = level
		if waiverText().MatchString(inner) {
			c.waives = true
		} else if !known {
			c.badLevel = inner
		}
		c.separated = true
		rest, _ = cutSeparator(rest)
		return rest
	}
	rest, c.separated = cutSeparator(s)
	if !c.ID.IsTest() {
		return rest
	}
	inner, after, found := cutBrackets(rest)
	if !found {
		inner, after, found = strings.Cut(rest, ":")
	}
	if level, known := parseLevel(inner); found && known {
		c.Level, c.separated = level, true
		rest, _ = cutSeparator(after)
	}
	return rest
}

// cutBullet removes what a word processor or a missing space left of a bullet.
func cutBullet(line string) string {
	if strings.HasPrefix(line, "**") {
		return line
	}
	return strings.TrimSpace(strings.TrimLeft(line, "-+•·◦–— \u00a0"))
}

// sectionName is a heading in lower case, without numbering or a final colon.
func sectionName(heading string) string {
	name := strings.ToLower(strings.Trim(markdown.Plain(heading), "0123456789.:： "))
	return strings.ReplaceAll(name, "-", " ")
}

func isOutOfScope(name string) bool { return vocab.OutOfScopeHeading.Opens(name) }

func isCategories(name string) bool {
	return !strings.Contains(name, ":") && (strings.HasSuffix(name, "categories") || name == "rubric")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// splitField reads a "Name: value" line, bold or not.
func splitField(line string) (name, value string, found bool) {
	name, value, found = strings.Cut(unbold(line), ":")
	return strings.TrimSpace(name), strings.TrimSpace(value), found
}

// cutField gives the value of a field that has one of the names.
func cutField(line string, names ...string) (value string, ok bool) {
	name, value, found := splitField(line)
	for _, want := range names {
		if found && strings.EqualFold(name, want) {
			return value, true
		}
	}
	return "", false
}

// parsePriority reads "P1", "P0, assumed" or "ASSUMED P0".
func parsePriority(written string) (priority scoring.Priority, assumed, ok bool) {
	assumed = assumedIn().MatchString(written)
	word := strings.ToLower(assumedIn().ReplaceAllString(written, ""))
	word = strings.Trim(strings.TrimPrefix(strings.TrimSpace(word), "priority"), " ,;:()*_`—–-.")
	priority, err := scoring.ParsePriority(strings.ReplaceAll(word, "-", " "))
	return priority, assumed, err == nil
}

// titleOf removes the words that every baseline's title has.
func titleOf(heading string) string {
	const words = "ac baseline"
	if len(heading) >= len(words) && strings.EqualFold(heading[:len(words)], words) {
		heading, _ = cutSeparator(heading[len(words):])
	}
	return decode(markdown.Squeeze(heading))
}
