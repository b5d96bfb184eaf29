//go:build unix

package tui

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/ptytest"
	"github.com/specjudge/specjudge/internal/lib/terminit"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/screen/judge"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A faulty screen is the real one, but that the help key makes it panic.
type faulty struct {
	*judge.Screen
	host   ui.Host
	place  string
	broken bool
}

func (f *faulty) KeyHandlers() []ui.KeyHandler {
	return append(f.Screen.KeyHandlers(), ui.KeyHandler{Intent: keys.Help, Do: func() {
		switch f.place {
		case "update":
			panic("a sample fault")
		case "view":
			f.broken = true
		case "job":
			ui.Background(f.host, "", func(context.Context) (int, error) { panic("a sample fault") }, func(int) {})
		}
	}})
}

func (f *faulty) View(size ui.Size) []string {
	if f.broken {
		panic("a sample fault")
	}
	return f.Screen.View(size)
}

func TestAPanicRestoresTheTerminalAndSaves(t *testing.T) {
	// The test runs itself on a terminal, as the app.
	if place := os.Getenv("PANIC_IN"); place != "" {
		terminit.Restore()
		err := show(t.Context(), Options{}, func(host ui.Host) (ui.Screen, error) {
			screen, err := judge.Open(host, "ana.eval.json", "")
			return &faulty{Screen: screen, host: host, place: place}, err
		})
		if err != nil {
			os.Exit(7)
		}
		return
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := []string{"-test.run=^" + t.Name() + "$"}
	for _, place := range []string{"update", "view", "job"} {
		t.Run(place, func(t *testing.T) {
			app := exec.Command(self, command...)
			app.Dir, app.Env = t.TempDir(), append(ptytest.Env(t, t.TempDir()), "PANIC_IN="+place)
			path := filepath.Join(app.Dir, "ana.eval.json")
			if err := evalfile.Create(path, evaltest.FromPattern("P0 ???/?")); err != nil {
				t.Fatal(err)
			}
			term := ptytest.Start(t, app, 120, 32).Sees("stored evidence only")
			if code := term.Type("3x\tread it\rx\tread it\r?").Wait(); code != 7 || !strings.Contains(term.Raw(), "a sample fault") {
				t.Errorf("exit code %d:\n%s", code, term.Screen())
			}
			term.IsRestored()
			if saved, err := evalfile.Load(path); err != nil || saved.Checks["S1.AC1.I2"].Verdict != scoring.Unmet {
				t.Errorf("the last verdict is not saved: %v", err)
			}
		})
	}
}
