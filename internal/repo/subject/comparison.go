package subject

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
)

// A Side is the newer of the two versions that are compared.
type Side int

// The sides. The work tree includes the untracked files that are not ignored.
const (
	WorkTreeSide Side = iota
	IndexSide
	CommitSide
)

// A Comparison is a plain git diff, for the repository gate. Unlike a subject's
// diff surface, it leaves nothing out and never fetches.
type Comparison struct {
	// Base is empty for the empty tree. Head is only resolved, unless Side is CommitSide.
	Base, Head    string
	Side          Side
	FromMergeBase bool
}

// A ChangeType is a [Status], or "untracked".
type ChangeType string

// The types of change. Rename detection alone never finds a copy.
const (
	FileAdded     = ChangeType(Added)
	FileModified  = ChangeType(Modified)
	FileDeleted   = ChangeType(Deleted)
	FileRenamed   = ChangeType(Renamed)
	FileUntracked = ChangeType("untracked")
)

// A ComparedFile has no line counts if it is binary or untracked.
type ComparedFile struct {
	Path, OldPath  string
	Type           ChangeType
	Added, Deleted int
	Binary         bool
}

// A Difference is the result of a comparison.
type Difference struct {
	// Base is the commit that was named, not the merge base.
	Base, Head scoring.Commit
	// Prefix leads from the repository's root to the folder: "" or "app/".
	Prefix string
	// Files are sorted by their paths, which are from the repository's root.
	Files []ComparedFile
}

// A ComparisonError says why git cannot compare. It matches [ErrUnavailable].
type ComparisonError struct {
	Reason  string
	Shallow bool
	message string
}

func (e *ComparisonError) Error() string {
	if e.Shallow {
		return e.message + "; this clone is shallow, " +
			"so fetch the whole history (git fetch --unshallow, or fetch-depth: 0)"
	}
	return e.message
}

func (e *ComparisonError) Unwrap() error { return ErrUnavailable }

func (g *gitProgram) unavailable(reason, format string, args ...any) error {
	return &ComparisonError{reason, g.location.shallow(), fmt.Sprintf(format, args...)}
}

// offlineGit is git for the work tree around dir. It never fetches, even in a partial clone.
func offlineGit(dir string) (*gitProgram, error) {
	loc, err := locate(dir)
	if err != nil || loc.bare || beyondCeiling(loc.root, fsutil.RealPath(dir)) {
		return nil, &ComparisonError{Reason: "not-a-repository", message: dir + " is not in a git work tree"}
	}
	git := findGit(loc)
	if git == nil {
		return nil, &ComparisonError{Reason: "git-unavailable", message: "git is not installed, or is not on the PATH"}
	}
	git.partial = false
	return git, nil
}

// beyondCeiling reports whether GIT_CEILING_DIRECTORIES stops git from looking up from dir to root.
func beyondCeiling(root, dir string) bool {
	holds := func(folder, path string) bool { return within(filepath.ToSlash(path), filepath.ToSlash(folder)) }
	return slices.ContainsFunc(filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES")), func(ceiling string) bool {
		if !filepath.IsAbs(ceiling) {
			return false
		}
		ceiling = fsutil.RealPath(ceiling)
		return ceiling != dir && holds(ceiling, dir) && holds(root, ceiling)
	})
}

// Compare asks git for the commits, the diff and the untracked files all at once.
func Compare(ctx context.Context, dir string, c Comparison) (Difference, error) {
	g, err := offlineGit(dir)
	if err != nil {
		return Difference{}, err
	}
	var d Difference
	if relative := fsutil.Relative(g.location.root, dir); relative != "." {
		d.Prefix = relative + "/"
	}
	var tracked, untracked []ComparedFile
	var diffErr, listErr error
	var group errgroup.Group
	group.Go(func() error {
		tracked, diffErr = g.compareTracked(ctx, c)
		return nil
	})
	if c.Side == WorkTreeSide {
		group.Go(func() error {
			untracked, listErr = g.untrackedFiles(ctx, d.Prefix)
			return nil
		})
	}
	d.Base, d.Head, err = g.resolveBoth(ctx, c)
	err = cmp.Or(group.Wait(), ctx.Err(), err)
	if err != nil {
		return Difference{}, err
	}
	if diffErr != nil && c.FromMergeBase {
		// diff-tree refuses to choose among several merge bases, and an old one knows of none.
		base, err := g.mergeBase(ctx, d.Head, []scoring.Commit{d.Base})
		if err != nil || base == "" {
			return Difference{}, g.unavailable("no-merge-base", "%s and %s have no commit in common", c.Base, c.Head)
		}
		fromMergeBase := Comparison{Base: string(base), Head: string(d.Head), Side: CommitSide}
		tracked, diffErr = g.compareTracked(ctx, fromMergeBase)
	}
	if err := cmp.Or(diffErr, listErr); err != nil {
		return Difference{}, g.unavailable("git-failed", "%v", err)
	}
	// A file that left the index but not the disk is in both lists, and counts as git's diff has it.
	d.Files = slices.Concat(tracked, untracked)
	slices.SortStableFunc(d.Files, func(a, b ComparedFile) int { return strings.Compare(a.Path, b.Path) })
	d.Files = slices.CompactFunc(d.Files, func(a, b ComparedFile) bool { return a.Path == b.Path })
	return d, nil
}

