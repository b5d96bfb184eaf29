// Package uitest runs screens in tests, with no terminal and no real timer. Each key is handled
// completely, with the jobs that it starts, before the next is sent.
package uitest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/shell"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// An App is a shell under test.
type App struct {
	// Terminal collects what is written straight to the terminal, such as the clipboard sequence.
	Terminal strings.Builder
	// Quit is set once the app has asked to end.
	Quit bool
	// Busy sums the time spent in Update and View, for benchmarks.
	Busy time.Duration

	t      testing.TB
	shell  *shell.Shell
	size   ui.Size
	timers []tea.Msg
}

// Main is a TestMain that keeps tests out of the user's own folders.
func Main(m *testing.M) int {
	home, err := os.MkdirTemp("", "specjudge-home-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for name, value := range map[string]string{
		"HOME":                home,
		"XDG_CACHE_HOME":      filepath.Join(home, "cache"),
		"XDG_CONFIG_HOME":     filepath.Join(home, "config"),
		"GIT_CONFIG_NOSYSTEM": "1",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	return m.Run()
}

// Start shows a screen at 120x32, and closes it when the test ends.
func Start[S ui.Screen](t testing.TB, open func(ui.Host) (S, error)) *App {
	t.Helper()
	bindings, err := keys.NewMap(nil)
	if err != nil {
		t.Fatal(err)
	}
	app := &App{t: t}
	holdTimer := func(_ time.Duration, msg tea.Msg) tea.Cmd {
		app.timers = append(app.timers, msg)
		return nil
	}
	app.shell = shell.New(shell.Settings{Keys: bindings, Terminal: &app.Terminal, After: holdTimer})
	screen, err := open(app.shell)
	if err != nil {
		t.Fatal(err)
	}
	app.shell.SwitchScreen(screen)
	t.Cleanup(func() { _ = app.Close() })
	app.settle(app.shell.Init())
	return app.Resize(120, 32)
}

// Close ends the app as a signal would.
func (a *App) Close() error { return a.shell.Close() }

// Send delivers messages as one burst, and then all that follows from them.
func (a *App) Send(messages ...tea.Msg) *App {
	a.t.Helper()
	var commands []tea.Cmd
	for _, msg := range messages {
		commands = append(commands, a.update(msg))
	}
	a.settle(commands...)
	return a
}

// update draws after each message, as bubbletea does.
func (a *App) update(msg tea.Msg) tea.Cmd {
	began := time.Now()
	_, command := a.shell.Update(msg)
	a.shell.View()
	a.Busy += time.Since(began)
	return command
}

// settle runs commands, and those that they lead to, until none is left.
func (a *App) settle(commands ...tea.Cmd) {
	a.t.Helper()
	for steps := 0; len(commands) > 0; steps++ {
		if steps > 1_000_000 {
			a.t.Fatal("the app never settles")
		}
		command := commands[0]
		commands = commands[1:]
		if command == nil {
			continue
		}
		switch msg := command().(type) {
		case tea.BatchMsg:
			commands = append(commands, msg...)
		case tea.QuitMsg:
			a.Quit = true
		default:
			commands = append(commands, a.update(msg))
		}
	}
	a.checkFrame()
}

// checkFrame fails the test if the frame is larger than the terminal, or holds an escape sequence
// that is not a colour.
func (a *App) checkFrame() {
	a.t.Helper()
	rows := strings.Split(a.shell.View(), "\n")
	if len(rows) > max(1, a.size.Height) {
		a.t.Fatalf("%d rows on a terminal of %d:\n%s", len(rows), a.size.Height, a.Screen())
	}
	for _, row := range rows {
		uncoloured := colours().ReplaceAllString(row, "")
		if ui.Width(row) > a.size.Width || strings.ContainsFunc(uncoloured, unicode.IsControl) {
			a.t.Fatalf("a row is too wide for %d cells, or holds a control character: %q", a.size.Width, row)
		}
	}
}

// Resize changes the terminal's size.
func (a *App) Resize(width, height int) *App {
	a.t.Helper()
	a.size = ui.Size{Width: width, Height: height}
	return a.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Tick fires the timers that are pending.
func (a *App) Tick() *App {
	a.t.Helper()
	timers := a.timers
	a.timers = nil
	return a.Send(timers...)
}

// Type presses keys one by one. A named key stands in angle brackets: "x<enter>".
func (a *App) Type(keys string) *App {
	a.t.Helper()
	for _, key := range Keys(keys) {
		a.Send(key)
	}
	return a
}

// Burst is Type with no pause, as from a script or a very fast typist.
func (a *App) Burst(keys string) *App {
	a.t.Helper()
	return a.Send(Keys(keys)...)
}

// Frame is the screen with its colours.
func (a *App) Frame() string { return a.shell.View() }

// Screen is the screen as plain text.
func (a *App) Screen() string {
	rows := strings.Split(ansi.Strip(a.shell.View()), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n") + "\n"
}

// Sees fails the test unless the screen holds each text.
func (a *App) Sees(texts ...string) *App {
	a.t.Helper()
	return a.expect(true, texts)
}

// Lacks fails the test if the screen holds any of the texts.
func (a *App) Lacks(texts ...string) *App {
	a.t.Helper()
	return a.expect(false, texts)
}

func (a *App) expect(present bool, texts []string) *App {
	a.t.Helper()
	for _, text := range texts {
		if strings.Contains(a.Screen(), text) != present {
			a.t.Fatalf("%q on the screen: %t, want %t:\n%s", text, !present, present, a.Screen())
		}
	}
	return a
}

// Golden compares the screen with testdata/screens/NAME.txt at the module's root.
func (a *App) Golden(name string) *App {
	a.t.Helper()
	path := filepath.Join("..", "..", "..", "..", "testdata", "screens", name+".txt")
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(path, []byte(a.Screen()), 0o666); err != nil {
			a.t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != a.Screen() {
		a.t.Errorf("the screen differs from %s (%v); UPDATE_GOLDEN=1 accepts it:\n%s", path, err, a.Screen())
	}
	return a
}
