package tui

import (
	"context"
	"math/rand/v2"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/tui/internal/screen/calibration"
	"github.com/specjudge/specjudge/tui/internal/screen/practice"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Calibrate opens the calibration screen on two or more evaluations or reports,
// which it never changes. The reference is a further one whose verdicts are
// taken as true, and may be empty.
func Calibrate(ctx context.Context, paths []string, reference string, options Options) error {
	fsutil.Trust(paths...)
	return show(ctx, options, func(host ui.Host) (ui.Screen, error) {
		return calibration.Open(ctx, host, paths, reference, options.Repo)
	})
}

// Practise runs a practice round on the built-in anchors and a team's. The path
// names their file, a baseline, an evaluation or a folder; if it is empty, they
// are those of the current repository.
func Practise(ctx context.Context, path string, options Options) error {
	return show(ctx, options, func(host ui.Host) (ui.Screen, error) {
		all, err := anchors.Find(ctx, path)
		if err != nil {
			return nil, err
		}
		return practice.New(host, anchors.NewRound(all, rand.Uint64())), nil
	})
}
