package rejudge_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/judging/rejudge"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

func TestMain(m *testing.M) {
	cache, _ := os.MkdirTemp("", "cache")
	defer os.RemoveAll(cache)
	_ = os.Setenv("XDG_CACHE_HOME", cache)
	m.Run()
}

const (
	code    = "func Start() {\n\tstore(trialing)\n\treply(endDate)\n}\n"
	tests   = "func TestStart(t *testing.T) {\n\tassert(stored)\n}\nfunc TestOdd(t *testing.T) {\n\tassert(odd)\n}\n"
	derived = "Inputs are validated.\nRequests are retried.\n"
	prd     = "A user starts a trial.\n"
)

type fixture struct {
	*testing.T
	*workspace.Workspace
	repo *gittest.Repo
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// judged is a finished evaluation with something in every part.
func judged(t *testing.T, worktree bool) fixture {
	repo := gittest.New(t)
	repo.Commit("base", map[string]string{"prd.md": prd, "evaluations/_ac-baseline.md": ""})
	repo.Write(map[string]string{"trial.go": code, "trial_test.go": tests, "design.md": derived})
	if !worktree {
		repo.Commit("work", nil)
	}
	b := scoring.Baseline{Title: "Trial", Source: scoring.Source{Path: "../prd.md", Digest: baseline.SourceDigest(prd)}, Stories: []scoring.Story{{
		ID: "S1", Priority: scoring.P0,
		ACs: []scoring.AC{{ID: "AC1", Text: "starts", Checks: []scoring.Check{{ID: "I1", Text: "stores"}, {ID: "I2", Text: "replies"}, {ID: "T1", Text: "asserted"}}}},
	}}}
	w := must(workspace.Prepare(t.Context(), b, repo.Path("evaluations/_ac-baseline.md"),
		workspace.Request{Repo: repo.Dir, Judge: "bo", Worktree: worktree, Derived: []string{"design.md"}}))
	t.Cleanup(w.Close)
	cite := func(span string) []scoring.Citation {
		return []scoring.Citation{must(w.Subject.Cite(t.Context(), must(scoring.ParseSpan(span))))}
	}
	search := must(w.Subject.Search(t.Context(), subject.Query{Term: "assert(endDate)"}, nil))
	must(w.Evaluation.Apply(
		scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: cite("trial.go:2")}},
		scoring.SetCheck{Ref: "S1.AC1.I2", Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: slices.Concat(cite("trial.go:2"), cite("trial.go:3")), Note: "traced"}},
		scoring.SetCheck{Ref: "S1.AC1.T1", Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searches: []scoring.Search{search}, Fix: "assert it"}},
		scoring.SetCategory{ID: 1, Judgement: scoring.CategoryJudgement{Verdict: scoring.Addressed, Citations: cite("design.md:1")}},
		scoring.SetCategory{ID: 2, Judgement: scoring.CategoryJudgement{Verdict: scoring.Missed}},
		scoring.SetAddition{Addition: scoring.Addition{ID: "A1", Text: "retry", Verdict: scoring.ValidDefensive, Built: true, Justified: scoring.Justified, Citations: cite("design.md:2")}},
		scoring.SetCheck{Ref: "A1.T1", Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: cite("trial_test.go:2")}},
		scoring.SetTrace{Trace: scoring.Trace{ID: "B1", Behaviour: "retries", Kind: scoring.Traced, To: "A1", Citations: cite("trial.go:1-2")}},
		scoring.CloseScope{Closed: true},
		scoring.SetTest{Test: scoring.Test{ID: "E1", Name: "TestStart", Span: cite("trial_test.go:1-3")[0].Span, Count: 1, Tier: scoring.Necessary}},
		scoring.SetTest{Test: scoring.Test{ID: "E2", Name: "TestOdd", Span: cite("trial_test.go:4-6")[0].Span, Count: 1, Tier: scoring.Secondary}},
		scoring.TakeInventory{Taken: true},
		scoring.SetGate{Name: scoring.LintGate, Gate: scoring.Gate{Run: &scoring.Attempt{Command: "lint", ExitCode: 1}, RouteTo: "QA"}},
		scoring.SetSeverity{Finding: "E.2", Severity: scoring.High},
	))
	return fixture{t, w, repo}
}

