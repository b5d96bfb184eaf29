package calibration

import (
	"context"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
)

// A change makes a decision, and gives the session that holds it.
type change = func(*calibration.Session) (*calibration.Session, error)

// openFile connects the screen to the calibration's file.
func (s *Screen) openFile() {
	s.file = s.session.KeepOpen()
	s.saver = saver.New(s.host, s.file)
	s.saver.OnChange = s.showDecisions
}

func (s *Screen) showDecisions() { s.setSession(s.session.WithDecisions(s.file.Value())) }

// decide makes a decision on an item as one step, and starts to save it.
func (s *Screen) decide(label string, at scoring.Item, change change, then func()) {
	decisions, err := s.session.Try(change)
	if err != nil {
		s.host.ShowError(err)
		return
	}
	s.file.Set(label, at, decisions)
	s.saver.Save()
	s.showDecisions()
	then()
}

// whenCurrent calls then once the decisions are saved and the judges' files are as the screen shows
// them. Otherwise it shows what is wrong.
func (s *Screen) whenCurrent(then func()) {
	s.saver.WhenSaved(func() {
		if err := s.file.Failure(); err != nil {
			s.host.ShowError(err)
			return
		}
		s.rereadJudges(func() {
			if s.staleErr != nil {
				s.host.ShowError(s.staleErr)
				return
			}
			then()
		})
	})
}

// rereadJudges reads the judges' files again if any has changed, and then calls then.
func (s *Screen) rereadJudges(then func()) {
	session := s.session
	type reread struct {
		session *calibration.Session
		err     error
	}
	ui.Await(s.host, "reading the judges' files", func(ctx context.Context) (reread, error) {
		next, err := session.Reread(ctx)
		return reread{next, err}, nil
	}, func(result reread) {
		s.staleErr = result.err
		if result.err == nil && result.session != session {
			s.showJudges(result.session)
		}
		then()
	})
}

// showJudges shows a session whose judges have other verdicts, and stays on the same topic.
func (s *Screen) showJudges(session *calibration.Session) {
	at := s.topic().name()
	s.session = session
	s.topics = topicsOf(s)
	s.grid = newGrid(session.Names(), s.topics)
	s.current = 0
	s.showDecisions()
	s.reveal(at)
	s.host.Notify("a judge's file has changed; you now see their latest verdicts")
}
