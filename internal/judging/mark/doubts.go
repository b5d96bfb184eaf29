package mark

import (
	"context"
	"errors"
	"fmt"

	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/scoring"
)

// Dismiss gives the action that dismisses every doubt about a check's citations.
func Dismiss(e *scoring.Evaluation, ref scoring.CheckRef, reason string) (scoring.Action, error) {
	var codes []scoring.DoubtCode
	for _, each := range e.DoubtsOn(ref) {
		codes = append(codes, each.Code)
	}
	if len(codes) == 0 {
		return nil, fmt.Errorf("%s: its citations are not in doubt, so there is nothing to dismiss", ref)
	}
	return scoring.SetCheck{Ref: ref, Judgement: e.Checks[ref].Dismissing(reason, codes...)}, nil
}

// examine stores the doubts about what the rows cited, and then applies the rows' dismissals.
func (s *Script) examine(ctx context.Context, e *scoring.Evaluation, examiner *doubt.Examiner) error {
	if err := examiner.Update(ctx, e); err != nil {
		return err
	}
	var errs []error
	for _, row := range s.rows {
		if row.Dismiss == nil {
			continue
		}
		ref, _ := e.FindCheck(row.id) // The row has just been applied.
		action, err := Dismiss(e, ref, *row.Dismiss)
		if err == nil {
			_, err = e.Apply(action)
		}
		if err != nil {
			errs = append(errs, s.withLocation(row, err))
		}
	}
	return errors.Join(errs...)
}

// Doubts lists the doubts that stand against the checks that the script marked.
func (s *Script) Doubts(e *scoring.Evaluation) []scoring.CheckDoubt {
	var doubts []scoring.CheckDoubt
	seen := map[scoring.CheckRef]bool{}
	for _, row := range s.rows {
		if row.kind != checkRow {
			continue
		}
		ref, _ := e.FindCheck(row.id) // A check that a later row dropped has no doubts.
		if !seen[ref] && e.Doubted(ref) {
			doubts = append(doubts, e.DoubtsOn(ref)...)
		}
		seen[ref] = true
	}
	return doubts
}
