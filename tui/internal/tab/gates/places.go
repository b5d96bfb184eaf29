package gates

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A visit is a look at the code that a gate's output names. While it lasts, the code pane covers the output.
type visit struct {
	item   scoring.Item
	places []gates.Place
	index  int
}

func (t *Tab) visiting() bool { return t.visit != nil && t.visit.item == t.Current() }

// startVisit goes to the first place that the output names, from where the judge has scrolled or searched to.
func (t *Tab) startVisit() {
	judged, err := t.session.Subject()
	if err != nil {
		t.session.Host.ShowError(err)
		return
	}
	t.syncPane()
	item, output, from := t.Current(), t.pane.page.output, t.pane.lineInView()
	var changed []string
	for _, file := range t.session.Evaluation().Subject.Surface {
		changed = append(changed, file.Path)
	}
	ui.Await(t.session.Host, "reading the output", func(ctx context.Context) ([]gates.Place, error) {
		files, err := judged.Files(ctx)
		return gates.Places(output, files, changed), err
	}, func(places []gates.Place) {
		if len(places) == 0 {
			t.session.Host.Notify("the output names no line of the subject")
			return
		}
		first := slices.IndexFunc(places, func(place gates.Place) bool { return place.OutputLine >= from })
		t.visit = &visit{item: item, places: places}
		t.visitPlace(max(first, 0))
	})
}

func (t *Tab) visitPlace(index int) {
	t.visit.index = index % len(t.visit.places)
	place := t.visit.places[t.visit.index]
	t.session.CodePane.Show(place.Span)
	t.session.Host.Notify("%s (%d of %d)", place.Span, t.visit.index+1, len(t.visit.places))
}

// visitedLine is the line of the output that named the code in view.
func (t *Tab) visitedLine() string {
	lines := strings.Split(t.pane.page.output, "\n")
	return text.Line(lines[min(t.visit.places[t.visit.index].OutputLine, len(lines)-1)])
}

func (t *Tab) visitHandlers() []ui.KeyHandler {
	return []ui.KeyHandler{
		{
			Intent: keys.Jump, Label: "next error", Help: "go to the next file and line that the output names",
			Do: func() { t.visitPlace(t.visit.index + 1) },
		},
		{Intent: keys.Cancel, Label: "output", Help: "go back to the output", Do: func() { t.visit = nil }},
	}
}
