package calibration

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A change saves a decision, and gives the session that holds it.
type change func(*calibration.Session) (*calibration.Session, error)

// A step is a decision that can be undone.
type step struct {
	label string
	// items are those that it touches; undo goes to the first.
	items         []scoring.Item
	before, after calibration.Decisions
}

type saving struct {
	// writes lets a write end before the program does.
	writes sync.WaitGroup
	busy   bool
	// failure is why the last decision was not saved, and retry tries it again.
	failure error
	retry   func()

	done, undone []step
	// seen is the state of the file when it was last read.
	seen     string
	watching bool
}

// write runs work that changes files, and blocks input meanwhile. Once begun it cannot be
// cancelled, so its outcome is always shown.
func (s *Screen) write(label string, work func() (finish func())) {
	s.saving.busy = true
	s.saving.writes.Add(1)
	result := sync.OnceValue(func() func() {
		defer s.saving.writes.Done()
		return work()
	})
	finished := false
	run := func(_ context.Context, post func(func())) {
		finish := result()
		post(func() {
			finished, s.saving.busy = true, false
			finish()
		})
	}
	// If the user cancels the job, another is started to wait for the same result.
	var wait func()
	wait = func() {
		if finished {
			return
		}
		s.host.StartJob(ui.Job{Label: label, BlocksInput: true, OnCancel: wait, Run: run})
	}
	wait()
}

// decide saves a step. The screen shows it only once it is in the file.
func (s *Screen) decide(taken step, change change, then func()) {
	session := s.session
	s.write("saving", func() func() {
		next, err := change(session)
		return func() {
			s.saving.failure = nil
			if err != nil {
				s.saving.failure = fmt.Errorf("%s was not kept: %w", taken.label, err)
				s.saving.retry = func() { s.decide(taken, change, then) }
				drop := func() { s.saving.failure = nil }
				s.askToRetry(dialog.Option{Key: "delete", Label: "drop this decision", Do: drop})
				return
			}
			taken.before, taken.after = session.Decisions, next.Decisions
			if !taken.before.Equal(taken.after) {
				s.saving.done = append(s.saving.done, taken)
				s.saving.undone = nil
			}
			s.setSession(next)
			then()
		}
	})
}

func (s *Screen) askToRetry(otherwise dialog.Option) {
	s.host.OpenDialog(&dialog.Menu{
		Host:    s.host,
		Title:   "The decision could not be written",
		Text:    s.saving.failure.Error(),
		Options: []dialog.Option{{Key: "enter", Label: "try again", Do: s.saving.retry}, otherwise},
	})
}

func (s *Screen) quit() {
	if s.saving.failure == nil {
		s.host.Quit()
		return
	}
	s.askToRetry(dialog.Option{Key: "q", Label: "quit without it", Do: s.host.Quit})
}

func (s *Screen) undo() { s.reverseStep("undone", "undo", &s.saving.done, &s.saving.undone) }
func (s *Screen) redo() { s.reverseStep("redone", "redo", &s.saving.undone, &s.saving.done) }

// reverseStep reverses the last step of one stack, and pushes the reversal onto the other.
func (s *Screen) reverseStep(past, verb string, from, to *[]step) {
	if len(*from) == 0 {
		s.host.Notify("there is nothing to %s", verb)
		return
	}
	session, last := s.session, (*from)[len(*from)-1]
	s.write("saving", func() func() {
		next, err := session.Restore(last.items, last.after, last.before)
		return func() {
			if err == nil || errors.Is(err, calibration.ErrOverruled) {
				*from = (*from)[:len(*from)-1]
			}
			if err != nil {
				s.host.ShowError(err)
				return
			}
			last.before, last.after = last.after, last.before
			*to = append(*to, last)
			s.setSession(next)
			s.reveal(last.items[0])
			s.host.Notify("%s: %s", past, last.label)
		}
	})
}

// watch picks up what another terminal, or a pull, has put in the file.
func (s *Screen) watch() {
	if s.saving.watching || s.saving.busy {
		return
	}
	s.saving.watching = true
	session, seen := s.session, s.saving.seen
	s.host.StartJob(ui.Job{Run: func(_ context.Context, post func(func())) {
		state, next := "", session
		var err error
		if info, statErr := os.Stat(session.Path()); statErr == nil {
			state = fmt.Sprint(info.ModTime(), info.Size())
		}
		if state != seen {
			next, err = session.Reload()
		}
		changed := err == nil && next != session && !next.Decisions.Equal(session.Decisions)
		post(func() {
			s.saving.watching = false
			if s.session != session || s.saving.busy {
				return
			}
			s.saving.seen = state
			if err != nil {
				s.host.ShowError(err)
			} else if changed {
				s.setSession(next)
				s.host.Notify("picked up decisions that were made elsewhere")
			}
		})
	}})
}
