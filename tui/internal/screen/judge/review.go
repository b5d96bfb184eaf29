package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/tab/result"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// reviewState is what the screen keeps about reviewing another judge.
type reviewState struct {
	// offered is set when the evaluation is not the user's own.
	offered bool
	// wasBlind is whether a sample was being judged when the screen was last drawn.
	wasBlind bool
}

// OfferReview tells the screen that the evaluation is another judge's.
func (s *Screen) OfferReview() { s.review.offered = true }

func (s *Screen) reviewKeyHandlers() []ui.KeyHandler {
	if !s.review.offered {
		return nil
	}
	return []ui.KeyHandler{{Intent: keys.Review, Label: "your own review", Do: s.startReview}}
}

func (s *Screen) startReview() {
	s.session.WhenSaved(func() {
		path := s.session.Path()
		NewRouter(s.session.Host, s.repo).Follow("starting your review", func(context.Context) (launch.Target, error) {
			return launch.ReviewOf(path, workspace.Request{Repo: s.repo}), nil
		})
	})
}

// reviewBanner says whose verdicts the keys change, or how the sample stands. It is empty if neither applies.
func (s *Screen) reviewBanner() string {
	host := s.session.Host
	switch status := s.session.SpotCheck(); {
	case s.review.offered:
		return fmt.Sprintf("Your keys change %s's verdicts. %s starts your own review.",
			s.session.Evaluation().Judge, host.KeyFor(keys.Review))
	case status.Blind():
		return fmt.Sprintf("Spot check: what %s said is hidden for %d more.", status.By, status.Open)
	default:
		return ""
	}
}

// progress is the count of verdicts and the score, for the headline. A spot check has its own.
func (s *Screen) progress() (count, score string) {
	scores, status := s.session.Result(), s.session.SpotCheck()
	count = fmt.Sprint(scores.Checks.Judged(), "/", scores.Checks.Total)
	switch {
	case status.Blind():
		return fmt.Sprint("sample ", len(status.Sample)-status.Open, "/", len(status.Sample)), "blind"
	case status != nil && scores.Checks.Open > 0:
		value, low, high := status.Estimate.Rounded()
		return count, theme.Bold.Render("estimate "+value) + " (" + low + "–" + high + ")"
	default:
		return count, result.Headline(scores)
	}
}

// showEstimateWhenDue goes to the Result tab when the last check of a sample has been judged.
func (s *Screen) showEstimateWhenDue() {
	status := s.session.SpotCheck()
	if s.review.wasBlind && status != nil && !status.Blind() {
		s.goTo(resultTab)
		s.session.Host.Notify("The sample is judged. %s and %s now show what %s said.",
			s.session.Host.KeyFor(keys.Tab(codeTab)), s.session.Host.KeyFor(keys.Tab(testsTab)), status.By)
	}
	s.review.wasBlind = status.Blind()
}

// firstToReview is the tab with the checks that come first in a review: those of the sample, and
// then those that are doubted.
func (s *Screen) firstToReview() (number int, found bool) {
	e := s.session.Evaluation()
	if !review.Is(e) {
		return 0, false
	}
	blind := s.session.SpotCheck().Blind()
	var tabs []int
	for entry := range e.AllChecks() {
		claim := entry.Judgement.Claim
		doubted := !blind && claim != nil && claim.Doubt != ""
		switch {
		case entry.Judgement.Verdict != scoring.Open, !doubted && !e.Origin.Sample.Has(entry.Ref):
		case entry.ID.IsTest():
			tabs = append(tabs, testsTab)
		default:
			tabs = append(tabs, codeTab)
		}
	}
	if len(tabs) == 0 {
		return 0, false
	}
	return slices.Min(tabs), true
}
