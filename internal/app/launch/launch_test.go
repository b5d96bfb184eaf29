package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/workspace"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func route(t *testing.T, repo *gittest.Repo, name string, r workspace.Request) Target {
	t.Helper()
	r.Repo = repo.Dir
	return must(Route(t.Context(), repo.Path(name), r, FromCommandLine))(t)
}

func freeze(t *testing.T, repo *gittest.Repo) *baseline.File {
	t.Helper()
	draft := route(t, repo, "specs/lid/spec.md", workspace.Request{}).Draft
	return must(draft.Freeze(draft.Content, true))(t)
}

func TestABaselineThatNamesNoSpecIsOfTheOneBesideIt(t *testing.T) {
	repo := gittest.Lid(t)
	repo.Write(map[string]string{gittest.LidBaseline: "# Lid\n\n## AC1 — It locks\n\n- I1. The latch closes\n"})

	if draft := route(t, repo, gittest.LidBaseline, workspace.Request{}).Draft; filepath.Base(draft.SpecPath()) != "spec.md" || !draft.File().Foreign {
		t.Errorf("its spec is %q", draft.SpecPath())
	}
}

func TestFindingATargetWritesNothing(t *testing.T) {
	repo := gittest.Lid(t)
	route(t, repo, "specs/lid/spec.md", workspace.Request{})
	if status := repo.Git("status", "--porcelain"); status != "" {
		t.Errorf("a spec left %s", status)
	}
	freeze(t, repo)
	repo.Commit("Freeze", nil)
	if target := route(t, repo, gittest.LidBaseline, workspace.Request{}); target.Open == nil || repo.Git("status", "--porcelain") != "" {
		t.Error("a frozen baseline does not lead straight on, or left a file")
	}
}

func TestOnlyTheSameJudgePassAndSubjectResume(t *testing.T) {
	repo := gittest.Lid(t)
	frozen := freeze(t, repo)
	locate := func(r workspace.Request) *Plan {
		r.Repo = repo.Dir
		return must(Locate(t.Context(), frozen.Baseline, frozen.Path, r))(t)
	}
	first := must(locate(workspace.Request{}).Open(t.Context()))(t).Path
	for _, c := range []struct {
		r       workspace.Request
		resumes bool
	}{
		{workspace.Request{Judge: "ANA"}, true},
		{workspace.Request{Base: "HEAD~1"}, true},
		{workspace.Request{Base: "HEAD"}, false},
		{workspace.Request{Judge: "bo"}, false},
		{workspace.Request{Pass: 2}, false},
	} {
		if plan := locate(c.r); plan.Resumes != c.resumes || (plan.Path == first) != c.resumes || plan.Earlier != nil {
			t.Errorf("%+v leads to %s, resumed: %t", c.r, plan.Path, plan.Resumes)
		}
	}
	repo.Git("branch", "judged")
	repo.Git("commit", "--allow-empty", "-qm", "Later")
	if plan := locate(workspace.Request{}); plan.Resumes || plan.Earlier == nil || plan.Earlier.Path != first {
		t.Error("a later commit is not offered the earlier evaluation")
	}
	repo.Git("checkout", "-qb", "rival", "judged~1")
	repo.Git("commit", "--allow-empty", "-qm", "Another way")
	if plan := locate(workspace.Request{}); plan.Earlier != nil {
		t.Error("a rival implementation is offered a re-judge")
	}
}

func TestADamagedEvaluationIsNotPassedOver(t *testing.T) {
	repo := gittest.Lid(t)
	freeze(t, repo)
	path := must(route(t, repo, gittest.LidBaseline, workspace.Request{}).Open(t.Context()))(t).Path
	if err := os.Truncate(path, 40); err != nil {
		t.Fatal(err)
	}
	if _, err := Route(t.Context(), repo.Path(gittest.LidBaseline), workspace.Request{Repo: repo.Dir}, FromCommandLine); err == nil || !strings.Contains(err.Error(), filepath.Base(path)) {
		t.Errorf("got %v", err)
	}
}
