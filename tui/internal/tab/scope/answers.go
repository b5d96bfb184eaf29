package scope

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// answerKeys are the keys that account for some lines. Each passes its answer to judge.
func (t *Tab) answerKeys(lines []scoring.Span, judge func(scope.Answer)) []ui.KeyHandler {
	as := func(kind scoring.TraceKind) func() {
		return func() { judge(scope.Answer{Kind: kind}) }
	}
	traceTo := func(to scoring.Requirement) { judge(scope.Answer{Kind: scoring.Traced, To: to}) }
	return []ui.KeyHandler{
		{
			Intent: keys.MarkMet, Label: "trace", Do: func() { t.pickRequirement(lines, traceTo) },
			Help: "trace it to an AC or a valid addition",
		},
		{
			Intent: keys.MarkNeither, Label: "support", Do: as(scoring.Support),
			Help: "call it support: it has no behaviour of its own",
		},
		{
			Intent: keys.MarkUnmet, Label: "rogue", Do: as(scoring.Rogue),
			Help: "call it rogue: it serves no requirement, which fails S",
		},
		{Intent: keys.RuledOut, Label: "out of scope", Do: func() { t.pickRule(judge) }},
		{Intent: keys.Drift, Do: as(scoring.Drift)},
	}
}

// pickRequirement asks for an AC or a valid addition. Those cited nearest to the lines come first.
func (t *Tab) pickRequirement(here []scoring.Span, picked func(scoring.Requirement)) {
	var matches []dialog.Match
	add := func(requirement scoring.Requirement, wording string) {
		pick := func() { picked(requirement) }
		matches = append(matches, dialog.Match{Label: string(requirement), Detail: wording, Pick: pick})
	}
	evaluation := t.session.Evaluation()
	for _, story := range evaluation.Baseline.Stories {
		for _, ac := range story.ACs {
			add(story.ID.Requirement(ac.ID), markdown.PlainWithCode(ac.Text))
		}
	}
	for _, addition := range evaluation.Ledger {
		if addition.Valid() {
			add(addition.ID.Requirement(), addition.Text)
		}
	}
	near := scope.Proximity(evaluation, here)
	slices.SortStableFunc(matches, func(a, b dialog.Match) int {
		return cmp.Compare(near[scoring.Requirement(b.Label)], near[scoring.Requirement(a.Label)])
	})
	dialog.Pick(t.session.Host, "Trace it to an AC or a valid addition", dialog.MatchList(matches))
}

// outOfScopeLine is the baseline's out-of-scope list as a last line for an item's introduction.
func (t *Tab) outOfScopeLine() string {
	rules := t.session.Evaluation().Baseline.OutOfScope
	if len(rules) == 0 {
		return ""
	}
	return "\nOut of scope: " + strings.Join(rules, " · ")
}

// pickRule asks which item of the out-of-scope list a behaviour breaks, if the baseline has any.
func (t *Tab) pickRule(judge func(scope.Answer)) {
	breaks := func(rule string) func() {
		return func() { judge(scope.Answer{Kind: scoring.RuledOut, Rule: rule}) }
	}
	var matches []dialog.Match
	for i, rule := range t.session.Evaluation().Baseline.OutOfScope {
		matches = append(matches, dialog.Match{Label: strconv.Itoa(i + 1), Detail: rule, Pick: breaks(rule)})
	}
	unlisted := breaks("")
	if len(matches) == 0 {
		unlisted()
		return
	}
	matches = append(matches, dialog.Match{
		Label: "other", Detail: "The PRD rules it out, and the baseline does not list it", Pick: unlisted,
	})
	dialog.Pick(t.session.Host, "Which item of the out-of-scope list is it?", dialog.MatchList(matches))
}
