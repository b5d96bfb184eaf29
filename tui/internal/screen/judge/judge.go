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
	desk    *session.Desk
	repo    string
	tabs    map[int]tab
	numbers []int
	current int
	bar     ui.TabBar
	// absence says why there is no subject. notice says how the repository has
	// moved away from the evaluation, until the judge's next step.
	absence, notice string
	noticedAt       int
	// bodyTop is the first row of the tab, and width the screen's, as last drawn.
	bodyTop, width int
}

// Open reads an evaluation. An empty repo lets it find its own.
func Open(host ui.Host, path, repo string) (*Screen, error) {
	open, err := journal.Open(path)
	if err != nil {
		return nil, err
	}
	s := &Screen{desk: session.New(host, open), repo: repo}
	s.tabs = tabsOf(s.desk)
	s.numbers = slices.Sorted(maps.Keys(s.tabs))
	s.current = s.firstOpen()
	s.desk.Reveal, s.desk.Finished = s.reveal, s.finished
	s.desk.TagCitations(func() scoring.Item { return s.tab().Current() })
	return s, nil
}

func (s *Screen) tab() tab { return s.tabs[s.current] }

// firstOpen is the first tab with an open item, or else the last.
func (s *Screen) firstOpen() int {
	for _, number := range s.numbers {
		if s.tabs[number].HasOpen() {
			return number
		}
	}
	return s.numbers[len(s.numbers)-1]
}

// Start implements [ui.Screen].
func (s *Screen) Start() {
	s.desk.Watch()
	s.desk.Connect(s.repo, func() {
		s.tab().Enter()
		s.desk.Browser.WhenShown(s.lookForNotices)
	})
}

func (s *Screen) goTo(number int) {
	s.tab().Leave()
	s.current = number
	s.tab().Enter()
}

func (s *Screen) reveal(item scoring.Item) bool {
	if s.tab().Reveal(item) {
		return true
	}
	s.tab().Leave()
	for _, number := range s.numbers {
		if s.tabs[number].Reveal(item) {
			s.current = number
			return true
		}
	}
	return false
}

func (s *Screen) finished() {
	host, names, next := s.desk.Host, keys.TabNames(), s.firstOpen()
	if !s.tabs[next].HasOpen() {
		host.Say("All is judged. %s shows the result, and %s writes the report.", host.Key(keys.Tab(next)), host.Key(keys.Write))
		return
	}
	host.Say("%s is done. %s goes on to %s.", names[s.current-1], host.Key(keys.Tab(next)), names[next-1])
}

// Offers implements [ui.Screen].
func (s *Screen) Offers() []ui.Offer {
	offers := append(s.tab().Offers(),
		ui.Offer{Intent: keys.Undo, Label: "undo", Do: s.desk.Undo},
		ui.Offer{Intent: keys.Redo, Do: s.desk.Redo},
		ui.Offer{Intent: keys.Write, Label: "report", Do: s.writeReport},
		ui.Offer{Intent: keys.Derivation, Label: "derivation", Do: s.showDerivation},
		ui.Offer{Intent: keys.Quit, Label: "quit", Do: s.quit},
	)
	for _, number := range s.numbers {
		offers = append(offers, ui.Offer{Intent: keys.Tab(number), Do: func() { s.goTo(number) }})
	}
	return offers
}

func (s *Screen) showDerivation() {
	evaluation, scores := s.desk.Snapshot(), s.desk.Result()
	s.desk.Host.Show(dialog.NewPager(s.desk.Host, "How the score is derived", func(width int) []string {
		return result.Derivation(evaluation, scores, width)
	}))
}

func (s *Screen) quit() {
	host := s.desk.Host
	s.desk.WhenSaved(func() {
		if s.desk.Failure() == nil {
			host.Quit()
			return
		}
		host.Show(&dialog.Menu{Host: host, Title: "Your last steps are not saved", Text: s.desk.Failure().Error(), Options: []dialog.Option{
			{Key: "enter", Label: "try again", Do: s.quit},
			{Key: "q", Label: "quit, and keep a copy in the cache folder", Do: host.Quit},
		}})
	})
}

// Prepare implements [ui.Preparer].
func (s *Screen) Prepare(size ui.Size) {
	if preparer, ok := s.tab().(ui.Preparer); ok {
		preparer.Prepare(size)
	}
}

// Close implements [ui.Closer].
func (s *Screen) Close() error {
	var faults []error
	for _, number := range s.numbers {
		if closer, ok := s.tabs[number].(ui.Closer); ok {
			faults = append(faults, closer.Close())
		}
	}
	return errors.Join(append(faults, s.desk.Close())...)
}
