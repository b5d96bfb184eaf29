package subject

import (
	"context"
	"fmt"
	"strings"
)

// ListFiles lists the tracked files, and the untracked files that git does not
// ignore, as paths from the root. Like the rest of this file, it needs git.
func ListFiles(ctx context.Context, root string) ([]string, error) {
	out, err := runGit(ctx, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return listedPaths(string(out)), err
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
