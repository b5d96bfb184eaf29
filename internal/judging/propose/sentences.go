package propose

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// sentences reads a line of prose, which may hold several.
func (r *stepReader) sentences(plain string) {
	if len(plain) > 4*maxSplit {
		r.outcome(plain)
		return
	}
	for _, sentence := range splitAt(plain, sentenceEnd(), r.endsSentence(plain)) {
		if !metaLine().MatchString(sentence) || len(r.scenarios) == 0 {
			r.sentence(sentence)
		}
	}
}

// leansBack matches the start of a sentence that means nothing without the one before.
var leansBack = text.Pattern(`(?i)^(?:it|its|they|their|this|that|these|those|both|each|otherwise|else|instead|so` +
	`|only|alternatively|also|however|if not|if so|for example|e\.g|i\.e|isso|caso contrário|senão)\b`)

// endsSentence allows a cut at a full stop that ends no abbreviation, where what follows
// is whole: it has the conditions of the scenario, or its own, or says SHALL.
func (r *stepReader) endsSentence(plain string) func(left, joint, right string) bool {
	hasCondition := len(r.last().conditions) > 0 || openingWord().MatchString(plain)
	masked := mask(plain)
	isSeries := strings.Count(masked, "; ") > 1
	return func(left, joint, right string) bool {
		if joint == "。" || metaLine().MatchString(right) {
			return true
		}
		next := sentenceEnd().Split(right, 2)[0]
		words := strings.Fields(next)
		isFragment := len(strings.Fields(left)) <= 2 || len(words) <= 2
		if isFragment || abbreviation().MatchString(left) || leansBack().MatchString(next) {
			return false
		}
		if opensWithPremise().MatchString(left) && !strings.HasPrefix(masked, left) {
			// A condition in mid-step may hold for what follows it, or may not.
			return openingWord().MatchString(next)
		}
		if openingWord().MatchString(next) || modalWord().MatchString(next) || len(plain) > maxSplit {
			return true
		}
		return hasCondition && (isSeries || r.lang != &english || verbAt(words, 1) > 0)
	}
}

// joinsOutcome reports whether a step that opens with "and" or "but" is an outcome.
func (r *stepReader) joinsOutcome() bool {
	return r.hasOutcome() || len(r.last().conditions) == 0 && !r.thenFollows
}

// narrows reports an IF that limits one outcome of a scenario, and does not replace its conditions.
func (r *stepReader) narrows(keyword string) bool {
	isAmongOutcomes := r.hasOutcome() && !r.thenFollows
	return isIf(keyword) && isAmongOutcomes && r.last().givens > 0
}

// wholeStep takes a step that holds both a condition and its outcome. A When replaces the one before.
func (r *stepReader) wholeStep(keyword, step string) {
	if keyword == "when" {
		r.nextScenario()
	}
	r.outcome(step)
}

// sentence reads the steps of one sentence, from left to right.
func (r *stepReader) sentence(s string) {
	for s != "" {
		m := openingWord().FindStringSubmatch(s)
		if m == nil {
			r.prose(s)
			return
		}
		keyword, rest := strings.ToLower(m[1]), s[len(m[0]):]
		joins := oneOf(keyword, "and", "but", "e", "mas", "かつ")
		if joins && r.hasOutcome() && oneOf(strings.ToLower(firstWord(rest)), "when", "quando") {
			s = rest
			continue
		}
		if oneOf(keyword, "then", "então", "entao", "ならば") || joins && r.joinsOutcome() {
			r.outcome(rest)
			return
		}
		if r.narrows(keyword) {
			r.outcome(s)
			return
		}
		masked := mask(rest)
		if at := innerKeyword().FindStringIndex(masked); at != nil && !modalWord().MatchString(masked[:at[0]]) {
			r.condition(m[1], rest[:at[0]])
			s = strings.TrimLeft(rest[at[0]:], ", ")
			continue
		}
		condition, outcome := r.lang.cutCondition(s)
		if condition == "" && r.hasOutcome() && !r.thenFollows {
			// No step is left to be its outcome, so it holds its own.
			r.wholeStep(keyword, s)
			return
		}
		if condition == "" || r.thenFollows && !modalWord().MatchString(masked) {
			r.condition(m[1], rest)
			return
		}
		r.condition(m[1], condition[min(len(m[0]), len(condition)):])
		r.outcome(outcome)
		return
	}
}

// circumstance matches a condition that has no keyword of a step: "On failure, the …".
var circumstance = text.Pattern(`^((?:On|Upon|After|Before|Once|During|For|In|With|Without|Unless) [^,]+), ` +
	`(?:the|a|an) `)

func (r *stepReader) prose(s string) {
	if m := circumstance().FindStringSubmatchIndex(mask(s)); m != nil && !r.hasOutcome() {
		r.last().conditions = append(r.last().conditions, lowerFirst(s[:m[3]]))
		s = s[m[3]+len(", "):]
	}
	if r.lang == &japanese {
		if condition, outcome := r.lang.cutCondition(s); condition != "" {
			r.condition("", condition)
			s = outcome
		}
	}
	r.outcome(s)
}
