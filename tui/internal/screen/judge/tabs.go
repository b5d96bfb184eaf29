package judge

import (
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/tab/baseline"
	"github.com/specjudge/specjudge/tui/internal/tab/checks"
	"github.com/specjudge/specjudge/tui/internal/tab/elicit"
	"github.com/specjudge/specjudge/tui/internal/tab/gates"
	"github.com/specjudge/specjudge/tui/internal/tab/result"
	"github.com/specjudge/specjudge/tui/internal/tab/scope"
	"github.com/specjudge/specjudge/tui/internal/tab/setup"
	"github.com/specjudge/specjudge/tui/internal/tab/tests"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A tab is one part of an evaluation. A bench is all of one but its Progress.
// A tab may also be a [ui.Preparer] or a [ui.Closer].
type tab interface {
	// Progress stands after the tab's name.
	Progress() string
	HasOpen() bool
	// Enter goes to the first open item, and Reveal to the one named, if the
	// tab has it. Leave is called before either goes to another tab.
	Enter()
	Reveal(scoring.Item) bool
	Leave()
	Current() scoring.Item

	Offers() []ui.Offer
	View(ui.Size) []string
	Mouse(ui.Mouse)
}

const baselineTab = 2

// tabsOf gives the tabs by their numbers.
func tabsOf(d *session.Desk) map[int]tab {
	return map[int]tab{
		1: setup.NewTab(d, Door(d.Host, "")), baselineTab: baseline.NewTab(d), 3: checks.NewCode(d), 4: elicit.New(d),
		5: scope.New(d), 6: tests.New(d), 7: gates.New(d), 8: result.New(d),
	}
}
