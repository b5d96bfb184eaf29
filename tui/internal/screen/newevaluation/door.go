// Package newevaluation is the way into an evaluation: it shows the screen that a file
// leads to, and holds Setup and Baseline until there is an evaluation to open.
package newevaluation

import (
	"context"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/app/demo"
	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/tui/internal/screen/home"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Door leads from one screen to another.
type Door struct {
	Host ui.Host
	// Judge reads an evaluation and makes its screen. It is called from jobs.
	Judge func(path, repo string) (ui.Screen, error)
	// Repo is where the home screen looks; "" is the current folder.
	Repo string
}

// An arrival is a screen, and what to say once it is shown.
type arrival struct {
	screen  ui.Screen
	notices []string
}

func (d Door) tell(a arrival) {
	if len(a.notices) > 0 {
		d.Host.Say("%s", strings.Join(a.notices, " "))
	}
}

// First is the screen of a file on the command line.
func (d Door) First(ctx context.Context, path string, r workspace.Request) (ui.Screen, error) {
	target, err := launch.Route(ctx, path, r, launch.Named)
	if err != nil {
		return nil, err
	}
	if target.Open != nil {
		target.Request.Repo = r.Repo
	}
	a, err := d.reach(ctx, target)
	d.tell(a)
	return a.screen, err
}

func (d Door) reach(ctx context.Context, target launch.Target) (arrival, error) {
	if target.Open == nil {
		d.Repo = target.Request.Repo
		return arrival{screen: newScreen(d, target)}, nil
	}
	opened, err := target.Open(ctx)
	if err != nil {
		return arrival{}, err
	}
	screen, err := d.Judge(opened.Path, target.Request.Repo)
	return arrival{screen, opened.Notices}, err
}

// Follow finds a target while the keys wait, and shows it.
func (d Door) Follow(label string, find func(context.Context) (launch.Target, error)) {
	d.follow(label, find, func() {})
}

func (d Door) follow(label string, find func(context.Context) (launch.Target, error), then func()) {
	ui.Await(d.Host, label, func(ctx context.Context) (arrival, error) {
		target, err := find(ctx)
		if err != nil {
			return arrival{}, err
		}
		return d.reach(ctx, target)
	}, func(a arrival) {
		d.Host.Switch(a.screen)
		d.tell(a)
		then()
	})
}

// Home is the list of what the repository has.
func (d Door) Home() ui.Screen {
	screen := home.New(d.Host, d.Repo)
	screen.Open, screen.Demo = d.openEntry, d.openDemo
	return screen
}

// GoHome shows the home screen.
func (d Door) GoHome() { d.Host.Switch(d.Home()) }

func (d Door) openEntry(root string, entry discover.Entry) {
	d.follow("opening", func(ctx context.Context) (launch.Target, error) {
		return launch.Route(ctx, entry.Path, workspace.Request{Repo: root}, launch.Picked)
	}, func() {
		if entry.Kind == detect.Evaluation && entry.Judge != "" && !entry.Mine {
			d.Host.Say("This is %s's evaluation, and what you mark is saved under that name. Setup starts one of your own.", entry.Judge)
		}
	})
}

func (d Door) openDemo() {
	var sample demo.Demo
	d.follow("writing the demo", func(ctx context.Context) (_ launch.Target, err error) {
		sample, err = demo.Write(ctx, demo.Options{})
		return launch.Target{Open: func(context.Context) (launch.Opened, error) { return launch.Opened{Path: sample.Evaluation}, nil }}, err
	}, func() {
		d.Host.Farewell("To come back to the demo: specjudge score " + shellquote.Join(sample.Evaluation))
	})
}
