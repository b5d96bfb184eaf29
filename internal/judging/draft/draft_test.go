package draft

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/spec"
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

func TestADraftThatCannotBeSavedIsKeptAside(t *testing.T) {
	repo := gittest.Lid(t)
	draft := New(must(spec.Read(repo.Path("specs/lid/spec.md")))(t), repo.Path(gittest.LidBaseline))
	repo.Write(map[string]string{gittest.LidBaseline: "theirs"})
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
