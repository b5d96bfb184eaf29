package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

type (
	// A Category groups rules.
	Category string
	// A Confidence says whether a rule knows or guesses.
	Confidence string
	// A Scope says whether a rule looks at each selected spec or at the run.
	Scope string
)

// The confidences and the scopes.
const (
	Deterministic Confidence = "deterministic"
	Heuristic     Confidence = "heuristic"

	SpecScope   Scope = "spec"
	GlobalScope Scope = "global"
)

// A Rule is one entry of the table in rules.go.
type Rule struct {
	ID       sidecar.RuleID
	Title    string
	Category Category
	// When and Fix are sentences for people.
	When, Fix string

	severity sidecar.Severity
	// strict is the severity in strict mode, where that differs.
	strict    sidecar.Severity
	heuristic bool
	// raisedToError reports whether a policy's flag makes the rule an error.
	raisedToError func(sidecar.Policy) bool
	// A rule has one of these two.
	perSpec func(*target) []finding
	global  func(*session) []finding
}

// A finding is what a rule's check returns. With the rule and the policy it makes a Diagnostic.
type finding struct {
	message     string
	path        string
	line        int
	task        specdoc.TaskID
	requirement string
	facts       facts
	// spec files a global rule's finding under that spec.
	spec string
	// fixedSeverity, if set, is the severity whatever the policy says.
	fixedSeverity sidecar.Severity
	heuristic     bool
}

// Rules lists them all, by id.
func Rules() []Rule { return slices.Clone(rules) }

// FindRule takes an id in any letter case.
func FindRule(id string) (Rule, error) {
	for _, rule := range rules {
		if strings.EqualFold(string(rule.ID), strings.TrimSpace(id)) {
			return rule, nil
		}
	}
	return Rule{}, fmt.Errorf("%q is no rule; they run from %s to %s, and specjudge verify rules lists them",
		id, rules[0].ID, rules[len(rules)-1].ID)
}

// Scope is global for a rule that is evaluated once a run.
func (r Rule) Scope() Scope {
	if r.global != nil {
		return GlobalScope
	}
	return SpecScope
}

// Confidence says whether the rule guesses. A deterministic rule may still mark one
// of its diagnostics as a guess.
func (r Rule) Confidence() Confidence {
	if r.heuristic {
		return Heuristic
	}
	return Deterministic
}

// Default is the severity without an override.
func (r Rule) Default(mode sidecar.Mode) sidecar.Severity {
	if mode == sidecar.Strict {
		return cmp.Or(r.strict, r.severity)
	}
	return r.severity
}

// severityUnder is empty for a rule that the policy turns off.
func (r Rule) severityUnder(policy sidecar.Policy) sidecar.Severity {
	switch override := policy.Rules[r.ID]; {
	case override.Disabled:
		return ""
	case r.raisedToError != nil && r.raisedToError(policy):
		return sidecar.Error
	default:
		return cmp.Or(override.Severity, r.Default(policy.Mode))
	}
}

// globalSeverity is the gravest that any selected spec would give.
func (s *session) globalSeverity(rule Rule) sidecar.Severity {
	if len(s.selected) == 0 {
		return rule.severity
	}
	var gravest sidecar.Severity
	for _, t := range s.selected {
		if severity := rule.severityUnder(t.policy); severity.Rank() > gravest.Rank() {
			gravest = severity
		}
	}
	return gravest
}

// evaluate gives the diagnostics by spec, with the global ones under "".
func (s *session) evaluate() map[string][]Diagnostic {
	bySpec := map[string][]Diagnostic{}
	for _, rule := range rules {
		if severity := s.globalSeverity(rule); rule.global != nil && severity != "" {
			for _, f := range rule.global(s) {
				bySpec[f.spec] = append(bySpec[f.spec], rule.diagnose(f, severity))
			}
		}
		for _, t := range s.selected {
			if severity := rule.severityUnder(t.policy); rule.perSpec != nil && severity != "" {
				for _, f := range rule.perSpec(t) {
					f.spec = t.Name
					bySpec[t.Name] = append(bySpec[t.Name], rule.diagnose(f, severity))
				}
			}
		}
	}
	return bySpec
}

func (r Rule) diagnose(f finding, severity sidecar.Severity) Diagnostic {
	d := Diagnostic{
		SchemaVersion: schemaVersion, Rule: r.ID, Title: r.Title, Category: r.Category,
		Severity: cmp.Or(f.fixedSeverity, severity), Confidence: r.Confidence(),
		Message: f.message, Remediation: r.Fix, Evidence: f.facts,
		Spec: orNull(f.spec), Task: orNull(f.task), Requirement: orNull(f.requirement),
	}
	if f.heuristic {
		d.Confidence = Heuristic
	}
	if f.path != "" {
		d.File = &Place{Path: f.path, Line: orNull(f.line)}
	}
	return d
}

// joinNames joins names for a message.
func joinNames[T ~string](names []T) string {
	const maxNames = 10
	var shown []string
	for _, name := range names[:min(maxNames, len(names))] {
		shown = append(shown, string(name))
	}
	if len(names) > maxNames {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-maxNames)
	}
	return strings.Join(shown, ", ")
}
