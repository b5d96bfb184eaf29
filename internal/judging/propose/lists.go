package propose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// listGrammar are what the conjunction and disjunction rules need of a language
// that puts spaces between words.
type listGrammar struct {
	// joint is between two items, and last is the one that has "and" or "or".
	joint, last func() *regexp.Regexp
	// opener is the word after which a list of fields starts.
	opener func() *regexp.Regexp
	// indivisible marks a sentence whose list is one fact: "between", "only", "in order".
	indivisible func() *regexp.Regexp
	// tail opens what follows the last item and holds for all.
	tail func() *regexp.Regexp
	// either is two single words at a condition's end: "is missing or empty".
	either func() *regexp.Regexp
	// isClause reports words that have a verb of their own.
	isClause func(masked string) bool
}

const (
	maxItemWords = 5
	// maxItems is the longest list that gets a check for each item.
	maxItems = 12
)

var (
	// literalRun matches, in a mask, a list of code spans or quotations.
	literalRun = text.Pattern(`\x07+(?: \x08+)?(?:, \x07+(?: \x08+)?)*,? (?:and|or|e|ou) \x07+(?: \x08+)?`)
	// sharedNoun matches the plural that ends "the `a` and `b` fields".
	sharedNoun = text.Pattern(`^ (?:field|key|column|flag|option|parameter|header|section|file|feature|value` +
		`|attribute|method|command|table|button|tab|event|tag|label|variable|endpoint|role|tool|service|link|type)s$`)
	laterOpener = text.Pattern(`, (?:including|containing|with|incluindo|contendo|com) `)
	// hasParticiple finds a list that starts inside its first item: "a note naming x and y".
	hasParticiple = text.Pattern(`\w [a-z]{3,}ing \S`)
	// eitherStatus allows two answers, and no code could give both.
	eitherStatus    = text.Pattern("\\b[1-5]\\d\\d`? (?:or|ou) `?[1-5]\\d\\d\\b")
	opensWithNumber = text.Pattern("^[\"`]?\\d")
	literalJoint    = text.Pattern(`,? (?:and|or|e|ou) |, `)
)

// fields gives a sentence for each item of the list that ends it.
func (w *listGrammar) fields(s string) []string {
	masked := mask(s)
	joints, last := w.joint().FindAllStringIndex(masked, -1), w.last().FindAllStringIndex(masked, -1)
	if len(last) == 0 && len(joints) > 1 {
		// Three items are a list without an "and".
		last = joints[len(joints)-1:]
	}
	if len(last) != 1 || w.indivisible().MatchString(masked) || eitherStatus().MatchString(s) {
		return unsplit(s)
	}
	if parts := w.literals(s, masked); parts != nil {
		return parts
	}
	start := -1
	for _, at := range w.opener().FindAllStringIndex(masked[:joints[0][0]], -1) {
		start = at[1]
	}
	if at := laterOpener().FindStringIndex(masked[:last[0][0]]); at != nil {
		start = at[1]
	}
	if start < 0 {
		return unsplit(s)
	}
	end := len(s)
	// After a colon, what follows the last item is that item's alone.
	if at := w.tail().FindStringIndex(masked[last[0][1]:]); at != nil && !strings.HasSuffix(masked[:start], ": ") {
		end = last[0][1] + at[0]
	}
	items := splitAt(s[start:end], w.joint(), nil)
	if len(items) < 2 || strings.Contains(masked[last[0][1]:end], ",") || !w.standAlone(items) {
		return unsplit(s)
	}
	if isOneRecord(items) || isSequence(items) || hasParticiple().MatchString(mask(items[0])) {
		return unsplit(s)
	}
	return wrapEach(s[:start], items, s[end:])
}

