package propose

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// base takes the -s off a verb.
func base(word string) (string, bool) {
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, found := strings.CutSuffix(word, ending[0]); found && (plainVerbs()[stem+ending[1]] || nounVerbs()[stem+ending[1]]) {
			return stem + ending[1], true
		}
	}
	return word, false
}

// isVerb reports a verb at words[i], bare or, for the ending "s", in the third person.
func isVerb(words []string, i int, ending string) bool {
	word := strings.ToLower(strings.TrimRight(words[i], ",:"))
	if ending == "s" {
		var inflected bool
		if word, inflected = base(word); !inflected {
			return false
		}
	}
	if i > 0 && (determiners()[strings.ToLower(words[i-1])] && !isPronoun(words[i-1]) || prepositions()[words[i-1]]) {
		return false
	}
	if plainVerbs()[word] || !nounVerbs()[word] || i+1 == len(words) {
		return plainVerbs()[word]
	}
	next := words[i+1]
	return determiners()[next] || next[0] == literalByte || prepositions()[next] && ending == "" || word == "exit"
}

func isPronoun(word string) bool {
	return strings.EqualFold(word, "it") || strings.EqualFold(word, "they")
}

// verbAt finds the first finite verb from words[from] on, or gives -1.
func verbAt(words []string, from int) int {
	for i := from; i < len(words); i++ {
		if auxiliaries()[strings.ToLower(words[i])] || isVerb(words, i, "s") || i > 0 && (words[i-1] == "I" || isPronoun(words[i-1])) && !prepositions()[words[i]] && i == 1 {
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
		verb, lower := verbAt(words, 1), words[0] == strings.ToLower(words[0])
		switch hasSubject := verb > 0 && verb < 3; {
		case modalWord().MatchString(words[0]), lower && !hasSubject && isVerb(words, 0, "s"):
			outcomes[i] = subject + outcome
		case lower && !hasSubject && (plainVerbs()[words[0]] || nounVerbs()[words[0]] && verb < 0):
			outcomes[i] = "the system shall " + outcome
		case verb > 0 && verb < 5 && strings.HasPrefix(masked, strings.Join(words[:verb], " ")+" "):
			subject = outcome[:len(strings.Join(words[:verb], " "))+1]
		}
	}
	return outcomes
}

var unclearNumber = text.Pattern(`(?i) (?:and|or|of|for|in|with|from|to|on|that|which) |[,/]|\x08 ?$|^(?:I|you|we|all|both)\b`)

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
	moreVerbs := len(splitAt(verb+rest, literalJoint(), func(_, _, right string) bool {
		return plainVerbs()[firstWord(right)] || nounVerbs()[firstWord(right)] && isVerb(strings.Fields(right), 0, "") || strings.HasPrefix(right, "then ")
	})) > 1
	not, be, do := "", " is ", " does "
	if negated {
		not = "not "
	}
	if plural {
		be, do = " are ", " do "
	}
	switch {
	case unclearNumber().MatchString(masked[:m[3]]) || !isOrdinary(verb) || strings.HasSuffix(verb, ":") || strings.HasSuffix(verb, ",") || moreVerbs ||
		strings.HasPrefix(rest, " and ") || strings.HasPrefix(rest, " or ") || notVerbs()[verb] || determiners()[verb] || prepositions()[verb] || modalWord().MatchString(masked[m[9]:]):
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
	case len(verb) > 2 && strings.HasSuffix(verb, "y") && !strings.ContainsAny(verb[len(verb)-2:len(verb)-1], "aeou"):
		return verb[:len(verb)-1] + "ies"
	default:
		return verb + "s"
	}
}

func englishTest(p proposition) string {
	words := strings.Fields(mask(p.outcome))
	isClause := len(words) > 1 && verbAt(words, 1) > 0 && !isVerb(words, 0, "") && !isVerb(words, 0, "s")
	isClause = isClause || len(words) > 2 && words[0][0] == literalByte && strings.HasSuffix(words[1], "s")
	return framed("A test asserts", "that", p, isClause || len(words) > 2 && determiners()[strings.ToLower(words[0])] && p.condition != "")
}
