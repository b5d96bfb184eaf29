//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/ptytest"
	"github.com/specjudge/specjudge/scoring"
)

// A hangingGate is the demo with build passed, and lint running with a child of its own.
type hangingGate struct {
	person
	term       *ptytest.Terminal
	path, temp string
}

func startHangingGate(t *testing.T, before string) hangingGate {
	g := hangingGate{person: newPerson(t), temp: t.TempDir()}
	g.env = append(g.env, "TMPDIR="+g.temp)
	g.path = g.run("demo", "own", "--no-tui")
	lint := "sleep 60 & echo $! > '" + filepath.Join(g.dir, "child") + "'; " + before + "; echo $((40+2)) waits; wait"
	g.run("gates", "pin", g.path, "--gate", "build=true", "--gate", "lint="+lint)
	g.term = g.open("score", g.path).Type("7R").Sees("Y approve and run")
	time.Sleep(700 * time.Millisecond)
	g.term.Type("Y").Sees("42 waits")
	return g
}

func (g hangingGate) leftNothing() {
	g.t.Helper()
	child, err := os.ReadFile(filepath.Join(g.dir, "child"))
	// An orphan may stay a zombie where nothing reaps it.
	if state, _ := exec.Command("ps", "-o", "stat=", "-p", strings.TrimSpace(string(child))).Output(); err != nil || len(state) > 0 && !strings.Contains(string(state), "Z") {
		g.t.Errorf("the gate's child is %q: %v", state, err)
	}
	if copies, _ := filepath.Glob(filepath.Join(g.temp, "specjudge-gates-*")); len(copies) > 0 {
		g.t.Errorf("the copy is still there: %v", copies)
	}
	if states := g.load(g.path).Result().Gates; states["build"] != scoring.GatePass || states["lint"] != scoring.GateOpen {
		g.t.Errorf("the gates are %v", states)
	}
}

func TestEndingTheAppEndsARunningGate(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]syscall.Signal{"quit": 0, "hang-up": syscall.SIGHUP, "interrupt": syscall.SIGINT, "termination": syscall.SIGTERM} {
		t.Run(name, func(t *testing.T) {
			g := startHangingGate(t, "true")
			g.term.Type("3flending/service.go:13\rm").Sees("1/24", "gates running")
			if signal == 0 {
				g.term.Type("q")
			} else if err := g.term.Command.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if code := g.term.Wait(); code != 0 {
				t.Errorf("exit code %d", code)
			}
			g.leftNothing()
			if _, after, restored := strings.Cut(g.term.Raw(), "\x1b[?1049l"); !restored || !strings.Contains(after, "lint was cancelled") {
				t.Errorf("the terminal was restored: %t, and then shows %q", restored, after)
			}
			if g.load(g.path).Checks["S1.AC1.I1"].Verdict != scoring.Met {
				t.Error("the verdict given meanwhile is lost")
			}
		})
	}
}

func TestLiveOutputScrollsAndARunIsCancelled(t *testing.T) {
	g := startHangingGate(t, "seq 200000")
	g.term.Sees("following", "200000").Type("\x15\x15\x15").Sees("paused", "199950").Type("G").Sees("following", "42 waits")
	g.term.Type("X").Sees("lint was cancelled")
	g.term.Sees("saved")
	g.leftNothing()
}

func TestDecliningToMutateNamesMutatesOwnFlags(t *testing.T) {
	p := newPerson(t)
	path := p.run("demo", "own", "--no-tui")
	p.run("mark", path, "S1.AC1.I1", "met", "--cite", "lending/service.go:13")
	p.open("mutate", path, "S1.AC1.T1", "--setup", "true", "--test", "true").
		Sees("[y/N]").Type("n\r").Sees("--test COMMAND")
}
