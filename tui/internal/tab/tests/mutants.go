package tests

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// withMutants is a section of T-checks, with what their tests did on broken code.
type withMutants struct {
	splitview.Section
	tab *Tab
}

// Entry implements [splitview.Section].
func (s withMutants) Entry(i int) splitview.Entry {
	entry, ref := s.Section.Entry(i), scoring.CheckRef(s.Name(i))
	own := entry.KeyHandlers
	if own == nil || !ref.ID().IsTest() {
		return entry
	}
	entry.KeyHandlers = func() []ui.KeyHandler { return append(own(), s.tab.mutationKeyHandlers(ref)...) }
	state, details := s.tab.describeMutation(ref)
	entry.RightText = strings.TrimSpace(state + " " + entry.RightText)
	entry.Details = append(details, entry.Details...)
	return entry
}

// describeMutation gives a word for the check's row, and the lines under it.
func (t *Tab) describeMutation(ref scoring.CheckRef) (string, []checklist.Detail) {
	e := t.session.Evaluation()
	current, isCurrent := e.CurrentMutation(ref)
	_, wasTried := e.Mutations[ref]
	switch {
	case slices.Contains(t.mutating.pending, ref):
		return "…", []checklist.Detail{{Text: "breaking the code…", Style: theme.Dim}}
	case !wasTried:
		return "", nil
	case !isCurrent:
		advice := "a citation or its code has changed; " + t.session.Host.KeyFor(keys.Mutate) + " breaks it again"
		return "stale", []checklist.Detail{{Text: advice, Style: theme.Dim}}
	}
	var details []checklist.Detail
	for _, m := range current.Mutants {
		line := fmt.Sprintf("%s %s:%d %s", m.Outcome, path.Base(m.Path), m.Line, shortChange(m))
		details = append(details, checklist.Detail{Text: line, Style: outcomeStyle(m.Outcome)})
	}
	if current.Reason != "" {
		details = append(details, checklist.Detail{Text: current.Reason, Style: theme.Dim})
	}
	return string(current.Outcome), details
}

func outcomeStyle(outcome scoring.MutationOutcome) theme.Style {
	switch outcome {
	case scoring.MutationCaught:
		return theme.Good
	case scoring.MutationMissed:
		return theme.Warn
	default:
		return theme.Dim
	}
}

// shortChange leaves out the words that both sides of a change begin or end with: "7 → 8".
func shortChange(m scoring.Mutant) string {
	before, after := strings.Fields(m.Before), strings.Fields(m.After)
	for len(before) > 1 && len(after) > 1 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 1 && len(after) > 1 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	m.Before, m.After = strings.Join(before, " "), strings.Join(after, " ")
	return m.Change()
}

// A place is a line that a result points at, with what to say there.
type place struct {
	path    string
	line    int
	message string
}

// places lists the failing assertions and the changed lines. Those that show the outcome come first.
func places(result scoring.Mutation) []place {
	var first, later []place
	for _, m := range result.Mutants {
		var own []place
		for _, failure := range m.Failures {
			if failure.Path != "" {
				message := strings.TrimSpace("caught "+m.Reason) + ": " + failure.Message
				own = append(own, place{failure.Path, failure.Line, message})
			}
		}
		message := fmt.Sprintf("%s: %s  %s", m.Outcome, shortChange(m), m.Reason)
		own = append(own, place{m.Path, m.Line, strings.TrimSpace(message)})
		if m.Outcome == result.Outcome {
			first = append(first, own...)
		} else {
			later = append(later, own...)
		}
	}
	return append(first, later...)
}

// showCatch goes to the next of a result's places.
func (t *Tab) showCatch(ref scoring.CheckRef) {
	host, state := t.session.Host, &t.mutating
	current, _ := t.session.Evaluation().CurrentMutation(ref)
	all := places(current)
	if len(all) == 0 {
		host.Notify("no change has been tried on this evidence; %s tries some", host.KeyFor(keys.Mutate))
		return
	}
	if state.shownFor != ref {
		state.shownFor, state.shown = ref, 0
	}
	at := all[state.shown%len(all)]
	state.shown++
	t.session.CodePane.Show(scoring.Span{Path: at.path, First: at.line, Last: at.line})
	host.Notify("%s", at.message)
}
