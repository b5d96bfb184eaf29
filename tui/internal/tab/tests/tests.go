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
	session    *session.Desk
	checksOpen func() bool

	// found is of the subject searched. While it is nil, finding is under way
	// or failure says why it ended.
	found    *inventory.Found
	searched *subject.Subject
	finding  ui.Running
	failure  error
	// afterFinding is what a key asked for before the tests were found.
	afterFinding func()

	draft    func() *draft
	picked   map[scoring.TestID]bool
	scroller ui.Scroller
	size     ui.Size
}

// New makes the tab.
func New(s *session.Desk) *Tab {
	t := &Tab{Tab: checks.NewTests(s), session: s, picked: map[scoring.TestID]bool{}}
	ofChecks := slices.Clone(t.Sections)
	t.checksOpen = session.Memo(s, (&splitview.Bench{Sections: ofChecks}).HasOpen)
	t.take(nil)
	t.Sections = append(t.Sections, t.summaryRow(), tests{t}, t.missedRow(), older{t})
	return t
}

func (t *Tab) take(found *inventory.Found) {
	t.found = found
	t.draft = session.Memo(t.session, func() *draft { return newDraft(t.session.Evaluation(), found) })
}

// need keeps the inventory waiting, so that a verdict goes on to any open T-check first.
func (t *Tab) need(open bool) splitview.Need {
	if open && !t.checksOpen() {
		return splitview.Open
	}
	return splitview.Done
}

// Progress is the T-checks, and once they are judged the tests that await a tier.
func (t *Tab) Progress() string {
	if t.checksOpen() || t.draft().open == 0 {
		return t.Tab.Progress()
	}
	return fmt.Sprint(t.draft().open, " open")
}

// Enter starts looking for the added tests, the first time.
func (t *Tab) Enter() {
	t.find()
	t.Tab.Enter()
}

// Reveal is Enter at an item.
func (t *Tab) Reveal(item scoring.Item) bool {
	revealed := t.Tab.Reveal(item)
	if revealed {
		t.find()
	}
	return revealed
}

func (t *Tab) find() {
	judged, absence := t.session.Subject()
	if t.finding != nil || t.found != nil && t.searched == judged {
		return
	}
	t.take(nil)
	if t.searched, t.failure = judged, absence; absence != nil {
		return
	}
	t.finding = t.session.Host.Start(ui.Job{
		Label: "finding the added tests",
		Run: func(ctx context.Context, post func(func())) {
			found, err := inventory.Find(ctx, judged)
			post(func() { t.endFinding(found, err) })
		},
		Cancelled: func() { t.finding, t.afterFinding, t.failure = nil, nil, errors.New("it was cancelled") },
	})
}

func (t *Tab) endFinding(found inventory.Found, err error) {
	then := t.afterFinding
	if t.finding, t.afterFinding, t.failure = nil, nil, err; err == nil {
		t.take(&found)
	}
	if then != nil {
		then()
	}
}

// whenFound makes a key that needs the tests wait for them, and later keys with it.
func (t *Tab) whenFound(do func()) func() {
	return func() {
		if t.find(); t.finding == nil {
			do()
			return
		}
		t.afterFinding = do
		t.finding.Hold(true)
	}
}

// View implements the tab.
func (t *Tab) View(size ui.Size) []string {
	t.size = size
	return t.Tab.View(size)
}

// Mouse also scrolls the summary.
func (t *Tab) Mouse(mouse ui.Mouse) {
	if _, over := mouse.Within(ui.SplitOf(t.size).Pane); over && t.Current() == summaryItem() {
		t.scroller.By(3 * mouse.Wheel())
	}
	t.Tab.Mouse(mouse)
}
