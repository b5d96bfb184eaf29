// Package draft holds a baseline while the user edits it, and saves and freezes it.
package draft

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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

// A Draft is a baseline that can be edited, frozen or not, together with its spec. The file is not
// written until the first edit or freeze.
type Draft struct {
	Path string
	// Content is as it was when the draft was opened, and Edits has it as it is now.
	Content baseline.Content
	Edits   *openfile.File[baseline.Content]
	// Spec is nil if there is none on record, or it cannot be read.
	Spec *spec.Spec

	// refusal, if set, is why Path must be neither read nor written.
	refusal error
	// Saves use these on their own goroutine.
	file        atomic.Pointer[baseline.File]
	backup      atomic.Pointer[string]
	overwriting atomic.Bool
}

// New proposes a baseline for a spec. Nothing is written to path yet.
func New(s *spec.Spec, path string) *Draft {
	d := &Draft{Path: path, Spec: s, Content: propose.Draft(s, s.Mapping(), filepath.Dir(path))}
	return d.open(false)
}

// OfFile opens a baseline that is on disk. specPath is used if the file records no spec.
func OfFile(file *baseline.File, specPath string) *Draft {
	d := &Draft{Path: file.Path, Content: file.Content}
	d.file.Store(file)
	if _, recorded := file.CheckSource(); recorded != "" {
		specPath = recorded
	}
	specPath = cmp.Or(specPath, UnrecordedSpec(file))
	if specPath != "" {
		d.Spec, _ = spec.Read(specPath) // A spec with no AC is an error, but is still returned and shown.
	}
	return d.open(true)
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
	if refusal := workspace.CheckBaselinePath(s); refusal != nil {
		d := &Draft{Path: path, Content: baseline.NewFrozen(s.Baseline), refusal: refusal}
		return d.open(false), nil //nolint:nilerr // The draft can be read, and reports the refusal on a write.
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
	return d.open(false), err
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

// Exists reports whether the draft has a file now.
func (d *Draft) Exists() bool {
	_, err := os.Lstat(d.Path)
	return err == nil && d.refusal == nil
}

// Freeze freezes the file, and fails if it holds anything but content. If there is no file, it
// writes one. A baseline that is frozen already is frozen again, which records its spec's current
// state, only if renew is set. Freeze does not use Edits, so a job may call it.
func (d *Draft) Freeze(content baseline.Content, renew bool) (*baseline.File, error) {
	if d.refusal != nil {
		return nil, d.refusal
	}
	if !d.Exists() {
		if _, err := baseline.Create(d.Path, content); err != nil {
			return nil, err
		}
	}
	now, err := baseline.Read(d.Path)
	if err != nil {
		return nil, err
	}
	if now.Baseline.Digest() != content.Baseline.Digest() {
		return nil, &text.Error{Path: d.Path, Err: baseline.ErrChanged}
	}
	if now.State == baseline.Frozen && !renew {
		return now, nil
	}
	return baseline.FreezeWith(d.Path, baseline.FreezeOptions{Source: d.SpecPath()})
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
