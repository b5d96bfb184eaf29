// Package tui is specjudge's terminal app.
package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/lib/config"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/screen/judge"
	"github.com/specjudge/specjudge/tui/internal/shell"
	"github.com/specjudge/specjudge/tui/internal/shell/painter"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Options adjust the app. The zero value follows the user's settings file.
type Options struct {
	// Repo is the repository of an evaluation that is not to find its own.
	Repo string
	// Theme is "terminal", "dark", "light" or "mono".
	Theme string
}

// Run opens an evaluation on the process's terminal, and returns when the user
// quits or the context ends. If it returns nil, every verdict is saved.
func Run(ctx context.Context, evaluationPath string, options Options) error {
	fsutil.Trust(evaluationPath)
	return show(ctx, options, func(host ui.Host) (ui.Screen, error) {
		return judge.Open(host, evaluationPath, options.Repo)
	})
}

// show runs the app, starting on the screen that open returns. If open fails, the terminal is left
// untouched.
func show(ctx context.Context, options Options, open func(ui.Host) (ui.Screen, error)) error {
	settings, err := loadSettings(options)
	if err != nil {
		return err
	}
	terminal := &painter.Painter{Device: os.Stdout}
	settings.Terminal = terminal
	settings.InTmux = os.Getenv("TMUX") != ""
	root := shell.New(settings)
	screen, err := open(root)
	if err != nil {
		return err
	}
	root.SwitchScreen(screen)
	ctx, stop := root.UntilSignal(ctx)
	defer stop()
	program := tea.NewProgram(terminal.Wrap(root),
		tea.WithOutput(terminal),
		tea.WithFPS(1), // The painter draws the frames, so bubbletea's own timer has nothing to do.
		tea.WithContext(ctx),
		tea.WithoutSignalHandler(),
		tea.WithAltScreen(),
		tea.WithMouseCellMotion(),
	)
	_, err = program.Run()
	if ctx.Err() != nil {
		// A signal or a cancelled context is an ordinary way to quit.
		err = nil
	}
	err = errors.Join(err, root.Close())
	for _, line := range root.ExitLines() {
		fmt.Fprintln(os.Stderr, text.Visible(line))
	}
	return err
}

// loadSettings reads the user's keys and theme. The options override the theme, and so does
// NO_COLOR.
func loadSettings(options Options) (shell.Settings, error) {
	user, err := config.Load()
	if err != nil {
		return shell.Settings{}, err
	}
	changes := map[string][]string{}
	for name, bound := range user.Keys {
		changes[name] = bound
	}
	settings := shell.Settings{QuickJobWait: 2 * time.Millisecond}
	settings.Keys, err = keys.NewMap(changes)
	if err != nil {
		return settings, &text.Error{Path: user.Path, Err: err}
	}
	settings.Theme, err = theme.Named(user.Theme)
	if err != nil {
		return settings, &text.Error{Path: user.Path, Err: err}
	}
	if options.Theme != "" {
		settings.Theme, err = theme.Named(options.Theme)
	} else if os.Getenv("NO_COLOR") != "" {
		settings.Theme, err = theme.Named("mono")
	}
	return settings, err
}
