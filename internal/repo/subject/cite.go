package subject

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"golang.org/x/text/unicode/norm"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Cite checks a span against the judged version and gives it its text. The path
// may be written as [Subject.Find] allows.
func (s *Subject) Cite(ctx context.Context, span scoring.Span) (scoring.Citation, error) {
	if span.Base {
		return s.citeRemoved(ctx, span)
	}
	file, err := s.findCited(ctx, span.Path)
	if err != nil {
		return scoring.Citation{}, err
	}
	span.Path = file.Path
	switch count := len(file.Lines); {
	case file.TooLarge:
		err = errors.New("the file is over the limit of 16 MiB; cite a smaller one")
	case file.Binary:
		err = errors.New("this is a binary file or a submodule, which has no lines; cite a text file")
	case span.First < 1 || span.Last < span.First:
		err = errors.New("lines count from 1, and the first comes before the last")
	case count == 0:
		err = fmt.Errorf("past the end of the file, which is empty in %s; cite another", s.version())
	case span.Last > count:
		err = fmt.Errorf("past the end of the file, which has %s in %s; cite lines from 1 to %d",
			text.Count(count, "line"), s.version(), count)
	}
	if err != nil {
		return scoring.Citation{}, fmt.Errorf("%s: %w", span, err)
	}
	if len(file.Lines) == 1 && s.isLink(ctx, span.Path) {
		return scoring.Citation{}, fmt.Errorf("%s: this is a symbolic link, which is never followed; "+
			"cite a file of the repository by its own path", span)
	}
	changes, err := s.Changes(ctx)
	_, changed := findChange(changes, span.Path)
	cited := strings.Join(file.Lines[span.First-1:span.Last], "\n")
	return scoring.Citation{Span: span, Text: cited, Outside: !changed}, err
}

// findCited is [Subject.Find] with a cache of one file, since many verdicts in a row cite
// the same file. A work tree's files may change, so they are not cached.
func (s *Subject) findCited(ctx context.Context, written string) (*File, error) {
	if last := s.lastCited.Load(); last != nil && last.Path == written {
		return last, nil
	}
	file, err := s.Find(ctx, written)
	if err == nil && !s.worktree {
		s.lastCited.Store(file)
	}
	return file, err
}

func (s *Subject) isLink(ctx context.Context, name string) bool {
	if info, err := s.statDisk(name, map[string]bool{}); s.worktree && err == nil {
		return !info.Mode().IsRegular()
	}
	entries, _ := s.listing(ctx) // A link's one line is only its target's name, so a miss does no harm.
	found, _ := findEntry(entries, name)
	return found.mode == filemode.Symlink
}

// Find reads a file whose path a person wrote: from the root, perhaps with "./"
// or backslashes, or absolute and inside the repository. Its errors give the cure.
func (s *Subject) Find(ctx context.Context, written string) (*File, error) {
	name := s.fromRoot(written)
	if strings.Contains(written, `\`) {
		// A backslash is a separator unless the file really has one in its name.
		if file, err := s.Read(ctx, name); err == nil {
			return file, nil
		}
		name = s.fromRoot(strings.ReplaceAll(written, `\`, "/"))
	}
	if name != "." && !isRepoPath(name) {
		return nil, fmt.Errorf("%s is outside the repository's files; give a path from its root, %s",
			written, s.location.root)
	}
	file, err := s.Read(ctx, name)
	// A file on disk counts only if git would commit it, which the listing tells.
	foundInCommit := err == nil && !s.worktree
	failed := err != nil && !errors.Is(err, fs.ErrNotExist)
	if foundInCommit || failed {
		return file, err
	}
	entries, err := s.listing(ctx)
	if err != nil {
		return nil, err
	}
	if _, listed := findEntry(entries, name); listed && file != nil {
		return file, nil
	}
	// macOS and keyboards spell one accented letter in two ways.
	composed := norm.NFC.String(name)
	if i := slices.IndexFunc(entries, func(e entry) bool { return norm.NFC.String(e.path) == composed }); i >= 0 {
		return s.Read(ctx, entries[i].path)
	}
	if file != nil && s.madeSinceListing(ctx, name) {
		return file, nil
	}
	return nil, kindError{fs.ErrNotExist, s.whyNotFound(ctx, entries, name)}
}

// madeSinceListing reports whether git would list a work-tree file that the cached listing lacks.
func (s *Subject) madeSinceListing(ctx context.Context, name string) bool {
	out, err := s.git.run(ctx, "ls-files", "--cached", "--others", "--exclude-standard", "--", ":(literal)"+name)
	return err == nil && len(out) > 0
}

func (s *Subject) fromRoot(written string) string {
	if filepath.IsAbs(written) {
		// The last part may be a link of the repository's, which is not followed.
		return path.Join(fsutil.Relative(s.location.root, filepath.Dir(written)), filepath.Base(written))
	}
	return path.Clean(written)
}

// whyNotFound words the error for a path that the judged version lacks, with the likeliest cure.
func (s *Subject) whyNotFound(ctx context.Context, entries []entry, name string) string {
	missing := notFoundError(name, s.version()).Error()
	var alike []string
	lower := strings.ToLower(name)
	for _, entry := range entries {
		switch other := strings.ToLower(entry.path); {
		case name == "." || within(entry.path, name):
			return name + " is a folder; name a file in it"
		case within(name, entry.path):
			return fmt.Sprintf("%s: %s is a link, a submodule or a file, and is not looked into; "+
				"name a file of this repository", missing, entry.path)
		case other == lower || strings.HasSuffix(other, "/"+lower):
			alike = append(alike, entry.path)
		}
	}
	changes, _ := s.Changes(ctx) // Without them the advice is only plainer.
	for _, change := range changes {
		if change.OldPath == name {
			return fmt.Sprintf("%s: the change renamed it; use %s", missing, change.Path)
		} else if change.Path == name && change.Status == Deleted {
			return missing + ": the change deleted it; name a file that is still there, " +
				"or cite its removed lines as path:first-last@base"
		}
	}
	_, diskErr := s.statDisk(name, map[string]bool{})
	switch {
	case len(alike) > 0:
		candidates := strings.Join(alike[:min(len(alike), 3)], " or ")
		return fmt.Sprintf("%s; paths start at the repository's root, so try %s", missing, candidates)
	case diskErr == nil && s.worktree:
		return missing + ": git ignores it; name a file that git would commit"
	case diskErr == nil:
		return missing + ", though it is on disk; judge a commit that has it, or the work tree with --worktree"
	default:
		return missing + "; give a path from the repository's root"
	}
}
