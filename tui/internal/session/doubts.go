package session

import (
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// examining is the state of the search for doubts, which follows the judge in the background.
type examining struct {
	running bool
	// started is set once the citations that the file came with are being examined.
	started bool
	// revision is the last that was looked at.
	revision int
}

// examine looks for doubts about the citations that have changed. No key waits for it.
func (s *Session) examine() {
	state := &s.examining
	upToDate := state.started && state.revision == s.Revision()
	if !s.connected || state.running || upToDate {
		return
	}
	announces := state.started
	*state = examining{running: true, started: true, revision: s.Revision()}
	examiner, evaluation := doubt.NewExaminer(s.subject), s.Snapshot()
	s.Host.StartJob(ui.Job{
		OnCancel: func() { state.running = false },
		Run: func(ctx context.Context, post func(func())) {
			actions, _ := examiner.Actions(ctx, evaluation) // It fails only when the job is cancelled.
			post(func() {
				state.running = false
				unchanged := state.revision == s.Revision()
				if err := s.journal.Derive("doubts", actions...); err != nil {
					s.Host.ShowError(err)
				}
				if unchanged {
					// Storing the doubts makes a revision, which has no new citation to examine.
					state.revision = s.Revision()
				}
				if announces {
					s.announceDoubt(actions)
				}
				s.save()
			})
		},
	})
}

// announceDoubt tells of a new doubt, since a verdict has moved the cursor on from its check.
func (s *Session) announceDoubt(actions []scoring.Action) {
	for _, action := range actions {
		set, _ := action.(scoring.SetExamination)
		if s.Evaluation().Doubted(set.Ref) {
			s.Host.Notify("doubt on %s: %s", set.Ref, set.Examination.Doubts[0].Why)
			return
		}
	}
}

// DoubtingHints gives each of a check's hints a way to tell what would be doubted if it were cited.
func (s *Session) DoubtingHints(ref scoring.CheckRef, find codepane.HintFinder) codepane.HintFinder {
	code, evaluation := s.subject, s.Snapshot()
	return func(ctx context.Context) ([]codepane.Hint, error) {
		hints, err := find(ctx)
		examiner := doubt.NewExaminer(code)
		hints = slices.Clone(hints)
		for i, hint := range hints {
			hints[i].Examine = func(ctx context.Context) string {
				if doubts := examiner.IfCited(ctx, evaluation, ref, hint.Span); len(doubts) > 0 {
					return doubts[0].Why
				}
				return ""
			}
		}
		return hints, err
	}
}

// DoubtDetails are the lines that show a check's doubts under it.
func DoubtDetails(e *scoring.Evaluation, ref scoring.CheckRef) []checklist.Detail {
	var details []checklist.Detail
	for _, each := range e.DoubtsOn(ref) {
		detail := checklist.Detail{Text: "doubt: " + each.Why, Style: theme.Warn}
		if each.Dismissed != "" {
			detail = checklist.Detail{Text: detail.Text + "; dismissed: " + each.Dismissed, Style: theme.Dim}
		}
		details = append(details, detail)
	}
	return details
}

// DoubtKeyHandlers returns the handler of the key that dismisses a check's doubts, if it has any.
func (s *Session) DoubtKeyHandlers(ref scoring.CheckRef) []ui.KeyHandler {
	doubts := s.Evaluation().DoubtsOn(ref)
	if len(doubts) == 0 {
		return nil
	}
	handler := ui.KeyHandler{Intent: keys.DismissDoubt, Do: func() {
		s.Prompt("Dismiss the doubt on "+string(ref), "Why the evidence holds", doubts[0].Dismissed,
			func(reason string) error { return s.dismiss(ref, reason) })
	}}
	if s.Evaluation().Doubted(ref) {
		handler.Label = "dismiss"
	}
	return []ui.KeyHandler{handler}
}

func (s *Session) dismiss(ref scoring.CheckRef, reason string) error {
	action, err := mark.Dismiss(s.Evaluation(), ref, reason)
	if err != nil {
		return err
	}
	return s.TryApply("doubt on "+string(ref)+" dismissed", action)
}
