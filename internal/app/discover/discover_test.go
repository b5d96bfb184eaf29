package discover

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
)

const (
	lidSpec     = "# Lid\n\n## Acceptance criteria\n\n- The lid locks\n"
	lidBaseline = "specs/lid/evaluations/_ac-baseline.md"
)

func newRepo(t *testing.T) *gittest.Repo {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("SPECJUDGE_CONFIG", "")
	repo := gittest.New(t)
	repo.Commit("Begin", map[string]string{"kettle.go": "package kettle\n"})
	repo.Commit("Lock the lid", map[string]string{"specs/lid/spec.md": lidSpec, "lid.go": "package kettle\n"})
	return repo
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func candidates(t *testing.T, repo *gittest.Repo) string {
	t.Helper()
	var names []string
	var early []Entry
	for i, entry := range must(NewSurvey(t.Context(), repo.Dir))(t).Candidates(t.Context(), func(recent []Entry) { early = recent }) {
		if i < len(early) && early[i].Name != entry.Name {
			t.Errorf("%s took the place of %s", entry.Name, early[i].Name)
		}
		if entry.Touched() {
			entry.Name += "*"
		}
		names = append(names, entry.Name)
	}
	return strings.Join(names, " ")
}

func TestSpecsAreListedByTheLatestWorkOnThem(t *testing.T) {
	repo := newRepo(t)
	repo.Commit("Plan more", map[string]string{"specs/base/spec.md": lidSpec, ".agent/skills/write/example.md": lidSpec})
	repo.Commit("Plan yet more", map[string]string{"specs/spout/spec.md": lidSpec})
	repo.Commit("Work", map[string]string{"more.go": "package kettle\n"})
	if got := candidates(t, repo); got != "specs/spout/spec.md specs/base/spec.md specs/lid/spec.md" {
		t.Errorf("got %s", got)
	}
	repo.Write(map[string]string{"specs/lid/tasks.md": "- [x] lock\n", "specs/zinc/spec.md": lidSpec})
	if got := candidates(t, repo); got != "specs/zinc/spec.md* specs/lid/spec.md* specs/spout/spec.md specs/base/spec.md" {
		t.Errorf("got %s", got)
	}
}

func TestNotesAndChecklistsComeAfterSpecs(t *testing.T) {
	repo := newRepo(t)
	repo.Commit("Report", map[string]string{"LID-DONE.md": lidSpec})
	repo.Commit("Work", map[string]string{"more.go": "package kettle\n"})
	repo.Write(map[string]string{
		"specs/lid/contracts/api.md": lidSpec, "docs/handle.md": lidSpec, "specs/zinc/spec.md": lidSpec,
	})
	want := "specs/zinc/spec.md* docs/handle.md* specs/lid/spec.md LID-DONE.md specs/lid/contracts/api.md"
	if got := candidates(t, repo); got != want {
		t.Errorf("got %s", got)
	}
}

func TestABaselineTakesThePlaceOfTheSpecBesideIt(t *testing.T) {
	repo := newRepo(t)
	repo.Write(map[string]string{lidBaseline: "# Lid\n\n## AC1 — It locks\n\n- I1. The latch closes\n"})
	if got := candidates(t, repo); got != lidBaseline+"*" {
		t.Errorf("got %s", got)
	}
}
