//go:build unix

package gates

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

type given = map[scoring.GateName]string

type fixture struct {
	*testing.T
	*workspace.Workspace
	repo *gittest.Repo
	temp string
}

func newFixture(t *testing.T) fixture {
	f := fixture{T: t, repo: gittest.New(t), temp: t.TempDir()}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	f.repo.Commit("work", map[string]string{"a.txt": "judged\n", ".gitignore": "out\n"})
	b := scoring.Baseline{Stories: []scoring.Story{{ID: "S1", Priority: scoring.P0, ACs: []scoring.AC{{ID: "AC1", Waiver: "none", Checks: []scoring.Check{{ID: "I1", Text: "works"}}}}}}}
	var err error
	f.Workspace, err = workspace.Prepare(t.Context(), b, "", workspace.Request{Repo: f.repo.Dir, Dir: t.TempDir()})
	f.ok(err)
	t.Cleanup(f.Close)
	f.ok(evalfile.Create(f.Path, f.Evaluation))
	t.Setenv("TMPDIR", f.temp)
	return f
}

func (f fixture) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) plan(r Request) *Plan {
	plan, err := NewPlan(f.Context(), f.Workspace, r)
	f.ok(err)
	return plan
}

// run also checks that no copy is left, and gives the gates as saved.
func (f fixture) run(ctx context.Context, r Request, emit func(Event)) (map[scoring.GateName]scoring.Gate, error) {
	plan := f.plan(r)
	plan.ApproveOnce()
	_, err := plan.Run(ctx, emit)
	if left, _ := os.ReadDir(f.temp); len(left) > 0 {
		f.Errorf("%s is left behind", left[0].Name())
	}
	saved, loadErr := evalfile.Load(f.Path)
	f.ok(loadErr)
	return saved.Gates, err
}

func ignore(Event) {}

func TestApprovalIsForOneCommandRepositoryAndPlace(t *testing.T) {
	f := newFixture(t)
	request := Request{Given: given{"unit": "true"}}
	if _, err := f.plan(request).Run(t.Context(), ignore); !errors.Is(err, ErrUnapproved) {
		t.Fatalf("got %v", err)
	}
	f.plan(request).ApproveOnce()
	if !f.plan(request).NeedsApproval() {
		t.Error("an approval for one run was kept")
	}
	f.ok(f.plan(request).Approve())
	if f.plan(request).NeedsApproval() || approvalsFor(t.TempDir()).has("true", false) {
		t.Error("an approval is not kept for exactly its repository")
	}
	for _, other := range []Request{{Given: given{"unit": "true;"}}, {Given: request.Given, InPlace: true}, {Given: request.Given, Setup: new("ls")}} {
		if !f.plan(other).NeedsApproval() {
			t.Errorf("%+v is approved", other)
		}
	}
	if count, err := ForgetApprovals(f.repo.Dir); count != 1 || err != nil || !f.plan(request).NeedsApproval() {
		t.Errorf("forgot %d: %v", count, err)
	}
	t.Setenv("HOME", f.repo.Dir)
	t.Setenv("XDG_CONFIG_HOME", f.repo.Path(".config"))
	if f.plan(request).Approve() == nil {
		t.Error("an approval was stored inside the repository")
	}
}

func TestCopyIsTheJudgedVersionAndGoes(t *testing.T) {
	f := newFixture(t)
	f.repo.Commit("later", map[string]string{"a.txt": "later\n"})
	t.Setenv("GIT_DIR", f.repo.Path(".git"))
	saved, err := f.run(t.Context(), Request{Setup: new("echo ready >out"), Given: given{
		"build": "git diff-index --quiet HEAD && cat a.txt out",
		"unit":  "git tag spoilt; rm a.txt; mkdir -p ro/deep; touch ro/deep/f; chmod 500 ro/deep; chmod 0 ro; chmod 500 .; exit 2",
	}}, ignore)
	f.ok(err)
	if got := saved["build"].Run.Output; got != "judged\nready\n" || saved["unit"].State() != scoring.GateFail {
		t.Errorf("build printed %q; unit is %s", got, saved["unit"].State())
	}
	if touched := f.repo.Git("status", "--porcelain", "--ignored") + f.repo.Git("tag"); touched != "" {
		t.Errorf("the repository has %s", touched)
	}
}

func TestCancelKeepsOnlyWhatHadEnded(t *testing.T) {
	f := newFixture(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	saved, err := f.run(ctx, Request{Given: given{"build": "true", "lint": "echo go; sleep 600", "unit": "true"}}, func(event Event) {
		if _, printed := event.(Printed); printed {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || len(saved) != 1 || saved["build"].State() != scoring.GatePass {
		t.Errorf("got %v, %v", saved, err)
	}
}

func TestAnotherWriterLosesNothing(t *testing.T) {
	f := newFixture(t)
	saved, err := f.run(t.Context(), Request{Given: given{"unit": "true"}}, func(event Event) {
		if _, started := event.(Started); started {
			_, err := Update(f.Path, "unit", func(gate *scoring.Gate) { gate.Note = "meanwhile" })
			f.ok(err)
		}
	})
	if err != nil || saved["unit"].Note != "meanwhile" || saved["unit"].State() != scoring.GatePass {
		t.Errorf("got %v, %v", saved, err)
	}
}

func TestInPlace(t *testing.T) {
	f := newFixture(t)
	f.repo.Write(map[string]string{"notes": "mine\n"})
	saved, err := f.run(t.Context(), Request{InPlace: true, Setup: new("touch made"), Given: given{
		"build": "touch out a.txt; echo more >>notes", "lint": "rm a.txt", "unit": "true",
	}}, ignore)
	f.ok(err)
	for name, want := range map[scoring.GateName][]string{"build": {"made", "notes"}, "lint": {"a.txt"}, "unit": nil} {
		if run := saved[name].Run; !run.InPlace || !slices.Equal(run.Changed, want) {
			t.Errorf("%s changed %q", name, run.Changed)
		}
	}
	saved, err = f.run(t.Context(), Request{InPlace: true, Given: given{"e2e": "true"}}, ignore)
	if err == nil || !strings.Contains(err.Error(), "differs from the judged commit") || saved["e2e"].Run != nil {
		t.Errorf("on other code: %v", err)
	}
}

func TestTheSetupsDaemonServesTheGatesAndThenEnds(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil || runtime.GOOS != "linux" {
		t.Skip("only Linux finds daemons")
	}
	f := newFixture(t)
	setup := `echo $(setsid sh -c 'echo $$; exec sleep 600 >&- 2>&-' &) >pid`
	gates, err := f.run(t.Context(), Request{Setup: &setup, Given: given{"e2e": "cat pid; grep -q sleep /proc/$(cat pid)/cmdline"}}, ignore)
	f.ok(err)
	if e2e := gates["e2e"]; e2e.State() != scoring.GatePass {
		t.Fatalf("the gate did not find the daemon: %+v", e2e.Run)
	}
	if left, _ := os.ReadFile("/proc/" + strings.TrimSpace(gates["e2e"].Run.Output) + "/cmdline"); len(left) > 0 {
		t.Errorf("%q outlived the run", left)
	}
}

func TestABuildIsNotToldThatItRunsInCI(t *testing.T) {
	f := newFixture(t)
	t.Setenv("CI", "")
	f.ok(os.Unsetenv("CI"))
	saved, err := f.run(t.Context(), Request{Given: given{"build": "printf %s $CI", "unit": "printf %s $CI"}}, ignore)
	if err != nil || saved["build"].Run.Output != "" || saved["unit"].Run.Output != "true" {
		t.Errorf("got %v, %v", saved, err)
	}
}
