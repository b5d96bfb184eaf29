package discover

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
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
	repo := gittest.Lid(t)
	repo.Commit("Plan more", map[string]string{"specs/base/spec.md": gittest.LidSpec, ".agent/skills/write/example.md": gittest.LidSpec})
	repo.Commit("Plan yet more", map[string]string{"specs/spout/spec.md": gittest.LidSpec})
	repo.Commit("Work", map[string]string{"more.go": "package kettle\n"})
	if got := candidates(t, repo); got != "specs/spout/spec.md specs/base/spec.md specs/lid/spec.md" {
		t.Errorf("got %s", got)
	}
	repo.Write(map[string]string{"specs/lid/tasks.md": "- [x] lock\n", "specs/zinc/spec.md": gittest.LidSpec})
	if got := candidates(t, repo); got != "specs/zinc/spec.md* specs/lid/spec.md* specs/spout/spec.md specs/base/spec.md" {
		t.Errorf("got %s", got)
	}
}

func TestNotesAndChecklistsComeAfterSpecs(t *testing.T) {
	repo := gittest.Lid(t)
	repo.Commit("Report", map[string]string{"LID-DONE.md": gittest.LidSpec})
	repo.Commit("Work", map[string]string{"more.go": "package kettle\n"})
	repo.Write(map[string]string{
		"specs/lid/contracts/api.md": gittest.LidSpec, "docs/handle.md": gittest.LidSpec, "specs/zinc/spec.md": gittest.LidSpec,
	})
	want := "specs/zinc/spec.md* docs/handle.md* specs/lid/spec.md LID-DONE.md specs/lid/contracts/api.md"
	if got := candidates(t, repo); got != want {
		t.Errorf("got %s", got)
	}
}

func TestABaselineTakesThePlaceOfTheSpecBesideIt(t *testing.T) {
	repo := gittest.Lid(t)
	repo.Write(map[string]string{gittest.LidBaseline: "# Lid\n\n## AC1 — It locks\n\n- I1. The latch closes\n"})
	if got := candidates(t, repo); got != gittest.LidBaseline+"*" {
		t.Errorf("got %s", got)
	}
}
