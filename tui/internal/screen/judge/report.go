package judge

import (
	"context"
	"path/filepath"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/reports/export"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

func (s *Screen) writeReport() {
	s.session.CodePane.AfterSearch(func() {
		evaluation, path := s.session.Snapshot(), s.session.Path()
		ui.Await(s.session.Host, "writing the report", func(context.Context) (string, error) {
			written, err := export.Write(evaluation, path, export.Markdown, time.Now())
			return fsutil.Nearby(written), err
		}, func(written string) {
			if ui.Width(written) < s.width {
				s.session.Host.Notify("Report written: %s", written)
			} else {
				// The path would be broken in the middle of the file's name.
				s.session.Host.Notify("Report written: %s in %s", filepath.Base(written), filepath.Dir(written))
			}
			s.session.Host.PrintOnExit("report: " + written)
		})
	})
}
