// Package saver is the part of a screen that keeps its open file saved. It runs the saves, watches
// for other writers and for changed inputs, asks about conflicts, and offers lost work back.
package saver

import (
	"context"
	"fmt"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Saver saves one open file for a screen.
type Saver[T any] struct {
	// OnChange, if set, is called when the content has changed other than by a step of the screen's.
	OnChange func()
	// OnSynced, if set, is called after each save and each look at the file.
	OnSynced func()
	// OnOverwrite, if set, is called when the user chooses to overwrite another writer.
	OnOverwrite func()
	// DescribeTheirs, if set, says in a sentence what another writer did to an item.
	DescribeTheirs func(openfile.Item) string

	host ui.Host
	file *openfile.File[T]
	// asking is set while the user is asked about a conflict.
	asking bool
	// dismissed is the loss whose warning the user has closed.
	dismissed openfile.Loss
}

// New makes the saver of a file.
func New[T any](host ui.Host, file *openfile.File[T]) *Saver[T] {
	return &Saver[T]{host: host, file: file}
}

// Poll is for each tick. It picks up other writers' changes, and tries a failed save again.
func (s *Saver[T]) Poll() { s.sync(ui.Background, "", func() {}) }

// Save starts to save the steps that were taken.
func (s *Saver[T]) Save() {
	if !s.file.Saved() {
		s.Poll()
	}
}

// WhenSaved makes the keys wait until the file has been looked at and holds every step, or until a
// save fails, and then calls then. If a conflict comes up, the user is asked about that instead.
func (s *Saver[T]) WhenSaved(then func()) {
	// A sync that began earlier may have missed the latest step or the latest write.
	beganEarlier := s.file.Syncing()
	s.sync(ui.Await, "saving", func() {
		switch {
		case s.asking:
		case s.file.Failure() != nil, s.file.Saved() && !beganEarlier:
			then()
		default:
			s.WhenSaved(then)
		}
	})
}

func (s *Saver[T]) sync(run ui.Runner[bool], label string, then func()) {
	done := s.file.Sync()
	wait := func(ctx context.Context) (bool, error) {
		select {
		case <-done:
		case <-ctx.Done():
		}
		return true, nil
	}
	run(s.host, label, wait, func(bool) {
		s.settle()
		then()
	})
}

func (s *Saver[T]) settle() {
	news := s.file.Settle()
	_, lost := s.file.Loss()
	if !lost {
		s.dismissed = openfile.Loss{}
	}
	if news.Merged && !lost {
		s.host.Notify("another writer changed this %s; you now see their changes too", s.file.Noun())
	}
	if news.Moved {
		s.host.Notify("a folder was renamed, so this %s is now saved as %s; open it there to go on",
			s.file.Noun(), fsutil.Nearby(s.file.Path()))
	}
	if news.Merged {
		call(s.OnChange)
	}
	if news.Again {
		s.Save()
	}
	call(s.OnSynced)
	s.askAboutConflict()
}

func call(hook func()) {
	if hook != nil {
		hook()
	}
}

func (s *Saver[T]) askAboutConflict() {
	conflict, found := s.file.Conflict()
	if !found || s.asking {
		return
	}
	s.asking = true
	resolve := func(keepMine bool) {
		s.asking = false
		s.file.Resolve(keepMine)
		if keepMine {
			call(s.OnOverwrite)
			call(s.OnChange)
		}
		s.Save()
		s.askAboutConflict()
	}
	theirs := fmt.Sprintf("Another writer changed %s first.", conflict.Items[0])
	if s.DescribeTheirs != nil {
		theirs = s.DescribeTheirs(conflict.Items[0])
	}
	question := fmt.Sprintf("%s Yours, which is not saved, is: %s.", theirs, conflict.Label)
	s.AskWhose(question, func() { resolve(true) }, func() { resolve(false) })
}

// AskWhose asks whose change to keep. The menu may open while the user is typing, so its keys are
// ones that the screens do not use.
func (s *Saver[T]) AskWhose(question string, mine, theirs func()) {
	s.host.OpenDialog(&dialog.Menu{
		Host:     s.host,
		Title:    "Two writers changed the same item",
		Text:     question,
		OnCancel: theirs,
		Options: []dialog.Option{
			{Key: "T", Label: "keep theirs", Do: theirs},
			{Key: "O", Label: "overwrite it with mine", Do: mine},
		},
	})
}

// Undo takes back the last step, and passes its item to reveal.
func (s *Saver[T]) Undo(reveal func(openfile.Item)) { s.retrace("undone", s.file.Undo, reveal) }

// Redo takes the last undone step again, and passes its item to reveal.
func (s *Saver[T]) Redo(reveal func(openfile.Item)) { s.retrace("redone", s.file.Redo, reveal) }

func (s *Saver[T]) retrace(done string, move func() (openfile.Step[T], error), reveal func(openfile.Item)) {
	step, err := move()
	s.Save()
	if err != nil {
		s.host.ShowError(err)
		return
	}
	call(s.OnChange)
	if step.At != "" {
		reveal(step.At)
	}
	s.host.Notify("%s: %s", done, step.Label)
}

// WatchInputs calls onChange whenever one of the inputs is written, made or removed.
func WatchInputs(host ui.Host, inputs openfile.Inputs, onChange func()) {
	looking := false
	host.OnTick(func() {
		if looking {
			return
		}
		looking = true
		host.StartJob(ui.Job{Run: func(_ context.Context, post func(func())) {
			changed, now := inputs.Changed()
			post(func() {
				looking, inputs = false, now
				if len(changed) > 0 {
					onChange()
				}
			})
		}})
	})
}
