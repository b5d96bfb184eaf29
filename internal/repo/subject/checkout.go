package subject

import (
	"context"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// The functions of this file ask git about the repository around a folder,
// without opening a [Subject].

// CheckoutFiles lists the tracked files, and the untracked ones that git does not ignore,
// by their paths from the repository's root.
func CheckoutFiles(ctx context.Context, dir string) ([]string, error) {
	out, err := runGit(ctx, dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return fields(out), err
}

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
	place, err := locate(dir)
	if err != nil {
		return nil, err
	}
	git := findGit(place)
	if git == nil {
		return nil, needsGit("this")
	}
	return git.run(ctx, args...)
}
