package calibration

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

var errNotOpen = errors.New("the repository is not open; quit and start again to read the code")

// connect finds the subject while the keys wait. Without one, the code pane
// shows the lines that the judges' files store.
func (s *Screen) connect(then func()) {
	session, repo := s.session, s.repo
	useStored := func(why error) {
		s.absence = "Showing the stored evidence only: " + why.Error()
		s.code.SetSource(codepane.NewStored(allCitations(session), why))
		then()
	}
	s.host.Start(ui.Job{
		Label: "opening the repository", Holds: true,
		Run: func(ctx context.Context, post func(func())) {
			found, err := findSubject(ctx, session, repo)
			if err != nil {
				post(func() { useStored(err) })
				return
			}
			realPaths := resolvePaths(ctx, session, found)
			// Settings that cannot be read have stopped the app already.
			user, _ := workspace.Judge("", found)
			post(func() {
				s.subject, s.realPaths, s.by = found, realPaths, user
				s.code.SetSource(found)
				then()
			})
		},
		Cancelled: func() {
			if s.subject == nil {
				useStored(errNotOpen)
			}
		},
	})
}

// findSubject asks each evaluation in turn, since only some may lie in a clone.
func findSubject(ctx context.Context, session *calibration.Session, repo string) (*subject.Subject, error) {
	_, lead := session.Subject()
	var first error
	for i, judge := range slices.Concat([]*align.Member{lead}, session.Members) {
		if i > 0 && (judge == lead || judge.FromReport()) {
			continue
		}
		found, err := workspace.Connect(ctx, judge.Path, judge.Evaluation, repo)
		if err == nil {
			return found, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

func allCitations(session *calibration.Session) []scoring.Citation {
	var all []scoring.Citation
	for _, judge := range session.Members {
		for ref := range judge.Evaluation.Checks {
			all = append(all, judge.OwnJudgement(ref).Citations...)
		}
		for _, judgement := range judge.Evaluation.Categories {
			all = append(all, judgement.Citations...)
		}
		for _, part := range calibration.Parts() {
			_, citations := contentOf(part, judge.Evaluation)
			all = append(all, citations...)
		}
	}
	for _, ruling := range session.Decisions.Checks {
		all = append(all, ruling.Judgement.Citations...)
	}
	return all
}

// resolvePaths finds the file for each path that a report wrote, where only one fits.
func resolvePaths(ctx context.Context, session *calibration.Session, found *subject.Subject) map[string]string {
	if !slices.ContainsFunc(session.Members, (*align.Member).FromReport) {
		return nil
	}
	files, _ := found.Files(ctx)
	byName := map[string][]string{}
	for _, file := range files {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	realPaths := map[string]string{}
	for _, citation := range allCitations(session) {
		fitting := slices.DeleteFunc(slices.Clone(byName[path.Base(citation.Path)]), func(file string) bool {
			return !strings.HasSuffix("/"+file, "/"+citation.Path)
		})
		if slices.Contains(fitting, citation.Path) {
			realPaths[citation.Path] = citation.Path
		} else if len(fitting) == 1 {
			realPaths[citation.Path] = fitting[0]
		}
	}
	return realPaths
}

// showable are the places of the citations that the code pane can show.
func (s *Screen) showable(citations []scoring.Citation) []scoring.Span {
	var spans []scoring.Span
	for _, citation := range citations {
		if citation.Text == "" {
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
	current := s.judge()
	for judge := range s.grid.names {
		for _, span := range s.showable(s.topic().account(judge).citations) {
			if span.Path == file {
				tags = append(tags, codeview.Tag{First: span.First, Last: span.Last, Label: s.grid.tag(judge), Current: judge == current})
			}
		}
	}
	return tags
}