func (f fixture) next(r rejudge.Request) (fixture, string) {
	f.Helper()
	before := must(f.Evaluation.Encode())
	round, err := rejudge.Prepare(f.Context(), f.Path, f.Evaluation, r)
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(round.Close)
	f.expect("the earlier evaluation is untouched", slices.Equal(before, must(f.Evaluation.Encode())))
	f.expect("it can be saved", evalfile.Create(round.Path, round.Evaluation) == nil)
	return fixture{f.T, round.Workspace, f.repo}, strings.Join(round.Warnings, "\n")
}

func (f fixture) expect(what string, holds bool) {
	f.Helper()
	if !holds {
		f.Errorf("not so: %s", what)
	}
}

func TestChecksAreCarriedOrReopened(t *testing.T) {
	f := judged(t, false)
	f.repo.Commit("later", map[string]string{"trial.go": "// Trial\n" + strings.Replace(code, "endDate", "endDate, plan", 1), "trial_test.go": tests + "assert(endDate)\n"})
	next, _ := f.next(rejudge.Request{})
	e := next.Evaluation
	i1, i2, t1 := e.Checks["S1.AC1.I1"], e.Checks["S1.AC1.I2"], e.Checks["S1.AC1.T1"]
	f.expect("I1 is carried to its new line", i1.Verdict == scoring.Met && i1.Carried && i1.Citations[0].First == 3 && i1.Claim.Citations[0].First == 2)
	f.expect("I2 is reopened", i2.Verdict == scoring.Open && !i2.Carried && i2.Note == "traced" && i2.Claim.Doubt == "trial.go:3 changed (-1 +1)")
	f.expect("I2 has old and new", i2.Claim.Citations[1].Text == "\treply(endDate)" && i2.Citations[1].Text == "\treply(endDate, plan)")
	f.expect("T1 is reopened", t1.Verdict == scoring.Open && t1.Claim.Verdict == scoring.Unmet && t1.Fix == "assert it")
	f.expect("T1 is searched again", t1.Searches[0].Hits.Test == 1 && strings.Contains(t1.Claim.Doubt, "has 1 hit"))
	f.expect("the red gate stays red", e.Gates[scoring.LintGate].State() == scoring.GateFail && e.Gates[scoring.LintGate].Run == nil)
	f.expect("the rest stays", e.Subject.Base == f.Evaluation.Subject.Base && e.Judge == "bo" && e.Severities["E.2"] == scoring.High)
	f.expect("the round is recorded", e.Origin.Round.Number == 2 && slices.Equal(e.Origin.Round.Required, []int{2}))

	f.repo.Commit("later still", map[string]string{"other.go": "x\n"})
	third, _ := next.next(rejudge.Request{})
	i2 = third.Evaluation.Checks["S1.AC1.I2"]
	f.expect("an unconfirmed MET still waits", i2.Verdict == scoring.Open && i2.Claim.Verdict == scoring.Met)
	f.expect("an unfinished round does not count", slices.Equal(third.Evaluation.Origin.Round.Required, []int{2}))
}

func TestIntactFrameworkIsCarried(t *testing.T) {
	f := judged(t, false)
	f.repo.Commit("only the evaluation", map[string]string{"evaluations/bo.eval.json": "{}"})
	next, _ := f.next(rejudge.Request{})
	f.expect("scope stays closed", next.Evaluation.Result().Scope == scoring.ScopePass)

	f.repo.Commit("code", map[string]string{"trial.go": "// Trial\n" + code})
	next, warnings := f.next(rejudge.Request{})
	e := next.Evaluation
	f.expect("the rubric stays", e.Categories[1].Verdict == scoring.Addressed && e.Categories[2].Verdict == scoring.Missed)
	f.expect("the ledger stays", len(e.Ledger) == 1 && e.Checks["A1.T1"].Carried)
	f.expect("scope is reopened with its entry", !e.Scope.Closed && e.Scope.Entries[0].Citations[0].First == 2)
	f.expect("the inventory stays", e.Result().Distribution.Known && len(e.Inventory.Tests) == 2)
	f.expect("only scope and the red gate are warned of: "+warnings, warnings == "the scope list is reopened, as files changed\nthe lint gate was red, and counts as red until it is run again")
}

