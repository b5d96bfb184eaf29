// Package judge is the screen of an open evaluation: its headline, its tabs,
// and the keys that work on all of them.
package judge

import (
	"errors"
	"maps"
	"slices"

	"github.com/specjudge/specjudge/internal/storage/journal"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/tab/result"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Screen is an open evaluation.
type Screen struct {
	session *session.Session
	repo    string
	tabs    map[int]tab
	numbers []int
	current int
	bar     ui.TabBar
	// repoWarning says why the repository could not be opened.
	repoWarning string
	// notice says what has changed since the evaluation began. It is shown while the evaluation
	// is still at noticeRevision, that is, until the judge's next step.
	notice         string
	noticeRevision int
	review         reviewState
	// bodyTop is the first row of the tab, and width the screen's, as last drawn.
	bodyTop, width int
}

// Open reads an evaluation. An empty repo lets it find its own.
func Open(host ui.Host, path, repo string) (*Screen, error) {
	opened, err := journal.Open(path)
	if err != nil {
		return nil, err
	}
	s := &Screen{session: session.New(host, opened), repo: repo}
	s.tabs = newTabs(s.session)
	s.numbers = slices.Sorted(maps.Keys(s.tabs))
	s.current = s.firstOpen()
	s.session.GoToItem = s.reveal
	s.session.OnTabDone = s.suggestNextStep
	s.session.TagCitations(func() scoring.Item { return s.tab().Current() })
	return s, nil
}

func (s *Screen) tab() tab { return s.tabs[s.current] }

// firstOpen is the first tab with an open item, or else the last.
func (s *Screen) firstOpen() int {
	if number, found := s.firstToReview(); found {
		return number
	}
	for _, number := range s.numbers {
		if s.tabs[number].HasOpen() {
			return number
		}
	}
	return s.numbers[len(s.numbers)-1]
}

// Start implements [ui.Screen].
func (s *Screen) Start() {
	s.session.Host.OnTick(s.session.Saver.Poll)
	s.watchInputs()
	s.session.Connect(s.repo, func() {
		s.tab().Enter()
		s.session.CodePane.AfterLoad(s.lookForNotices)
	})
}

func (s *Screen) goTo(number int) {
	s.tab().Leave()
	s.current = number
	s.tab().Enter()
}

// reveal goes to an item on whichever tab has it, and reports whether one does.
func (s *Screen) reveal(item scoring.Item) bool {
	onCurrentTab := s.tab().Reveal(item)
	if onCurrentTab {
		return true
	}
	s.tab().Leave()
	for _, number := range s.numbers {
		found := s.tabs[number].Reveal(item)
		if found {
			s.current = number
			return true
		}
	}
	return false
}

// suggestNextStep tells the judge where to go once the current tab has no open item.
func (s *Screen) suggestNextStep() {
	host := s.session.Host
	names := keys.TabNames()
	next := s.firstOpen()
	if !s.tabs[next].HasOpen() {
		host.Notify("All is judged. %s shows the result, and %s writes the report.",
			host.KeyFor(keys.Tab(next)), host.KeyFor(keys.WriteReport))
		return
	}
	host.Notify("%s is done. %s goes on to %s.", names[s.current-1], host.KeyFor(keys.Tab(next)), names[next-1])
}

// KeyHandlers implements [ui.Screen].
func (s *Screen) KeyHandlers() []ui.KeyHandler {
	handlers := append(s.tab().KeyHandlers(),
		ui.KeyHandler{Intent: keys.Undo, Label: "undo", Do: s.session.Undo},
		ui.KeyHandler{Intent: keys.Redo, Do: s.session.Redo},
		ui.KeyHandler{Intent: keys.WriteReport, Label: "report", Do: s.writeReport},
		ui.KeyHandler{Intent: keys.Derivation, Label: "derivation", Do: s.showDerivation},
		ui.KeyHandler{Intent: keys.Quit, Label: "quit", Do: s.quit},
	)
	for _, number := range s.numbers {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Tab(number), Do: func() { s.goTo(number) }})
	}
	return slices.Concat(s.session.Saver.KeyHandlers(), s.reviewKeyHandlers(), handlers)
}

func (s *Screen) showDerivation() {
	evaluation, scores := s.session.Snapshot(), s.session.Result()
	s.session.Host.OpenDialog(dialog.NewPager(s.session.Host, "How the score is derived", func(width int) []string {
		return result.Derivation(evaluation, scores, width)
	}))
}

func (s *Screen) quit() { s.session.CodePane.AfterSearch(s.session.Saver.Quit) }

// Prepare implements [ui.Preparer].
func (s *Screen) Prepare(size ui.Size) {
	s.showEstimateWhenDue()
	if preparer, ok := s.tab().(ui.Preparer); ok {
		preparer.Prepare(size)
	}
}

// Close implements [ui.Closer].
func (s *Screen) Close() error {
	var errs []error
	for _, number := range s.numbers {
		if closer, ok := s.tabs[number].(ui.Closer); ok {
			errs = append(errs, closer.Close())
		}
	}
	return errors.Join(append(errs, s.session.Close())...)
}
