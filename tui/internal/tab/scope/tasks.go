package scope

import (
	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// tasks is the section that lists the derived spec's planned tasks, which the judge may call drift.
type tasks struct{ *Tab }

func (t tasks) Len() int {
	if !t.applies() {
		return 0
	}
	return len(t.found.tasks)
}

func (t tasks) Name(i int) scoring.Item {
	return scoring.Item("task " + t.found.tasks[i].String())
}

func (tasks) Status(int) splitview.Status { return splitview.Done }

func (t tasks) Entry(i int) splitview.Entry {
	task := t.found.tasks[i]
	row := checklist.Row{Group: "Planned tasks", Mark: checklist.Suggested, Text: task.Text}
	if !task.Done {
		row.RightText = "not ticked"
	}
	drifted := scope.HasDrift(t.session.Evaluation(), task.Span)
	if drifted {
		row.Mark, row.RightText = markOf(scoring.ScopePartial), string(scoring.Drift)
	}
	drift := func() {
		t.session.CodePane.CiteAll([]scoring.Span{task.Span}, func(citations []scoring.Citation) {
			t.add(scoring.Trace{Behaviour: task.Text, Kind: scoring.Drift, Citations: citations})
		})
	}
	entry := t.entry(row, "The derived spec plans this. Is it not built, or only half built?", func() []ui.KeyHandler {
		if drifted {
			return nil
		}
		return []ui.KeyHandler{
			{Intent: keys.Drift, Label: "plan drift", Do: drift},
			{Intent: keys.MarkUnmet, Help: "call it plan drift", Do: drift},
		}
	})
	entry.Evidence = []scoring.Span{task.Span}
	return entry
}
