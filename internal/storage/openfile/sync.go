package openfile

import (
	"fmt"
	"slices"
	"time"
)

// A Conflict is a step that was not saved, because another writer changed the same items first.
type Conflict[T any] struct {
	Step[T]
	Items []Item
}

type syncOptions struct {
	// write saves the content even if there is no new step.
	write bool
	// reclaim writes at the file's path even if its folder is gone or it holds something else.
	reclaim bool
	// trust takes whatever the file holds as wanted, so that nothing counts as lost.
	trust bool
}

// A syncRun is one visit to the file, on its own goroutine. Read its result only once done is closed.
type syncRun[T any] struct {
	done    chan struct{}
	steps   []Step[T]
	options syncOptions
	result  syncResult[T]
	err     error
}

func (r *syncRun[T]) writes() bool { return len(r.steps) > 0 || r.options.write }

// News is what a sync found.
type News struct {
	// Merged is set if another writer's changes were taken in.
	Merged bool
	// Moved is set if the file was followed to a renamed folder.
	Moved bool
	// Again is set if there is more to save already.
	Again bool
}

// Saved reports whether the file holds every step.
func (f *File[T]) Saved() bool {
	return !f.pending() && len(f.conflicts) == 0 && f.failure == nil
}

func (f *File[T]) pending() bool {
	writing := f.sync != nil && f.sync.writes()
	return len(f.unsaved) > 0 || f.next.write || writing
}

// Failure is why the last save failed, or why the file no longer holds the saved steps.
func (f *File[T]) Failure() error { return f.failure }

// Touch makes the next sync write the file, even if there is no new step.
func (f *File[T]) Touch() { f.next.write = true }

// Trust says whether the user is editing the file by other means. While they are, what goes missing
// from it is not counted as lost.
func (f *File[T]) Trust(trusted bool) { f.next.trust = trusted }

// SetLockPatience changes how long a save waits for the lock. No sync may be under way.
func (f *File[T]) SetLockPatience(limit time.Duration) { f.disk.patience = limit }

// Syncing reports whether a sync is waiting for Settle.
func (f *File[T]) Syncing() bool { return f.sync != nil }

// Sync starts to save the unsaved steps or, if there are none, to look for another writer's. Call
// Settle when the channel closes. If a sync is under way already, the channel is that one's.
func (f *File[T]) Sync() <-chan struct{} {
	if f.sync != nil {
		return f.sync.done
	}
	run := &syncRun[T]{done: make(chan struct{}), steps: slices.Clone(f.unsaved), options: f.next}
	f.sync = run
	f.next = syncOptions{trust: f.next.trust}
	go f.disk.run(run)
	return run.done
}

func (d *disk[T]) run(run *syncRun[T]) {
	defer close(run.done)
	// A panic on this goroutine would end the process with the terminal still raw.
	defer func() {
		if cause := recover(); cause != nil {
			run.err = fmt.Errorf("%s: a fault in specjudge stopped the save: %v", d.path, cause)
		}
	}()
	run.err = d.visit(run)
}

// Settle takes in the result of Sync, if there is one yet.
func (f *File[T]) Settle() News {
	run := f.sync
	if run == nil {
		return News{}
	}
	select {
	case <-run.done:
		f.sync = nil
	default:
		return News{}
	}
	news := News{Merged: run.result.changed, Moved: f.disk.path != f.path}
	f.path, f.absence = f.disk.path, f.disk.absence
	if run.result.changed {
		f.merge(run.result)
	}
	f.failure = run.err
	if !f.edited && !run.writes() && f.absence == nil {
		f.failure = nil // There is no work to lose yet.
	}
	if run.err == nil {
		f.unsaved = f.unsaved[len(run.steps):]
		f.conflicts = append(f.conflicts, run.result.conflicts...)
	} else if run.options.write && !run.options.reclaim {
		f.next.write = true
	}
	writeFailed := run.err != nil && run.writes()
	news.Again = !writeFailed && f.pending()
	return news
}

// merge puts the unsaved steps on top of another writer's content. A step that does not fit there
// will not fit when it is saved either, and becomes a conflict then.
func (f *File[T]) merge(result syncResult[T]) {
	before := f.value
	f.value, _ = replay(result.theirs, f.unsaved)
	f.revision++
	f.updateLosses(result.loss)
	if f.OnMerge != nil {
		f.OnMerge(before)
	}
}

func replay[T any](value T, steps []Step[T]) (T, []Conflict[T]) {
	var conflicts []Conflict[T]
	for _, step := range steps {
		var items []Item
		value, items = step.Change.Replay(value)
		if len(items) > 0 && step.Role.isWork() {
			conflicts = append(conflicts, Conflict[T]{Step: step, Items: items})
		}
	}
	return value, conflicts
}

// Conflict is the oldest one that the user has yet to resolve.
func (f *File[T]) Conflict() (Conflict[T], bool) {
	if len(f.conflicts) == 0 {
		return Conflict[T]{}, false
	}
	return f.conflicts[0], true
}

// Resolve settles the oldest conflict, for the user's step or against it.
func (f *File[T]) Resolve(keepMine bool) {
	step := f.conflicts[0].Step
	f.conflicts = f.conflicts[1:]
	if keepMine {
		f.value, step.Change = step.Change.Overwrite(f.value)
		f.Add(step)
	}
}

// Flush saves every step and looks at the file, and waits until that is done.
func (f *File[T]) Flush() {
	if f.sync != nil {
		// This one may have begun before the last steps.
		<-f.Sync()
		f.Settle()
	}
	<-f.Sync()
	f.Settle()
}
