package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Rule is a kind of hint.
type Rule string

// The rules.
const (
	Conjunction  Rule = "conjunction"
	Disjunction  Rule = "disjunction"
	Unobservable Rule = "unobservable"
	Polish       Rule = "polish"
	NoCheck      Rule = "no-check"
	MissingLevel Rule = "missing-level"
	StrayLevel   Rule = "stray-level"
	Repeated     Rule = "repeated"
	Placeholder  Rule = "placeholder"
	RunTogether  Rule = "run-together"
	NoText       Rule = "no-text"
	NoWeight     Rule = "no-weight"
)

// A Hint is advice on wording. Unlike a fault, it never stops a freeze.
type Hint struct {
	// Name is the full name of the AC or check, and empty for the whole baseline.
	Name    string
	Rule    Rule
	Message string
}

var (
	// quoted matches code, quotations, and phrases whose "and" or "or" joins nothing.
	quoted = text.Pattern("`[^`]*`|\"[^\"]*\"|“[^”]*”|「[^」]*」" +
		`|(?i:between \S+ and|\d (?:or|ou) (?:more|less|fewer|mais|menos))`)
	// premise matches the condition that opens a check: "When the cart is empty, ".
	premise = text.Pattern(`(?i)^(?:[^,:]*\b(?:asserts|verifica)\b[^,:]*[,:] )?` +
		`(?:(?:given|when|if|while|where|with|dad[oa]s?|quando|se)\b[^,]*, )+|^.*(?:とき|場合は?|時)、`)
	placeholder = text.Pattern(`\b(?:TODO|TBD|FIXME|NEEDS CLARIFICATION)\b|\?\?\?`)
	secondID    = text.Pattern(`\s[IT]\d+(?: \(\w+\))?: `)
	wordRules   = []struct {
		rule    Rule
		find    func(string) string
		message string
	}{
		{
			Conjunction,
			wordFinder(`and|as well as|including|incluindo|(?-i:e)`, `および|及び|かつ|並びに`),
			"%q may join two things; give each its own check",
		},
		{
			Disjunction,
			wordFinder(`or|ou|configurable|configurável`, `または|もしくは|設定可能`),
			"%q may hide a second path; give each its own check",
		},
		{
			Unobservable,
			wordFinder(`properly|correctly|appropriate(?:ly)?|gracefully|seamless(?:ly)?|intuitive(?:ly)?`+
				`|user-friendly|easy|easily|quickly|efficient(?:ly)?|robust|reasonable|as expected|as needed|etc`+
				`|adequad[ao]|adequadamente|corretamente|facilmente|rapidamente`,
				`適切[にな]|正しく|素早く|わかりやす|直感的`),
			"%q cannot be observed; say what one would see",
		},
		{
			Polish,
			wordFinder(`is logged|are logged|logs (?:a|an|the)|wording`, `ログに?(?:出力|記録)`),
			"%q is polish, unless the AC is about it; consider dropping the check",
		},
	}
)

// wordFinder makes a function that gives the first of the words in a text, or "".
// Only the Latin ones need a space or punctuation around them.
func wordFinder(latin, japanese string) func(string) string {
	pattern := text.Pattern(`(?i)(?:^|[\s(])(` + latin + `)(?:$|[\s,.;:)])|(` + japanese + `)`)
	return func(s string) string {
		if m := pattern().FindStringSubmatch(s); m != nil {
			return m[1] + m[2]
		}
		return ""
	}
}

// Lint gives every hint, in order.
func Lint(b scoring.Baseline) []Hint {
	var hints []Hint
	hasWeight := func(s scoring.Story) bool { return s.Priority.Weight() > 0 }
	if len(b.Stories) > 0 && !slices.ContainsFunc(b.Stories, hasWeight) {
		const message = "no story is P0 or P1, so there will be no Final; raise the priority of one"
		hints = append(hints, Hint{Rule: NoWeight, Message: message})
	}
	for _, story := range b.Stories {
		for _, ac := range story.ACs {
			hints = append(hints, LintAC(story.ID.Requirement(ac.ID), ac)...)
		}
	}
	return hints
}

// LintAC gives the hints on one AC and its checks.
func LintAC(requirement scoring.Requirement, ac scoring.AC) []Hint {
	var hints []Hint
	if strings.TrimSpace(ac.Text) == "" {
		const message = "the AC has no text; quote the spec, so that a judge can see what the checks are for"
		hints = append(hints, Hint{Name: string(requirement), Rule: NoText, Message: message})
	}
	first := map[string]scoring.CheckID{}
	for _, check := range ac.Checks {
		name := string(requirement.Check(check.ID))
		add := func(rule Rule, format string, args ...any) {
			hints = append(hints, Hint{name, rule, fmt.Sprintf(format, args...)})
		}
		lintCheck(check, add)
		key := fmt.Sprint(check.ID.IsTest(), check.Level, strings.ToLower(markdown.Squeeze(check.Text)))
		if same, seen := first[key]; seen {
			add(Repeated, "%s says the same; drop one", same)
		} else {
			first[key] = check.ID
		}
	}
	return hints
}

func lintCheck(check scoring.Check, add func(rule Rule, format string, args ...any)) {
	if !check.ID.IsTest() && IsNoCheck(check.Text) {
		add(NoCheck, NoCheckAdvice)
		return
	}
	words := quoted().ReplaceAllString(check.Text, "…")
	// An "and" in the condition joins nothing that is checked.
	outcome := premise().ReplaceAllString(words, "")
	for _, rule := range wordRules {
		if word := rule.find(outcome); word != "" {
			add(rule.rule, rule.message, word)
		}
	}
	if word := placeholder().FindString(words); word != "" {
		add(Placeholder, "%q is still to be filled in", word)
	}
	if id := secondID().FindString(words); id != "" {
		add(RunTogether, "%q is read as part of this check; if it is another, put it on its own line",
			strings.TrimSpace(id))
	}
	switch {
	case check.ID.IsTest() && check.Level == "":
		add(MissingLevel, "the check has no level; add (unit), (e2e) or (outcome) after its id")
	case !check.ID.IsTest() && check.Level != "":
		add(StrayLevel, "a level means nothing on an I-check; remove it")
	}
}

// WithoutCondition is a check's text without the condition that opens it.
func WithoutCondition(check string) string { return premise().ReplaceAllString(check, "") }
