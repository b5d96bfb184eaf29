package changes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/outline"
)

// TestLabelledSpecs measures on clones in $SPECJUDGE_CLONES, each named owner+name. A range is
// right when its source files and the label's have seven in ten in common.
func TestLabelledSpecs(t *testing.T) {
	clones := os.Getenv("SPECJUDGE_CLONES")
	if clones == "" {
		t.Skip("SPECJUDGE_CLONES names no folder of clones")
	}
	table, err := os.ReadFile("testdata/labels.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	var first, inThree int
	var finding, logging time.Duration
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		repo := gittest.At(t, filepath.Join(clones, strings.ReplaceAll(cells[0], "/", "+")))
		sources := func(base, head string) []string {
			files := strings.Split(repo.Git("diff", "--name-only", base, head), "\n")
			return slices.DeleteFunc(files, func(file string) bool { return !outline.IsProgram(file) })
		}
		began := time.Now()
		repo.Git("log", "--name-only")
		logging += time.Since(began)
		began = time.Now()
		found, err := Find(t.Context(), repo.Dir, repo.Path(cells[1]))
		finding += time.Since(began)
		if err != nil {
			t.Fatal(err)
		}
		want := sources(cells[2], cells[3])
		rank := slices.IndexFunc(found, func(c Change) bool {
			both := slices.Concat(want, sources(string(c.Base), string(c.Head)))
			union := len(slices.Compact(slices.Sorted(slices.Values(both))))
			return 10*(len(both)-union) >= 7*union
		})
		first += count(rank == 0)
		inThree += count(rank >= 0 && rank < 3)
		if rank != 0 {
			t.Logf("%s: rank %d, after %+v", cells[0], rank+1, found[:min(1, len(found))])
		}
	}
	t.Logf("first %d, in three %d, of %d; %.1f times git log", first, inThree, len(rows), float64(finding)/float64(logging))
	if 100*first < 65*len(rows) || 100*inThree < 85*len(rows) {
		t.Error("that is under 65% first, or under 85% in the first three")
	}
}
