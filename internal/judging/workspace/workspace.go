// Package workspace prepares new evaluations, and connects an evaluation to the
// repository that it judges.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Request says what a new evaluation judges, who judges it and where it goes.
// Each empty field takes its default.
type Request struct {
	Repo, Base, Head string
	Worktree         bool
	Judge, Author    string
	Pass             int
	// Derived are paths from the current folder or from the repository's root.
	Derived []string
	Stories []scoring.StoryID
	// Paths limit the diff surface, and start at the repository's root.
	Paths []string
	// Dir is the folder for the evaluation. Output is its whole path, and overrides Dir.
	Dir, Output string
}

// A Workspace is an evaluation with its file and its repository.
type Workspace struct {
	Path       string
	Evaluation *scoring.Evaluation
	// Subject is nil when the repository or the commit cannot be found.
	Subject *subject.Subject
}

// Close releases the repository.
func (w *Workspace) Close() {
	if w != nil && w.Subject != nil {
		_ = w.Subject.Close()
	}
}

// Prepare starts an evaluation in memory; [evalfile.Create] saves it.
func Prepare(ctx context.Context, b scoring.Baseline, baselinePath string, r Request) (_ *Workspace, err error) {
	if r.Pass < 0 {
		return nil, fmt.Errorf("--pass %d: passes count from 1", r.Pass)
	}
	first, err := subject.Open(ctx, r.options(repositoryFor(r.Repo, baselinePath)))
	if err != nil {
		return nil, err
	}
	defer func() { _ = first.Close() }()
	details := scoring.Details{Author: strings.TrimSpace(r.Author), Pass: r.Pass}
	details.Judge, err = Judge(r.Judge, first)
	if err != nil {
		return nil, err
	}
	details.Derived, err = DerivedFiles(ctx, first, r.Derived)
	if err != nil {
		return nil, err
	}
	commits := scoring.Subject{Base: first.Base(), Head: first.Head(), Worktree: r.Worktree, Paths: first.Paths()}
	e, err := scoring.New(b, commits, details, r.Stories...)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Path: r.path(baselinePath, evalfile.EvaluationName(details, commits)), Evaluation: e}
	if baselinePath != "" {
		e.BaselineFile = fsutil.Relative(filepath.Dir(w.Path), baselinePath)
	}
	// The evaluation's own file is left out of the diff surface. Its name depends on
	// the commits, so the repository is opened again now that the name is known.
	w.Subject, err = reopen(ctx, first.Root(), w.Path, e)
	if err != nil {
		return nil, err
	}
	w.Subject.KeepBaseDoubt(first)
	e.Subject, err = Describe(ctx, w.Subject, w.Path)
	if err == nil && len(r.Paths) > 0 && len(e.Subject.Surface) == 0 {
		err = fmt.Errorf("no file under %s changed in %s; give paths from the repository's root",
			strings.Join(r.Paths, ", "), e.Subject.Range())
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	cacheStartCheckout(ctx, w.Subject)
	return w, nil
}

// repositoryFor chooses the repository: the one named, else the current folder's (given as
// ""), else the one that holds the baseline.
func repositoryFor(named, baselinePath string) string {
	if _, err := subject.Root("."); named != "" || err == nil {
		return named
	}
	// The baseline and its folder may not exist yet.
	for dir := fsutil.RealPath(baselinePath); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if root, err := subject.Root(dir); err == nil {
			return root
		}
	}
	return ""
}

func (r Request) options(repo string) subject.Options {
	return subject.Options{Repo: repo, Base: r.Base, Head: r.Head, Worktree: r.Worktree, Paths: r.Paths}
}

// path is where a new evaluation with that file name goes.
func (r Request) path(baselinePath, name string) string {
	if r.Output == "" {
		return filepath.Join(cmp.Or(r.Dir, evalfile.FolderOfBaseline(baselinePath)), name)
	}
	info, err := os.Stat(r.Output)
	if err == nil && info.IsDir() || os.IsPathSeparator(r.Output[len(r.Output)-1]) {
		return filepath.Join(r.Output, name)
	}
	return r.Output
}

// DerivedFiles checks that each file of a derived spec is in the judged
// version, and gives its path from the root. A folder stands for its files.
func DerivedFiles(ctx context.Context, s *subject.Subject, written []string) ([]string, error) {
	var paths []string
	for _, name := range written {
		found, err := derivedFile(ctx, s, name)
		if err != nil {
			return nil, fmt.Errorf("the derived spec: %w", err)
		}
		for _, path := range found {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

func derivedFile(ctx context.Context, s *subject.Subject, name string) ([]string, error) {
	// A path from the current folder, as a shell completes it, takes precedence.
	if _, err := os.Lstat(name); err == nil {
		if relative := fsutil.Relative(s.Root(), name); filepath.IsLocal(relative) {
			name = relative
		}
	}
	file, err := s.Find(ctx, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		files, _ := s.Files(ctx) // Find has listed them already.
		prefix := filepath.ToSlash(filepath.Clean(name)) + "/"
		outside := func(file string) bool { return !strings.HasPrefix(file, prefix) }
		files = slices.DeleteFunc(slices.Clone(files), outside)
		if len(files) > 0 {
			return files, nil
		}
		return nil, err
	case err != nil:
		return nil, err
	case file.Binary || file.TooLarge:
		return nil, fmt.Errorf("%s is binary or over the limit of 16 MiB; name a text file", file.Path)
	default:
		return []string{file.Path}, nil
	}
}

// Describe builds the record of the judged commits and changed files that an evaluation at
// evaluationPath stores.
func Describe(ctx context.Context, s *subject.Subject, evaluationPath string) (scoring.Subject, error) {
	changes, err := s.Changes(ctx)
	if err != nil {
		return scoring.Subject{}, err
	}
	stored := scoring.Subject{
		Repository: fsutil.Relative(filepath.Dir(evaluationPath), s.Root()),
		Remote:     s.Remote(), Base: s.Base(), Head: s.Head(), Worktree: s.IsWorktree(), Paths: s.Paths(),
	}
	for _, change := range changes {
		stored.Surface = append(stored.Surface, scoring.ChangedFile{
			Path: change.Path, Kind: change.Kind, Added: change.Added, Deleted: change.Deleted,
		})
	}
	cacheRoot(evaluationPath, stored, s.Root())
	return stored, nil
}
