package saver

import (
	"errors"
	"fmt"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// Status is the styled state of the file for a headline. It is whenSaved if all is well. Scripts
// wait for the word "saved", so no other state contains it.
func (s *Saver[T]) Status(whenSaved string) string {
	_, lost := s.shownLoss()
	switch {
	case s.file.Failure() != nil:
		return (theme.Bad + theme.Bold).Render("SAVE FAILED")
	case !s.file.Saved():
		return theme.Dim.Render("busy…")
	case lost:
		return (theme.Bad + theme.Bold).Render("WORK MISSING")
	default:
		return whenSaved
	}
}

func (s *Saver[T]) shownLoss() (openfile.Loss, bool) {
	loss, found := s.file.Loss()
	dismissed := loss.Cause == openfile.Reverted && loss.Copy == s.dismissed.Copy && s.dismissed.Amount != ""
	return loss, found && !dismissed
}

// Warning draws the rows that say what is wrong with the file. There are none if all is well.
func (s *Saver[T]) Warning(size ui.Size) []string {
	const minRows = 3
	warning := s.warningText()
	if warning == "" {
		return nil
	}
	rows := ui.WrapHanging(theme.Bad.Render(" ! "), warning, size.Width, theme.Bad)
	return ui.LimitRows(rows, max(minRows, size.Height/6), size.Width)
}

func (s *Saver[T]) warningText() string {
	loss, lost := s.shownLoss()
	failure, key := s.file.Failure(), s.host.KeyFor(keys.Recover)
	switch {
	case lost && loss.Cause == openfile.Reverted:
		return fmt.Sprintf("Another program, such as git, took %s from the file. "+
			"Press %s to bring that back, or %s to go on without. %s",
			loss.Amount, key, s.host.KeyFor(keys.Cancel), whereKept(loss))
	case lost && failure != nil:
		return fmt.Sprintf("Your %s went missing (%v). Press %s to put your version back. %s",
			loss.Amount, withoutPath(failure), key, whereKept(loss))
	case failure != nil:
		return failure.Error() + ". Saving is tried again until it works."
	default:
		return ""
	}
}

// withoutPath shortens an error about the open file, so that its cure fits on a small screen.
func withoutPath(err error) error {
	var located *text.Error
	switch {
	case !errors.As(err, &located):
		return err
	case located.Line > 0:
		return fmt.Errorf("line %d: %w", located.Line, located.Err)
	default:
		return located.Err
	}
}

func whereKept(loss openfile.Loss) string {
	if loss.Copy == "" {
		return "No copy could be written."
	}
	return "A copy is in " + loss.Copy
}

// KeyHandlers are the keys that answer a warning. They go before the screen's own.
func (s *Saver[T]) KeyHandlers() []ui.KeyHandler {
	loss, found := s.file.Loss()
	if !found {
		return nil
	}
	handlers := []ui.KeyHandler{{Intent: keys.Recover, Label: "bring back", Do: func() { s.recover(func() {}) }}}
	if _, shown := s.shownLoss(); shown && loss.Cause == openfile.Reverted {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Cancel, Do: func() { s.dismissed = loss }})
	}
	return handlers
}

func (s *Saver[T]) recover(then func()) {
	loss, _ := s.file.Loss()
	if err := s.file.Recover(); err != nil {
		s.host.ShowError(err)
		return
	}
	call(s.OnChange)
	s.WhenSaved(func() {
		switch {
		case s.file.Failure() != nil:
		case loss.Cause == openfile.Replaced:
			s.host.Notify("brought back %s; what was in the file is kept beside that copy", loss.Amount)
		default:
			s.host.Notify("brought back %s", loss.Amount)
		}
		then()
	})
}

// Quit ends the app once every step is saved.
func (s *Saver[T]) Quit() { s.Leave(s.host.Quit) }

// Leave calls leave once every step is saved. It asks first if a save fails, or if work has gone
// missing that the user has not been told of.
func (s *Saver[T]) Leave(leave func()) {
	known, _ := s.file.Loss()
	s.WhenSaved(func() {
		loss, lost := s.file.Loss()
		failed := s.file.Failure() != nil && !s.file.OnlyRead()
		if !failed && (!lost || loss == known) {
			leave()
			return
		}
		again := func() { s.Leave(leave) }
		menu := &dialog.Menu{Host: s.host, Title: "Your last steps are not saved", Text: s.warningText()}
		first := dialog.Option{Key: "enter", Label: "try again", Do: again}
		if lost {
			menu.Title = "Work is missing from the file"
			first.Key, first.Label = s.host.KeyFor(keys.Recover), "bring it back, and leave"
			first.Do = func() { s.recover(again) }
		}
		menu.Options = []dialog.Option{first, {Key: "q", Label: "leave, and keep a copy in the cache folder", Do: leave}}
		s.host.OpenDialog(menu)
	})
}

// Close saves what is left, and has the copies of any missing work named when the app ends.
func (s *Saver[T]) Close() error {
	err := s.file.Close()
	for _, loss := range s.file.Losses() {
		// The error names a copy that has all that the file held.
		if err == nil || loss.Cause == openfile.Reverted {
			s.host.PrintOnExit(fmt.Sprintf("%s went missing from %s. %s", loss.Amount, s.file.Path(), whereKept(loss)))
		}
	}
	return err
}
