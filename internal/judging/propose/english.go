package propose

import (
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// wordSet makes a set of space-separated words, on first use.
func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

var (
	determiners = wordSet(`the a an it its their them they this that these those all each every any no some one
		both my your his her exactly only o os as um uma seu sua cada todos todas nenhum nenhuma`)
	// plainVerbs are seldom nouns.
	plainVerbs = wordSet(`accept add adjust allow append apply ask assign avoid be become calculate cancel
		capture choose clear close compute confirm contain continue convert create delete deny detect determine
		disable discard do emit enable enforce ensure establish exclude execute expose fail fall generate get give
		have hide identify ignore include indicate inform initialize insert invoke keep leave let maintain make
		navigate normalize notify offer omit perform persist populate preserve prevent proceed produce provide publish
		raise receive redirect refuse reject reload remain remove render replace require resolve respond restore
		resume retain retrieve return revert save see send show skip stay stop submit succeed suggest take tell throw
		treat use validate verify wait warn write explain present remind recommend appear exist equal follow activate
		attach authenticate begin collapse collect compile deactivate decrease decrement define derive describe
		disappear dismiss dispatch encrypt enqueue expand expire extract fetch finish go grant increment initiate
		invalidate launch mention overwrite prefer reappear recalculate recompute recreate redact reflect regenerate
		register remember rename reopen reorder repeat respect reuse revoke sanitize summarize terminate transition
		truncate unlock specify prioritize restrict classify declare encode decode hash inherit enter`)
	// nounVerbs count as verbs only before a determiner, a literal or a preposition.
	nounVerbs = wordSet(`abort block cache call change check complete copy count display download drop exit
		export filter flag flush handle highlight import install limit link list load lock log mark match merge move
		open output parse pass pause play print process prompt queue read record refresh release report request reset
		restart retry run schedule select set sort start store support switch sync track trigger update upload work
		announce assert edit view clean cover document increase override put scroll toggle wrap`)
	auxiliaries = wordSet(`is are was were has have does do can cannot will must shall should may isn't aren't
		doesn't don't can't`)
	notVerbs = wordSet(`not either neither first instead both again now just once thereafter then also still
		always never rollback login logout setup`)
	prepositions = wordSet(`to with for from in on into at by back up out`)

	modalWord = text.Pattern(`\b(?:SHALL|MUST|SHOULD|shall|must|should|DEVE|deve|deverá|devem)\b`)
	// modalPhrase has groups for the subject, "not", an adverb and the verb.
	modalPhrase = text.Pattern(`^(.+?) (?i:shall|must|should)( (?i:not))? ` +
		`((?:(?:also|still|always|never|only|then|\w\w+(?:[^p\W]ly)|simply) )?)(\S+)`)
	subjectStart = text.Pattern(`,? THE |, `)
	verbJoint    = text.Pattern(`,? (?:and then|and|AND|but|then) |, `)
	subordinate  = text.Pattern(`(?i) (?:that|which|who|whose|if|when|whenever|where|whether|unless|until|while` +
		`|so|because|how|what|can|either|or)\b|: | — `)
	trailingPremise = text.Pattern(`(?i) (?:when|if|unless|until|while)\b`)
	// opensWithPremise matches an outcome with a condition of its own, which holds for all of it.
	opensWithPremise = text.Pattern(`(?i)^(?:if|when|unless|once|after|before|on|for|in|with|without) [^,]+, |^if `)
	// refersBack matches words that stand for something said before.
	refersBack     = text.Pattern(`\b(?:it|its|them|there|this|these|those|instead|accordingly)\b`)
	isConfigurable = text.Pattern(`(?i)\bconfigurable\b|\b\w+-(?:chosen|configured)\b.* or `)

	englishLists = &listGrammar{
		joint: text.Pattern(`,? (?:and|or|OR) |, `),
		last:  text.Pattern(`,? (?:and|or|OR) `),
		opener: text.Pattern(`(?i)(?:^| )(?:with|including|containing|showing|includes?|contains?|shows?|displays?` +
			`|returns?|stores?|saves?|records?|has|have|carries|lists|provides?|supports?|accepts?|requires?` +
			`|sees?|receives?|preserves?|maintains?|validates?|exposes?|exports|emits?|tracks?|logs|updates` +
			`|reports|prints|sends?)(?: at least)?:? |: `),
		indivisible: text.Pattern(`(?i)\b(?:between|only|either|neither|one of|same|in order|in that order` +
			`|sum|combin\w+|both|not|no|never|without|such as|like|e\.g|except|than|where|that|which|if|unless` +
			`|distinct|separate(?:ly)?|(?:log|sign)s? ?(?:in|up) with|(?:can|authenticates?) .*with` +
			`|terms and conditions|drag and drop|or (?:more|less|fewer|equal|later|higher))\b|\band/or\b`),
		choice: text.Pattern(`(?i)\b(?:accepts?|supports?|allows?|offers?) `),
		tail: text.Pattern(` (?:for|in|to|from|on|at|as|when|while|before|after|so|via|using|per|by|with|that` +
			`|which|into|within|during|across|—|–|-) `),
		either: text.Pattern(`\b(?:is|are|was|be|gets) ` +
			`((?:(?:[\w-]+|\x07+), )*(?:[\w-]+|\x07+),? (?:or|OR) (?:[\w-]+|\x07+))$`),
		afterVerb: afterEnglishVerb,
		isClause:  func(masked string) bool { return verbAt(strings.Fields(masked), 1) >= 0 },
	}
)

// afterEnglishVerb gives the offset of a clause's object, or -1.
func afterEnglishVerb(masked string) int {
	if m := modalPhrase().FindStringSubmatchIndex(masked); m != nil && isKnownVerb(masked[m[8]:m[9]]) {
		return m[9] + 1
	}
	words := strings.Fields(masked)
	verb := verbAt(words, 1)
	if verb < 0 || !isVerb(words, verb, thirdPersonForm) {
		return -1
	}
	return len(strings.Join(words[:verb+1], " ")) + 1
}

// cutEnglishCondition splits "WHEN x, THE system SHALL y" and "If x, y".
func cutEnglishCondition(s string) (condition, outcome string) {
	masked := mask(s)
	if modal := modalWord().FindStringIndex(masked); modal != nil {
		before := masked[:modal[0]]
		if starts := subjectStart().FindAllStringIndex(before, -1); starts != nil {
			at := starts[len(starts)-1][0]
			return s[:at], strings.TrimLeft(s[at:], ", ")
		}
		if at := strings.LastIndex(before, " the "); at > len("while") {
			return s[:at], s[at+1:]
		}
		return "", s
	}
	at := strings.Index(masked, ", ")
	if at < 0 || oneOf(strings.ToLower(firstWord(s)), "given", "and") {
		return "", s
	}
	next, _, _ := strings.Cut(masked[at+2:], ", ")
	words := strings.Fields(next)
	if len(words) < 2 || oneOf(words[0], "and", "or", "but") {
		return "", s
	}
	if verbAt(words, 1) > 0 || isVerb(words, 0, bareForm) {
		return s[:at], s[at+2:]
	}
	return "", s
}

func splitEnglish(outcome string) []string {
	if len(outcome) > maxSplit {
		return unsplit(outcome)
	}
	outcome = strings.Replace(outcome, " CONTINUE TO ", " continue to ", 1)
	if opensWithPremise().MatchString(outcome) {
		return unsplit(outcome)
	}
	return flatMap(splitVerbs(outcome), splitPredicate)
}

// splitPredicate takes apart a clause with one verb, by the first rule that fits.
func splitPredicate(s string) []string {
	byDefault, changed := ": the default works", ": another value takes effect with no code change"
	rules := []func(string) []string{configurable(isConfigurable(), byDefault, changed), splitPaths}
	for _, rule := range rules {
		if parts := rule(indicative(s)); len(parts) > 1 {
			return parts
		}
	}
	parts := splitSubjects(s)
	if len(parts) == 1 {
		parts = englishLists.fields(s)
	}
	for i, part := range parts {
		parts[i] = indicative(part)
	}
	return parts
}

// twoWays matches the end of "ends it at once or at the end of the month", and has a group for each way.
var twoWays = text.Pattern(` ((?:(at|by|via|from|through|on) [^,]+?|\w+ly)),? or ((at|by|via|from|through|on) [^,]+)$`)

// splitPaths gives a check for each of two ways to do one thing. Each keeps all the
// words, since neither way is the only one.
func splitPaths(s string) []string {
	masked := mask(s)
	m := twoWays().FindStringSubmatchIndex(masked)
	if m == nil || englishLists.indivisible().MatchString(masked) || len(anyJoint().FindAllString(masked, 2)) > 1 {
		return unsplit(s)
	}
	isParallel := m[4] < 0 || s[m[4]:m[5]] == s[m[8]:m[9]]
	if !isParallel || trailingPremise().MatchString(masked) {
		return unsplit(s)
	}
	return wrapEach(s+": the path “", []string{s[m[2]:m[3]], s[m[6]:m[7]]}, "” works")
}

func englishClauses(outcome string) []string {
	if len(outcome) > maxSplit || opensWithPremise().MatchString(outcome) {
		return unsplit(outcome)
	}
	return splitAt(outcome, verbJoint(), startsClause)
}

// maxSubjectWords is the longest subject that is taken for the start of a clause.
const maxSubjectWords = 5

// startsClause allows a cut before "and the cart is emptied".
func startsClause(left, joint, right string) bool {
	next := strings.Fields(verbJoint().Split(right, 2)[0])
	verb := verbAt(next, 1)
	if verb < 0 || verb > maxSubjectWords {
		return false
	}
	// A bare comma joins clauses only in a series: "a is x, the b is y, and c is z".
	if joint == ", " && (!strings.Contains(right, ", and ") || !determiners()[next[0]]) {
		return false
	}
	subject := " " + strings.Join(next[:verb], " ")
	if refersBack().MatchString(strings.Join(next, " ")) || strings.Contains(joint, "but") {
		return false
	}
	if subordinate().MatchString(left) || subordinate().MatchString(subject) || trailingPremise().MatchString(right) {
		return false
	}
	if verbAt(strings.Fields(left), 1) <= 0 || !opensWithSubject(next) {
		return false
	}
	return determiners()[strings.ToLower(next[0])] || auxiliaries()[strings.ToLower(next[verb])]
}

// opensWithSubject reports words whose first is neither a verb nor a preposition.
func opensWithSubject(words []string) bool {
	return !opensWithVerb(words) && !auxiliaries()[strings.ToLower(words[0])] && !prepositions()[words[0]]
}

func opensWithVerb(words []string) bool {
	return isVerb(words, 0, bareForm) || isVerb(words, 0, thirdPersonForm)
}

// splitVerbs repeats the subject for each of its verbs.
func splitVerbs(s string) []string {
	masked := mask(s)
	words := strings.Fields(masked)
	if len(words) == 0 {
		return unsplit(s)
	}
	// shared is the subject with its modal, if it has one.
	subject, shared, form := "", "", bareForm
	modal := modalPhrase().FindStringSubmatchIndex(masked)
	switch verb := verbAt(words, 0); {
	case modal != nil:
		subject, shared = s[:modal[3]+1], s[:modal[6]]
	case isVerb(words, 0, bareForm):
		// An order has no subject.
	case verb < 0:
		return unsplit(s)
	default:
		subject = s[:len(strings.Join(words[:verb], " "))+min(verb, 1)]
		shared, form = subject, thirdPersonForm
		if words[verb] == "can" && verb+1 < len(words) {
			shared, form = subject+"can ", bareForm
		}
	}
	if !strings.HasPrefix(s, shared) || strings.HasSuffix(subject, ", ") {
		return unsplit(s)
	}
	if subordinate().MatchString(" " + mask(subject)) {
		return unsplit(s)
	}
	isNegated := modal != nil && modal[4] >= 0
	parts := splitAt(s[len(shared):], verbJoint(), func(left, joint, right string) bool {
		if modalWord().MatchString(firstWord(right)) {
			return !refersBack().MatchString(right) && !subordinate().MatchString(left)
		}
		return !isNegated && startsVerb(left, joint, right, form)
	})
	for i, part := range parts {
		if modalWord().MatchString(firstWord(part)) {
			parts[i] = subject + part
		} else {
			parts[i] = shared + part
		}
	}
	return parts
}

// startsVerb allows a cut before a further verb of the same subject.
func startsVerb(left, joint, right string, form verbForm) bool {
	before, after := strings.Fields(left), strings.Fields(right)
	if len(before) == 0 || len(after) == 0 {
		return false
	}
	// A capital opens a name: "the Save and Cancel buttons".
	isListItem := len(after) == 1 && joint == ", " || after[0] != strings.ToLower(after[0])
	// The order of "then", and the contrast of "but", would be lost in two checks.
	isTied := strings.Contains(joint, "then") || strings.Contains(joint, "but") || refersBack().MatchString(right)
	if isListItem || isTied || sharesItsObject(before, after) {
		return false
	}
	if len(after) > 2 && strings.HasSuffix(after[0], "ly") && !isKnownVerb(after[0]) {
		after = after[1:]
	}
	// A premise at the end may hold for both verbs.
	if subordinate().MatchString(left) || trailingPremise().MatchString(right) {
		return false
	}
	switch {
	case form == bareForm && hasInfinitive(before):
		// In "allow users to edit and delete", the second verb belongs to "to".
		return false
	case isVerb(after, 0, form), joint == ", " && inSeries(right, form):
		return true
	case form == thirdPersonForm:
		return oneOf(after[0], "is", "are", "has", "does", "can", "cannot")
	default:
		return after[0] == "not" && len(after) > 1 && isVerb(after, 1, bareForm)
	}
}

// sharesItsObject suspects "validate and store the name", and "files with read and write access".
func sharesItsObject(before, after []string) bool {
	last := before[len(before)-1]
	isParticle := len(before) > 2 && oneOf(last, "in", "out", "up", "back")
	isVerbAlone := len(before) == 1 || len(before) == 2 && (strings.HasSuffix(before[0], "ly") || plainVerbs()[last])
	if isVerbAlone || prepositions()[last] && !isParticle {
		return true
	}
	hasOwnObject := len(after) > 1 && (determiners()[after[1]] || after[1][0] == literalByte)
	if hasOwnObject {
		return false
	}
	return isKnownVerb(last) || modifiers()[last] || isNextItem(before, after)
}

// isNextItem suspects "a form with name, password, and confirm password fields", whose last verb is part of a name.
func isNextItem(before, after []string) bool {
	if len(after) > 1 && prepositions()[after[1]] {
		return false
	}
	inSeries := slices.ContainsFunc(before, func(word string) bool { return strings.HasSuffix(word, ",") })
	return inSeries || sharedNoun().MatchString(" "+after[len(after)-1])
}

// hasInfinitive reports a "to" before a verb, or before an unknown word that takes an object.
func hasInfinitive(words []string) bool {
	for i := 1; i < len(words); i++ {
		takesObject := i+1 < len(words) && determiners()[words[i+1]]
		if words[i-1] == "to" && (isKnownVerb(words[i]) || takesObject) {
			return true
		}
	}
	return false
}

// inSeries takes the word of "a, trigger b, and send c" that may be a noun for a
// verb, since the series ends in one.
func inSeries(right string, form verbForm) bool {
	word := firstWord(right)
	if form == thirdPersonForm {
		stem, inflected := thirdPersonStem(word)
		if !inflected {
			return false
		}
		word = stem
	}
	_, last, _ := strings.Cut(right, ", and ")
	return nounVerbs()[word] && last != "" && isVerb(strings.Fields(last), 0, form)
}

var (
	// pluralSubject has groups for a list of subjects, and then for what follows
	// "are" or for a predicate with a modal.
	pluralSubject = text.Pattern(`^((?:[^,]+, )*[^,]+(?:,? and |, [^,]+, )[^,]+?) ` +
		`(?:are (?:all )?((?:\w+(?:ed|wn|ent|ept|set)|optional|visible|available|hidden|written)\b.*)|((?:SHALL|MUST) .*))`)
	// mutual is said of several things together, and of none alone.
	mutual = text.Pattern(`\b(?:match|equal|differ|different|agree|together|consistent|identical|share|merged` +
		`|joined|linked|compared|aligned|synced|swapped|each other|exclusive` +
		`|(?:compare|link|merge|swap|join|connect|sync|separate|distinguish|reconcile)e?s?|matches)\b`)
)

// splitSubjects splits "the name and the email are stored".
func splitSubjects(s string) []string {
	masked := mask(s)
	m := pluralSubject().FindStringSubmatchIndex(masked)
	if m == nil || englishLists.indivisible().MatchString(masked) || mutual().MatchString(masked) {
		return unsplit(s)
	}
	items := splitAt(s[:m[3]], englishLists.joint(), nil)
	leansOnFirst := refersBack().MatchString(masked[len(items[0]):m[3]])
	if leansOnFirst || !englishLists.standAlone(items) || strings.Contains(masked[:m[3]], ":") {
		return unsplit(s)
	}
	for i, item := range items {
		switch {
		case m[6] >= 0:
			items[i] = item + " " + s[m[6]:]
		case isPlural(strings.TrimRight(mask(item), " \x08")):
			items[i] = item + " are " + s[m[4]:]
		default:
			items[i] = item + " is " + s[m[4]:]
		}
	}
	return items
}

func isPlural(noun string) bool {
	if noun == "they" || hasAnySuffix(noun, "children", "people") {
		return true
	}
	return strings.HasSuffix(noun, "s") && !hasAnySuffix(noun, "ss", "us", "is")
}
