// Package newevaluation has the screen that shows the Setup and Baseline tabs before
// an evaluation exists, and the router that opens the right screen for a file.
package newevaluation

import (
	"context"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/app/demo"
	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/tui/internal/screen/home"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Router switches between the home screen, the new evaluation screen and the judging
// screen.
type Router struct {
	Host ui.Host
	// Judge reads an evaluation and makes its screen. It is called in the background.
	Judge func(path, repo string) (ui.Screen, error)
	// Repo is where the home screen looks; "" is the current folder.
	Repo string
}

// A destination is a screen, with the notices to show on it.
type destination struct {
	screen  ui.Screen
	notices []string
}

func (router Router) showNotices(dest destination) {
	if len(dest.notices) > 0 {
		router.Host.Notify("%s", strings.Join(dest.notices, " "))
	}
}

// FirstScreen returns the screen for a file named on the command line.
func (router Router) FirstScreen(ctx context.Context, path string, r workspace.Request) (ui.Screen, error) {
	target, err := launch.Route(ctx, path, r, launch.FromCommandLine)
	if err != nil {
		return nil, err
	}
	if target.Open != nil {
		target.Request.Repo = r.Repo
	}
	dest, err := router.destinationOf(ctx, target)
	router.showNotices(dest)
	return dest.screen, err
}

func (router Router) destinationOf(ctx context.Context, target launch.Target) (destination, error) {
	if target.Open == nil {
		router.Repo = target.Request.Repo
		return destination{screen: newScreen(router, target)}, nil
	}
	opened, err := target.Open(ctx)
	if err != nil {
		return destination{}, err
	}
	screen, err := router.Judge(opened.Path, target.Request.Repo)
	isAnothers := opened.IsAnothers != nil && opened.IsAnothers()
	if judging, ok := screen.(interface{ OfferReview() }); ok && isAnothers {
		judging.OfferReview()
	}
	return destination{screen, opened.Notices}, err
}

// Follow finds a target in the background, blocking input meanwhile, and switches to its
// screen.
func (router Router) Follow(label string, find func(context.Context) (launch.Target, error)) {
	router.follow(label, find, func() {})
}

func (router Router) follow(label string, find func(context.Context) (launch.Target, error), then func()) {
	ui.Await(router.Host, label, func(ctx context.Context) (destination, error) {
		target, err := find(ctx)
		if err != nil {
			return destination{}, err
		}
		return router.destinationOf(ctx, target)
	}, func(dest destination) {
		router.Host.SwitchScreen(dest.screen)
		router.showNotices(dest)
		then()
	})
}

// Home returns the home screen.
func (router Router) Home() ui.Screen {
	screen := home.New(router.Host, router.Repo)
	screen.OnOpen, screen.OnDemo = router.openEntry, router.openDemo
	return screen
}

// GoHome shows the home screen.
func (router Router) GoHome() { router.Host.SwitchScreen(router.Home()) }

func (router Router) openEntry(root string, entry discover.Entry) {
	router.Follow("opening", func(ctx context.Context) (launch.Target, error) {
		return launch.Route(ctx, entry.Path, workspace.Request{Repo: root}, launch.FromPicker)
	})
}

func (router Router) openDemo() {
	var sample demo.Demo
	router.follow("writing the demo", func(ctx context.Context) (_ launch.Target, err error) {
		sample, err = demo.Write(ctx, demo.Options{})
		open := func(context.Context) (launch.Opened, error) { return launch.Opened{Path: sample.Evaluation}, nil }
		return launch.Target{Open: open}, err
	}, func() {
		router.Host.PrintOnExit("To come back to the demo: specjudge score " + shellquote.Join(sample.Evaluation))
	})
}
