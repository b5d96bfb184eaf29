package doubt

import (
	"context"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// Load reads an evaluation with its doubts and mutations up to date, and leaves the file as it is.
// Citations that were never examined, as in a file of an earlier release, are read in the repository if
// that can be found, and otherwise by their stored text.
func Load(ctx context.Context, path, repo string) (*scoring.Evaluation, error) {
	e, err := evalfile.Load(path)
	if err != nil {
		return e, err
	}
	mayHaveExpired := e.Subject.Worktree && len(e.Mutations) > 0
	if !Pending(e) && !mayHaveExpired {
		return e, nil
	}
	code, err := workspace.Connect(ctx, path, e, repo)
	if err == nil {
		defer func() { _ = code.Close() }() // It only reads.
	}
	if _, err := e.Apply(workspace.ExpiredMutations(ctx, e, code)...); err != nil {
		return e, err
	}
	return e, NewExaminer(code).Update(ctx, e)
}
