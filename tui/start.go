package tui

import (
	"context"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/screen/judge"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Request says what is judged and by whom, as the subject flags do. Each
// empty field takes its default.
type Request struct {
	Base, Head    string
	Worktree      bool
	Judge, Author string
	Pass          int
	Derived       []string
	Stories       []scoring.StoryID
	// Paths limit the diff surface, and start at the repository's root.
	Paths []string
	// Dir is where evaluations and reports go.
	Dir string
}

// Start is [Run] for a spec, a baseline, an evaluation or a report, which it tells apart by their
// content. An empty path opens the home screen, which lists those that the repository has.
func Start(ctx context.Context, path string, r Request, options Options) error {
	fsutil.Trust(path, r.Dir)
	return show(ctx, options, func(host ui.Host) (ui.Screen, error) {
		router := judge.NewRouter(host, options.Repo)
		if path == "" {
			return router.Home(), nil
		}
		return router.FirstScreen(ctx, path, workspace.Request{
			Repo: options.Repo, Base: r.Base, Head: r.Head, Worktree: r.Worktree,
			Judge: r.Judge, Author: r.Author, Pass: r.Pass,
			Derived: r.Derived, Stories: r.Stories, Paths: r.Paths, Dir: r.Dir,
		})
	})
}