func TestChangedFrameworkIsReopened(t *testing.T) {
	f := judged(t, false)
	f.repo.Commit("later", map[string]string{
		"prd.md": prd + "And ends it.\n", "design.md": "Inputs are trusted.\nRequests are dropped.\n",
		"trial_test.go": "\n" + strings.Replace(tests, "(odd)", "(even)", 1),
	})
	next, warnings := f.next(rejudge.Request{})
	e := next.Evaluation
	f.expect("the rubric is open", e.Categories[1].Verdict == "" && e.Categories[2].Verdict == "")
	f.expect("the addition goes with its check and trace", len(e.Ledger)+len(e.Scope.Entries) == 0 && len(e.Checks) == 3)
	written, err := report.Markdown(e, report.Options{})
	f.expect("the report names it", err == nil && strings.Contains(string(written), "entered again**: `retry`"))
	f.expect("only the intact test keeps its tier", e.Result().Distribution.Open == 1 && e.Inventory.Tests[0].Tier == scoring.Necessary && e.Inventory.Tests[0].Span.First == 2)
	f.expect("both specs are recorded", slices.Equal(e.Origin.Round.ChangedSpecs, []string{"prd.md", "design.md"}))
	for _, word := range []string{"the spec has changed", "E.1 (was Addressed)", "A1 (Valid-defensive: retry)", "B1", "inventory"} {
		f.expect("a warning says "+word, strings.Contains(warnings, word))
	}
}

func TestASpecFrozenAfterBothVersionsHasNotChanged(t *testing.T) {
	f := judged(t, false)
	f.Evaluation.Baseline.Source.Digest = baseline.SourceDigest(prd + "Reviewed.\n")
	f.repo.Commit("a test", map[string]string{"more_test.go": tests})
	next, warnings := f.next(rejudge.Request{})
	f.expect("no warning: "+warnings, !strings.Contains(warnings, "the spec has changed"))
	f.expect("no spec is recorded", len(next.Evaluation.Origin.Round.ChangedSpecs) == 0)
}

func TestRenamedDerivedSpec(t *testing.T) {
	f := judged(t, false)
	f.repo.Git("mv", "design.md", "plan.md")
	f.repo.Commit("rename", nil)
	next, _ := f.next(rejudge.Request{})
	e := next.Evaluation
	f.expect("it is followed", slices.Equal(e.Derived, []string{"plan.md"}) && e.Ledger[0].Citations[0].Path == "plan.md" && len(e.Origin.Round.ChangedSpecs) == 0)
}

func TestEarlierCommitIsGone(t *testing.T) {
	f := judged(t, false)
	f.repo.Write(map[string]string{"trial.go": "// Trial\n" + code})
	f.repo.Git("commit", "-qa", "--amend", "--no-edit")
	f.repo.Git("reflog", "expire", "--expire=now", "--all")
	f.repo.Git("gc", "-q", "--prune=now")
	next, warnings := f.next(rejudge.Request{})
	i2 := next.Evaluation.Checks["S1.AC1.I2"]
	f.expect("the stored text is followed", i2.Carried && i2.Citations[1].First == 4 && strings.Contains(warnings, "stored text"))

	f.Evaluation.Subject.Base = f.Evaluation.Subject.Head
	_, err := rejudge.Prepare(t.Context(), f.Path, f.Evaluation, rejudge.Request{})
	f.expect("a lost base is refused", errors.Is(err, subject.ErrUnavailable) && strings.Contains(err.Error(), "--base"))
}

func TestWorkTreeRounds(t *testing.T) {
	f := judged(t, true)
	f.repo.Write(map[string]string{"trial.go": "// Trial\n" + code})
	second, _ := f.next(rejudge.Request{Worktree: true})
	f.expect("the name has the round", strings.HasSuffix(second.Path, "-worktree-round2.eval.json"))
	f.repo.Commit("work", map[string]string{"trial.go": "// Trial\n\n" + code})
	third, _ := second.next(rejudge.Request{})
	i1 := third.Evaluation.Checks["S1.AC1.I1"]
	f.expect("the commit is judged", !third.Evaluation.Subject.Worktree && i1.Carried && i1.Citations[0].First == 4)
}

