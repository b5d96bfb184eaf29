package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func TestManyMarksAtOnceLoseNothing(t *testing.T) {
	const writers = 24
	checks := "# AC baseline: Sample\n\n## S1 (P0): Many\n\n### AC1\nAll are kept.\n\n- T: waived, sample\n"
	for i := 1; i <= writers; i++ {
		checks += fmt.Sprintf("- I%d: Check %[1]d\n", i)
	}
	r := gittest.New(t)
	r.Commit("sample", map[string]string{"a.go": strings.Repeat("line\n", writers), evalfile.BaselineName: checks})
	cache := t.TempDir()
	specjudge := func(args ...string) {
		command := exec.CommandContext(t.Context(), "specjudge", args...)
		command.Dir, command.Env = r.Dir, append(os.Environ(), "XDG_CACHE_HOME="+cache)
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", args, err, out)
		}
	}
	specjudge("baseline", "freeze", evalfile.BaselineName)
	specjudge("new", evalfile.BaselineName, "-o", "many.eval.json")
	var all sync.WaitGroup
	for i := 1; i <= writers; i++ {
		all.Go(func() {
			specjudge("mark", "many.eval.json", fmt.Sprint("I", i), "met", "--cite", fmt.Sprint("a.go:", i))
		})
	}
	all.Wait()
	e, err := evalfile.Load(r.Path("many.eval.json"))
	if err != nil {
		t.Fatal(err)
	}
	for i := 1; i <= writers; i++ {
		if got := e.Checks[scoring.CheckRef(fmt.Sprint("S1.AC1.I", i))]; got.Verdict != scoring.Met || got.Citations[0].First != i {
			t.Errorf("I%d holds %+v", i, got)
		}
	}
}
