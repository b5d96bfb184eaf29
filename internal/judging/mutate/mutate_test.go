package mutate_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/mutate"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

const (
	strong scoring.CheckRef = "S1.AC1.T1"
	weak   scoring.CheckRef = "S1.AC1.T3"
	byFile                  = `sh "$SPECJUDGE_TEST_FILE"`
)

func shellJob(t *testing.T, worktree bool) *job {
	return newJob(t, map[string]string{
		"price.sh":     "price() {\n  echo $(($1 - 10)) # cited\n}\n",
		"tests/a.sh":   ". ./price.sh\n[ \"$(price 50)\" = 40 ] # want caught\n",
		"tests/b.sh":   ". ./price.sh\n[ \"$(price 50)\" = 40 ] # want caught\n",
		"tests/c.sh":   ". ./price.sh\n[ -n \"$(price 50)\" ] # want missed\n",
		"tests/d.sh":   "true # want missed: never reaches\n",
		"tests/red.sh": "false # want unknown: fails on the unchanged code\n",
	}, worktree)
}

func typed(after string) *mutate.Choice {
	return &mutate.Choice{Span: scoring.Span{Path: "price.sh", First: 2, Last: 2}, After: &after}
}

func TestACommandIsJudgedByItsExitCode(t *testing.T) {
	j := shellJob(t, false)
	j.run(mutate.Request{Test: byFile})
	for ref, want := range j.wants {
		j.expect(ref, want)
	}
	if changed := j.repo.Git("status", "--porcelain", "--ignored"); strings.TrimSpace(changed) != "" {
		t.Errorf("the subject was touched: %s", changed)
	}
}

func TestChecksShareTheSetupAndTheirRuns(t *testing.T) {
	j, log := shellJob(t, false), filepath.Join(t.TempDir(), "log")
	t.Setenv("LOG", log)
	setup := `echo setup >> "$LOG"`
	for range 2 {
		j.run(mutate.Request{Setup: &setup, Test: `echo test >> "$LOG"; sh tests/a.sh`})
	}
	if got, _ := os.ReadFile(log); string(got) != "setup\ntest\ntest\n" {
		t.Errorf("five checks, tried twice, ran %q", got)
	}
}

func TestAChangeThatTellsNothingIsUnknown(t *testing.T) {
	j := shellJob(t, false)
	request := mutate.Request{Test: byFile, Checks: []scoring.CheckRef{strong}, Choice: typed("echo (")}
	j.run(request)
	j.expect(strong, "unknown: does not build")
	request.Choice, request.Timeout = typed("echo 41"), 0
	j.run(request)
	if got := j.expect(strong, "caught"); len(got.Mutants) != 2 || got.Mutants[1].After != "  echo 41" {
		t.Errorf("a typed change is not added, or not indented: %+v", got.Mutants)
	}
	request.Choice, request.Timeout = typed("sleep 20"), 200*time.Millisecond
	j.run(request)
	j.expect(strong, "unknown: timed out")
}

func TestAFailedSetupOrAMissingRunnerIsUnknown(t *testing.T) {
	j, setup := shellJob(t, false), "echo no network; exit 3"
	j.run(mutate.Request{Test: byFile, Setup: &setup})
	j.expect(strong, "unknown: the setup exited with 3: no network")
	j.run(mutate.Request{})
	j.expect(strong, "unknown: --test")
	j.run(mutate.Request{Test: "no-such-program"})
	j.expect(strong, "unknown: could not start")
}

func TestNothingRunsUnapproved(t *testing.T) {
	j := shellJob(t, false)
	plan, err := mutate.NewPlan(t.Context(), j.Workspace, mutate.Request{Test: byFile})
	j.must(err)
	if err := j.bench.Run(t.Context(), plan, mutate.Listener{}); !errors.Is(err, gates.ErrUnapproved) {
		t.Errorf("got %v", err)
	}
}

func TestAResultGoesStale(t *testing.T) {
	j := shellJob(t, true)
	j.run(mutate.Request{Test: byFile})
	j.cite(weak, scoring.Span{Path: "tests/c.sh", First: 1, Last: 2})
	j.expect(weak, "")
	j.expect(strong, "caught")

	j.repo.Write(map[string]string{"price.sh": "price() {\n  echo 40\n}\n"})
	now, err := workspace.Connect(t.Context(), j.Path, j.Evaluation, j.repo.Dir)
	j.must(err)
	defer func() { _ = now.Close() }()
	_, err = j.Evaluation.Apply(workspace.ExpiredMutations(t.Context(), j.Evaluation, now)...)
	j.must(err)
	j.expect(strong, "")
}
