package tui

import (
	"context"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	contractscreen "github.com/specjudge/specjudge/tui/internal/screen/contract"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A ContractReview names a sprint contract and the person who reviews it.
type ContractReview struct {
	// FeatureDir holds contracts/sprint-N.md.
	FeatureDir string
	// Sprint is N, or 0 for the sprintCount of the feature's state.json.
	Sprint int
	Judge  string
}

// ReviewContract writes a review's manifest and opens the review on the
// process's terminal. It returns the verdict that the user last saved, "PASS"
// or "FAIL", or nothing if they saved none.
func ReviewContract(ctx context.Context, request ContractReview, options Options) (verdict string, err error) {
	sprint, err := contract.FindSprint(request.FeatureDir, request.Sprint)
	if err != nil {
		return "", err
	}
	var review *contract.Review
	err = show(ctx, options, func(host ui.Host) (_ ui.Screen, err error) {
		review, err = sprint.StartReview(request.Judge)
		if err != nil {
			return nil, err
		}
		return contractscreen.New(host, review), nil
	})
	if review != nil && review.Saved() != nil {
		verdict = string(review.Saved().Overall)
	}
	return verdict, err
}
