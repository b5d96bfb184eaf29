// Package result is the last tab: the scores, what is still open, the ranked
// gaps and the report.
package result

import (
	"context"
	"slices"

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
	*splitview.Bench
	session  *session.Desk
	todo     func() []todo
	scroller ui.Scroller
	size     ui.Size

	// rows are the summary and then the report, as of a revision and a width.
	rows      []string
	drawnFor  [2]int
	rendering ui.Slot
}

// New makes the tab.
func New(s *session.Desk) *Tab {
	t := &Tab{Bench: splitview.New(s.Host, s.Browser), session: s, drawnFor: [2]int{-1}}
	t.todo = session.Memo(s, t.listTodo)
	t.Sections = []splitview.Section{todos{t}}
	return t
}

// Progress is nothing: the headline has the score.
func (*Tab) Progress() string { return "" }

// Reveal finds nothing: the tab only points at the others' items.
func (*Tab) Reveal(scoring.Item) bool { return false }

// Leave stops drawing the report.
func (t *Tab) Leave() {
	t.rendering.Replace(nil)
	t.drawnFor[0] = -1
}

// View implements the tab.
func (t *Tab) View(size ui.Size) []string {
	t.size = size
	return t.Bench.View(size)
}

// Mouse scrolls the report, and leaves the list to the split.
func (t *Tab) Mouse(mouse ui.Mouse) {
	if _, over := mouse.Within(ui.SplitOf(t.size).Pane); over {
		t.scroller.By(3 * mouse.Wheel())
	}
	t.Bench.Mouse(mouse)
}

// Prepare draws the summary and starts on the report, if they are out of date.
func (t *Tab) Prepare(size ui.Size) {
	width := ui.Inside(ui.SplitOf(size).Pane.Size).Width - 2
	wanted := [2]int{t.session.Revision(), width}
	if wanted == t.drawnFor || width <= 0 {
		return
	}
	evaluation := t.session.Snapshot()
	t.drawnFor, t.rows = wanted, append(summary(evaluation, t.session.Result(), width), "")
	t.rendering.Replace(t.session.Host.Start(ui.Job{Label: "drawing the report", Run: func(ctx context.Context, post func(func())) {
		const rowsPerPost = 200
		var batch []string
		flush := func() {
			rows := batch
			batch = nil
			post(func() { t.rows = append(t.rows, rows...) })
		}
		markdown, err := report.Markdown(evaluation, report.Options{NoLinks: true})
		if err == nil {
			err = mdview.Render(ctx, string(markdown), width, func(rows []string) {
				if batch = append(batch, rows...); len(batch) >= rowsPerPost {
					flush()
				}
			})
		}
		if err != nil {
			batch = slices.Concat(batch, ui.Wrap("The report cannot be drawn: "+err.Error(), width, theme.Bad))
		}
		flush()
	}}))
}

func (t *Tab) drawPane(size ui.Size) []string {
	rows := ui.Indent(t.scroller.Window(t.rows, ui.Inside(size).Height))
	return ui.Box{Title: theme.Bold.Paint("Scores, then the report"), Corner: theme.Dim.Paint(t.scroller.Position()), Rows: rows}.Draw(size)
}
