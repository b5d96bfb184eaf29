package align

import (
	"cmp"
	"context"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// Connect opens the code that the members judged. It tries each in turn, since only some of their
// files may lie in a clone. repo may be empty.
func Connect(ctx context.Context, members []*Member, repo string) (*subject.Subject, error) {
	var firstErr error
	for _, member := range members {
		found, err := workspace.Connect(ctx, member.Path, member.Evaluation, repo)
		if err == nil {
			return found, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return nil, firstErr
}
