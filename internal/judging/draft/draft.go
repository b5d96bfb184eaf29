// Package draft holds a baseline while the user edits it, and saves and freezes it.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/propose"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Draft is a baseline that may be edited, frozen or not, with its spec. Its
// fields stay as they were read, and its methods suit any goroutine. Its file
// is first written by an edit or a freeze.
type Draft struct {
	Path    string
	Content baseline.Content
	// Spec is nil if there is none on record, or it cannot be read.
	Spec *spec.Spec

	pending atomic.Pointer[baseline.Content]
	file    atomic.Pointer[baseline.File]
	// disk is held for each trip to the file, and guards seen.
	disk sync.Mutex
	seen fs.FileInfo
}

// New proposes a baseline for a spec. Nothing is written to path yet.
func New(s *spec.Spec, path string) *Draft {
	return &Draft{Path: path, Spec: s, Content: propose.Draft(s, s.Mapping(), filepath.Dir(path))}
}

// OfFile opens a baseline that is on disk. specPath is used if the file records no spec.
func OfFile(file *baseline.File, specPath string) *Draft {
	d := &Draft{Path: file.Path, Content: file.Content}
	d.keep(file)
	if _, recorded := file.CheckSource(); recorded != "" {
		specPath = recorded
	}
	if specPath = cmp.Or(specPath, UnrecordedSpec(file)); specPath != "" {
		d.Spec, _ = spec.Read(specPath) // One with no AC is still shown.
	}
	return d
}

// UnrecordedSpec is the spec beside a baseline that names none.
func UnrecordedSpec(file *baseline.File) string {
	if file.Baseline.Source.Path != "" {
		return ""
	}
	return spec.OfBaseline(file.Path)
}

