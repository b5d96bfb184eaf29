package scope

import (
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/dialog"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// An answer is what a behaviour answers to.
type answer struct {
	kind scoring.TraceKind
	to   scoring.Requirement
	// rule is the item of the baseline's out-of-scope list that it breaks.
	rule string
}

const rulePrefix = "Ruled out: "

// give keeps a note that the judge wrote, and replaces one that only names a rule.
func (t *Tab) give(a answer, trace *scoring.Trace) {
	trace.Kind, trace.To, trace.Imported = a.kind, a.to, false
	if slices.Contains(t.desk.Evaluation().Baseline.OutOfScope, strings.TrimPrefix(trace.Note, rulePrefix)) {
		trace.Note = ""
	}
	if a.rule != "" && trace.Note == "" {
		trace.Note = rulePrefix + a.rule
	}
}

// kindOffers are the keys that give an answer.
func (t *Tab) kindOffers(judge func(answer)) []ui.Offer {
	as := func(kind scoring.TraceKind) func() { return func() { judge(answer{kind: kind}) } }
	return []ui.Offer{
		{Intent: keys.Yes, Label: "trace", Do: func() {
			t.pickRequirement(func(to scoring.Requirement) { judge(answer{kind: scoring.Traced, to: to}) })
		}},
		{Intent: keys.Neither, Label: "support", Do: as(scoring.Support)},
		{Intent: keys.No, Label: "rogue", Do: as(scoring.Rogue)},
		{Intent: keys.RuledOut, Label: "out of scope", Do: func() { t.pickRule(judge) }},
		{Intent: keys.Drift, Do: as(scoring.Drift)},
	}
}

func (t *Tab) pickRequirement(picked func(scoring.Requirement)) {
	var matches []dialog.Match
	add := func(requirement scoring.Requirement, wording string) {
		matches = append(matches, dialog.Match{Label: string(requirement), Detail: wording, Pick: func() { picked(requirement) }})
	}
	evaluation := t.desk.Evaluation()
	for _, story := range evaluation.Baseline.Stories {
		for _, ac := range story.ACs {
			add(story.ID.Requirement(ac.ID), ac.Text)
		}
	}
	for _, addition := range evaluation.Ledger {
		if addition.Valid() {
			add(addition.ID.Requirement(), addition.Text)
		}
	}
	dialog.Pick(t.desk.Host, "Trace it to an AC or a valid addition", dialog.Among(matches))
}

// ruledOut is the baseline's out-of-scope list, to end a lead with.
func (t *Tab) ruledOut() string {
	rules := t.desk.Evaluation().Baseline.OutOfScope
	if len(rules) == 0 {
		return ""
	}
	return "\nOut of scope: " + strings.Join(rules, " · ")
}

func (t *Tab) pickRule(judge func(answer)) {
	var matches []dialog.Match
	for i, rule := range t.desk.Evaluation().Baseline.OutOfScope {
		matches = append(matches, dialog.Match{Label: strconv.Itoa(i + 1), Detail: rule, Pick: func() { judge(answer{kind: scoring.RuledOut, rule: rule}) }})
	}
	unlisted := func() { judge(answer{kind: scoring.RuledOut}) }
	if len(matches) == 0 {
		unlisted()
		return
	}
	matches = append(matches, dialog.Match{Label: "other", Detail: "The PRD rules it out, and the baseline does not list it", Pick: unlisted})
	dialog.Pick(t.desk.Host, "Which item of the out-of-scope list is it?", dialog.Among(matches))
}
