// Package relocate finds where cited lines stand in a later version of the code.
// It calls a citation intact only when the text there is the same but for
// indentation, and it never chooses between places that are equally likely.
package relocate

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A Status is what became of a citation.
type Status string

// The fates. Ambiguous text is still there, but in a place that may not be its own.
const (
	Same      Status = "same"
	Moved     Status = "moved"
	Changed   Status = "changed"
	Ambiguous Status = "ambiguous"
	Gone      Status = "gone"
)

// Intact reports whether the cited text was found for certain.
func (f Status) Intact() bool { return f == Same || f == Moved }

// A Location is where a citation went: for certain if its fate is intact, and
// otherwise as a best guess. One that is gone has no span.
type Location struct {
	Status Status
	Span   scoring.Span
}

// A Locator follows citations from an earlier version to a later one. It is
// for one goroutine.
type Locator struct {
	earlier scoring.Subject
	// between compares the earlier commit with the later version, and is nil
	// when that commit is gone. whole compares their base with it.
	between, whole *comparison
	later          *subject.Subject
	files          map[string]lines
	followed       map[scoring.Citation]Location
}

// New makes a Follower. It needs only the later version, and uses the earlier
// commit too if the repository still has it. Close it.
func New(ctx context.Context, earlier scoring.Subject, later *subject.Subject) (*Locator, error) {
	f := &Locator{earlier: earlier, later: later, files: map[string]lines{}, followed: map[scoring.Citation]Location{}}
	var err error
	f.whole, err = compare(ctx, later)
	if err != nil {
		return nil, err
	}
	if !later.HasCommit(ctx, earlier.Head) {
		return f, ctx.Err()
	}
	commits := scoring.Subject{Base: earlier.Head, Head: later.Head(), Worktree: later.IsWorktree()}
	between, err := subject.Reopen(ctx, later.Root(), commits, nil, nil)
	if err != nil {
		return nil, err
	}
	f.between, err = compare(ctx, between)
	if err != nil {
		_ = between.Close()
		return nil, err
	}
	return f, nil
}

// Close releases the earlier commit.
func (f *Locator) Close() {
	if f.between != nil {
		_ = f.between.subject.Close()
	}
}

// HasEarlier reports whether the earlier version itself can be read: it was a
// commit, and that is still there.
func (f *Locator) HasEarlier() bool { return f.between != nil && !f.earlier.Worktree }

// Changes are the files that differ between the versions. Without the earlier
// one, they are all that may: those of either diff surface.
func (f *Locator) Changes() []subject.Change {
	if f.HasEarlier() {
		return f.between.changes
	}
	changes := slices.Clone(f.whole.changes)
	for _, file := range f.earlier.Surface {
		if _, listed := f.whole.byPath[file.Path]; !listed {
			changes = append(changes, subject.Change{Path: file.Path, Status: subject.Modified, Kind: file.Kind})
		}
	}
	return changes
}

// MayDiffer is false for a later file that is known to be as it was.
func (f *Locator) MayDiffer(path string) bool {
	if !f.HasEarlier() {
		return true
	}
	_, changed := f.between.byPath[path]
	return changed
}

// EarlierLines is a file as it was judged, or nothing if that cannot be read.
func (f *Locator) EarlierLines(ctx context.Context, path string) []string {
	if !f.HasEarlier() {
		return nil
	}
	file, err := f.between.subject.ReadBase(ctx, f.Path(path))
	if err != nil {
		return nil
	}
	return file.Lines
}

// Path is a file's later name.
func (f *Locator) Path(earlier string) string { return cmp.Or(f.between, f.whole).path(earlier) }

// LocateSpan is [Follower.Follow] for lines whose text was not stored. Without
// the earlier version they are gone.
func (f *Locator) LocateSpan(ctx context.Context, span scoring.Span) (Location, error) {
	if !f.HasEarlier() {
		return Location{Status: Gone}, nil
	}
	old, err := f.between.before(ctx, span.Path)
	if err != nil || !within(span, old) {
		return Location{Status: Gone}, err
	}
	return f.Locate(ctx, scoring.Citation{Span: span, Text: strings.Join(old[span.First-1:span.Last], "\n")})
}

// Locate finds a citation in the later version: by git's diff, and then by its
// text, in the same file and in the others that changed.
func (f *Locator) Locate(ctx context.Context, citation scoring.Citation) (Location, error) {
	if place, known := f.followed[citation]; known {
		return place, nil
	}
	t, err := f.newSearch(ctx, citation)
	if err != nil {
		return Location{}, err
	}
	place, err := t.follow(ctx)
	if err != nil {
		return Location{}, err
	}
	if place.Status == Moved && place.Span == citation.Span {
		place.Status = Same
	}
	f.followed[citation] = place
	return place, nil
}

// read gives a file of the later version, and no lines for one that is not there.
func (f *Locator) read(ctx context.Context, path string) (lines, error) {
	if known, found := f.files[path]; found {
		return known, nil
	}
	content, err := linesOf(f.later.Read(ctx, path))
	if err == nil {
		f.files[path] = content
	}
	return content, err
}

func linesOf(file *subject.File, err error) (lines, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return unindent(file.Lines), nil
}
