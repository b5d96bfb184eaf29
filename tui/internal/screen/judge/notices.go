package judge

import (
	"context"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/tab/baseline"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// drift is how the world has moved away from an evaluation.
type drift struct {
	baseline   string
	repository []string
}

func (s *Screen) lookForNotices() {
	judged, absence := s.desk.Subject()
	if absence != nil {
		s.absence = "Showing the stored evidence only: " + absence.Error()
	}
	stored := workspace.Stored{Path: s.desk.Path(), Evaluation: s.desk.Snapshot()}
	ui.Background(s.desk.Host, "", func(ctx context.Context) (drift, error) {
		return drift{baseline: draft.Moved(stored), repository: workspace.Notices(ctx, stored.Evaluation, judged)}, nil
	}, func(found drift) {
		if tab, ok := s.tabs[baselineTab].(*baseline.Tab); ok && found.baseline != "" {
			tab.MarkMoved()
		}
		if round := stored.Origin.Round; round != nil && len(round.ChangedSpecs) > 0 {
			found.baseline = "The spec has changed since the round before, and the checklist has not."
			if len(round.LeftOut) > 0 {
				found.baseline += " Elicit lacks " + text.Count(len(round.LeftOut), "addition") + " whose lines changed; the report names them."
			}
		}
		s.notice, s.noticedAt = strings.TrimSpace(found.baseline+" "+strings.Join(found.repository, " ")), s.desk.Revision()
	})
}
