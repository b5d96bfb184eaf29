package judge

import (
	"context"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/tab/baseline"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
)

// A drift says what has changed in the baseline and the repository since the evaluation began.
type drift struct {
	baseline   string
	repository []string
}

// watchInputs looks for notices again whenever the baseline's file or the spec is written.
func (s *Screen) watchInputs() {
	stored := workspace.Stored{Path: s.session.Path(), Evaluation: s.session.Evaluation()}
	saver.WatchInputs(s.session.Host, draft.InputsOf(stored), func() {
		// On the Baseline tab it is the judge who writes, and the tab has notices of its own.
		if s.current != baselineTab {
			s.lookForNotices()
		}
	})
}

// lookForNotices checks in the background for changes that the judge should be warned of.
func (s *Screen) lookForNotices() {
	judged, err := s.session.Subject()
	if err != nil {
		s.repoWarning = "Showing the stored evidence only: " + err.Error()
	}
	stored := workspace.Stored{Path: s.session.Path(), Evaluation: s.session.Snapshot()}
	ui.Background(s.session.Host, "", func(ctx context.Context) (drift, error) {
		return drift{
			baseline:   draft.ChangeNotice(stored),
			repository: workspace.Notices(ctx, stored.Evaluation, judged),
		}, nil
	}, func(found drift) {
		if tab, ok := s.tabs[baselineTab].(*baseline.Tab); ok && found.baseline != "" {
			tab.MarkOutdated()
		}
		if round := stored.Origin.Round; round != nil && len(round.ChangedSpecs) > 0 {
			found.baseline = "The spec has changed since the round before, and the checklist has not."
			if len(round.LeftOut) > 0 {
				found.baseline += " Elicit lacks " + text.Count(len(round.LeftOut), "addition") +
					" whose lines changed; the report names them."
			}
		}
		s.notice = strings.TrimSpace(found.baseline + " " + strings.Join(found.repository, " "))
		s.noticeRevision = s.session.Revision()
	})
}
