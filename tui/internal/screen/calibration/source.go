package calibration

import (
	"context"
	"errors"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

var errNotOpen = errors.New("the repository is not open; quit and start again to read the code")

// connect opens the repository, and blocks input meanwhile. If that fails, the code pane
// shows the cited lines that the judges' files store.
func (s *Screen) connect(then func()) {
	session, repo := s.session, s.repo
	useStored := func(why error) {
		s.subjectWarning = "Showing the stored evidence only: " + why.Error()
		s.codePane.SetSource(codepane.NewStoredSource(session.Citations(), why))
		then()
	}
	s.host.StartJob(ui.Job{
		Label: "opening the repository", BlocksInput: true,
		Run: func(ctx context.Context, post func(func())) {
			found, err := session.Connect(ctx, repo)
			if err != nil {
				post(func() { useStored(err) })
				return
			}
			realPaths := session.ResolvePaths(ctx, found)
			// The only error is unreadable settings, which would have stopped the app at its start.
			user, _ := workspace.Judge("", found)
			post(func() {
				s.subject, s.realPaths, s.adjudicator = found, realPaths, user
				s.codePane.SetSource(found)
				then()
			})
		},
		OnCancel: func() {
			if s.subject == nil {
				useStored(errNotOpen)
			}
		},
	})
}

// showableSpans returns the spans of those citations that the code pane can show.
func (s *Screen) showableSpans(citations []scoring.Citation) []scoring.Span {
	var spans []scoring.Span
	for _, citation := range citations {
		if citation.Text == "" && !citation.Base {
			citation.Path = s.realPaths[citation.Path]
		}
		if citation.Path != "" {
			spans = append(spans, citation.Span)
		}
	}
	return spans
}

// tags make the gutter show which judge cites each line for the current item.
func (s *Screen) tags(file string) []codeview.Tag {
	var tags []codeview.Tag
	current := s.currentJudge()
	for judge := range s.grid.names {
		for _, span := range s.showableSpans(s.topic().evidence(judge).citations) {
			if span.Path == file {
				tags = append(tags, codeview.Tag{
					First: span.First, Last: span.Last, Label: s.grid.tag(judge), Current: judge == current,
					InBase: span.Base,
				})
			}
		}
	}
	return tags
}
