package demo

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func finished(t *testing.T) *workspace.Workspace {
	t.Helper()
	d, err := Write(t.Context(), Options{Dir: t.TempDir(), Finished: true})
	if err != nil {
		t.Fatal(err)
	}
	w, err := workspace.Open(t.Context(), d.Evaluation, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func TestHistoryIsStableAndSoundToGit(t *testing.T) {
	commits, err := history()
	if err != nil {
		t.Fatal(err)
	}
	repo := gittest.At(t, t.TempDir())
	head, err := subject.WriteSample(repo.Dir, commits)
	if err != nil {
		t.Fatal(err)
	}
	if base := repo.Git("merge-base", "main", "HEAD"); base != baseCommit || head != headCommit {
		t.Errorf("the archives make baseCommit = %q and headCommit = %q", base, head)
	}
	if faults := repo.Git("fsck", "--strict") + repo.Git("status", "--porcelain"); faults != "" {
		t.Error(faults)
	}
}

func TestFinishedGivesTheExamplesNumbersWithNoGitAndNoGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	r := finished(t).Evaluation.Result()
	got := ""
	for _, ac := range r.Stories[0].ACs {
		got += fmt.Sprintf("%d/%d,%d/%d ", ac.I.Met, ac.I.Total, ac.T.Met, ac.T.Total)
	}
	e, d := r.Elicitation, r.Distribution
	got += fmt.Sprintln(r.Final.Exact(), e.Recall, e.Precision, e.Justified, r.Scope, r.Harness.Met, r.Harness.Total, d.Necessary, d.Secondary, d.Nice, r.Robustness, r.Gates)
	const want = "5/5,3/3 1/1,1/2 1/2,2/3 1/1,1/2 2/3,1/2 113/150 0.67 1.00 0.75 pass 12 16 4 5 6 3.75 map[build:open e2e:open lint:open unit:open]\n"
	if got != want {
		t.Fatalf("got  %swant %s", got, want)
	}
}

func TestTheInventoryIsWhatTheChangeAdded(t *testing.T) {
	w := finished(t)
	found, err := inventory.Find(t.Context(), w.Subject)
	if err != nil {
		t.Fatal(err)
	}
	same := func(a, b scoring.Test) bool {
		return a.Name == b.Name && a.Span == b.Span && a.Count == b.Count && a.Level == b.Level
	}
	if replayed := w.Evaluation.Inventory; !slices.EqualFunc(found.Tests, replayed.Tests, same) || !slices.Equal(found.Older, replayed.Older) {
		t.Fatalf("found %v\nreplayed %v", found, replayed)
	}
}

// The golden file lets a reader see that each citation shows what its check asks.
func TestCitations(t *testing.T) {
	var got strings.Builder
	for entry := range finished(t).Evaluation.AllChecks() {
		fmt.Fprintln(&got, entry.Ref, entry.Judgement.Verdict, entry.Text)
		for _, citation := range entry.Judgement.Citations {
			first, _, _ := strings.Cut(citation.Text, "\n")
			fmt.Fprintf(&got, "    %s  %s\n", citation.Span, strings.TrimSpace(first))
		}
	}
	const golden = "testdata/citations.golden"
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := fsutil.WriteFile(golden, []byte(got.String())); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(golden); got.String() != string(want) {
		t.Fatalf("unlike %s:\n%s", golden, got.String())
	}
}

func TestThePinnedGatesPass(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("this builds and tests the sample")
	}
	plan, err := gates.NewPlan(t.Context(), finished(t), gates.Request{})
	if err != nil {
		t.Fatal(err)
	}
	plan.ApproveOnce()
	recorded, err := plan.Run(t.Context(), func(gates.Event) {})
	if err != nil || !plan.HasPins || len(recorded) != 4 {
		t.Fatalf("%d gates ran, pinned: %v, %v", len(recorded), plan.HasPins, err)
	}
	for _, gate := range recorded {
		if gate.Gate.State() != scoring.GatePass {
			t.Errorf("%s: %+v", gate.Name, gate.Gate.Run)
		}
	}
}

func TestAFolderInsideADemoIsNoDemo(t *testing.T) {
	dir := filepath.Join(finished(t).Subject.Root(), "api")
	if _, err := Write(t.Context(), Options{Dir: dir}); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Fatal(err)
	}
}