func (g *gitProgram) resolveBoth(ctx context.Context, c Comparison) (base, head scoring.Commit, err error) {
	defer g.close()
	resolve := func(ref string) (scoring.Commit, error) {
		if commit := g.location.headFromFiles(); ref == "HEAD" && commit != "" {
			return commit, nil
		}
		commit, err := g.resolve(ctx, ref)
		switch {
		case err == nil:
			return commit, nil
		case errors.Is(err, ErrUnavailable):
			return "", g.unavailable("git-failed", "%v", err)
		case ref == "HEAD":
			return "", g.unavailable("no-commits", "the branch has no commit yet")
		default:
			return "", g.unavailable("ref-not-found", "%s is not a commit of this clone", ref)
		}
	}
	if c.Base != "" {
		base, err = resolve(c.Base)
		if err != nil {
			return "", "", err
		}
	}
	head, err = resolve(c.Head)
	if c.Base == "" && c.Side != CommitSide {
		err = nil // A comparison with the empty tree needs no commit.
	}
	return base, head, err
}

func (g *gitProgram) compareTracked(ctx context.Context, c Comparison) ([]ComparedFile, error) {
	if strings.HasPrefix(c.Base, "-") || strings.HasPrefix(c.Head, "-") {
		return nil, errNoObject
	}
	base := g.orEmptyTree(ctx, scoring.Commit(c.Base), "")
	var out []byte
	var err error
	switch {
	case c.Side == WorkTreeSide:
		out, err = g.run(ctx, diffArguments("diff", base)...)
	case c.Side == IndexSide:
		out, err = g.diffIndex(ctx, base)
	case c.FromMergeBase:
		out, err = g.run(ctx, diffArguments("diff-tree", "--merge-base", base, c.Head)...)
	default:
		out, err = g.run(ctx, diffArguments("diff-tree", base, c.Head)...)
	}
	var files []ComparedFile
	for _, change := range parseChanges(out) {
		files = append(files, ComparedFile{
			Path: change.Path, OldPath: change.OldPath, Type: ChangeType(change.Status),
			Added: change.Added, Deleted: change.Deleted, Binary: change.Binary,
		})
	}
	return files, err
}

// diffIndex sees what a pre-commit hook must: `git commit -a` stages into an
// index of its own, inside the git folder.
func (g *gitProgram) diffIndex(ctx context.Context, base string) ([]byte, error) {
	command, err := g.command(ctx, diffArguments("diff-index", "--cached", base)...)
	if err != nil {
		return nil, err
	}
	if index := os.Getenv("GIT_INDEX_FILE"); index != "" {
		index = fsutil.Resolve(g.location.root, index)
		if fsutil.RealPath(filepath.Dir(index)) == fsutil.RealPath(g.location.gitDir) {
			command.Env = append(command.Env, "GIT_INDEX_FILE="+index)
		}
	}
	return g.output(ctx, command)
}

func (g *gitProgram) untrackedFiles(ctx context.Context, prefix string) ([]ComparedFile, error) {
	// Listing them runs no filter, so it need not wait for the configuration.
	pathspec := ":(literal)" + cmp.Or(prefix, ".")
	out, err := g.output(ctx, g.baseCommand(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", pathspec))
	var files []ComparedFile
	start := make([]byte, binaryProbe)
	for _, path := range splitNUL(out) {
		binary := startsBinary(filepath.Join(g.location.root, path), start)
		files = append(files, ComparedFile{Path: path, Type: FileUntracked, Binary: binary})
	}
	return files, err
}

// startsBinary looks for a NUL, as git does.
func startsBinary(path string, buffer []byte) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	n, _ := io.ReadFull(file, buffer)
	return bytes.IndexByte(buffer[:n], 0) >= 0
}
