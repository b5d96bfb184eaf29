//go:build unix

// Package ptytest runs a program on a pseudo-terminal that answers no query,
// and reads its screen through a terminal emulator.
package ptytest

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience is long, since a busy machine is no failure. No test waits it out
// unless it fails.
const patience = 60 * time.Second

// A Terminal is a running program with its screen.
type Terminal struct {
	// Command is for signals; Wait waits for it.
	Command *exec.Cmd

	t      testing.TB
	device *os.File
	// drained closes when the program's output has ended.
	drained chan struct{}

	mutex  sync.Mutex
	screen *vt.Emulator
	raw    bytes.Buffer
}

// QuickGC spares a short run of the program its garbage collections, which are a quarter of its time.
const QuickGC = "GOGC=800"

// Env is an environment of its own for a user named ana, with a home in the folder.
func Env(t testing.TB, home string) []string {
	t.Helper()
	const gitConfig = "[user]\nname = ana\nemail = ana@example.com\n"
	if err := os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(gitConfig), 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TERM=xterm-256color", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		QuickGC,
	}
}

// Start runs the command, and kills it at the end of the test if it still runs.
func Start(t testing.TB, command *exec.Cmd, width, height uint16) *Terminal {
	t.Helper()
	device, err := pty.StartWithSize(command, &pty.Winsize{Cols: width, Rows: height})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{Command: command, t: t, device: device, drained: make(chan struct{}),
		screen: vt.NewEmulator(int(width), int(height))}
	// The emulator's answers are thrown away.
	go func() { _, _ = io.Copy(io.Discard, term.screen) }()
	go func() {
		defer close(term.drained)
		_, _ = io.Copy(recorder{term}, device)
	}()
	t.Cleanup(func() {
		if command.ProcessState == nil {
			_ = command.Process.Kill()
			_ = command.Wait()
		}
		_ = device.Close()
	})
	return term
}

type recorder struct{ *Terminal }

func (r recorder) Write(data []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raw.Write(data)
	return r.screen.Write(data)
}

// Type sends bytes as a keyboard would: "\r" is enter.
func (term *Terminal) Type(keys string) *Terminal {
	term.t.Helper()
	if _, err := io.WriteString(term.device, keys); err != nil {
		term.t.Fatal(err)
	}
	return term
}

// Screen is the text on the screen now.
func (term *Terminal) Screen() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.screen.String()
}

// Raw is every byte that the program has written.
func (term *Terminal) Raw() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.raw.String()
}

// Sees waits until the screen holds all the texts at once.
func (term *Terminal) Sees(texts ...string) *Terminal {
	term.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		screen, missing := term.Screen(), ""
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				missing = text
			}
		}
		if missing == "" {
			return term
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("the screen never showed %q:\n%s", missing, screen)
		}
	}
}

// Wait gives the exit code, or -1 after a signal.
func (term *Terminal) Wait() int {
	term.t.Helper()
	select {
	case <-term.drained:
	case <-time.After(patience):
		term.t.Fatalf("the program did not end:\n%s", term.Screen())
	}
	_ = term.Command.Wait()
	return term.Command.ProcessState.ExitCode()
}
