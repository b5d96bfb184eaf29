// Package tests is the Tests tab: the T-checks, and after them the tests
// that the change added, whose tiers give R and D.
package tests

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/tab/checks"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Tab is the Tests tab.
type Tab struct {
	*checks.Tab
	session    *session.Session
	checksOpen func() bool

	// found holds the added tests of the searched subject. It is nil while searchJob
	// is running, and after the search has failed with searchErr.
	found     *inventory.Found
	searched  *subject.Subject
	searchJob ui.JobHandle
	searchErr error
	// afterSearch is what a key asked for before the tests were found.
	afterSearch func()

	draft    func() *inventory.Draft
	picked   map[scoring.TestID]bool
	scroller ui.Scroller
	size     ui.Size

	mutating mutating
	// isShown is set while this is the current tab, and so has the code pane.
	isShown bool
}

// New makes the tab.
func New(s *session.Session) *Tab {
	t := &Tab{Tab: checks.NewTests(s), session: s, picked: map[scoring.TestID]bool{}, mutating: newMutating()}
	for i, section := range t.Sections {
		t.Sections[i] = withMutants{section, t}
	}
	checksOnly := &splitview.SplitView{Sections: slices.Clone(t.Sections)}
	t.checksOpen = session.Memo(s, checksOnly.HasOpen)
	t.setFound(nil)
	t.Sections = append(t.Sections, t.summaryRow(), addedTests{t}, t.missedRow(), olderTests{t})
	return t
}

func (t *Tab) setFound(found *inventory.Found) {
	t.found = found
	t.draft = session.Memo(t.session, func() *inventory.Draft {
		return inventory.NewDraft(t.session.Evaluation(), found)
	})
}

// status reports an open test as done while a T-check is open, so that the cursor visits the checks first.
func (t *Tab) status(open bool) splitview.Status {
	if open && !t.checksOpen() {
		return splitview.Open
	}
	return splitview.Done
}

// Progress is the T-checks, and once they are judged the tests that await a tier.
func (t *Tab) Progress() string {
	if t.checksOpen() || t.draft().Open == 0 {
		return t.Tab.Progress()
	}
	return fmt.Sprint(t.draft().Open, " open")
}

// Enter starts looking for the added tests, the first time.
func (t *Tab) Enter() {
	t.arrive()
	t.Tab.Enter()
}

func (t *Tab) arrive() {
	t.isShown = true
	t.startSearch()
	t.expireMutations()
}

// Leave implements the tab.
func (t *Tab) Leave() {
	t.isShown = false
	t.Tab.Leave()
}

// Reveal moves the cursor to an item, and reports whether this tab has it.
func (t *Tab) Reveal(item scoring.Item) bool {
	revealed := t.Tab.Reveal(item)
	if revealed {
		t.arrive()
	}
	return revealed
}

// startSearch looks for the added tests in the background, unless they are known or being looked for.
func (t *Tab) startSearch() {
	judged, err := t.session.Subject()
	upToDate := t.found != nil && t.searched == judged
	if upToDate || t.searchJob != nil {
		return
	}
	t.setFound(nil)
	t.searched, t.searchErr = judged, err
	if err != nil {
		return
	}
	t.searchJob = t.session.Host.StartJob(ui.Job{
		Label: "finding the added tests",
		Run: func(ctx context.Context, post func(func())) {
			found, err := inventory.Find(ctx, judged)
			post(func() { t.endSearch(found, err) })
		},
		OnCancel: func() {
			t.searchJob, t.afterSearch = nil, nil
			t.searchErr = errors.New("it was cancelled")
		},
	})
}

func (t *Tab) endSearch(found inventory.Found, err error) {
	then := t.afterSearch
	t.searchJob, t.afterSearch, t.searchErr = nil, nil, err
	if err == nil {
		t.setFound(&found)
	}
	if then != nil {
		then()
	}
}

// afterTestsFound wraps the handler of a key that needs the tests. It blocks input until the search has ended.
func (t *Tab) afterTestsFound(do func()) func() {
	return func() {
		t.startSearch()
		if t.searchJob == nil {
			do()
			return
		}
		t.afterSearch = do
		t.searchJob.SetBlocking(true)
	}
}

// View implements the tab.
func (t *Tab) View(size ui.Size) []string {
	t.size = size
	return t.Tab.View(size)
}

// Mouse also scrolls the summary.
func (t *Tab) Mouse(mouse ui.Mouse) {
	if _, over := mouse.Within(ui.NewSplit(t.size).Pane); over && t.Current() == summaryItem() {
		t.scroller.ScrollBy(3 * mouse.Wheel())
	}
	t.Tab.Mouse(mouse)
}
