package contract

import (
	"context"
	"fmt"
	"time"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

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
		if fault == nil {
			// A draft that stays only brings back what was saved.
			_ = review.KeepDraft()
		}
		return fault, nil
	}, func(fault error) {
		s.saveErr = fault
		if fault != nil {
			s.host.ShowError(fault)
			return
		}
		s.notices, s.draftErr = nil, nil
		s.host.Notify("Verdict saved: %s. %s", review.Saved().Summary(), review.Sprint.NextStep(review.Saved()))
		then()
	})
}

// quit asks only when there is a choice to make, or work to lose.
func (s *Screen) quit() {
	outcome := s.review.Outcome()
	keepDraft := dialog.Option{Key: "q", Label: "quit, and keep it as a draft", Do: s.host.Quit}
	menu := &dialog.Menu{Host: s.host, Options: []dialog.Option{keepDraft}}
	canSave := outcome != contract.Open && s.saveErr == nil && !s.edited
	if canSave {
		saveAndQuit := func() { s.save(s.host.Quit) }
		menu.Title = "Save this review?"
		menu.Text = fmt.Sprintf("All five dimensions are decided, and the verdict is %s. "+
			"The gate does not see a draft.", outcome)
		menu.Options = []dialog.Option{{Key: "enter", Label: "save the verdict and quit", Do: saveAndQuit}, keepDraft}
	}
	switch {
	case !s.review.Unsaved(), !canSave && s.draftErr == nil:
		s.host.Quit()
		return
	case s.draftErr != nil:
		menu.Title, menu.Text = "No draft could be kept", s.draftErr.Error()
		menu.Options[len(menu.Options)-1].Label = "quit, though the review may be lost"
	}
	s.host.OpenDialog(menu)
}
