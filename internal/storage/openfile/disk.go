package openfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// lockPatience is how long a save waits for the lock before it is reported as failed. It is far
// longer than a save takes, and the screen tries again afterwards.
const lockPatience = 5 * time.Second

// A disk reads and writes an open file. It remembers what it last read or wrote, so it can tell
// another writer's work from its own, and need not parse its own again.
type disk[T any] struct {
	kind   *Kind[T]
	path   string
	folder folder
	// patience is how long to wait for the lock.
	patience time.Duration
	// value is the content as last read or written, data its bytes, and seen the file's state then.
	value T
	data  []byte
	seen  fs.FileInfo
	// expected is set once the file should exist.
	expected bool
	absence  *Loss
}

// A syncResult is what one visit to the file found.
type syncResult[T any] struct {
	// changed is set if somebody else wrote the file, and theirs is what they left.
	changed   bool
	theirs    T
	loss      *itemLoss[T]
	conflicts []Conflict[T]
}

func newDisk[T any](kind *Kind[T], path string) *disk[T] {
	return &disk[T]{kind: kind, path: path, folder: folderOf(path), patience: lockPatience}
}

// load reads the file for the first time.
func (d *disk[T]) load() (err error) {
	d.seen, _ = os.Stat(d.path)
	d.data, err = text.ReadBytes(d.path, d.kind.Limit)
	if err != nil {
		return err
	}
	d.expected = true
	d.value, err = d.kind.Decode(d.path, d.data)
	return err
}

// visit takes in what others wrote, and saves the run's steps on top of that.
func (d *disk[T]) visit(run *syncRun[T]) error {
	now, err := os.Stat(d.path)
	if errors.Is(err, fs.ErrNotExist) {
		d.followRename()
		now, _ = os.Stat(d.path)
	}
	if !run.writes() && d.confirmUnchanged(now) {
		return nil
	}
	unlock, err := fsutil.LockWithin(d.path, d.patience)
	if err != nil {
		return err
	}
	defer unlock()
	// Stat comes before the read, so that a write in between is noticed next time.
	now, _ = os.Stat(d.path)
	data, err := text.ReadBytes(d.path, d.kind.Limit)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return d.visitMissing(run)
	case err != nil:
		return err
	}
	err = d.takeIn(data, run)
	if err != nil {
		return d.visitReplaced(data, run, err)
	}
	d.seen, d.expected, d.absence = now, true, nil
	if !run.writes() {
		return nil
	}
	return d.save(data, run)
}

// confirmUnchanged reports whether the file holds what was last read or written. It needs no lock.
func (d *disk[T]) confirmUnchanged(now fs.FileInfo) bool {
	switch {
	case now == nil:
		return !d.expected
	case d.absence != nil:
		return false
	case sameState(d.seen, now):
		return true
	}
	data, err := text.ReadBytes(d.path, d.kind.Limit)
	if err != nil || d.data == nil || !bytes.Equal(data, d.data) {
		return false
	}
	d.seen = now
	return true
}

// takeIn adopts the file's bytes, if somebody else wrote them.
func (d *disk[T]) takeIn(data []byte, run *syncRun[T]) error {
	if d.data != nil && bytes.Equal(data, d.data) {
		return nil
	}
	found, err := d.kind.Decode(d.path, data)
	if err == nil && d.kind.Admit != nil {
		err = d.kind.Admit(d.path, d.value, found)
	}
	if err != nil {
		return err
	}
	adoptedUnchanged := d.data == nil && len(d.kind.Differences(d.value, found)) == 0
	if !adoptedUnchanged {
		run.result.changed, run.result.theirs = true, d.kind.clone(found)
		if d.expected && !run.options.trust && !onlyWeWrote(d.path, d.data, data) {
			run.result.loss = d.lossTo(found)
		}
	}
	d.value, d.data = found, data
	return nil
}

// visitMissing deals with a file that is not there. A step writes it again in full, but does not
// make a whole repository's folder again.
func (d *disk[T]) visitMissing(run *syncRun[T]) error {
	folderIsGone := d.folder.isGone()
	if d.expected {
		d.noteAbsence(Removed)
	}
	switch {
	case folderIsGone && !run.options.reclaim:
		return text.Errorf(d.path, 0, "its folder was moved or removed; move %s back", d.folder.root)
	case !run.writes():
		return text.Errorf(d.path, 0, "the file is gone; your next step writes it again")
	}
	return d.save(nil, run)
}

// visitReplaced deals with a file that holds something else, which is left alone unless the user
// asks for their own content back.
func (d *disk[T]) visitReplaced(data []byte, run *syncRun[T], fault error) error {
	if d.expected {
		d.noteAbsence(Replaced)
	}
	if !run.options.reclaim {
		return fault
	}
	if _, err := KeepCopy(d.path, data); err != nil {
		return err
	}
	return d.save(data, run)
}

// save writes the last known content with the run's steps, in place of the old bytes.
func (d *disk[T]) save(old []byte, run *syncRun[T]) error {
	value, conflicts := replay(d.kind.clone(d.value), run.steps)
	run.result.conflicts = conflicts
	onlyConflicts := len(conflicts) == len(run.steps) && !run.options.write
	if onlyConflicts && old != nil {
		return nil
	}
	data, err := d.kind.Encode(d.path, value)
	if err != nil {
		return err
	}
	if d.kind.BeforeReplace != nil && old != nil && !run.options.reclaim {
		if err := d.kind.BeforeReplace(d.path, old); err != nil {
			return err
		}
	}
	if err := Replace(d.path, old, data); err != nil {
		return err
	}
	if old == nil {
		d.folder = folderOf(d.path)
	}
	// seen is cleared, since git takes no lock and may have written the file again already.
	d.value, d.data, d.seen = value, data, nil
	d.expected, d.absence = data != nil, nil
	return nil
}

func (d *disk[T]) followRename() {
	path, found := d.folder.findRenamed()
	if !found {
		return
	}
	// The system may have given a removed folder's identity to a new one.
	data, _ := text.ReadBytes(path, d.kind.Limit)
	if d.expected && data == nil {
		return
	}
	d.path, d.folder = path, folderOf(path)
}
