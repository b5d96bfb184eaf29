package subject

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Checkout writes the judged version into an empty folder as a checkout would have it: a repository with
// converted line endings, submodules and Git LFS files. It fetches nothing and runs no filter, and
// lists what is missing for that reason. The variables named in unset are hidden from git.
func (s *Subject) Checkout(ctx context.Context, dir string, unset []string) (differences []string, err error) {
	if err := s.Export(ctx, dir); err != nil {
		return nil, err
	}
	if s.git == nil {
		return []string{"git is not installed, so it is no repository and .gitattributes is not applied"}, nil
	}
	repository, err := s.initExport(ctx, dir, unset)
	if err != nil {
		return nil, err
	}
	if !s.worktree {
		differences, err = s.applyAttributes(ctx, repository)
	}
	if err != nil {
		return nil, err
	}
	// Until the index is refreshed, git's plumbing takes every file for changed.
	// The refresh fails, harmlessly, when a judged work tree's files really are.
	_, _ = repository.git(ctx, "update-index", "-q", "--refresh")
	ofSubmodules, err := s.checkOutSubmodules(ctx, dir, unset)
	return append(differences, ofSubmodules...), cmp.Or(err, ctx.Err())
}

// applyAttributes does to a commit's exported files what git does when it checks them out.
func (s *Subject) applyAttributes(ctx context.Context, r exportRepository) (differences []string, err error) {
	attributes, err := s.attributes(ctx)
	if err != nil {
		return nil, err
	}
	isSet := func(word string) bool { return strings.Contains(attributes, word) }
	converts := slices.ContainsFunc([]string{"crlf", "ident", "working-tree-encoding"}, isSet) ||
		runtime.GOOS == "windows" || s.git.setting(ctx, "core.autocrlf") == "true"
	switch {
	case converts && s.git.partial:
		differences = append(differences, "line endings are not converted, since this is a partial clone")
	case converts:
		_, err = r.git(ctx, "checkout-index", "--all", "--force", "--index")
	}
	if err != nil || !isSet("filter=") {
		return differences, err
	}
	filtered, err := r.git(ctx, "ls-files", "-z", "--", ":(exclude,attr:!filter)", ":(exclude,attr:-filter)")
	var unfiltered []string
	for _, file := range listedPaths(filtered) {
		if !s.fillFromLFS(r.dir, file) {
			unfiltered = append(unfiltered, file)
		}
	}
	if len(unfiltered) > 0 {
		differences = append(differences, "these files are as git stores them, since Git LFS has not fetched "+
			"them or they need another filter: "+text.ListFew(unfiltered))
	}
	return differences, err
}

// attributes is the text of all the .gitattributes files.
func (s *Subject) attributes(ctx context.Context) (string, error) {
	entries, err := s.listing(ctx)
	var all strings.Builder
	for _, entry := range entries {
		if path.Base(entry.path) == ".gitattributes" {
			found, _ := s.readJudged(ctx, entry.path) // git too passes over one that it cannot read.
			all.WriteString(found.text)
		}
	}
	return all.String(), err
}

// checkOutSubmodules copies each submodule that the user has checked out.
func (s *Subject) checkOutSubmodules(ctx context.Context, dir string, unset []string) ([]string, error) {
	entries, err := s.listing(ctx)
	if err != nil {
		return nil, err
	}
	var differences []string
	for _, entry := range entries {
		if entry.mode != filemode.Submodule {
			continue
		}
		inner := s.openSubmodule(ctx, entry)
		if inner == nil {
			differences = append(differences, fmt.Sprintf(
				"the submodule %s is empty; `git submodule update --init` in the repository fetches it", entry.path))
			continue
		}
		own, err := inner.checkOutWithin(ctx, dir, entry.path, unset)
		_ = inner.Close()
		if err != nil {
			return nil, fmt.Errorf("the submodule %s: %w", entry.path, err)
		}
		for _, difference := range own {
			differences = append(differences, "in "+entry.path+", "+difference)
		}
	}
	return differences, nil
}

// openSubmodule is nil unless the submodule is in the work tree, and has the commit.
func (s *Subject) openSubmodule(ctx context.Context, e entry) *Subject {
	folder := s.onDisk(e.path)
	if root, _ := Root(folder); root != folder || !s.isRealFolder(e.path, map[string]bool{}) {
		return nil
	}
	version := scoring.Subject{Head: scoring.Commit(e.id), Worktree: s.worktree}
	if s.worktree {
		version.Head = CheckoutHead(ctx, folder)
	}
	inner, _ := Reopen(ctx, folder, version, nil, nil)
	return inner
}

// checkOutWithin checks out into a folder of another copy, unless a link there leads out of that copy.
func (s *Subject) checkOutWithin(ctx context.Context, dir, folder string, unset []string) ([]string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	if err := root.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	return s.Checkout(ctx, filepath.Join(dir, folder), unset)
}
