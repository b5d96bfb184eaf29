package session

import (
	"context"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/scoring"
)

// ApplyWithoutUndo saves the result of background work, such as a gate's run. It may arrive between any
// two keys, so undo neither stops at it nor takes it back.
func (s *Session) ApplyWithoutUndo(label string, actions ...scoring.Action) error {
	err := s.journal.Establish(label, actions...)
	s.save()
	return err
}

// Inspector returns a function for a job to call. It checks the repository as `spec verify` does,
// without running any command. An error becomes one of the inspection's warnings.
func (s *Session) Inspector() func(context.Context) verify.Inspection {
	if s.subject == nil {
		return func(context.Context) verify.Inspection { return verify.Inspection{} }
	}
	request := verify.InspectRequest{
		Root:     s.subject.Root(),
		Base:     s.subject.Base(),
		Head:     s.subject.Head(),
		Worktree: s.subject.IsWorktree(),
		Near:     s.Path(),
	}
	return func(ctx context.Context) verify.Inspection {
		inspection, err := verify.Inspect(ctx, request)
		if err != nil {
			inspection.Warnings = append(inspection.Warnings, "the specs could not be checked: "+err.Error())
		}
		return inspection
	}
}
