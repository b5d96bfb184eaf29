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
	// choice is a verb whose alternatives must all work: "accepts a or b". After any other, one of them will do.
	choice func() *regexp.Regexp
	// either is two single words at a condition's end: "is missing or empty".
	either func() *regexp.Regexp
	// afterVerb, if set, finds where a series starts that has no opener.
	afterVerb func(masked string) int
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
	// sharedTail opens the only kind of ending that surely holds for every item.
	sharedTail       = text.Pattern(`^ (?:when|while|before|after|for (?:each|every|all)|quando|antes|após) `)
	hasOwnDeterminer = text.Pattern(`(?:,| and| or) (?:an?|the|its|their|my|your|each|all|any) `)
	// owner matches the "the user's " that opens a list, and holds for all of it.
	owner = text.Pattern(`^(?:(?:(?:the|a|an|each) )?\w+['’]s|its|their|my|your) `)
	// leadingParticiple matches "containing `x`", which goes on with the verb and not with the list.
	leadingParticiple = text.Pattern(`^[a-z]{2,}ing (?:\x07|\d|(?:the|a|an|with|to|in) )`)
	opensWithNumber   = text.Pattern("^[\"`]?\\d")
	literalJoint      = text.Pattern(`,? (?:and|or|e|ou) |, `)
)

// fields gives a sentence for each item of the list that ends it.
func (w *listGrammar) fields(s string) []string {
	masked := mask(s)
	joints, last := w.joint().FindAllStringIndex(masked, -1), w.last().FindAllStringIndex(masked, -1)
	if len(last) == 0 && len(joints) > 1 {
		// Three items are a list without an "and".
		last = joints[len(joints)-1:]
	}
	if len(last) != 1 || w.indivisible().MatchString(masked) {
		return unsplit(s)
	}
	isAlternative := strings.ContainsAny(masked[last[0][0]:last[0][1]], "oO")
	if isAlternative && !w.choice().MatchString(masked) {
		return unsplit(s)
	}
	if parts := w.literals(s, masked); parts != nil {
		return parts
	}
	start := w.listStart(masked, joints[0][0], last[0][0])
	if start < 0 {
		return unsplit(s)
	}
	if !hasOwnDeterminer().MatchString(masked[start:]) {
		start += len(owner().FindString(masked[start:]))
	}
	end := len(s)
	// After a colon, what follows the last item is that item's alone.
	if at := w.tail().FindStringIndex(masked[last[0][1]:]); at != nil && !strings.HasSuffix(masked[:start], ": ") {
		end = last[0][1] + at[0]
		if !sharedTail().MatchString(masked[end:]) {
			return unsplit(s)
		}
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

// listStart is the offset of the first item, or -1. It is given those of the first and the last joint.
func (w *listGrammar) listStart(masked string, first, last int) int {
	if at := laterOpener().FindStringIndex(masked[:last]); at != nil {
		return at[1]
	}
	if openers := w.opener().FindAllStringIndex(masked[:first], -1); openers != nil {
		return openers[len(openers)-1][1]
	}
	if isPair := first == last; isPair || w.afterVerb == nil || mutual().MatchString(masked) {
		return -1
	}
	if start := w.afterVerb(masked[:first]); start < first {
		return start
	}
	return -1
}

// literals splits a list of code or quotations, wherever it stands after the verb.
func (w *listGrammar) literals(s, masked string) []string {
	at := literalRun().FindStringIndex(masked)
	if at == nil {
		return nil
	}
	before, list := masked[:at[0]], masked[at[0]:at[1]]
	isSubject := !strings.Contains(strings.TrimSpace(before), " ")
	isPartOfLongerList := strings.Contains(before, "\x07, ") || strings.HasSuffix(before, ", ")
	if isSubject || isPartOfLongerList || strings.Count(list, ",") >= maxItems {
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
	isParticiple := !strings.Contains(masked, " ") && strings.HasSuffix(masked, "ed") ||
		leadingParticiple().MatchString(masked)
	isTooMuch := strings.Contains(masked, ":") || len(strings.Fields(masked)) > maxItemWords
	if isParticiple || isTooMuch || strings.HasPrefix(masked, "etc") {
		return true
	}
	if words := strings.Fields(masked); len(words) > 0 && isVerb(words, 0, thirdPersonForm) {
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

// sharesItsNoun suspects "start and end dates" and "clear titles and labels", in which a word
// of one item belongs to the others too. Two items are apart only if both are single words,
// if a plural is followed by a phrase or "a" by a plural, or if the second has a determiner or is code.
func sharesItsNoun(items []string) bool {
	lastItem := items[len(items)-1]
	first, last := contentWords(items[0]), contentWords(lastItem)
	if len(first) == 0 || len(last) == 0 || determiners()[firstWord(lastItem)] {
		return false
	}
	if last[0][0] == literalByte {
		return len(last) > len(first)
	}
	if slices.Contains(first, "of") {
		// In "a change of name, date and fee" the list starts after "of".
		return true
	}
	if len(items) == 2 {
		isPhrase := modifiers()[first[0]] && modifiers()[last[0]]
		areSingle := len(first) == 1 && len(last) == 1
		followsPlural := isPlural(first[len(first)-1]) && len(last) >= max(2, len(first))
		differInNumber := oneOf(firstWord(items[0]), "a", "an") && len(first) > 1 && isPlural(lastItem)
		areApart := areSingle || followsPlural || differInNumber
		return isPhrase || !areApart
	}
	lacksNoun := func(item string) bool {
		words := contentWords(item)
		return len(words) == 1 && (modifiers()[words[0]] || adjectiveLike().MatchString(words[0]))
	}
	othersAreSingle := !slices.ContainsFunc(items[:len(items)-1], func(item string) bool {
		return len(contentWords(item)) > 1
	})
	return len(last) > 1 && (slices.ContainsFunc(items, lacksNoun) || othersAreSingle && isPlural(lastItem))
}

// modifiers often stand in pairs before one noun.
var modifiers = wordSet(`first middle last start end min max minimum maximum read write black white light dark
	old new previous next high medium low top bottom left right up down before after on off success failure`)

var adjectiveLike = text.Pattern(`(?:ed|ive|[ai]ble|ful|ous|ly)$`)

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
