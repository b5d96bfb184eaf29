package contract

import (
	"context"
	"fmt"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
)

// useDraft connects the screen to the file that keeps the review until it is saved.
func (s *Screen) useDraft(draft *openfile.File[*contract.Review]) {
	s.draft, s.saver = draft, saver.New(s.host, draft)
	s.saver.OnChange = s.showDraft
	s.showDraft()
}

func (s *Screen) showDraft() { s.review, s.justCited, s.saveErr = s.draft.Value(), "", nil }

// takeUpDraft goes on with the review of an earlier run, if there is one.
func (s *Screen) takeUpDraft() {
	fresh := s.review
	type resumed struct {
		draft   *openfile.File[*contract.Review]
		notices []string
	}
	ui.Await(s.host, "looking for a draft", func(context.Context) (resumed, error) {
		draft, notices := fresh.Resume()
		return resumed{draft, notices}, nil
	}, func(found resumed) {
		s.useDraft(found.draft)
		s.notices = found.notices
		if s.review.Unsaved() {
			s.draft.AllowUndoTo("taking up the draft", scoring.Item(contract.SpecFidelity), fresh)
			s.host.Notify("Your draft is back. %s starts afresh.", s.host.KeyFor(keys.Undo))
		}
		s.split.Enter()
	})
}

// checkFiles looks whether the contract is still the one under review, and whether the verdict that
// was saved is still there. Then it calls then.
func (s *Screen) checkFiles(then func()) {
	review := s.review
	type state struct{ edited, verdictGone bool }
	ui.Await(s.host, "", func(context.Context) (state, error) {
		return state{review.Edited(), review.VerdictGone()}, nil
	}, func(found state) {
		s.edited = found.edited
		if found.verdictGone {
			s.lostVerdict = review.ForgetVerdict().Summary()
			s.keepDraft()
		}
		then()
	})
}

// keepDraft writes or removes the draft, after a change to what the review has saved.
func (s *Screen) keepDraft() {
	s.draft.Touch()
	s.saver.Save()
}

func (s *Screen) save(then func()) {
	review := s.review
	if open := review.Undecided(); len(open) > 0 {
		s.goTo(open[0])
		s.host.ShowError(fmt.Errorf("%s has no verdict yet; pass it with %s, or file a finding with %s",
			open[0].Title(), s.host.KeyFor(keys.MarkMet), s.host.KeyFor(keys.MarkUnmet)))
		return
	}
	ui.Await(s.host, "saving", func(context.Context) (fault, _ error) {
		_, fault = review.Save(time.Now())
		return fault, nil
	}, func(fault error) {
		s.saveErr = fault
		if fault != nil {
			s.host.ShowError(fault)
			return
		}
		s.notices, s.lostVerdict = nil, ""
		s.keepDraft()
		s.host.Notify("Verdict saved: %s. %s", review.Saved().Summary(), review.Sprint.NextStep(review.Saved()))
		then()
	})
}

// quit asks only when there is a choice to make, or work to lose.
func (s *Screen) quit() { s.checkFiles(s.offerToSave) }

func (s *Screen) offerToSave() {
	outcome := s.review.Outcome()
	canSave := outcome != contract.Open && s.saveErr == nil && !s.edited
	switch {
	case !s.review.Unsaved():
		s.host.Quit()
	case !canSave:
		s.saver.Quit()
	default:
		s.host.OpenDialog(&dialog.Menu{
			Host:  s.host,
			Title: "Save this review?",
			Text: fmt.Sprintf("All five dimensions are decided, and the verdict is %s. "+
				"The gate does not see a draft.", outcome),
			Options: []dialog.Option{
				{Key: "enter", Label: "save the verdict and quit", Do: func() { s.save(s.host.Quit) }},
				{Key: "q", Label: "quit, and keep it as a draft", Do: s.saver.Quit},
			},
		})
	}
}
