package subject

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// Rewrote reports whether the branch that is checked out moved from one commit to another by an amend
// or a rebase. Git's reflog knows that even while another branch or a remote keeps the old commit.
func (s *Subject) Rewrote(ctx context.Context, old, now scoring.Commit) bool {
	if s.git == nil {
		return false
	}
	out, err := s.git.run(ctx, "rev-parse", "--symbolic-full-name", "HEAD")
	branch := strings.TrimSpace(string(out))
	if err != nil || !strings.HasPrefix(branch, localBranches) {
		return false
	}
	out, _ = s.git.run(ctx, "rev-list", "--walk-reflogs", branch, "--")
	latestFirst := strings.Fields(string(out))
	at := slices.Index(latestFirst, string(now))
	if at < 0 || !slices.Contains(latestFirst[at+1:], string(old)) {
		return false
	}
	wentBack, _ := s.DescendsFrom(ctx, old, now)
	return !wentBack
}
