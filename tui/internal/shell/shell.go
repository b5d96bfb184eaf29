// Package shell is the root model. It routes keys to one screen and its
// dialogs, runs their jobs, and draws the footer; it knows no screen.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Settings are what the shell needs from outside.
type Settings struct {
	Keys  keys.Map
	Theme theme.Theme
	// Terminal receives the clipboard's escape sequence.
	Terminal io.Writer
	// After makes the shell's timers. A test gives its own, and fires them by hand.
	After func(time.Duration, tea.Msg) tea.Cmd
	// Grace is how long a key waits in place for a job that holds the keys. Most
	// such jobs take microseconds, and a trip through the program's queue far longer.
	Grace time.Duration
}

// A Shell is a [tea.Model] and the [ui.Host] of the screen that it shows.
type Shell struct {
	settings Settings
	size     ui.Size
	screen   ui.Screen
	dialogs  []ui.Dialog
	notice   notice
	frame    frame
	ticks    []func()

	jobs []*job
	// unheard are the jobs whose next post nobody waits for yet.
	unheard []*job
	// running counts the jobs' goroutines, those of cancelled jobs too.
	running sync.WaitGroup
	// waiting holds the input that arrived while a job held the keys.
	waiting   []tea.Msg
	commands  []tea.Cmd
	quitting  bool
	closeErr  error
	farewells []string
	// lent is set while another program has the terminal.
	lent atomic.Bool
}

type notice struct {
	text    string
	refusal bool
}

type tick struct{}

const tickEvery = 400 * time.Millisecond

// New makes a shell. Give it a screen with Switch before it runs.
func New(settings Settings) *Shell {
	if settings.After == nil {
		settings.After = func(wait time.Duration, msg tea.Msg) tea.Cmd {
			return tea.Tick(wait, func(time.Time) tea.Msg { return msg })
		}
	}
	return &Shell{settings: settings}
}

// Init implements [tea.Model].
func (s *Shell) Init() tea.Cmd {
	s.commands = append(s.commands, s.settings.After(tickEvery, tick{}))
	return s.flush()
}

// Update implements [tea.Model].
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	changed := true
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.size = ui.Size{Width: cmp.Or(msg.Width, assumed.Width), Height: cmp.Or(msg.Height, assumed.Height)}
	case tea.KeyMsg:
		s.receiveKeys(msg)
	case tea.MouseMsg:
		s.waiting = append(s.waiting, msg)
	case tea.ResumeMsg:
		// bubbletea does not turn the mouse back on.
		s.commands = append(s.commands, tea.EnableMouseCellMotion)
	case posted:
		changed = s.deliver(msg)
	case overdue:
		msg.job.overdue = true
		changed = slices.Contains(s.jobs, msg.job)
	case tick:
		for _, each := range s.ticks {
			each()
		}
		s.commands = append(s.commands, s.settings.After(tickEvery, tick{}))
	case func():
		msg()
	}
	pressed := s.drainInput()
	if pressed && s.settings.Grace > 0 && s.holder() != nil {
		for grace := time.After(s.settings.Grace); s.hearQuickJob(grace); {
			s.drainInput()
		}
	}
	s.frame.stale = s.frame.stale || changed || pressed
	_, isKey := msg.(tea.KeyMsg)
	holder := s.holder()
	s.frame.postponed = isKey && holder != nil && !holder.overdue
	if preparer, ok := s.screen.(ui.Preparer); ok {
		preparer.Prepare(ui.Size{Width: s.size.Width, Height: s.size.Height - 1})
	}
	return s, s.flush()
}

func (s *Shell) flush() tea.Cmd {
	s.listen()
	commands := s.commands
	s.commands = nil
	return tea.Batch(commands...)
}

// Say implements [ui.Host].
func (s *Shell) Say(format string, args ...any) {
	s.notice = notice{text: fmt.Sprintf(format, args...)}
}

// Refuse implements [ui.Host].
func (s *Shell) Refuse(err error) { s.notice = notice{text: err.Error(), refusal: true} }

// Show implements [ui.Host].
func (s *Shell) Show(dialog ui.Dialog) { s.dialogs = append(s.dialogs, dialog) }

// Dismiss implements [ui.Host].
func (s *Shell) Dismiss() { s.dialogs = s.dialogs[:max(0, len(s.dialogs)-1)] }

// Every implements [ui.Host].
func (s *Shell) Every(tick func()) { s.ticks = append(s.ticks, tick) }

// Key implements [ui.Host].
func (s *Shell) Key(intent keys.Intent) string { return s.settings.Keys.Key(intent) }

// Exec implements [ui.Host].
func (s *Shell) Exec(command *exec.Cmd, done func(error)) {
	s.lent.Store(true)
	// bubbletea would give it the canvas, which is no terminal to a child process.
	command.Stdout = os.Stdout
	s.commands = append(s.commands, tea.ExecProcess(command, func(err error) tea.Msg {
		return func() {
			s.lent.Store(false)
			// bubbletea does not turn the mouse back on.
			s.commands = append(s.commands, tea.EnableMouseCellMotion)
			done(err)
		}
	}))
}

// Copy implements [ui.Host].
func (s *Shell) Copy(text string) {
	ui.Await(s, "", func(context.Context) (int, error) {
		return io.WriteString(s.settings.Terminal, ansi.SetSystemClipboard(text))
	}, func(int) {})
}

// Switch implements [ui.Host].
func (s *Shell) Switch(screen ui.Screen) {
	s.leave()
	s.screen = screen
	screen.Start()
}

// Quit implements [ui.Host].
func (s *Shell) Quit() {
	s.quitting = true
	s.commands = append(s.commands, tea.Quit)
}

// Farewell implements [ui.Host].
func (s *Shell) Farewell(line string) { s.farewells = append(s.farewells, line) }

// Farewells are the lines to print once the program has ended.
func (s *Shell) Farewells() []string { return s.farewells }

// Close ends every job and lets the screen finish. Call it when the program
// has ended, however that came about.
func (s *Shell) Close() error {
	s.leave()
	s.awaitJobs()
	return s.closeErr
}

func (s *Shell) leave() {
	for _, running := range s.jobs {
		running.stop()
	}
	s.jobs, s.dialogs, s.ticks = nil, nil, nil
	if closer, ok := s.screen.(ui.Closer); ok {
		s.closeErr = errors.Join(s.closeErr, closer.Close())
	}
	s.screen = nil
}
