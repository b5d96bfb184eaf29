//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// gateOnTerminal runs the unit gate on a pty, and types the keys once the cue has been printed.
func gateOnTerminal(t *testing.T, evaluation, line, cue, keys string) (screen string, state scoring.GateState) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "specjudge", "gates", "run", evaluation, "--gate", "unit="+line)
	terminal, err := pty.Start(command)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
	var seen bytes.Buffer
	for err == nil && !strings.Contains(seen.String(), cue) {
		_, err = io.CopyN(&seen, terminal, 1)
	}
	_, _ = terminal.WriteString(keys)
	_, _ = io.Copy(&seen, terminal)
	_ = command.Wait()
	saved, err := evalfile.Load(evaluation)
	if err != nil {
		t.Fatal(err)
	}
	return seen.String(), saved.Gates[scoring.UnitGate].State()
}

func TestGatesOnATerminal(t *testing.T) {
	repo, temp := gittest.New(t), t.TempDir()
	subject := scoring.Subject{Repository: repo.Dir, Head: scoring.Commit(repo.Commit("work", map[string]string{"a": "a"}))}
	criterion := scoring.AC{ID: "AC1", Waiver: "none", Checks: []scoring.Check{{ID: "I1", Text: "works"}}}
	e, err := scoring.New(scoring.Baseline{Stories: []scoring.Story{{ID: "S1", Priority: scoring.P0, ACs: []scoring.AC{criterion}}}}, subject, scoring.Details{Judge: "ana"})
	path := filepath.Join(t.TempDir(), "ana.eval.json")
	if err != nil || evalfile.Create(path, e) != nil {
		t.Fatal("cannot make the evaluation", err)
	}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("TMPDIR", temp)

	const hangsOnce = `test -e "$HOME/ran" || { touch "$HOME/ran"; kill -INT $PPID; sleep 600; }`
	if screen, state := gateOnTerminal(t, path, hangsOnce, "[y/N]", "\n"); state != scoring.GateOpen || !strings.Contains(screen, hangsOnce) || strings.Contains(screen, "──") {
		t.Errorf("declined, the gate is %s:\n%s", state, screen)
	}
	if screen, state := gateOnTerminal(t, path, hangsOnce, "[y/N]", "y\n"); state != scoring.GateOpen || !strings.Contains(screen, "cancelled") {
		t.Errorf("interrupted, the gate is %s:\n%s", state, screen)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("the interrupted run left %s", left[0].Name())
	}
	if screen, state := gateOnTerminal(t, path, hangsOnce, "──", ""); state != scoring.GatePass || strings.Contains(screen, "[y/N]") {
		t.Errorf("approved before, the gate is %s:\n%s", state, screen)
	}
}
