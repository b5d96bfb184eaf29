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
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Draft is a baseline that can be edited, frozen or not, together with its spec. Its
// exported fields keep the values that they were read with, and its methods are safe for
// concurrent use. The file is not written until the first edit or freeze.
type Draft struct {
	Path    string
	Content baseline.Content
	// Spec is nil if there is none on record, or it cannot be read.
	Spec *spec.Spec

	// refusal, if set, is why Path must not be written.
	refusal error

	pending atomic.Pointer[baseline.Content]
	file    atomic.Pointer[baseline.File]
	// disk is held for each read or write of the file, and guards seen.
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
	d.setFile(file)
	if _, recorded := file.CheckSource(); recorded != "" {
		specPath = recorded
	}
	specPath = cmp.Or(specPath, UnrecordedSpec(file))
	if specPath != "" {
		d.Spec, _ = spec.Read(specPath) // A spec with no AC is an error, but is still returned and shown.
	}
	return d
}

// UnrecordedSpec finds the spec that lies beside a baseline which records none.
func UnrecordedSpec(file *baseline.File) string {
	if file.Baseline.Source.Path != "" {
		return ""
	}
	return spec.OfBaseline(file.Path)
}

// OfEvaluation opens the baseline file of an evaluation. If the file is missing or
// unreadable, the draft holds the evaluation's own copy of the baseline; for an unreadable
// file, the error is returned as well.
func OfEvaluation(s workspace.Stored) (*Draft, error) {
	path := workspace.BaselinePath(s)
	if err := workspace.CheckBaselinePath(s); err != nil {
		return &Draft{Path: path, Content: baseline.NewFrozen(s.Baseline), refusal: err}, nil
	}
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

func (d *Draft) setFile(file *baseline.File) {
	d.file.Store(file)
	d.seen, _ = os.Stat(d.Path)
}

// Put sets the content that the next Flush writes. It does not block.
func (d *Draft) Put(content baseline.Content) { d.pending.Store(&content) }

// Saved reports whether no content is waiting for a Flush.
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
		d.setFile(file)
		d.pending.CompareAndSwap(content, nil)
	}
	return err
}

func (d *Draft) write(content baseline.Content) (*baseline.File, error) {
	if d.refusal != nil {
		return nil, d.refusal
	}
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
	if err != nil || d.refusal != nil {
		return false
	}
	return d.seen == nil || !now.ModTime().Equal(d.seen.ModTime()) || now.Size() != d.seen.Size()
}

// Reread loads the file again, and discards any unsaved content.
func (d *Draft) Reread() (*baseline.File, error) {
	return d.reloadWith(baseline.ReadLenient)
}

// Convert rewrites a file of another layout in ours, with a backup.
func (d *Draft) Convert() (*baseline.File, error) { return d.reloadWith(baseline.Convert) }

func (d *Draft) reloadWith(read func(path string) (*baseline.File, error)) (*baseline.File, error) {
	d.disk.Lock()
	defer d.disk.Unlock()
	if d.refusal != nil {
		return nil, d.refusal
	}
	file, err := read(d.Path)
	if err != nil {
		// Remember this version, so that its fault is reported only once.
		d.seen, _ = os.Stat(d.Path)
		return nil, err
	}
	d.setFile(file)
	d.pending.Store(nil)
	return file, nil
}

// Overwrite writes what was last put over someone else's version, which it
// keeps as the backup whose path it gives.
func (d *Draft) Overwrite(content baseline.Content) (backup string, err error) {
	_, err = d.reloadWith(func(path string) (*baseline.File, error) {
		theirs, err := text.ReadBytes(path, text.MaxDocument)
		if err != nil {
			return nil, err
		}
		backup, err = fsutil.CreateNumbered(path+".orig", theirs)
		if err != nil {
			return nil, err
		}
		if err := fsutil.WriteFile(path, []byte(content.Format())); err != nil {
			return nil, err
		}
		return baseline.ReadLenient(path)
	})
	return backup, err
}

// Freeze writes and freezes content, and fails if the file holds anything else. A baseline
// that is frozen already is frozen again, which records its spec's current state, only if
// renew is set.
func (d *Draft) Freeze(content baseline.Content, renew bool) (*baseline.File, error) {
	if err := d.Write(content); err != nil {
		return nil, err
	}
	return d.reloadWith(func(path string) (*baseline.File, error) {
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

// Close writes any unsaved content. If that fails, the content goes into the user's cache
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
	unsaved := d.pending.Load().Format()
	path, err := fsutil.CreateNumbered(filepath.Join(dir, filepath.Base(d.Path)), []byte(unsaved))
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

// ChangeNotice tells the judge if the baseline file or its spec has changed since the
// evaluation took its copy. It is empty if neither has.
func ChangeNotice(s workspace.Stored) string {
	if Revised(s) {
		return RevisionNotice
	}
	state, _ := baseline.CheckSource(filepath.Dir(workspace.BaselinePath(s)), s.Baseline.Source)
	if state == baseline.SourceChanged {
		return "The spec has changed since its baseline was frozen; the Baseline tab shows how."
	}
	return ""
}

// InputsOf notes the state of the files that [ChangeNotice] compares an evaluation with.
func InputsOf(s workspace.Stored) openfile.Inputs {
	path := workspace.BaselinePath(s)
	if s.Baseline.Source.Path == "" {
		return openfile.NoteInputs(path)
	}
	return openfile.NoteInputs(path, fsutil.Resolve(filepath.Dir(path), s.Baseline.Source.Path))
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
