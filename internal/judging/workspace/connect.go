package workspace

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// Open loads an evaluation and connects it. When only the connection fails, the
// error matches [subject.ErrUnavailable] and the workspace comes back as well,
// with no Subject: the verdicts and their stored evidence can still be shown.
func Open(ctx context.Context, path, repo string) (*Workspace, error) {
	e, err := evalfile.Load(path)
	if err != nil {
		return nil, err
	}
	s, err := Connect(ctx, path, e, repo)
	return &Workspace{Path: path, Evaluation: e, Subject: s}, err
}

// Connect finds an evaluation's repository: the one named, or else the first
// likely one that has the judged commit.
func Connect(ctx context.Context, path string, e *scoring.Evaluation, repo string) (*subject.Subject, error) {
	if e.Subject.Head == "" && !e.Subject.Worktree {
		return nil, subject.Unavailablef("%s names no commit, so there is no code to read; "+
			"start one on a repository with `specjudge new` or `specjudge import --repo`", path)
	}
	roots, err := likelyRoots(path, e.Subject, repo)
	if err != nil {
		return nil, err
	}
	var rootWithoutCommit string
	var failure error
	for _, root := range roots {
		s, err := reopen(ctx, root, path, e)
		switch {
		case errors.Is(err, subject.ErrNoCommit):
			rootWithoutCommit = cmp.Or(rootWithoutCommit, root)
		case err != nil:
			failure = cmp.Or(failure, err)
		case repo == "" && s.IsWorktree() && !sameWorktree(ctx, s, path, e.Subject):
			_ = s.Close()
		default:
			if repo != "" {
				cacheRoot(path, e.Subject, root)
			}
			return s, nil
		}
	}
	const safe = "Its verdicts and cited text are safe, and `result` and `report` still work."
	switch {
	case failure != nil:
		return nil, failure
	case rootWithoutCommit != "":
		return nil, subject.Unavailablef("%s judges commit %s, which is not in %s: "+
			"it was amended or rebased away, or never fetched. %s "+
			"To cite or search, fetch the commit, name a clone that has it with --repo, "+
			"or move on with `specjudge rejudge`",
			path, e.Subject.Head.Short(), rootWithoutCommit, safe)
	default:
		return nil, subject.Unavailablef("cannot find %s, which %s judges. %s "+
			"To cite or search, name a clone with --repo",
			cmp.Or(e.Subject.Remote, "the repository"), path, safe)
	}
}

// likelyRoots lists the repositories to try, the likeliest first.
func likelyRoots(path string, stored scoring.Subject, repo string) ([]string, error) {
	if repo != "" {
		root, err := subject.Root(repo)
		return []string{root}, err
	}
	dir := filepath.Dir(path)
	// The stored relative path comes first, since several work trees may share the commit.
	candidates := []string{
		fsutil.Resolve(dir, stored.Repository), dir, filepath.Dir(fsutil.RealPath(path)), cachedRoot(path, stored), ".",
	}
	var roots []string
	for _, candidate := range candidates {
		root, err := subject.Root(candidate)
		if candidate != "" && err == nil && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots, nil
}

// sameWorktree reports whether s is the work tree that an evaluation judges, so
// that the files of an unrelated repository are never judged in its place.
func sameWorktree(ctx context.Context, s *subject.Subject, path string, stored scoring.Subject) bool {
	if s.HasCommit(ctx, stored.Head) || s.HasCommit(ctx, stored.Base) || s.Root() == cachedRoot(path, stored) {
		return true
	}
	// A repository with no commit can be recognised only by its stored path.
	return stored.Head == "" && s.Root() == fsutil.RealPath(fsutil.Resolve(filepath.Dir(path), stored.Repository))
}

// reopen opens an evaluation's commits. The evaluation and its baseline are left out of
// the diff surface, and its specs are marked as specs.
func reopen(ctx context.Context, root, path string, e *scoring.Evaluation) (*subject.Subject, error) {
	inRepository := func(files ...string) (paths []string) {
		for _, file := range files {
			if relative := fsutil.Relative(root, file); filepath.IsLocal(relative) {
				paths = append(paths, relative)
			}
		}
		return paths
	}
	exclude, specs := inRepository(path), slices.Clone(e.Derived)
	if e.BaselineFile != "" {
		baseline := fsutil.Resolve(filepath.Dir(path), e.BaselineFile)
		exclude = append(exclude, inRepository(baseline)...)
		if source := e.Baseline.Source.Path; source != "" {
			specs = append(specs, inRepository(fsutil.Resolve(filepath.Dir(baseline), source))...)
		}
	}
	return subject.Reopen(ctx, root, e.Subject, exclude, specs)
}

// rootCacheFile is the file in the user's cache that holds the root of the repository in
// which a commit was last seen.
func rootCacheFile(path string, stored scoring.Subject) (string, error) {
	key := cmp.Or(string(stored.Head), fsutil.RealPath(path))
	dir, err := fsutil.CacheDir("repositories")
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(dir, fmt.Sprintf("%x", sum[:16])), err
}

func cacheRoot(path string, stored scoring.Subject, root string) {
	if cacheFile, err := rootCacheFile(path, stored); err == nil {
		_ = os.WriteFile(cacheFile, []byte(root), 0o600) // The cache is only a convenience.
	}
}

func cachedRoot(path string, stored scoring.Subject) string {
	cacheFile, err := rootCacheFile(path, stored)
	if err != nil {
		return ""
	}
	root, _ := os.ReadFile(cacheFile)
	return string(root)
}