// DraftOf opens the file of an evaluation's baseline. If that is gone or cannot
// be read, the draft is of the baseline that the evaluation carries; in the
// second case it comes with the error.
func DraftOf(s workspace.Stored) (*Draft, error) {
	path := workspace.BaselinePath(s)
	file, err := baseline.ReadLenient(path)
	if err == nil {
		return OfFile(file, ""), nil
	}
	d := &Draft{Path: path, Content: baseline.NewFrozen(s.Baseline)}
	if _, specPath := baseline.CheckSource(filepath.Dir(path), s.Baseline.Source); specPath != "" {
		d.Spec, _ = spec.Read(specPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return d, err
}

// File is the file as it was last read or written, and nil before that.
func (d *Draft) File() *baseline.File { return d.file.Load() }

// SpecPath is empty if there is no spec.
func (d *Draft) SpecPath() string {
	if d.Spec == nil {
		return ""
	}
	return d.Spec.Path
}

func (d *Draft) keep(file *baseline.File) {
	d.file.Store(file)
	d.seen, _ = os.Stat(d.Path)
}

// Put notes what the next Flush is to write. It does not wait.
func (d *Draft) Put(content baseline.Content) { d.pending.Store(&content) }

// Saved reports whether all that was put has been written.
func (d *Draft) Saved() bool { return d.pending.Load() == nil }

// Flush writes what was last put. If someone else wrote the file meanwhile, the
// error matches [baseline.ErrChanged]; Reread or Overwrite settles that.
func (d *Draft) Flush() error {
	d.disk.Lock()
	defer d.disk.Unlock()
	content := d.pending.Load()
	if content == nil {
		return nil
	}
	file, err := d.write(*content)
	if err == nil {
		d.keep(file)
		d.pending.CompareAndSwap(content, nil)
	}
	return err
}

func (d *Draft) write(content baseline.Content) (*baseline.File, error) {
	if old := d.File(); old != nil && exists(d.Path) {
		return old.Save(content)
	}
	file, err := baseline.Create(d.Path, content)
	if errors.Is(err, fs.ErrExist) {
		err = &text.Error{Path: d.Path, Err: baseline.ErrChanged}
	}
	return file, err
}

// Write is Flush that also writes a draft which has no file yet.
func (d *Draft) Write(content baseline.Content) error {
	if d.File() == nil || !exists(d.Path) {
		d.Put(content)
	}
	return d.Flush()
}

// Stale reports whether someone else has written the file.
func (d *Draft) Stale() bool {
	d.disk.Lock()
	defer d.disk.Unlock()
	now, err := os.Stat(d.Path)
	return err == nil && (d.seen == nil || !now.ModTime().Equal(d.seen.ModTime()) || now.Size() != d.seen.Size())
}

// Reread takes the file as it is, in place of anything that was put.
func (d *Draft) Reread() (*baseline.File, error) {
	return d.take(baseline.ReadLenient)
}

// Convert rewrites a file of another layout in ours, with a backup.
func (d *Draft) Convert() (*baseline.File, error) { return d.take(baseline.Convert) }

func (d *Draft) take(read func(path string) (*baseline.File, error)) (*baseline.File, error) {
	d.disk.Lock()
	defer d.disk.Unlock()
	file, err := read(d.Path)
	if err != nil {
		// Each version of the file is complained of once.
		d.seen, _ = os.Stat(d.Path)
		return nil, err
	}
	d.keep(file)
	d.pending.Store(nil)
	return file, nil
}

// Overwrite writes what was last put over someone else's version, which it
// keeps as the backup whose path it gives.
func (d *Draft) Overwrite(content baseline.Content) (backup string, err error) {
	_, err = d.take(func(path string) (*baseline.File, error) {
		theirs, err := text.ReadBytes(path, text.MaxDocument)
		if err != nil {
			return nil, err
		}
		if backup, err = fsutil.CreateNumbered(path+".orig", theirs); err != nil {
			return nil, err
		}
		if err := fsutil.WriteFile(path, []byte(content.Format())); err != nil {
			return nil, err
		}
		return baseline.ReadLenient(path)
	})
	return backup, err
}

// Freeze freezes the content that the judge has seen, and refuses any other.
// A frozen baseline takes note of its spec as it is now only if renew is set.
func (d *Draft) Freeze(content baseline.Content, renew bool) (*baseline.File, error) {
	if err := d.Write(content); err != nil {
		return nil, err
	}
	return d.take(func(path string) (*baseline.File, error) {
		now, err := baseline.Read(path)
		if err != nil {
			return nil, err
		}
		if now.Baseline.Digest() != content.Baseline.Digest() {
			return nil, &text.Error{Path: path, Err: baseline.ErrChanged}
		}
		if now.State == baseline.Frozen && !renew {
			return now, nil
		}
		return baseline.FreezeWith(path, baseline.FreezeOptions{Source: d.SpecPath()})
	})
}

// Close writes what is left. What cannot be written goes into the user's cache
// folder, and the error says where.
func (d *Draft) Close() error {
	cause := d.Flush()
	if cause == nil {
		return nil
	}
	dir, err := fsutil.CacheDir("unsaved")
	if err != nil {
		return errors.Join(cause, err)
	}
	path, err := fsutil.CreateNumbered(filepath.Join(dir, filepath.Base(d.Path)), []byte(d.pending.Load().Format()))
	if err != nil {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("%w\nthe baseline as you left it is in %s; copy that over the file to keep it", cause, path)
}

// SpecChanged reports whether the spec is other than the one that a baseline
// was made from.
func (d *Draft) SpecChanged(b scoring.Baseline) bool {
	return d.Spec != nil && b.Source.Digest != "" && b.Source.Digest != d.Spec.Digest
}

// RevisionNotice tells the judge that the baseline file has a revision which the evaluation lacks.
const RevisionNotice = "The baseline has another revision; " +
	"your evaluation stays on its own until you accept that on the Baseline tab."

// Moved says how a baseline's file, or its spec, is no longer what an evaluation
// carries. It is empty if neither has changed.
func Moved(s workspace.Stored) string {
	if Revised(s) {
		return RevisionNotice
	}
	if state, _ := baseline.CheckSource(filepath.Dir(workspace.BaselinePath(s)), s.Baseline.Source); state == baseline.SourceChanged {
		return "The spec has changed since its baseline was frozen; the Baseline tab shows how."
	}
	return ""
}

// Revised reports whether the baseline file holds another revision than the evaluation does.
func Revised(s workspace.Stored) bool {
	file, err := baseline.ReadLenient(workspace.BaselinePath(s))
	return err == nil && !file.Foreign && file.Baseline.Digest() != s.Baseline.Digest()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