// literals splits a list of code or quotations, wherever it stands after the verb.
func (w *listGrammar) literals(s, masked string) []string {
	at := literalRun().FindStringIndex(masked)
	if at == nil {
		return nil
	}
	before, list := masked[:at[0]], masked[at[0]:at[1]]
	isSubject := !strings.Contains(strings.TrimSpace(before), " ")
	if isSubject || strings.Count(list, ",") >= maxItems || strings.Contains(before, "\x07, ") {
		return nil
	}
	items := splitAt(s[at[0]:at[1]], literalJoint(), nil)
	if noun := sharedNoun().FindString(masked[at[1]:]); noun != "" {
		return wrapEach(strings.TrimSuffix(s[:at[0]], "the ")+"the ", items, strings.TrimSuffix(noun, "s"))
	}
	if rest := masked[at[1]:]; rest != "" {
		if tail := w.tail().FindStringIndex(rest); tail == nil || tail[0] > 0 {
			return nil
		}
	}
	return wrapEach(s[:at[0]], items, s[at[1]:])
}

// standAlone reports a short list in which each item makes sense without the others.
func (w *listGrammar) standAlone(items []string) bool {
	return len(items) <= maxItems && !slices.ContainsFunc(items, w.isNoItem) && !sharesItsNoun(items)
}

// isNoItem reports words that are not a short noun phrase.
func (w *listGrammar) isNoItem(item string) bool {
	masked := mask(item)
	isParticiple := !strings.Contains(masked, " ") && strings.HasSuffix(masked, "ed")
	if isParticiple || len(strings.Fields(masked)) > maxItemWords || strings.HasPrefix(masked, "etc") {
		return true
	}
	return w.isClause(masked) || w.tail().MatchString(" "+masked)
}

// isSequence reports "5s, 15s, 45s", whose order is the point.
func isSequence(items []string) bool {
	isNoNumber := func(item string) bool { return !opensWithNumber().MatchString(item) }
	return len(items) > 2 && !slices.ContainsFunc(items, isNoNumber)
}

// isOneRecord reports `key "a" and value "b"`, which describe one entry.
func isOneRecord(items []string) bool {
	return len(items) == 2 && strings.HasPrefix(items[0], "key ") && strings.HasPrefix(items[1], "value ")
}

// sharesItsNoun suspects "start and end dates", whose first half means nothing alone.
func sharesItsNoun(items []string) bool {
	first, last := contentWords(items[0]), contentWords(items[len(items)-1])
	if len(items) > 2 || len(first) == 0 || len(last) == 0 {
		return false
	}
	if len(last) == 1 || determiners()[firstWord(items[len(items)-1])] {
		return false
	}
	onlyLastIsPlural := strings.HasSuffix(last[len(last)-1], "s") && !strings.HasSuffix(first[len(first)-1], "s")
	return onlyLastIsPlural || len(first) == 1 && adjectiveLike().MatchString(first[0])
}

var adjectiveLike = text.Pattern(`(?:ed|al|ive|ble|ful|ous|ic|ent|ant|ary|ly|lear|ple|que)$`)

func contentWords(item string) []string {
	return slices.DeleteFunc(strings.Fields(mask(item)), func(word string) bool {
		return determiners()[word] || word[0] == asideByte
	})
}

// paths gives a condition for each of its alternatives.
func (w *listGrammar) paths(condition string) []string {
	masked := mask(condition)
	afterKeyword := masked[len(firstWord(masked)):]
	if w.indivisible().MatchString(afterKeyword) || len(w.last().FindAllStringIndex(masked, -1)) != 1 {
		return unsplit(condition)
	}
	if m := w.either().FindStringSubmatchIndex(masked); m != nil {
		return wrapEach(condition[:m[2]], splitAt(condition[m[2]:m[3]], w.joint(), nil), condition[m[3]:])
	}
	keyword, rest, _ := strings.Cut(condition, " ")
	halves := splitAt(rest, w.last(), func(left, joint, right string) bool {
		// Of "and", "or", "e" and "ou", only the alternatives have an o.
		isOr := strings.Contains(strings.ToLower(joint), "o")
		if !isOr || strings.Contains(masked, ",") {
			return false
		}
		return w.isClause(left) && w.isClause(right) && determiners()[firstWord(right)]
	})
	return wrapEach(keyword+" ", halves, "")
}

// configurable makes two checks of a setting: that its default works, and that it can be changed.
func configurable(pattern *regexp.Regexp, byDefault, changed string) func(string) []string {
	return func(s string) []string {
		if !pattern.MatchString(mask(s)) {
			return unsplit(s)
		}
		return []string{s + byDefault, s + changed}
	}
}
