//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/dev/ptytest"
	"github.com/specjudge/specjudge/scoring"
)

const (
	kilnChecks   = 60
	kilnBaseline = "specs/evaluations/_ac-baseline.md"
	kilnCode     = "package kiln\n\n// Fire heats the kiln.\nfunc Fire() int {\n\treturn 900\n}\n"
)

// A kilnJob is a small repository with a blank evaluation, in which each press
// of m marks the next check.
type kilnJob struct {
	person
	repo *gittest.Repo
	path string
}

func newKilnJob(t *testing.T) kilnJob { return kilnJobOf(newPerson(t)) }

func kilnJobOf(p person) kilnJob {
	repo := gittest.At(p.t, p.dir)
	repo.Git("init", "-q", "-b", "main")
	repo.Commit("start", map[string]string{kilnBaseline: baselineOf(kilnChecks)})
	repo.Commit("fire", map[string]string{"kiln.go": kilnCode})
	p.run("baseline", "freeze", kilnBaseline)
	return kilnJob{p, repo, p.abs(p.run("new", kilnBaseline))}
}

// baselineOf has one I-check in each criterion, and a hundred of those in each story.
func baselineOf(checks int) string {
	var b strings.Builder
	b.WriteString("# AC baseline: Kiln\n")
	for i := range checks {
		if i%100 == 0 {
			fmt.Fprintf(&b, "\n## S%d (P0): Firing\n", i/100+1)
		}
		fmt.Fprintf(&b, "\n### AC%d\nThe kiln fires.\n\n- I1: Fire heats the kiln\n- T: waived, by hand\n", i%100+1)
	}
	return b.String()
}

func kilnCheck(i int) scoring.CheckRef { return scoring.CheckRef(fmt.Sprintf("S1.AC%d.I1", i+1)) }

func (j kilnJob) judge() *ptytest.Terminal {
	j.t.Helper()
	return j.open("score", j.path).Sees("func Fire")
}

func (j kilnJob) judged() int { return j.load(j.path).Result().Checks.Judged() }

func (j kilnJob) savedAt(count int) string { return fmt.Sprint(count, "/", kilnChecks, " · ") }

// isTidy fails if more unfinished saves lie beside the evaluation than allowed.
func (j kilnJob) isTidy(allowed int) {
	j.t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(j.path)); len(entries) > 2+allowed {
		j.t.Fatalf("the folder holds %v", entries)
	}
}

func (p person) abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.dir, path)
}

func (p person) succeeds(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p person) contentOf(path string) string {
	p.t.Helper()
	content, err := os.ReadFile(p.abs(path))
	p.succeeds(err)
	return string(content)
}

func (p person) put(path, content string) {
	p.t.Helper()
	p.succeeds(os.MkdirAll(filepath.Dir(p.abs(path)), 0o777))
	p.succeeds(os.WriteFile(p.abs(path), []byte(content), 0o666))
}

// after runs the program from a shell that has first run the line.
func (p person) after(line string, args ...string) *exec.Cmd {
	command := exec.Command("sh", append([]string{"-c", line + `; exec specjudge "$@"`, "sh"}, args...)...)
	command.Dir, command.Env = p.dir, p.env
	return command
}

// refuses fails unless the command ends with the code, and says the words.
func (p person) refuses(command *exec.Cmd, code int, words string) {
	p.t.Helper()
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != code || !strings.Contains(string(out), words) {
		p.t.Errorf("%q: exit code %d, want %d and %q:\n%.400s", command.Args[1:], got, code, words, out)
	}
}

func (p person) waitsUntil(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never: %s", what)
		}
	}
}
