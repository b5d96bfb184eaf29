//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/dev/ptytest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A person has a home of their own, and runs the program that TestMain put on PATH.
type person struct {
	t   *testing.T
	dir string
	env []string
}

func newPerson(t *testing.T) person {
	t.Parallel()
	return person{t: t, dir: t.TempDir(), env: ptytest.Env(t, t.TempDir())}
}

func (p person) command(args ...string) *exec.Cmd {
	command := exec.Command("specjudge", args...)
	command.Dir, command.Env = p.dir, p.env
	return command
}

func (p person) run(args ...string) string {
	p.t.Helper()
	command := p.command(args...)
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		p.t.Fatalf("specjudge %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func (p person) open(args ...string) *ptytest.Terminal {
	p.t.Helper()
	return ptytest.Start(p.t, p.command(args...), 120, 32)
}

func (p person) load(path string) *scoring.Evaluation {
	p.t.Helper()
	evaluation, err := evalfile.Load(path)
	if err != nil {
		p.t.Fatal(err)
	}
	return evaluation
}

func keysToSelect(span scoring.Span) string {
	return fmt.Sprintf("f%s:%d\rv%s", span.Path, span.First, strings.Repeat("j", span.Last-span.First))
}

func keysToCite(citations []scoring.Citation) (keys string) {
	for _, citation := range citations {
		keys += keysToSelect(citation.Span) + "a"
	}
	return keys
}

func keysForChecks(model *scoring.Evaluation, tests bool) (keys string) {
	for entry := range model.AllChecks() {
		switch judgement := entry.Judgement; {
		case entry.ID.IsTest() != tests:
		case judgement.Verdict == scoring.Met:
			keys += keysToCite(judgement.Citations) + "m"
		default:
			keys += "/" + judgement.Searches[0].Term + "\rx" + judgement.Fix + "\r"
		}
	}
	return keys
}

func keysForElicitation(model *scoring.Evaluation) (keys string) {
	for _, category := range model.Baseline.Rubric() {
		switch judgement := model.Categories[category.ID]; judgement.Verdict {
		case scoring.Addressed:
			keys += keysToSelect(judgement.Citations[0].Span) + "m"
		case scoring.Missed:
			keys += "x\r"
		default:
			keys += "-" + judgement.Reason + "\r"
		}
	}
	for _, addition := range model.Ledger {
		verdict := map[scoring.Validity]string{scoring.ValidDefensive: " "}[addition.Verdict]
		keys += keysToSelect(addition.Citations[0].Span) + "+" + addition.Warrant + "\t" + verdict + "\t\t" + string(addition.Justified[:1]) + "\r"
	}
	return keys
}

// The keys come in one burst, as from a script.
func TestTheDemoIsJudgedByKeysAlone(t *testing.T) {
	ana := newPerson(t)
	model := ana.load(ana.run("demo", "model", "--finished", "--no-tui"))
	path := ana.run("demo", "own", "--no-tui")

	term := ana.open("score", path).Type("3").Sees("0/24")
	term.Type(keysForChecks(model, false) + "4" + keysForElicitation(model) + "5**-C" + "6" + keysForChecks(model, true) + "8w")
	term.Sees("24/24", "0.75 Strong", "saved", "Report written")
	if code := term.Type("q").Wait(); code != 0 {
		t.Fatalf("exit code %d", code)
	}

	judged := ana.load(path)
	got := judged.Result()
	figures := fmt.Sprint(got.Final.Exact(), " ", got.Elicitation.Recall, got.Elicitation.Precision, got.Elicitation.Justified, " ", got.Scope, " ", got.Harness.Met, "/", got.Harness.Total)
	if want := "113/150 0.67 1.00 0.75 pass 12/16"; figures != want {
		t.Errorf("the figures are %q, want %q", figures, want)
	}
	for entry := range model.AllChecks() {
		if have := judged.Checks[entry.Ref]; have.Verdict == scoring.Met && fmt.Sprint(have.Citations) != fmt.Sprint(entry.Judgement.Citations) {
			t.Errorf("%s cites %v, want %v", entry.Ref, have.Citations, entry.Judgement.Citations)
		}
	}
	reports, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "[Pp]0-*.md"))
	if len(reports) != 1 {
		t.Fatalf("the reports are %v, want one", reports)
	}
	if written, _ := os.ReadFile(reports[0]); !strings.Contains(string(written), "**Verdict**: Strong (0.75)") {
		t.Errorf("the report has no verdict:\n%s", written)
	}
	for line := range strings.Lines(gittest.At(t, filepath.Join(ana.dir, "own")).Git("status", "--porcelain")) {
		if !strings.Contains(line, "/evaluations/") {
			t.Errorf("judging changed the subject: %s", line)
		}
	}
}

func TestTheTerminalIsAskedNothingAndLosesNoEarlyKey(t *testing.T) {
	ana := newPerson(t)
	path := ana.run("demo", "own", "--no-tui")
	term := ana.open("score", path).Type("3flending/service.go:13\rmq")
	if code := term.Wait(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	for _, query := range []string{"\x1b]11;?", "\x1b]10;?", "\x1b[6n", "\x1b[c"} {
		if strings.Contains(term.Raw(), query) {
			t.Errorf("the terminal was asked %q", query)
		}
	}
	if got := fmt.Sprint(ana.load(path).Checks["S1.AC1.I1"].Citations); got != "[lending/service.go:13]" {
		t.Errorf("the first check cites %s", got)
	}
}

func TestTheEditorGetsAReadOnlyCopyAtTheLine(t *testing.T) {
	ana := newPerson(t)
	path := ana.run("demo", "own", "--no-tui")
	log := filepath.Join(ana.dir, "editor log")
	ana.env = append(ana.env, `VISUAL=sh -c 'echo "$1 $2" > "$0"; ls -l "$2" >> "$0"; exit 1' '`+log+`'`)
	term := ana.open("score", path).Type("3flending/service.go:13\re")
	term.Sees("the editor failed", "13/90").Type("q").Wait()
	written, _ := os.ReadFile(log)
	if got := string(written); !strings.HasPrefix(got, "+13 ") || !strings.Contains(got, "-r--r--r--") || strings.Contains(got, ana.dir) {
		t.Errorf("the editor was given:\n%s", got)
	}
}
