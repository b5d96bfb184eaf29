package subject

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// The functions of this file ask git about the repository around a folder,
// without opening a [Subject]. They need git to be installed.

// CheckoutHead is the commit that is checked out. It is empty if there is none, or git cannot tell.
func CheckoutHead(ctx context.Context, dir string) scoring.Commit {
	out, _ := runGit(ctx, dir, "rev-parse", "--verify", "-q", "HEAD")
	return scoring.Commit(strings.TrimSpace(string(out)))
}

// RecentBranchTips gives the tips of the local branches, latest first, or none if git cannot tell.
func RecentBranchTips(ctx context.Context, dir string, limit int) []scoring.Commit {
	out, _ := runGit(ctx, dir, "for-each-ref", "--count="+strconv.Itoa(limit), "--sort=-committerdate",
		"--format=%(objectname)", localBranches)
	var tips []scoring.Commit
	for hash := range strings.FieldsSeq(string(out)) {
		tips = append(tips, scoring.Commit(hash))
	}
	return tips
}

// UserNameAt is git's user.name in the repository around dir, or empty.
func UserNameAt(ctx context.Context, dir string) string {
	out, _ := runGit(ctx, dir, "config", "user.name")
	return strings.TrimSpace(string(out))
}

// runGit runs a subcommand at the repository's root, so that none of the repository's hooks,
// filters or other configured commands run and its index is left alone. A failure matches
// [ErrUnavailable] and, where git ended with a code, holds an *exec.ExitError.
func runGit(ctx context.Context, dir string, args ...string) ([]byte, error) {
	loc, err := locate(dir)
	if err != nil {
		return nil, err
	}
	git := findGit(loc)
	if git == nil {
		return nil, needsGit("this")
	}
	return git.run(ctx, args...)
}

// ListFiles lists the tracked files, and the untracked files that git does not
// ignore, as paths from the root.
func ListFiles(ctx context.Context, root string) ([]string, error) {
	out, err := runGit(ctx, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return listedPaths(string(out)), err
}

// ListUncommitted lists the files that are untracked, staged, or touched since they were staged. It reads
// none of them, so it is quick however many there are.
func ListUncommitted(ctx context.Context, root string) ([]string, error) {
	untracked, err := runGit(ctx, root, "ls-files", "-z", "--others", "--exclude-standard")
	// This fails in a repository with no commit, where nothing has been edited.
	edited, _ := runGit(ctx, root, "diff-index", "-z", "--name-only", "--ignore-submodules", "HEAD", "--")
	return listedPaths(string(untracked) + string(edited)), err
}

// ListIgnored lists what git ignores. A folder that is ignored as a whole is
// listed once, with a slash at its end.
func ListIgnored(ctx context.Context, root string) ([]string, error) {
	out, err := runGit(ctx, root, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return listedPaths(string(out)), err
}

// RecentlyChanged lists the paths that each of the latest commits changed,
// newest commit first.
func RecentlyChanged(ctx context.Context, root string, commits int) ([][]string, error) {
	const commitStart = "\x01"
	out, err := runGit(ctx, root, "log", "-z", fmt.Sprint("-", commits), "--format=%x01",
		"--name-only", "--no-renames", "--no-show-signature")
	var changed [][]string
	for commit := range strings.SplitSeq(strings.TrimPrefix(string(out), commitStart), commitStart) {
		changed = append(changed, listedPaths(strings.TrimPrefix(commit, "\x00\n")))
	}
	return changed, err
}

// CommitBeforeFile returns the first parent of the latest commit that added a
// file in the history of head, or "" if there is none.
func CommitBeforeFile(ctx context.Context, root, head, path string) (string, error) {
	parents, err := runGit(ctx, root, "--literal-pathspecs", "log", "--diff-filter=A", "--no-renames",
		"--no-show-signature", "--format=%P", "-1", "--end-of-options", head, "--", path)
	parent, _, _ := strings.Cut(strings.TrimSpace(string(parents)), " ")
	return parent, err
}

// listedPaths splits the output of a git command that was given -z.
func listedPaths(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
