// Package shell is the root bubbletea model. It routes input to the current screen and its dialogs,
// runs their background jobs, and draws the footer. It imports no screen.
package shell

import (
	"cmp"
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

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Settings configure a shell.
type Settings struct {
	Keys  keys.Map
	Theme theme.Theme
	// Terminal receives the clipboard's escape sequence.
	Terminal io.Writer
	// InTmux sends copied text to tmux instead.
	InTmux bool
	// After makes the shell's timers. A test gives its own, and fires them by hand.
	After func(time.Duration, tea.Msg) tea.Cmd
	// QuickJobWait is how long Update waits for a job that blocks input. Most such jobs take
	// microseconds, which is far less than a trip through bubbletea's message queue.
	QuickJobWait time.Duration
}

// A Shell is a [tea.Model] and the [ui.Host] of the screen that it shows.
type Shell struct {
	settings     Settings
	size         ui.Size
	screen       ui.Screen
	dialogs      []ui.Dialog
	notice       notice
	frame        frame
	tickHandlers []func()

	jobs []*job
	// unsubscribed are the jobs for whose next result no command is waiting yet.
	unsubscribed []*job
	// running counts the jobs' goroutines, those of cancelled jobs too.
	running sync.WaitGroup
	// inputQueue holds the keys and mouse events that arrived while a job blocked input.
	inputQueue []tea.Msg
	commands   []tea.Cmd
	quitting   bool
	closeErr   error
	exitLines  []string
	// childHasTerminal is set while another program, such as an editor, is running.
	childHasTerminal atomic.Bool
}

// A notice is the message that is shown over the footer until the next key.
type notice struct {
	text    string
	isError bool
}

type tick struct{}

const tickInterval = 400 * time.Millisecond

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
	s.commands = append(s.commands, s.settings.After(tickInterval, tick{}))
	return s.flush()
}

// Update implements [tea.Model].
func (s *Shell) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	changed := true
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.size.Width = cmp.Or(msg.Width, defaultSize.Width)
		s.size.Height = cmp.Or(msg.Height, defaultSize.Height)
	case tea.KeyMsg:
		s.receiveKeys(msg)
	case tea.MouseMsg:
		s.inputQueue = append(s.inputQueue, msg)
	case tea.ResumeMsg:
		// bubbletea does not turn the mouse back on.
		s.commands = append(s.commands, tea.EnableMouseCellMotion)
	case postMsg:
		changed = s.deliver(msg)
	case slowMsg:
		msg.job.isSlow = true
		changed = slices.Contains(s.jobs, msg.job)
	case tick:
		for _, onTick := range s.tickHandlers {
			onTick()
		}
		s.commands = append(s.commands, s.settings.After(tickInterval, tick{}))
	case func():
		msg()
	}
	pressed := s.drainInput()
	if pressed && s.settings.QuickJobWait > 0 && s.blockingJob() != nil {
		deadline := time.After(s.settings.QuickJobWait)
		for s.awaitQuickJob(deadline) {
			s.drainInput()
		}
	}
	s.frame.stale = s.frame.stale || changed || pressed
	_, isKey := msg.(tea.KeyMsg)
	blocking := s.blockingJob()
	s.frame.postponed = isKey && blocking != nil && !blocking.isSlow
	if preparer, ok := s.screen.(ui.Preparer); ok {
		preparer.Prepare(ui.Size{Width: s.size.Width, Height: s.size.Height - 1})
	}
	return s, s.flush()
}

// flush hands bubbletea the commands that have been queued since the last message.
func (s *Shell) flush() tea.Cmd {
	s.subscribe()
	commands := s.commands
	s.commands = nil
	return tea.Batch(commands...)
}

// Notify implements [ui.Host].
func (s *Shell) Notify(format string, args ...any) {
	s.notice = notice{text: fmt.Sprintf(format, args...)}
}

// ShowError implements [ui.Host].
func (s *Shell) ShowError(err error) { s.notice = notice{text: err.Error(), isError: true} }

// OpenDialog implements [ui.Host].
func (s *Shell) OpenDialog(dialog ui.Dialog) { s.dialogs = append(s.dialogs, dialog) }

// CloseDialog implements [ui.Host].
func (s *Shell) CloseDialog() { s.dialogs = s.dialogs[:max(0, len(s.dialogs)-1)] }

// OnTick implements [ui.Host].
func (s *Shell) OnTick(tick func()) { s.tickHandlers = append(s.tickHandlers, tick) }

// KeyFor implements [ui.Host].
func (s *Shell) KeyFor(intent keys.Intent) string { return s.settings.Keys.Key(intent) }

// Exec implements [ui.Host].
func (s *Shell) Exec(command *exec.Cmd, done func(error)) {
	s.childHasTerminal.Store(true)
	// bubbletea would pass on its own output, the painter, which a child does not see as a terminal.
	command.Stdout = os.Stdout
	s.commands = append(s.commands, tea.ExecProcess(command, func(err error) tea.Msg {
		return func() {
			s.childHasTerminal.Store(false)
			// bubbletea does not turn the mouse back on.
			s.commands = append(s.commands, tea.EnableMouseCellMotion)
			done(err)
		}
	}))
}

// SwitchScreen implements [ui.Host].
func (s *Shell) SwitchScreen(screen ui.Screen) {
	s.leave()
	s.screen = screen
	screen.Start()
}

// Quit implements [ui.Host].
func (s *Shell) Quit() {
	s.quitting = true
	s.commands = append(s.commands, tea.Quit)
}

// PrintOnExit implements [ui.Host].
func (s *Shell) PrintOnExit(line string) { s.exitLines = append(s.exitLines, line) }

// ExitLines are the lines to print once the program has ended.
func (s *Shell) ExitLines() []string { return s.exitLines }

// Close ends every job and lets the screen finish. Call it when the program
// has ended, however that came about.
func (s *Shell) Close() error {
	s.leave()
	s.awaitJobs()
	return s.closeErr
}

// leave cancels the jobs of the current screen, drops its dialogs and closes it.
func (s *Shell) leave() {
	for _, running := range s.jobs {
		running.stop()
	}
	s.jobs, s.dialogs, s.tickHandlers = nil, nil, nil
	if closer, ok := s.screen.(ui.Closer); ok {
		s.closeErr = errors.Join(s.closeErr, closer.Close())
	}
	s.screen = nil
}
