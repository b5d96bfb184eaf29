package calibration

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A judgeList is the split view's section: each judge, with their evidence on the current
// topic.
type judgeList struct{ *Screen }

func (p judgeList) Len() int                    { return len(p.grid.names) }
func (p judgeList) Name(i int) scoring.Item     { return scoring.Item(p.grid.names[i]) }
func (p judgeList) Status(int) splitview.Status { return splitview.Done }

func (p judgeList) Entry(judge int) splitview.Entry {
	t := p.topic()
	evidence := t.evidence(judge)
	entry := splitview.Entry{
		Row:      checklist.Row{Mark: t.mark(judge), Text: p.heading(t, judge), Details: evidence.details},
		Title:    "The judges on " + string(t.name()),
		Evidence: p.showableSpans(evidence.citations),
		OnSearch: func(search scoring.Search) { p.searches[t.name()] = append(p.searches[t.name()], search) },
	}
	if p.grid.lettered {
		entry.ID = letter(judge)
	}
	if p.showsContext {
		entry.Intro = t.context()
	}
	// For a judge who cites nothing, show the code that another judge cites.
	for other := 0; other < p.Len() && len(entry.Evidence) == 0; other++ {
		entry.Evidence = p.showableSpans(t.evidence(other).citations)
		entry.Footnote = "the code is what " + p.grid.names[other] + " cites"
	}
	if len(entry.Evidence) == 0 {
		entry.Footnote = "no judge cites code to show"
	}
	return entry
}

func (s *Screen) heading(t topic, judge int) string {
	return s.grid.names[judge] + ": " + cmp.Or(t.verdictText(judge), "no verdict")
}

// inspect shows the topic with all that every judge says of it.
func (s *Screen) inspect() {
	t := s.topic()
	s.host.OpenDialog(dialog.NewPager(s.host, string(t.name()), func(width int) []string {
		var rows []string
		if context := t.context(); context != "" {
			rows = append(ui.Wrap(context, width, theme.Plain), "")
		}
		rows = slices.Concat(rows, ui.Wrap(t.wording(), width, theme.Bold),
			drawDetails("", t.consensus().remarks, width))
		for judge := range s.grid.names {
			heading := ui.WrapHanging(t.mark(judge).Symbol()+" ", s.heading(t, judge), width, theme.Bold)
			rows = slices.Concat(rows, []string{""}, heading, drawDetails("  ", t.evidence(judge).details, width))
		}
		return rows
	}))
}

func drawDetails(indent string, details []checklist.Detail, width int) []string {
	var rows []string
	for _, detail := range details {
		rows = append(rows, ui.WrapHanging(indent, detail.Text, width, detail.Style)...)
	}
	return rows
}
