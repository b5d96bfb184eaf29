package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/text"
	"github.com/specjudge/specjudge/scoring"
)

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
	data, err := text.ReadBytes(t.path, maxEvaluation)
	if err != nil {
		return err
	}
	if t.evaluation == nil || !bytes.Equal(data, t.data) {
		evaluation, err := decode(t.path, data)
		if err != nil {
			return err
		}
		t.data, t.evaluation = data, evaluation
	}
	t.seen = seen
	return nil
}

// Poll gives the evaluation if another writer has changed it, and otherwise nil.
func (t *Tracked) Poll() *scoring.Evaluation {
	now, err := os.Stat(t.path)
	if err != nil || t.seen != nil && os.SameFile(now, t.seen) && now.ModTime().Equal(t.seen.ModTime()) && now.Size() == t.seen.Size() {
		return nil
	}
	// A file that cannot be read just now is reported by the next save.
	if before := t.evaluation; t.read() != nil || t.evaluation == before {
		return nil
	}
	return t.evaluation.Clone()
}

// Update is the package's [Update]. A file that was deleted is written again.
// If another writer had changed the file, theirs is it as that writer left it,
// even when the save fails.
func (t *Tracked) Update(change func(*scoring.Evaluation)) (theirs *scoring.Evaluation, err error) {
	unlock, err := Lock(t.path)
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
	sweep(filepath.Dir(t.path))
	if err := WriteFile(t.path, data); err != nil {
		return theirs, err
	}
	t.data, t.evaluation = data, changed
	return theirs, nil
}
