// Package propose drafts a baseline from a spec: it splits each acceptance
// criterion into checks, by rules of grammar. It splits only where the grammar
// leaves no doubt, as one check too few is easier for a judge to mend than a
// garbled one.
package propose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

const (
	// maxSplit is the longest sentence that the rules take apart, in bytes.
	maxSplit = 600
	// maxProduct bounds paths times outcomes.
	maxProduct = 6
)

// A scenario is what must follow from some conditions.
type scenario struct {
	// conditions open with their keyword: "when the cart is empty".
	conditions []string
	// givens is how many of the conditions are Given steps, which hold for later scenarios too.
	givens   int
	outcomes []string
}

// A proposition is one thing to observe.
type proposition struct{ condition, outcome string }

// Checks proposes at least one I-check and one T-check for an AC.
func Checks(ac spec.AC) []scoring.Check {
	lang := languageOf(ac)
	scenarios := scenariosOf(ac, lang)
	var implementation, tests []scoring.Check
	seen := map[string]bool{}
	add := func(list *[]scoring.Check, kind, wording string, level scoring.Level) {
		key := kind + string(level) + wording
		if seen[key] {
			return
		}
		seen[key] = true
		id := scoring.CheckID(kind + strconv.Itoa(len(*list)+1))
		*list = append(*list, scoring.Check{ID: id, Text: wording, Level: level})
	}
	for _, s := range scenarios {
		trigger := strings.Join(s.conditions, " ")
		trigger = trigger[max(0, len(trigger)-maxSplit):]
		for _, p := range s.propositions(lang) {
			add(&implementation, "I", lang.implementation(p), "")
			for _, level := range levelsFor(trigger, p.outcome) {
				add(&tests, "T", lang.test(p), level)
			}
		}
	}
	if len(implementation) == 0 {
		whole := proposition{outcome: cmp.Or(trimEnd(markdown.PlainWithCode(ac.Text)), ac.Label, "the AC holds")}
		if len(ac.Steps) > 0 || len(whole.outcome) > maxSplit && ac.Label != "" {
			whole.outcome = cmp.Or(ac.Label, whole.outcome)
		}
		add(&implementation, "I", lang.implementation(whole), "")
		add(&tests, "T", lang.test(whole), levelsFor("", whole.outcome)[0])
	}
	if slices.ContainsFunc(scenarios, scenario.arrivesByEvent) {
		add(&implementation, "I", lang.wiring, "")
	}
	return append(implementation, tests...)
}

// propositions pairs each alternative of the condition with each part of the outcomes.
func (s scenario) propositions(lang *language) []proposition {
	outcomes := s.outcomes
	if len(s.conditions) > 0 {
		// With no condition, the first clause is often that of the second: "a bad code is refused and an error is shown".
		outcomes = flatMap(outcomes, lang.clauses)
	}
	if lang == &english && len(s.conditions) > 0 {
		outcomes = withSubjects(outcomes)
	}
	outcomes = flatMap(outcomes, func(outcome string) []string {
		if baseline.IsNoCheck(outcome) {
			return unsplit(outcome)
		}
		return lang.split(outcome)
	})
	condition := joinConditions(s.conditions, lang)
	if len(condition) > maxSplit {
		// The AC is shown beside the check, and has the rest.
		trigger := []rune(joinConditions(s.trigger(), lang))
		condition = "(…) " + string(trigger[max(0, len(trigger)-maxSplit):])
	}
	paths := lang.paths(condition)
	if len(paths)*len(outcomes) > maxProduct {
		paths = []string{condition}
	}
	var all []proposition
	for _, path := range paths {
		for _, outcome := range outcomes {
			all = append(all, proposition{path, outcome})
		}
	}
	return all
}

// continues reports a condition that "and" ties to the one before.
func continues(condition string) bool {
	return firstWord(condition) == "and" || firstWord(condition) == "e"
}

func joinConditions(conditions []string, lang *language) string {
	var joined strings.Builder
	for i, condition := range conditions {
		if i > 0 && continues(condition) {
			joined.WriteString(" ")
		} else if i > 0 {
			joined.WriteString(lang.comma)
		}
		joined.WriteString(condition)
	}
	return joined.String()
}

// trigger is the last condition, with those that "and" ties to it.
func (s scenario) trigger() []string {
	first := len(s.conditions) - 1
	for first > 0 && continues(s.conditions[first]) {
		first--
	}
	return s.conditions[first:]
}

// inboundEvent matches a condition in which a webhook or an event comes in.
var inboundEvent = text.Pattern(
	`(?i)\b(?:webhook|callback|event|evento)s?\b.*\b(?:arrives?|received|delivered|chega|recebid[oa])` +
		`|\b(?:receives?|recebe)\b.*\b(?:webhook|callback|event|evento)` +
		`|\b(?:sends|posts|envia)\b.*\bwebhook|\bwebhook\b.*\b(?:fires|reports)` +
		`|(?:webhook|イベント|コールバック).*(?:受信|受け取|届)`)

func (s scenario) arrivesByEvent() bool {
	return slices.ContainsFunc(s.conditions, inboundEvent().MatchString)
}
