package scope

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// entries is the section that shows the scope list.
type entries struct{ *Tab }

func (e entries) Len() int { return len(e.session.Evaluation().Scope.Entries) }

func (e entries) Name(i int) scoring.Item {
	return scoring.Item(e.session.Evaluation().Scope.Entries[i].ID)
}

func (entries) Status(int) splitview.Status { return splitview.Done }

func (e entries) Entry(i int) splitview.Entry {
	trace := e.session.Evaluation().Scope.Entries[i]
	cited := session.CitationDetails
	if trace.Kind == scoring.Drift {
		cited = session.SpecDetails
	}
	row := checklist.Row{
		Group: "Scope list", Mark: markOf(e.session.Evaluation().Standing(trace)),
		ID: string(trace.ID), Text: trace.Behaviour, RightText: traceLabel(trace),
		Details: slices.Concat(cited(trace.Citations), session.LabelledDetail("note", trace.Note)),
	}
	intro := "Rogue or out-of-scope work fails S, and plan drift makes it partial." + e.outOfScopeLine()
	entry := e.entry(row, intro, func() []ui.KeyHandler { return e.keyHandlers(trace) })
	entry.Evidence = splitview.Spans(trace.Citations)
	return entry
}

func traceLabel(trace scoring.Trace) string {
	if trace.Kind == scoring.Traced && trace.To != "" {
		return "→ " + string(trace.To)
	}
	return string(trace.Kind)
}

func (e entries) keyHandlers(trace scoring.Trace) []ui.KeyHandler {
	changed := func(alter func(*scoring.Trace)) scoring.Action {
		altered := trace
		alter(&altered)
		return scoring.SetTrace{Trace: altered}
	}
	name := string(trace.ID)
	cited := session.ItemCitations{Item: scoring.Item(name), Citations: trace.Citations}
	cited.SetAction = func(citations []scoring.Citation) scoring.Action {
		return changed(func(t *scoring.Trace) { t.Citations = citations })
	}
	judge := func(as scope.Answer) {
		action := changed(func(t *scoring.Trace) { as.ApplyTo(t, e.session.Evaluation().Baseline) })
		e.session.Apply(fmt.Sprint(name, " ", as.Kind), nil, action)
	}
	return slices.Concat(e.answerKeys(splitview.Spans(trace.Citations), judge), []ui.KeyHandler{
		{Intent: keys.Reopen, Label: "drop", Help: "drop the entry", Do: func() {
			e.session.Apply(name+" dropped", e.Refresh, scoring.DropTrace{ID: trace.ID})
		}},
		{Intent: keys.Edit, Help: "reword the behaviour", Do: func() {
			e.session.Prompt("Edit "+name, "Behaviour", trace.Behaviour, func(behaviour string) error {
				return e.session.TryApply(name+" reworded", changed(func(t *scoring.Trace) { t.Behaviour = behaviour }))
			})
		}},
		{Intent: keys.Note, Do: func() {
			e.session.Prompt("Note on "+name, "Note", trace.Note, func(note string) error {
				return e.session.TryApply("note on "+name, changed(func(t *scoring.Trace) { t.Note = note }))
			})
		}},
	}, e.session.CitationKeyHandlers(cited))
}

func (t *Tab) add(trace scoring.Trace) {
	trace.ID = t.session.Evaluation().NextTraceID()
	label := fmt.Sprint(trace.ID, " ", traceLabel(trace))
	t.session.Apply(label, func() { t.session.Host.Notify("%s: %s", label, trace.Behaviour) },
		scoring.SetTrace{Trace: trace})
}

func (t *Tab) addFromSelection() {
	t.session.Cite(func(citation scoring.Citation) {
		behaviour := dialog.TextField("Behaviour", "")
		behaviour.Placeholder = "what these lines do, or plan"
		kind := dialog.ChoiceField("It is", scoring.Traced,
			scoring.Traced, scoring.Support, scoring.Rogue, scoring.RuledOut, scoring.Drift)
		title := "Add " + citation.String() + " to the scope list"
		form := &dialog.Form{Host: t.session.Host, Title: title, Fields: []*dialog.Field{behaviour, kind}}
		form.Submit = func() error {
			trace := scoring.Trace{
				Behaviour: cmp.Or(behaviour.Value(), "the lines at "+citation.String()),
				Kind:      scoring.TraceKind(kind.Value()),
				Citations: []scoring.Citation{citation},
			}
			if trace.Kind != scoring.Traced {
				t.add(trace)
				return nil
			}
			t.pickRequirement([]scoring.Span{citation.Span}, func(to scoring.Requirement) {
				trace.To = to
				t.add(trace)
			})
			return nil
		}
		t.session.Host.OpenDialog(t.session.Drafts.Keep(title, form))
	})
}
