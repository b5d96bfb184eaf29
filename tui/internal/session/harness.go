package session

import (
	"context"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/scoring"
)

// Establish saves what came about in the background. It may arrive between any
// two keys, so undo neither stops at it nor takes it back.
func (d *Desk) Establish(label string, actions ...scoring.Action) error {
	err := d.journal.Establish(label, actions...)
	d.save()
	return err
}

// Inspector gives a function for jobs, which checks the subject as `spec verify`
// does and runs no command. A failure is one of the inspection's warnings.
func (d *Desk) Inspector() func(context.Context) verify.Inspection {
	if d.subject == nil {
		return func(context.Context) verify.Inspection { return verify.Inspection{} }
	}
	request := verify.Request{Root: d.subject.Root(), Base: d.subject.Base(), Head: d.subject.Head(), Worktree: d.subject.IsWorktree(), Near: d.Path()}
	return func(ctx context.Context) verify.Inspection {
		inspection, err := verify.Inspect(ctx, request)
		if err != nil {
			inspection.Warnings = append(inspection.Warnings, "the specs could not be checked: "+err.Error())
		}
		return inspection
	}
}
