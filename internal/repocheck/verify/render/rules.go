package render

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// An Envelope is the JSON of `verify rules` and `verify explain`.
type Envelope[T any] struct {
	Schema    string `json:"schema"`
	Generator string `json:"generator"`
	Data      T      `json:"data"`
}

// A RuleList is the data of `verify rules`.
type RuleList struct {
	Rules []RuleEntry `json:"rules"`
}

// A RuleEntry describes one rule. When and Fix are set only by `verify explain`.
type RuleEntry struct {
	ID         sidecar.RuleID                    `json:"id"`
	Title      string                            `json:"title"`
	Category   verify.Category                   `json:"category"`
	Scope      verify.Scope                      `json:"scope"`
	Confidence verify.Confidence                 `json:"confidence"`
	Severity   map[sidecar.Mode]sidecar.Severity `json:"defaultSeverity"`
	When       string                            `json:"triggeredWhen,omitempty"`
	Fix        string                            `json:"resolution,omitempty"`
}

func entry(rule verify.Rule) RuleEntry {
	return RuleEntry{
		ID: rule.ID, Title: rule.Title, Category: rule.Category, Scope: rule.Scope(), Confidence: rule.Confidence(),
		Severity: map[sidecar.Mode]sidecar.Severity{
			sidecar.Advisory: rule.Default(sidecar.Advisory),
			sidecar.Strict:   rule.Default(sidecar.Strict),
		},
	}
}

// RulesJSON lists every rule.
func RulesJSON(version string) Envelope[RuleList] {
	var list RuleList
	for _, rule := range verify.Rules() {
		list.Rules = append(list.Rules, entry(rule))
	}
	return Envelope[RuleList]{"specbridge.verify-rules/1", "specjudge " + version, list}
}

// ExplainJSON describes one rule.
func ExplainJSON(rule verify.Rule, version string) Envelope[RuleEntry] {
	data := entry(rule)
	data.When, data.Fix = rule.When, rule.Fix
	return Envelope[RuleEntry]{"specbridge.verify-explain/1", "specjudge " + version, data}
}

// Rules has a line for each rule.
func Rules() string {
	var lines []string
	for _, rule := range verify.Rules() {
		lines = append(lines, fmt.Sprintf("%s  %-7s  %-20s  %s",
			rule.ID, rule.Default(sidecar.Advisory), rule.Category, rule.Title))
	}
	return strings.Join(lines, "\n")
}

// Explain describes one rule.
func Explain(rule verify.Rule) string {
	return fmt.Sprintf("%s %s\n\nSeverity:   %s\nCategory:   %s\nScope:      %s\nConfidence: %s\n\nWhen: %s\nFix:  %s",
		rule.ID, rule.Title, severity(rule), rule.Category, rule.Scope(), rule.Confidence(), rule.When, rule.Fix)
}

func severity(rule verify.Rule) string {
	advisory, strict := rule.Default(sidecar.Advisory), rule.Default(sidecar.Strict)
	if advisory == strict {
		return string(advisory)
	}
	return fmt.Sprintf("%s (%s in strict mode)", advisory, strict)
}

// RulesPage is docs/reference/verify-rules.md.
func RulesPage() string {
	var page strings.Builder
	page.WriteString("# The rules of `spec verify`\n\n" +
		"<!-- Generated from internal/repocheck/verify/rules.go by UPDATE_GOLDEN=1 go test ./internal/repocheck/verify/render -->\n\n" +
		"`specjudge verify rules` lists them, and `specjudge verify explain ID` describes one. " +
		"A [policy](verify.md#policies) can\n" +
		"turn a rule off or change its severity. " +
		"A global rule is evaluated once a run, the others for each selected spec.\n" +
		"The ids, titles and categories are those of SpecBridge 1.1.0.\n\n" +
		"| Rule | Title | Severity | Category | Scope |\n| --- | --- | --- | --- | --- |\n")
	for _, rule := range verify.Rules() {
		fmt.Fprintf(&page, "| [%s](#%s) | %s | %s | %s | %s |\n",
			rule.ID, strings.ToLower(string(rule.ID)), rule.Title, severity(rule), rule.Category, rule.Scope())
	}
	for _, rule := range verify.Rules() {
		fmt.Fprintf(&page, "\n## %s\n\n**%s** (%s). %s\n\nFix: %s\n",
			rule.ID, rule.Title, rule.Confidence(), rule.When, rule.Fix)
	}
	return page.String()
}
