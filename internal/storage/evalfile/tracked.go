package evalfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// lockPatience is far longer than any save takes.
const lockPatience = 15 * time.Second

// A Tracked file is an evaluation that is kept open. It knows what it last read
// or wrote, so it can tell another writer's work from its own, and need not
// parse its own again. One goroutine at a time may use it.
type Tracked struct {
	path       string
	data       []byte
	evaluation *scoring.Evaluation
	seen       fs.FileInfo
}

// Track reads an evaluation, and gives a copy that is the caller's to change.
func Track(path string) (*Tracked, *scoring.Evaluation, error) {
	tracked := &Tracked{path: path}
	if err := tracked.read(); err != nil {
		return nil, nil, err
	}
	return tracked, tracked.evaluation.Clone(), nil
}

func (t *Tracked) read() error {
	// Before the read, so that a write in between is seen the next time.
	seen, _ := os.Stat(t.path)
	data, err := text.ReadBytes(t.path, MaxEvaluation)
	if err != nil {
		return err
	}
	if t.evaluation == nil || !bytes.Equal(data, t.data) {
		evaluation, err := decode(t.path, data)
		if err != nil {
			return err
		}
		if t.evaluation != nil && !SameWork(t.evaluation, evaluation) {
			return text.Errorf(t.path, 0,
				"the file was replaced by another evaluation (%s, %s); put the earlier one back, or quit and open this one",
				evaluation.Judge, evaluation.Subject.Range())
		}
		t.data, t.evaluation = data, evaluation
	}
	t.seen = seen
	return nil
}

// SameWork reports whether two evaluations are states of one judge's pass over
// one subject. A checkout can put a different one in a file's place, and a
// verdict that was meant for the one would be false in the other.
func SameWork(a, b *scoring.Evaluation) bool {
	return a.Judge == b.Judge && a.Pass == b.Pass &&
		a.Subject.Base == b.Subject.Base && a.Subject.Head == b.Subject.Head && a.Subject.Worktree == b.Subject.Worktree
}

// Poll gives the evaluation if another writer has changed it, and otherwise
// nil. An error means that the file no longer holds this evaluation.
func (t *Tracked) Poll() (*scoring.Evaluation, error) {
	now, err := os.Stat(t.path)
	if err == nil && t.seen != nil && os.SameFile(now, t.seen) && now.ModTime().Equal(t.seen.ModTime()) &&
		now.Size() == t.seen.Size() {
		return nil, nil
	}
	before := t.evaluation
	err = t.read()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, text.Errorf(t.path, 0, "the file is gone; put it back, or take another step to write it again")
	} else if err != nil || t.evaluation == before {
		return nil, err
	}
	return t.evaluation.Clone(), nil
}

// Update is the package's [Update]. A file that was deleted is written again.
// If another writer had changed the file, theirs is it as that writer left it,
// even when the save fails.
func (t *Tracked) Update(change func(*scoring.Evaluation)) (theirs *scoring.Evaluation, err error) {
	unlock, err := fsutil.LockWithin(t.path, lockPatience)
	if err != nil {
		return nil, err
	}
	defer unlock()
	before := t.evaluation
	if err := t.read(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if t.evaluation != before {
		theirs = t.evaluation.Clone()
	}
	changed := t.evaluation.Clone()
	change(changed)
	data, err := encode(t.path, changed)
	if err != nil {
		return theirs, err
	}
	fsutil.RemoveStaleTemps(t.path)
	if err := fsutil.WriteFile(t.path, data); err != nil {
		return theirs, err
	}
	t.data, t.evaluation = data, changed
	return theirs, nil
}
