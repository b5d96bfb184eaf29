package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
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
func (j *Journal) Saved() bool {
	return len(j.unsaved) == 0 && len(j.conflicts) == 0 && j.failure == nil
}

// Failure is why the last save failed, or why the file no longer holds the
// saved steps, until that is mended.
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
		// On this goroutine a panic would end the process with the terminal raw.
		defer func() {
			if cause := recover(); cause != nil {
				trip.err = fmt.Errorf("%s: a fault in specjudge stopped the save: %v", j.path, cause)
			}
		}()
		if len(trip.steps) == 0 {
			trip.theirs, trip.err = j.file.Poll()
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
		items := step.reworded(evaluation.Baseline)
		if len(items) == 0 {
			items = evaluation.Replay(step.change)
		}
		if len(items) > 0 && !step.incidental {
			conflicts = append(conflicts, Conflict{Entry: step, Items: items})
		}
	}
	return conflicts
}

// reworded lists the checks that the step judged, and that another writer's
// revision of the baseline has changed or dropped since.
func (e Entry) reworded(now scoring.Baseline) (items []scoring.Item) {
	for _, action := range e.change.Actions() {
		if action.Item() == "baseline" {
			return nil // The step is the revision.
		}
		if set, ok := action.(scoring.SetCheck); ok && set.Judgement.Verdict != scoring.Open &&
			wording(e.baseline, set.Ref) != wording(now, set.Ref) {
			items = append(items, set.Item())
		}
	}
	return items
}

func wording(baseline scoring.Baseline, ref scoring.CheckRef) (asked [3]string) {
	ac, _ := baseline.AC(ref.Requirement())
	for _, check := range ac.Checks {
		if check.ID == ref.ID() {
			return [3]string{text.Line(ac.Text), text.Line(check.Text), string(check.Level)}
		}
	}
	return asked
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
	if j.worked {
		j.failure = trip.err
	}
	if trip.err == nil {
		j.unsaved = j.unsaved[len(trip.steps):]
		j.conflicts = append(j.conflicts, trip.conflicts...)
	}
	return trip.theirs != nil, (trip.err == nil || len(trip.steps) == 0) && len(j.unsaved) > 0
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
		return errors.Join(cause, fmt.Errorf("no copy could be written either: %w", err), j.lostSteps())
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
	if dir, err := fsutil.CacheDir("unsaved"); err == nil {
		if path, err := fsutil.CreateNumbered(filepath.Join(dir, filepath.Base(j.path)), data); err == nil {
			return path, nil
		}
	}
	// When the home folder's disk is full, this one often is not.
	dir, err := os.MkdirTemp("", "specjudge-unsaved-")
	if err != nil {
		return "", err
	}
	defer os.Remove(dir) // Only if it is still empty.
	return fsutil.CreateNumbered(filepath.Join(dir, filepath.Base(j.path)), data)
}

// lostSteps is the last resort: the judge can take them again from the list.
func (j *Journal) lostSteps() error {
	var labels []string
	for _, conflict := range j.conflicts {
		labels = append(labels, conflict.Label)
	}
	for _, entry := range j.unsaved {
		labels = append(labels, entry.Label)
	}
	if len(labels) == 0 {
		return nil
	}
	return fmt.Errorf("these steps are not saved: %s", strings.Join(labels, "; "))
}
