package workspace

import (
	"cmp"
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// EmptyTree is git's name for the tree with no files. As a request's base, it makes every file count as added.
const EmptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

const (
	maxListedCommits  = 2000
	maxListedBranches = 6
)

// ListFiles lists the files of the version that a request would judge.
func ListFiles(ctx context.Context, r Request) ([]string, error) {
	s, err := subject.Open(ctx, subject.Options{Repo: r.Repo, Base: EmptyTree, Head: r.Head, Worktree: r.Worktree})
	if err != nil {
		return nil, err
	}
	defer func() { _ = s.Close() }()
	return s.Files(ctx)
}

// BaseCandidates lists the commits before a request's head, latest first.
func BaseCandidates(ctx context.Context, r Request) []subject.CommitInfo {
	log := logFrom(ctx, r.Repo, cmp.Or(r.Head, "HEAD"), maxListedCommits)
	if r.Worktree || len(log) == 0 {
		return log
	}
	return log[1:]
}

// HeadCandidates lists the commits of the current branch, latest first. The tips of other
// recent branches come right after the latest commit, where a picker shows them without scrolling.
func HeadCandidates(ctx context.Context, repo string) []subject.CommitInfo {
	log := logFrom(ctx, repo, "HEAD", maxListedCommits)
	listed := map[scoring.Commit]bool{}
	for _, commit := range log {
		listed[commit.Hash] = true
	}
	var tips []subject.CommitInfo
	for _, tip := range subject.RecentBranchTips(ctx, repo, maxListedBranches) {
		if !listed[tip] {
			listed[tip] = true
			tips = append(tips, logFrom(ctx, repo, string(tip), 1)...)
		}
	}
	return slices.Insert(log, min(1, len(log)), tips...)
}

// FindCommit describes the commit that a revision names, if it names one.
func FindCommit(ctx context.Context, repo, revision string) (subject.CommitInfo, bool) {
	log := logFrom(ctx, repo, revision, 1)
	if len(log) == 0 {
		return subject.CommitInfo{}, false
	}
	return log[0], true
}

// logFrom ignores errors, since its commits are only suggestions.
func logFrom(ctx context.Context, repo, revision string, limit int) []subject.CommitInfo {
	s, err := subject.Open(ctx, subject.Options{Repo: repo, Base: EmptyTree, Head: revision})
	if err != nil {
		return nil
	}
	defer func() { _ = s.Close() }()
	log, _ := s.Log(ctx, limit)
	return log
}
