package subject

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/specjudge/specjudge/scoring"
)

// A File is one version of a file. A link is its target's name, as in git, and
// is never followed. A submodule counts as binary.
type File struct {
	Path string
	// Lines are split as git does, on LF, and have no trailing CR and no BOM.
	// A binary file and one over 16 MiB have none.
	Lines            []string
	Binary, TooLarge bool
}

func (c content) file(path string) *File {
	return &File{Path: path, Lines: c.lines(), Binary: c.binary, TooLarge: c.tooLarge}
}

// listing is every entry of the judged version, sorted by path.
func (s *Subject) listing(ctx context.Context) ([]entry, error) {
	return s.entries.get(func() (entries []entry, err error) {
		if s.worktree {
			entries, err = s.listWorktree(ctx)
		} else {
			entries, err = s.listCommit(ctx, s.head)
		}
		return entries, err
	})
}

func (s *Subject) listCommit(ctx context.Context, commit scoring.Commit) ([]entry, error) {
	entries, err := tryReaders(s, func(r objectReader) ([]entry, error) { return r.list(ctx, commit) })
	return sortEntries(entries), err
}

func sortEntries(entries []entry) []entry {
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.path == b.path })
}

func findEntry(entries []entry, path string) (entry, bool) {
	byPath := func(e entry, path string) int { return strings.Compare(e.path, path) }
	i, found := slices.BinarySearchFunc(entries, path, byPath)
	if !found {
		return entry{}, false
	}
	return entries[i], true
}

// judgedEntries is the listing less submodules and all that is excluded.
func (s *Subject) judgedEntries(ctx context.Context) ([]entry, error) {
	entries, err := s.listing(ctx)
	excluded := s.exclusion(entries)
	leftOut := func(e entry) bool { return e.mode == filemode.Submodule || excluded(e.path) }
	return slices.DeleteFunc(slices.Clone(entries), leftOut), err
}

// Files lists the judged version by path, without specjudge's own files. The
// slice is shared: do not change it.
func (s *Subject) Files(ctx context.Context) ([]string, error) {
	return s.files.get(func() ([]string, error) {
		entries, err := s.judgedEntries(ctx)
		paths := make([]string, len(entries))
		for i, entry := range entries {
			paths[i] = entry.path
		}
		return paths, err
	})
}

// Read gives a file of the judged version. If there is none, the error matches
// [fs.ErrNotExist].
func (s *Subject) Read(ctx context.Context, path string) (*File, error) {
	found, err := s.readJudged(ctx, path)
	if err != nil {
		return nil, err
	}
	return found.file(path), nil
}

// ReadBase gives a file as it was in the base, under its earlier name if it
// was renamed.
func (s *Subject) ReadBase(ctx context.Context, path string) (*File, error) {
	found, oldPath, err := s.readBefore(ctx, path)
	if err != nil {
		return nil, err
	}
	return found.file(oldPath), nil
}

func notFoundError(path, version string) error {
	return kindError{fs.ErrNotExist, fmt.Sprintf("there is no file %s in %s", path, version)}
}

// isRepoPath reports whether a path stays under the root and out of .git.
func isRepoPath(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if part == "" || part == "." || part == ".." || strings.EqualFold(part, ".git") {
			return false
		}
	}
	return true
}

// readJudged reads a file of the judged version, from the head commit or from the disk.
func (s *Subject) readJudged(ctx context.Context, path string) (found content, err error) {
	switch {
	case !isRepoPath(path):
		return content{}, notFoundError(path, s.version())
	case s.worktree:
		found, err = s.readDisk(path)
	default:
		found, err = s.fileAt(ctx, s.head, path)
	}
	if !errors.Is(err, errNoObject) {
		return found, err
	}
	entries, err := s.listing(ctx)
	if err != nil {
		return content{}, err
	}
	return s.readListed(ctx, entries, path, s.version())
}

func (s *Subject) fileAt(ctx context.Context, commit scoring.Commit, path string) (content, error) {
	return tryReaders(s, func(r objectReader) (content, error) { return r.file(ctx, commit, path) })
}

// readListed looks in the listing for a file that was not found by its path. It may be
// a submodule, have a name that git cannot be asked for, or lie outside a sparse checkout.
func (s *Subject) readListed(ctx context.Context, entries []entry, path, version string) (content, error) {
	found, exists := findEntry(entries, path)
	switch {
	case exists && found.mode == filemode.Submodule:
		return content{binary: true}, nil
	case !exists || found.id == "":
		return content{}, notFoundError(path, version)
	}
	loaded, err := tryReaders(s, func(r objectReader) (content, error) { return r.blob(ctx, found.id) })
	return loaded, s.explainAbsent(path, err)
}

// explainAbsent words the error for a file that is listed but whose content is missing.
func (s *Subject) explainAbsent(path string, err error) error {
	switch {
	case !errors.Is(err, errNoObject):
		return err
	case s.location.partial():
		return Unavailablef("%s: %s", path, partialCloneAdvice)
	default:
		return Unavailablef("the content of %s is missing from the repository; "+
			"run `git fsck`, or clone it again", path)
	}
}

// readBefore reads the base's version of a file, following a rename.
func (s *Subject) readBefore(ctx context.Context, path string) (_ content, oldPath string, _ error) {
	version := "the base"
	switch {
	case s.baseMissing:
		return content{}, "", Unavailablef("the base, commit %s, is not in %s; fetch it",
			s.base.Short(), s.location.root)
	case s.base == "" || !isRepoPath(path):
		return content{}, "", notFoundError(path, version)
	}
	// A path that the base has is no rename's target, so most reads need no diff.
	found, err := s.fileAt(ctx, s.base, path)
	if !errors.Is(err, errNoObject) {
		return found, path, err
	}
	changes, err := s.Changes(ctx)
	if err != nil {
		return content{}, "", err
	}
	switch change, _ := findChange(changes, path); change.Status {
	case Added:
		return content{}, "", notFoundError(path, version)
	case Renamed:
		path = change.OldPath
	default:
	}
	found, err = s.readInBase(ctx, path)
	return found, path, err
}

func (s *Subject) readInBase(ctx context.Context, path string) (content, error) {
	found, err := s.fileAt(ctx, s.base, path)
	if !errors.Is(err, errNoObject) {
		return found, err
	}
	entries, err := s.baseEntries.get(func() ([]entry, error) { return s.listCommit(ctx, s.base) })
	if err != nil {
		return content{}, err
	}
	return s.readListed(ctx, entries, path, "the base")
}
