package judge

import (
	"github.com/specjudge/specjudge/internal/judging/review"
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

// A tab is one part of an evaluation. A tab that embeds a split view gets every method but Progress
// from it. A tab may also be a [ui.Preparer] or a [ui.Closer].
type tab interface {
	// Progress is a short note after the tab's name, such as "7/12".
	Progress() string
	// HasOpen reports whether an item is waiting for the judge.
	HasOpen() bool
	// Enter goes to the first open item.
	Enter()
	// Reveal goes to an item, and reports whether the tab has it.
	Reveal(scoring.Item) bool
	// Leave is called before another tab is shown.
	Leave()
	// Current is the item under the cursor.
	Current() scoring.Item

	KeyHandlers() []ui.KeyHandler
	View(ui.Size) []string
	Mouse(ui.Mouse)
}

const (
	baselineTab = 2
	codeTab     = 3
	testsTab    = 6
	resultTab   = 8
)

// newTabs makes the tabs, keyed by their numbers. Their names are in keys.TabNames.
func newTabs(s *session.Session) map[int]tab {
	elicitation, scopeList, harness, gateList := elicit.New(s), scope.New(s), tests.New(s), gates.New(s)
	s.ShowClaims(elicitation.SplitView, review.Rubric, review.Ledger)
	s.ShowClaims(scopeList.SplitView, review.Scope)
	s.ShowClaims(harness.SplitView, review.Tests)
	s.ShowClaims(gateList.SplitView, review.Gates)
	return map[int]tab{
		1:           setup.NewTab(s, NewRouter(s.Host, "")),
		baselineTab: baseline.NewTab(s),
		codeTab:     checks.NewCode(s),
		4:           elicitation,
		5:           scopeList,
		testsTab:    harness,
		7:           gateList,
		resultTab:   result.New(s),
	}
}
