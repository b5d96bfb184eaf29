package subject

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/scoring"
)

// A Status says what a change did to a file.
type Status string

// The things that can happen to a file.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
)

// A Change is one file of the diff surface.
type Change struct {
	// OldPath is set only for a rename.
	Path, OldPath string
	Status        Status
	Kind          scoring.FileKind
	// Added and Deleted count lines.
	Added, Deleted int
	// Binary is also set for a file over 16 MiB.
	Binary bool
}

// renameLimit is git's default, fixed so that every judge sees the same surface.
const renameLimit = 1000

// Changes is the diff surface, by path. The slice is shared: do not change it.
func (s *Subject) Changes(ctx context.Context) ([]Change, error) {
	return s.changes.get(func() ([]Change, error) {
		changes, err := s.compare(ctx)
		if err == nil {
			changes, err = s.withoutExcluded(ctx, s.withinPaths(changes))
		}
		if err != nil {
			return nil, err
		}
		for i := range changes {
			change := &changes[i]
			change.Kind = s.Kind(change.Path)
			if change.Binary && !filekind.IsBinary(change.Path) {
				if err := s.countLines(ctx, change); err != nil {
					return nil, err
				}
			}
		}
		return sortChanges(changes), nil
	})
}

// SameFilesAt reports whether a commit differs from the head in nothing but files
// that are never judged. Without git it cannot tell, and says no.
func (s *Subject) SameFilesAt(ctx context.Context, commit scoring.Commit) bool {
	if s.git == nil {
		return false
	}
	// Names alone, since counts and renames are slow between distant commits.
	out, err := s.git.run(ctx, "diff-tree", "-r", "-z", "--raw", "--no-renames", string(s.head), string(commit), "--")
	if err != nil {
		return false
	}
	changes, err := s.withoutExcluded(ctx, parseChanges(out))
	return err == nil && len(changes) == 0
}

func (s *Subject) compare(ctx context.Context) ([]Change, error) {
	switch {
	case s.baseMissing:
		return s.storedChanges(ctx)
	case s.worktree:
		return s.diffWorktree(ctx)
	default:
		return s.history.diff(ctx, s.base, s.head)
	}
}

func (s *Subject) storedChanges(ctx context.Context) ([]Change, error) {
	entries, err := s.listing(ctx)
	changes := make([]Change, len(s.storedSurface))
	for i, file := range s.storedSurface {
		changes[i] = Change{Path: file.Path, Status: Modified, Added: file.Added, Deleted: file.Deleted}
		if _, found := findEntry(entries, file.Path); !found {
			changes[i].Status = Deleted
		}
	}
	return changes, err
}

func (s *Subject) withoutExcluded(ctx context.Context, changes []Change) ([]Change, error) {
	excluded := s.exclusion(nil)
	// The whole listing is needed only to tell what a folder named "evaluations" is.
	undecided := func(c Change) bool { return evaluationsFolder(c.Path) != "" && !excluded(c.Path) }
	if slices.ContainsFunc(changes, undecided) {
		entries, err := s.listing(ctx)
		if err != nil {
			return nil, err
		}
		entries = slices.Clone(entries)
		for _, change := range changes {
			entries = append(entries, entry{path: change.Path})
		}
		excluded = s.exclusion(entries)
	}
	var kept []Change
	for _, change := range changes {
		switch renamed := change.Status == Renamed; {
		case renamed && excluded(change.Path) && !excluded(change.OldPath):
			kept = append(kept, Change{Path: change.OldPath, Status: Deleted, Binary: true})
		case excluded(change.Path):
		case renamed && excluded(change.OldPath):
			kept = append(kept, Change{Path: change.Path, Status: Added, Binary: true})
		default:
			kept = append(kept, change)
		}
	}
	return kept, nil
}

// countLines fills in the counts of a file that git called binary, if it is text after all:
// UTF-16, or source that .gitattributes marks as binary.
func (s *Subject) countLines(ctx context.Context, change *Change) error {
	var before, now content
	var beforeErr, nowErr error
	if change.Status != Added {
		before, beforeErr = s.readInBase(ctx, cmp.Or(change.OldPath, change.Path))
	}
	if change.Status != Deleted {
		now, nowErr = s.readJudged(ctx, change.Path)
	}
	err := cmp.Or(beforeErr, nowErr)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil // It stays listed, and reading it says what is wrong.
	}
	if err != nil || !before.isText() || !now.isText() {
		return err
	}
	hunks, err := s.compareLines(ctx, before.lines(), now.lines())
	for _, hunk := range hunks {
		change.Added += hunk.NewCount
		change.Deleted += hunk.OldCount
	}
	change.Binary = false
	return err
}

func sortChanges(changes []Change) []Change {
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

func findChange(changes []Change, path string) (Change, bool) {
	byPath := func(c Change, path string) int { return strings.Compare(c.Path, path) }
	i, found := slices.BinarySearchFunc(changes, path, byPath)
	if !found {
		return Change{}, false
	}
	return changes[i], true
}
