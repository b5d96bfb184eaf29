package tui

import (
	"context"

	"github.com/specjudge/specjudge/internal/panel/compare"
	"github.com/specjudge/specjudge/tui/internal/screen/campaign"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// CompareFrameworks opens the campaign screen on every judge's evaluation or report of every run,
// which it never changes. The other judges are measured against those named in people, which may be empty.
func CompareFrameworks(ctx context.Context, paths, people []string, options Options) error {
	return show(ctx, options, func(host ui.Host) (ui.Screen, error) {
		comparison, err := compare.OpenCampaign(ctx, paths, people)
		if err != nil {
			return nil, err
		}
		return campaign.New(host, comparison, options.Repo), nil
	})
}
