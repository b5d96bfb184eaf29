// Package result is the last tab: the scores, what is still open, the ranked
// gaps and the report.
package result

import (
	"context"

	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/mdview"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Tab is the Result tab.
type Tab struct {
	*splitview.SplitView
	session  *session.Session
	items    func() []listItem
	scroller ui.Scroller
	size     ui.Size

	// rows are the summary and then the report. rendered says what they were made from; it is nil while there are none.
	rows      []string
	rendered  *renderKey
	rendering ui.JobSlot
}

// A renderKey is all that the pane's rows depend on.
type renderKey struct{ revision, width int }

// New makes the tab.
func New(s *session.Session) *Tab {
	t := &Tab{SplitView: splitview.New(s.Host, s.CodePane), session: s}
	t.items = session.Memo(s, t.listItems)
	t.Sections = []splitview.Section{itemList{t}}
	return t
}

// Progress is nothing: the headline has the score.
func (*Tab) Progress() string { return "" }

// Reveal finds nothing: the tab only points at the others' items.
func (*Tab) Reveal(scoring.Item) bool { return false }

// Leave stops drawing the report.
func (t *Tab) Leave() {
	t.rendering.Replace(nil)
	t.rendered = nil
}

// View implements the tab.
func (t *Tab) View(size ui.Size) []string {
	t.size = size
	return t.SplitView.View(size)
}

// Mouse also scrolls the report.
func (t *Tab) Mouse(mouse ui.Mouse) {
	if _, over := mouse.Within(ui.NewSplit(t.size).Pane); over {
		t.scroller.ScrollBy(3 * mouse.Wheel())
	}
	t.SplitView.Mouse(mouse)
}

// Prepare draws the summary and starts on the report, if they are out of date.
func (t *Tab) Prepare(size ui.Size) {
	width := ui.InnerSize(ui.NewSplit(size).Pane.Size).Width - 2
	wanted := renderKey{revision: t.session.Revision(), width: width}
	upToDate := t.rendered != nil && *t.rendered == wanted
	if upToDate || width <= 0 {
		return
	}
	evaluation := t.session.Snapshot()
	t.rendered = &wanted
	t.rows = append(summary(evaluation, t.session.Result(), width), "")
	t.rendering.Replace(t.session.Host.StartJob(ui.Job{
		Label: "drawing the report",
		Run: func(ctx context.Context, post func(func())) {
			renderReport(ctx, evaluation, width, func(rows []string) {
				post(func() { t.rows = append(t.rows, rows...) })
			})
		},
	}))
}

// renderReport hands over the report's rows in batches, so that the top of a long one shows at once.
func renderReport(ctx context.Context, e *scoring.Evaluation, width int, emit func(rows []string)) {
	const batchSize = 200
	var batch []string
	markdown, err := report.Markdown(e, report.Options{NoLinks: true})
	if err == nil {
		err = mdview.Render(ctx, string(markdown), width, func(rows []string) {
			batch = append(batch, rows...)
			if len(batch) >= batchSize {
				emit(batch)
				batch = nil
			}
		})
	}
	if err != nil {
		batch = append(batch, ui.Wrap("The report cannot be drawn: "+err.Error(), width, theme.Bad)...)
	}
	emit(batch)
}

func (t *Tab) drawPane(size ui.Size) []string {
	rows := ui.Indent(t.scroller.VisibleRows(t.rows, ui.InnerSize(size).Height))
	return ui.Box{
		Title:  theme.Bold.Render("Scores, then the report"),
		Corner: theme.Dim.Render(t.scroller.Position()),
		Rows:   rows,
	}.Draw(size)
}
