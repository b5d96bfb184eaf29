package calibration

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// writeOutput writes a file other than the calibration's own, and blocks input meanwhile. It shows
// work's error, or else calls finish. Once begun it cannot be cancelled, so its outcome is always shown.
func (s *Screen) writeOutput(label string, work func() (finish func(), err error)) {
	s.outputs.Add(1)
	result := sync.OnceValues(func() (func(), error) {
		defer s.outputs.Done()
		return work()
	})
	finished := false
	run := func(_ context.Context, post func(func())) {
		finish, err := result()
		post(func() {
			finished = true
			if err != nil {
				s.host.ShowError(err)
				return
			}
			finish()
		})
	}
	// If the user cancels the job, another is started to wait for the same result.
	var wait func()
	wait = func() {
		if !finished {
			s.host.StartJob(ui.Job{Label: label, BlocksInput: true, OnCancel: wait, Run: run})
		}
	}
	wait()
}

func (s *Screen) saveAnchor(ref scoring.CheckRef, lesson, draft string) {
	session := s.session
	s.drafts.Put(draft, lesson)
	s.writeOutput("saving the anchor", func() (func(), error) {
		path := fsutil.Nearby(session.AnchorsPath())
		return func() {
			s.drafts.Put(draft, "")
			s.host.Notify("Anchor saved: %s", path)
		}, session.SaveAnchor(ref, lesson)
	})
}

func (s *Screen) writeReport() {
	s.withAnalysis(func(analysis *calibration.Analysis) {
		s.writeOutput("writing the report", func() (func(), error) {
			path, err := analysis.WriteReport(time.Now())
			path = fsutil.Nearby(path)
			return func() {
				s.host.Notify("Calibration report written: %s", path)
				s.host.PrintOnExit("calibration report: " + path)
			}, err
		})
	})
}

func (s *Screen) writeConsensus() {
	session := s.session
	s.writeOutput("writing the consensus", func() (func(), error) {
		exported, err := session.ExportConsensus(time.Now())
		if err != nil {
			return nil, err
		}
		written := []string{
			"consensus: " + fsutil.Nearby(exported.Evaluation),
			"consensus report: " + fsutil.Nearby(exported.Report),
		}
		return func() { s.showWritten("Consensus written", written, exported.Notes) }, nil
	})
}

func (s *Screen) showWritten(title string, written, notes []string) {
	for _, line := range written {
		s.host.PrintOnExit(line)
	}
	pager := dialog.NewPager(s.host, title, func(width int) []string {
		return append(ui.Wrap(strings.Join(written, "\n"), width, theme.Plain), warnings(notes, width)...)
	})
	pager.PassesKeyOn = true
	s.host.OpenDialog(pager)
}

func (s *Screen) askToRevise() {
	var changes []string
	for _, row := range s.session.Rows {
		if wording, sharpened := s.session.Decisions.Wordings[row.Ref]; sharpened {
			changes = append(changes, fmt.Sprintf("%s: %s", row.Ref, wording))
		}
	}
	if len(changes) == 0 {
		s.host.ShowError(fmt.Errorf("no wording has been sharpened; sharpen a check with %s first",
			s.host.KeyFor(keys.Sharpen)))
		return
	}
	s.host.OpenDialog(&dialog.Menu{
		Host: s.host, Title: "Revise the baseline with " + text.Count(len(changes), "sharpened check") + "?",
		Text: "Undo does not take this back. " +
			"Each evaluation stays as it is until its judge accepts the revision.\n\n" + strings.Join(changes, "\n"),
		Options: []dialog.Option{{Key: "enter", Label: "write the revision and freeze it", Do: s.revise}},
	})
}

func (s *Screen) revise() {
	session := s.session
	s.writeOutput("revising the baseline", func() (func(), error) {
		_, done, err := session.Apply(calibration.Request{Revise: true})
		show := func() {
			s.host.Notify("") // The other writer that the saver reports was the revision.
			s.showWritten("Baseline revised", done, nil)
		}
		return func() { s.saver.WhenSaved(show) }, err
	})
}
