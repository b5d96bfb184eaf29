package session

import (
	"context"
	"fmt"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// Saved reports whether the file holds every step.
func (s *Session) Saved() bool { return s.journal.Saved() }

// SaveError is why the last save failed, until one succeeds.
func (s *Session) SaveError() error { return s.journal.Failure() }

// Watch picks up other writers' changes, and tries a failed save again.
func (s *Session) Watch() {
	s.Host.OnTick(func() { s.sync(ui.Background, "", func() {}) })
}

func (s *Session) save() {
	if !s.Saved() {
		s.sync(ui.Background, "", func() {})
	}
}

// WhenSaved makes the keys wait until every step is saved or a save fails, then
// calls then. If a conflict comes up, the judge is asked about that instead.
func (s *Session) WhenSaved(then func()) {
	s.CodePane.AfterSearch(func() {
		if s.Saved() {
			then()
			return
		}
		s.sync(ui.Await, "saving", func() {
			if s.SaveError() != nil {
				then()
			} else if !s.conflictShown {
				s.WhenSaved(then)
			}
		})
	})
}

func (s *Session) sync(run ui.Runner[bool], label string, then func()) {
	done := s.journal.Sync()
	run(s.Host, label, func(ctx context.Context) (bool, error) {
		select {
		case <-done:
		case <-ctx.Done():
		}
		return true, nil
	}, func(bool) {
		merged, again := s.journal.Settle()
		if merged {
			s.Host.Notify("another writer changed this evaluation; you now see their changes too")
		}
		if again {
			s.save()
		}
		s.askAboutConflict()
		then()
	})
}

func (s *Session) askAboutConflict() {
	conflict, found := s.journal.Conflict()
	if !found || s.conflictShown {
		return
	}
	s.conflictShown = true
	resolve := func(keepMine bool) func() {
		return func() {
			s.conflictShown = false
			s.journal.Resolve(keepMine)
			s.save()
			s.askAboutConflict()
		}
	}
	theirs := "changed " + string(conflict.Items[0])
	verdict := s.Evaluation().Checks[scoring.CheckRef(conflict.Items[0])].Verdict
	if verdict != scoring.Open {
		theirs = fmt.Sprintf("marked %s %s", conflict.Items[0], verdict)
	}
	question := fmt.Sprintf("Another writer %s first. Yours, which is not saved, is: %s.", theirs, conflict.Label)
	s.askWhose(question, resolve(true), resolve(false))
}

// askWhose asks whose change to keep. The menu may open while the judge is typing, so its keys are
// ones that judging does not use.
func (s *Session) askWhose(question string, mine, theirs func()) {
	s.Host.OpenDialog(&dialog.Menu{
		Host:     s.Host,
		Title:    "Two writers changed the same item",
		Text:     question,
		OnCancel: theirs,
		Options: []dialog.Option{
			{Key: "T", Label: "keep theirs", Do: theirs},
			{Key: "O", Label: "overwrite it with mine", Do: mine},
		},
	})
}
