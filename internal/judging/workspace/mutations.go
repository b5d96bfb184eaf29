package workspace

import (
	"context"
	"maps"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// ExpiredMutations gives the actions that make a mutation stale if the work tree no longer has the lines
// that it was tried on. A commit never changes, so it has none.
func ExpiredMutations(ctx context.Context, e *scoring.Evaluation, s *subject.Subject) []scoring.Action {
	if s == nil || !s.IsWorktree() {
		return nil
	}
	hasChanged := func(citation scoring.Citation) bool {
		file, err := s.Read(ctx, citation.Path)
		return !citation.Base && ctx.Err() == nil && (err != nil || !stillHolds(file.Lines, citation))
	}
	var actions []scoring.Action
	for _, ref := range slices.Sorted(maps.Keys(e.Mutations)) {
		mutation, isCurrent := e.CurrentMutation(ref)
		cited := e.Checks[ref].Citations
		for _, entry := range e.Implementation(ref) {
			cited = slices.Concat(cited, entry.Judgement.Citations)
		}
		if isCurrent && slices.ContainsFunc(cited, hasChanged) {
			mutation.Basis = ""
			actions = append(actions, scoring.SetMutation{Ref: ref, Mutation: mutation})
		}
	}
	return actions
}
