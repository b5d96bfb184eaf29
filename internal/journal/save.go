package journal

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/store"
	"github.com/specjudge/specjudge/scoring"
)

// A Conflict is a step of the judge's that was not saved, because another
// writer had changed the same items first.
type Conflict struct {
	Entry
	Items []scoring.Item
}

// An exchange is one trip to the file. Its results may be read once done is closed.
type exchange struct {
	done      chan struct{}
	steps     []Entry
	theirs    *scoring.Evaluation
	conflicts []Conflict
	err       error
}

// Saved reports whether the file holds every step.
func (j *Journal) Saved() bool { return len(j.unsaved) == 0 && len(j.conflicts) == 0 }

// Failure is why the last save failed, until one succeeds.
func (j *Journal) Failure() error { return j.failure }

// Sync starts saving the unsaved steps or, with none, looking for another
// writer's. When the channel closes, call Settle. If a trip to the file is
// under way already, the channel is that trip's.
func (j *Journal) Sync() <-chan struct{} {
	if j.exchange != nil {
		return j.exchange.done
	}
	trip := &exchange{done: make(chan struct{}), steps: slices.Clone(j.unsaved)}
	j.exchange = trip
	go func() {
		defer close(trip.done)
		if len(trip.steps) == 0 {
			trip.theirs = j.file.Poll()
			return
		}
		trip.theirs, trip.err = j.file.Update(func(stored *scoring.Evaluation) {
			trip.conflicts = replay(stored, trip.steps)
		})
	}()
	return trip.done
}

func replay(evaluation *scoring.Evaluation, steps []Entry) (conflicts []Conflict) {
	for _, step := range steps {
		if items := evaluation.Replay(step.change); len(items) > 0 && !step.incidental {
			conflicts = append(conflicts, Conflict{Entry: step, Items: items})
		}
	}
	return conflicts
}

// Settle takes in the outcome of Sync, if there is one. It reports whether
// another writer's changes came with it, and whether steps were taken meanwhile,
// which call for another Sync.
func (j *Journal) Settle() (merged, again bool) {
	trip := j.exchange
	if trip == nil {
		return false, false
	}
	select {
	case <-trip.done:
		j.exchange = nil
	default:
		return false, false
	}
	if trip.theirs != nil {
		j.merge(trip.theirs)
	}
	if len(trip.steps) > 0 {
		j.failure = trip.err
	}
	if trip.err == nil {
		j.unsaved = j.unsaved[len(trip.steps):]
		j.conflicts = append(j.conflicts, trip.conflicts...)
	}
	return trip.theirs != nil, trip.err == nil && len(j.unsaved) > 0
}

// merge puts the unsaved steps on top of another writer's file. One that does
// not fit there will not fit when it is saved either, and is a conflict then.
func (j *Journal) merge(theirs *scoring.Evaluation) {
	replay(theirs, j.unsaved)
	for ref, judgement := range theirs.Checks {
		if judgement.Verdict != scoring.Open && judgement.Verdict != j.evaluation.Checks[ref].Verdict {
			j.foreign[ref] = true
		}
	}
	j.evaluation = theirs
	j.revision++
}

// Conflict is the oldest one that the judge has yet to resolve.
func (j *Journal) Conflict() (Conflict, bool) {
	if len(j.conflicts) == 0 {
		return Conflict{}, false
	}
	return j.conflicts[0], true
}

// Resolve settles the oldest conflict, for the judge's step or against it.
func (j *Journal) Resolve(keepMine bool) {
	entry := j.conflicts[0].Entry
	j.conflicts = j.conflicts[1:]
	if keepMine {
		entry.change = j.evaluation.Overwrite(entry.change)
		j.undo, j.redo = append(j.undo, entry), nil
		j.queue(entry)
	}
}

// Close saves what is left. What cannot be saved, or is in conflict, goes into
// a copy in the user's cache folder, and the error says where.
func (j *Journal) Close() error {
	// The first trip may be one that began before the last steps.
	for range 2 {
		<-j.Sync()
		j.Settle()
	}
	if j.Saved() {
		return nil
	}
	cause := j.failure
	if cause == nil {
		cause = fmt.Errorf("%s: another writer changed %s first", j.path, j.conflicts[0].Items[0])
	}
	path, err := j.rescue()
	if err != nil {
		return errors.Join(cause, fmt.Errorf("the last steps are lost, for no copy could be written either: %w", err))
	}
	return fmt.Errorf("%w\nthe evaluation as you left it is in %s; copy that over the file to keep it", cause, path)
}

func (j *Journal) rescue() (string, error) {
	for _, conflict := range j.conflicts {
		j.evaluation.Overwrite(conflict.change)
	}
	data, err := j.evaluation.Encode()
	if err != nil {
		return "", err
	}
	dir, err := store.CacheDir("unsaved")
	if err != nil {
		return "", err
	}
	return store.CreateNumbered(filepath.Join(dir, filepath.Base(j.path)), data)
}
