package propose

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A verbForm is one of the two forms of the present tense.
type verbForm int

const (
	bareForm        verbForm = iota // "save"
	thirdPersonForm                 // "saves"
)

func isKnownVerb(word string) bool { return plainVerbs()[word] || nounVerbs()[word] }

// thirdPersonStem takes the -s off a verb, and reports whether it had one.
func thirdPersonStem(word string) (string, bool) {
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		stem, found := strings.CutSuffix(word, ending[0])
		if found && isKnownVerb(stem+ending[1]) {
			return stem + ending[1], true
		}
	}
	return word, false
}

// isVerb reports a verb in the given form at words[i].
func isVerb(words []string, i int, form verbForm) bool {
	word := strings.ToLower(strings.TrimRight(words[i], ",:"))
	if form == thirdPersonForm {
		stem, inflected := thirdPersonStem(word)
		if !inflected {
			return false
		}
		word = stem
	}
	if i > 0 && introducesNoun(words[i-1]) {
		return false
	}
	if plainVerbs()[word] {
		return true
	}
	if !nounVerbs()[word] || i+1 == len(words) {
		return false
	}
	next := words[i+1]
	takesObject := determiners()[next] || next[0] == literalByte
	takesPreposition := form == bareForm && prepositions()[next]
	return takesObject || takesPreposition || word == "exit"
}

func introducesNoun(word string) bool {
	return prepositions()[word] || determiners()[strings.ToLower(word)] && !isPronoun(word)
}

func isPronoun(word string) bool {
	return strings.EqualFold(word, "it") || strings.EqualFold(word, "they")
}

// verbAt finds the first finite verb from words[from] on, or gives -1.
func verbAt(words []string, from int) int {
	for i := from; i < len(words); i++ {
		// Whatever follows an opening "I", "it" or "they" is its verb, known or not.
		followsPronoun := i == 1 && (words[0] == "I" || isPronoun(words[0])) && !prepositions()[words[1]]
		if followsPronoun || auxiliaries()[strings.ToLower(words[i])] || isVerb(words, i, thirdPersonForm) {
			return i
		}
	}
	return -1
}

// withSubjects completes steps that have none: an order ("show the error") is the
// system's, and a bare verb ("and lists them") has the subject of the step before.
func withSubjects(outcomes []string) []string {
	outcomes = slices.Clone(outcomes)
	subject := "the system "
	for i, outcome := range outcomes {
		masked := mask(outcome)
		words := strings.Fields(masked)
		if len(words) < 2 || len(outcome) > maxSplit {
			continue
		}
		if len(words) > 2 && strings.HasSuffix(words[0], "ly") && isVerb(words, 1, thirdPersonForm) {
			outcomes[i] = subject + outcome
			continue
		}
		verb := verbAt(words, 1)
		hasSubject := verb > 0 && verb < 3
		lacksSubject := !hasSubject && words[0] == strings.ToLower(words[0])
		isOrder := plainVerbs()[words[0]] || nounVerbs()[words[0]] && (verb < 0 || verb > maxSubjectWords)
		switch {
		case modalWord().MatchString(words[0]), lacksSubject && isVerb(words, 0, thirdPersonForm):
			outcomes[i] = subject + outcome
		case lacksSubject && isOrder:
			outcomes[i] = "the system shall " + outcome
		case verb > 0 && verb < 5 && strings.HasPrefix(masked, strings.Join(words[:verb], " ")+" "):
			subject = outcome[:len(strings.Join(words[:verb], " "))+1]
		}
	}
	return outcomes
}

// unclearNumber matches a subject that may be singular or plural, whatever its last word is.
var unclearNumber = text.Pattern(`(?i) (?:and|or|of|for|in|with|from|to|on|that|which) |[,/]|\x08 ?$` +
	`|^(?:I|you|we|all|both)\b`)

// canInflect reports whether the word after a modal is surely a verb, and the only one.
func canInflect(verb, rest string) bool {
	if !isOrdinary(verb) || hasAnySuffix(verb, ":", ",") {
		return false
	}
	if notVerbs()[verb] || determiners()[verb] || prepositions()[verb] {
		return false
	}
	if strings.HasPrefix(rest, " and ") || strings.HasPrefix(rest, " or ") {
		return false
	}
	return len(splitAt(verb+rest, literalJoint(), opensWithAnotherVerb)) == 1
}

func opensWithAnotherVerb(_, _, right string) bool {
	return isKnownVerb(firstWord(right)) || strings.HasPrefix(right, "then ")
}

// indicative turns "the system SHALL save" into "the system saves". Where the
// subject's number is unclear, or more verbs follow, it says "must".
func indicative(s string) string {
	masked := mask(s)
	m := modalPhrase().FindStringSubmatchIndex(masked)
	if m == nil {
		return s
	}
	if verbAt(strings.Fields(masked[:m[3]]), 1) > 0 {
		// The modal is in a clause of its own: "an error says that it must be set".
		return strings.NewReplacer(" SHALL NOT ", " must not ", " SHALL ", " must ").Replace(s)
	}
	subject, adverb, verb, rest := lowerThe(s[:m[3]]), s[m[6]:m[7]], s[m[8]:m[9]], s[m[9]:]
	negated, plural := m[4] >= 0, isPlural(subject)
	not, be, do := "", " is ", " does "
	if negated {
		not = "not "
	}
	if plural {
		be, do = " are ", " do "
	}
	switch {
	case unclearNumber().MatchString(masked[:m[3]]), !canInflect(verb, rest), modalWord().MatchString(masked[m[9]:]):
		return subject + " must " + not + adverb + verb + rest
	case verb == "be":
		return subject + be + not + strings.TrimSpace(adverb+strings.TrimSpace(rest))
	case negated:
		return subject + do + not + adverb + verb + rest
	case plural:
		return subject + " " + adverb + verb + rest
	default:
		return subject + " " + adverb + thirdPerson(verb) + rest
	}
}

var sibilant = text.Pattern(`(?:s|sh|ch|x|z|o)$`)

func thirdPerson(verb string) string {
	switch {
	case verb == "have":
		return "has"
	case sibilant().MatchString(verb):
		return verb + "es"
	case len(verb) > 2 && strings.HasSuffix(verb, "y") && !hasAnySuffix(verb, "ay", "ey", "oy", "uy"):
		return verb[:len(verb)-1] + "ies"
	default:
		return verb + "s"
	}
}

func englishTest(p proposition) string {
	return testWording("A test asserts", "that", p, isEnglishClause(p))
}

// isEnglishClause reports an outcome with a subject and a verb, which can follow "that".
func isEnglishClause(p proposition) bool {
	words := strings.Fields(mask(p.outcome))
	if len(words) > 1 && verbAt(words, 1) > 0 && !opensWithVerb(words) {
		return true
	}
	if len(words) <= 2 {
		return false
	}
	codeIsSubject := words[0][0] == literalByte && strings.HasSuffix(words[1], "s")
	return codeIsSubject || p.condition != "" && determiners()[strings.ToLower(words[0])]
}
