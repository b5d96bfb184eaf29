package calibration

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// Connect opens the judged code. It tries each evaluation in turn, since only
// some of them may lie in a clone. repo may be empty.
func (s *Session) Connect(ctx context.Context, repo string) (*subject.Subject, error) {
	judges := []*align.Member{s.subjectJudge}
	for _, judge := range s.Members {
		if judge != s.subjectJudge && !judge.FromReport() {
			judges = append(judges, judge)
		}
	}
	return align.Connect(ctx, judges, repo)
}

// Citations lists all that the judges and the rulings on checks cite.
func (s *Session) Citations() []scoring.Citation {
	var all []scoring.Citation
	for _, judge := range s.Members {
		for ref := range judge.Evaluation.Checks {
			all = append(all, judge.LocalJudgement(ref).Citations...)
		}
		for _, judgement := range judge.Evaluation.Categories {
			all = append(all, judgement.Citations...)
		}
		for _, part := range Parts() {
			_, citations := part.Entries(judge.Evaluation)
			all = append(all, citations...)
		}
	}
	for _, ruling := range s.Decisions.Checks {
		all = append(all, ruling.Judgement.Citations...)
	}
	return all
}

// ResolvePaths maps each cited path to its file in the judged code. Reports often
// shorten paths; one that fits several files, or none, is left out. The map is
// nil if no judge is a report.
func (s *Session) ResolvePaths(ctx context.Context, code *subject.Subject) map[string]string {
	if !slices.ContainsFunc(s.Members, (*align.Member).FromReport) {
		return nil
	}
	files, _ := code.Files(ctx)
	byName := map[string][]string{}
	for _, file := range files {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	resolved := map[string]string{}
	for _, citation := range s.Citations() {
		fitting := slices.DeleteFunc(slices.Clone(byName[path.Base(citation.Path)]), func(file string) bool {
			return !strings.HasSuffix("/"+file, "/"+citation.Path)
		})
		if slices.Contains(fitting, citation.Path) {
			resolved[citation.Path] = citation.Path
		} else if len(fitting) == 1 {
			resolved[citation.Path] = fitting[0]
		}
	}
	return resolved
}