// TestSampleJob needs a clone of the sample's repository, named in SPECJUDGE_JOB_REPO.
func TestSampleJob(t *testing.T) {
	job, repo := filepath.Join("..", "..", "..", "..", "shared", "samples", "job"), os.Getenv("SPECJUDGE_JOB_REPO")
	moved, err := os.ReadFile(filepath.Join(job, "moved.tsv"))
	if err != nil || repo == "" {
		t.Skip("the sample job is not here")
	}
	b := must(baseline.Read(filepath.Join(job, evalfile.BaselineName))).Baseline
	w := must(workspace.Prepare(t.Context(), b, "", workspace.Request{Repo: repo, Base: "0a8eda81", Head: "a4ece661", Dir: t.TempDir()}))
	defer w.Close()
	if err := mark.Apply(t.Context(), w.Evaluation, w.Subject, "marks", string(must(os.ReadFile(filepath.Join(job, "marks.jsonl"))))); err != nil {
		t.Fatal(err)
	}
	next, _ := fixture{T: t, Workspace: w}.next(rejudge.Request{Head: "85935b0c"})
	for _, row := range strings.Split(strings.TrimSpace(string(moved)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		j := next.Evaluation.Checks[scoring.CheckRef(cells[0])]
		switch cells[2] {
		case "changed":
			next.expect(row, !j.Carried)
		case "same", "moved":
			next.expect(row, slices.ContainsFunc(j.Citations, func(c scoring.Citation) bool { return c.Span == must(scoring.ParseSpan(cells[3])) }))
		}
	}
}

func TestATestThatIsNowSkippedIsReopened(t *testing.T) {
	f := judged(t, false)
	f.repo.Commit("green", map[string]string{"trial_test.go": strings.Replace(tests, "{\n", "{\n\tt.Skip()\n", 1)})
	next, _ := f.next(rejudge.Request{})
	j := next.Evaluation.Checks["A1.T1"]
	f.expect("it is open, and says why", j.Verdict == scoring.Open && j.Claim.Doubt == "trial_test.go:2 is now skipped or commented out")

	j.Verdict = scoring.Met
	must(next.Evaluation.Apply(scoring.SetCheck{Ref: "A1.T1", Judgement: j}))
	f.repo.Commit("more", map[string]string{"trial_test.go": strings.Replace(tests, "{\n", "{\n\tt.Skip()\n", 1) + "// end\n"})
	third, _ := next.next(rejudge.Request{})
	f.expect("once the judge has accepted that, it is carried", third.Evaluation.Checks["A1.T1"].Carried)
}

func TestAFormattersChangeIsCalledOne(t *testing.T) {
	f := judged(t, false)
	f.repo.Commit("format", map[string]string{"trial.go": strings.Replace(code, "store(trialing)", "store( trialing );", 1)})
	next, _ := f.next(rejudge.Request{})
	j := next.Evaluation.Checks["S1.AC1.I1"]
	f.expect("it is open, and says why", j.Verdict == scoring.Open && j.Claim.Doubt == "trial.go:2 changed only in spacing, quotes or separators")
}

func TestAScopeEntryKeepsItsIntactCitations(t *testing.T) {
	f := judged(t, false)
	both := f.Evaluation.Checks["S1.AC1.I2"].Citations
	must(f.Evaluation.Apply(scoring.SetTrace{Trace: scoring.Trace{ID: "B2", Behaviour: "extras", Kind: scoring.Rogue, Citations: both}}))
	f.repo.Commit("later", map[string]string{"trial.go": strings.Replace(code, "endDate", "endDate, plan", 1)})
	next, _ := f.next(rejudge.Request{})
	scope := next.Evaluation.Scope
	f.expect("B2 stays on its first citation alone", len(scope.Entries) == 2 && slices.Equal(scope.Entries[1].Citations, both[:1]))
	f.expect("the list is open", !scope.Closed)
}

func TestAnUnreviewedReportGivesNoVerdictToTheNextRound(t *testing.T) {
	f := judged(t, false)
	f.Evaluation.Origin.Import = &scoring.ImportOrigin{Report: "report.md", By: "bo"}
	f.repo.Commit("later", map[string]string{"other.go": "x\n"})
	next, _ := f.next(rejudge.Request{Judge: "ana"})
	i1 := next.Evaluation.Checks["S1.AC1.I1"]
	f.expect("the writer's MET awaits the judge", i1.Verdict == scoring.Open && i1.Claim.Verdict == scoring.Met)
	f.expect("it says why", strings.Contains(i1.Claim.Doubt, "report's writer"))
}
