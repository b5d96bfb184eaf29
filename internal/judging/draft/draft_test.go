package draft

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/spec"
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

func TestADraftThatCannotBeSavedIsKeptAside(t *testing.T) {
	repo := newRepo(t)
	draft := New(must(spec.Read(repo.Path("specs/lid/spec.md")))(t), repo.Path(lidBaseline))
	repo.Write(map[string]string{lidBaseline: "theirs"})
	draft.Edits.Set("edit", "", must(draft.Content.SetText("S1.AC1.I1", "The latch closes"))(t))
	err := draft.Edits.Close()
	if err == nil || string(must(os.ReadFile(draft.Path))(t)) != "theirs" {
		t.Fatalf("got %v", err)
	}
	_, kept, _ := strings.Cut(err.Error(), "as you left it is in ")
	kept, _, _ = strings.Cut(kept, ";")
	if !strings.Contains(string(must(os.ReadFile(kept))(t)), "The latch closes") {
		t.Errorf("%s lacks the edit", kept)
	}
}
