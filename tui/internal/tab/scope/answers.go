package scope

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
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
	if slices.Contains(t.session.Evaluation().Baseline.OutOfScope, strings.TrimPrefix(trace.Note, rulePrefix)) {
		trace.Note = ""
	}
	if a.rule != "" && trace.Note == "" {
		trace.Note = rulePrefix + a.rule
	}
}

// kindOffers are the keys that give an answer about the lines here.
func (t *Tab) kindOffers(here []scoring.Span, judge func(answer)) []ui.Offer {
	as := func(kind scoring.TraceKind) func() { return func() { judge(answer{kind: kind}) } }
	return []ui.Offer{
		{Intent: keys.Yes, Label: "trace", Help: "trace it to an AC or a valid addition", Do: func() {
			t.pickRequirement(here, func(to scoring.Requirement) { judge(answer{kind: scoring.Traced, to: to}) })
		}},
		{Intent: keys.Neither, Label: "support", Help: "call it support: it has no behaviour of its own", Do: as(scoring.Support)},
		{Intent: keys.No, Label: "rogue", Help: "call it rogue: it serves no requirement, which fails S", Do: as(scoring.Rogue)},
		{Intent: keys.RuledOut, Label: "out of scope", Do: func() { t.pickRule(judge) }},
		{Intent: keys.Drift, Do: as(scoring.Drift)},
	}
}

// pickRequirement lists first those whose checks cite the lines nearest to these.
func (t *Tab) pickRequirement(here []scoring.Span, picked func(scoring.Requirement)) {
	var matches []dialog.Match
	add := func(requirement scoring.Requirement, wording string) {
		matches = append(matches, dialog.Match{Label: string(requirement), Detail: wording, Pick: func() { picked(requirement) }})
	}
	evaluation := t.session.Evaluation()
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
	near := nearness(evaluation, here)
	slices.SortStableFunc(matches, func(a, b dialog.Match) int {
		return cmp.Compare(near[scoring.Requirement(b.Label)], near[scoring.Requirement(a.Label)])
	})
	dialog.Pick(t.session.Host, "Trace it to an AC or a valid addition", dialog.Among(matches))
}

// nearness is highest for the requirement that is cited closest to the spans,
// and 0 for one that is not cited in their files.
func nearness(e *scoring.Evaluation, spans []scoring.Span) map[scoring.Requirement]int {
	near := map[scoring.Requirement]int{}
	for entry := range e.AllChecks() {
		requirement := entry.Ref.Requirement()
		for _, cited := range entry.Judgement.Citations {
			for _, span := range spans {
				if span.Path == cited.Path {
					near[requirement] = max(near[requirement], math.MaxInt-max(0, cited.First-span.Last, span.First-cited.Last))
				}
			}
		}
	}
	return near
}

// ruledOut is the baseline's out-of-scope list, to end a lead with.
func (t *Tab) ruledOut() string {
	rules := t.session.Evaluation().Baseline.OutOfScope
	if len(rules) == 0 {
		return ""
	}
	return "\nOut of scope: " + strings.Join(rules, " · ")
}

func (t *Tab) pickRule(judge func(answer)) {
	var matches []dialog.Match
	for i, rule := range t.session.Evaluation().Baseline.OutOfScope {
		matches = append(matches, dialog.Match{Label: strconv.Itoa(i + 1), Detail: rule, Pick: func() { judge(answer{kind: scoring.RuledOut, rule: rule}) }})
	}
	unlisted := func() { judge(answer{kind: scoring.RuledOut}) }
	if len(matches) == 0 {
		unlisted()
		return
	}
	matches = append(matches, dialog.Match{Label: "other", Detail: "The PRD rules it out, and the baseline does not list it", Pick: unlisted})
	dialog.Pick(t.session.Host, "Which item of the out-of-scope list is it?", dialog.Among(matches))
}
