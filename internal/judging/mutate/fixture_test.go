package mutate_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/mutate"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

// A job is an evaluation of marked files. One I-check cites the lines that end in "cited", and each line with
// "want OUTCOME[: reason]" has a T-check. The last T-check cites nothing.
type job struct {
	*workspace.Workspace
	t     *testing.T
	repo  *gittest.Repo
	wants map[scoring.CheckRef]string
	open  scoring.CheckRef
	bench mutate.Bench
}

func newJob(t *testing.T, files map[string]string, worktree bool) *job {
	t.Helper()
	j := &job{t: t, repo: gittest.New(t), wants: map[scoring.CheckRef]string{}}
	j.repo.Commit("start", map[string]string{"README.md": "shop\n"})
	j.repo.Commit("price", files)
	checks := []scoring.Check{{ID: "I1", Text: "The price is the total less 10"}}
	cited := map[scoring.CheckRef][]scoring.Span{}
	addTest := func() scoring.CheckRef {
		id := scoring.CheckID(fmt.Sprint("T", len(checks)))
		checks = append(checks, scoring.Check{ID: id, Text: "The price is asserted", Level: scoring.Unit})
		return scoring.Requirement("S1.AC1").Check(id)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for i, line := range strings.Split(files[name], "\n") {
			span := scoring.Span{Path: name, First: i + 1, Last: i + 1}
			if strings.HasSuffix(strings.TrimSpace(line), " cited") {
				cited["S1.AC1.I1"] = append(cited["S1.AC1.I1"], span)
			} else if _, want, found := strings.Cut(strings.ReplaceAll(line, "// ", "# "), "# want "); found {
				ref := addTest()
				cited[ref], j.wants[ref] = []scoring.Span{span}, want
			}
		}
	}
	j.open = addTest()
	criteria := []scoring.AC{{ID: "AC1", Text: "A discount", Checks: checks}}
	b := scoring.Baseline{Title: "Shop", Stories: []scoring.Story{{ID: "S1", Title: "Buy", Priority: scoring.P0, ACs: criteria}}}
	var err error
	request := workspace.Request{Repo: j.repo.Dir, Base: "HEAD~1", Judge: "ana", Dir: t.TempDir(), Worktree: worktree}
	j.Workspace, err = workspace.Prepare(t.Context(), b, "", request)
	j.must(err)
	t.Cleanup(j.Close)
	t.Cleanup(j.bench.Close)
	for ref, spans := range cited {
		j.cite(ref, spans...)
	}
	return j
}

func (j *job) must(err error) {
	j.t.Helper()
	if err != nil {
		j.t.Fatal(err)
	}
}

func (j *job) cite(ref scoring.CheckRef, spans ...scoring.Span) {
	j.t.Helper()
	judgement := scoring.Judgement{Verdict: scoring.Met}
	for _, span := range spans {
		citation, err := j.Subject.Cite(j.t.Context(), span)
		j.must(err)
		judgement = judgement.Citing(citation)
	}
	_, err := j.Evaluation.Apply(scoring.SetCheck{Ref: ref, Judgement: judgement})
	j.must(err)
}

func (j *job) run(r mutate.Request) {
	j.t.Helper()
	if r.Setup == nil {
		r.Setup = new(string)
	}
	plan, err := mutate.NewPlan(j.t.Context(), j.Workspace, r)
	j.must(err)
	plan.ApproveOnce()
	j.must(j.bench.Run(j.t.Context(), plan, mutate.Listener{
		Setup: func(gates.Event) {},
		Ended: func(result scoring.SetMutation) error {
			_, err := j.Evaluation.Apply(result)
			return err
		},
	}))
}

// expect checks a result against "OUTCOME" or "OUTCOME: part of the reason".
func (j *job) expect(ref scoring.CheckRef, want string) scoring.Mutation {
	j.t.Helper()
	got, _ := j.Evaluation.CurrentMutation(ref)
	outcome, reason, _ := strings.Cut(strings.TrimSpace(want), ": ")
	if string(got.Outcome) != outcome || !strings.Contains(got.Reason, reason) {
		j.t.Errorf("%s: want %s, got %+v", ref, want, got)
	}
	return got
}
