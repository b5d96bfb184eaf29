package judge

import (
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/checks"
	"github.com/specjudge/specjudge/tui/internal/desk"
	"github.com/specjudge/specjudge/tui/internal/drafting"
	"github.com/specjudge/specjudge/tui/internal/elicit"
	"github.com/specjudge/specjudge/tui/internal/gates"
	"github.com/specjudge/specjudge/tui/internal/inventory"
	"github.com/specjudge/specjudge/tui/internal/result"
	"github.com/specjudge/specjudge/tui/internal/scope"
	"github.com/specjudge/specjudge/tui/internal/setup"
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
func tabsOf(d *desk.Desk) map[int]tab {
	return map[int]tab{
		1: setup.NewTab(d, Door(d.Host, "")), baselineTab: drafting.NewTab(d), 3: checks.NewCode(d), 4: elicit.New(d),
		5: scope.New(d), 6: inventory.New(d), 7: gates.New(d), 8: result.New(d),
	}
}
