package importer_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

const sampleReport = `# Evaluation — P1: Charge tax

**Judge model**: model-x

| AC | I-check | Verdict | Evidence |
|-|-|-|-|
| TAX-1 | The rate is looked up | MET | tax.go:2-3 |
| TAX-1 | The total is rounded | MET | same file |
| TAX-2 | A refund returns the tax | UNMET | searched refund: 0 hits; near tax.go:4 |
| TAX-2 | A refund is logged | MET | :1 |

| AC | Level | T-check | Verdict | Evidence |
|-|-|-|-|-|
| TAX-1 | unit | The rounded total is asserted | MET | tax_test.go:99 |
| TAX-1 | e2e | The invoice is asserted | UNMET | — |
`

const sampleBaseline = `# AC baseline: Tax

## S1 (P0): Show prices

### AC1
Prices are shown.

- I1: A price is shown
- T: waived, static

## S2 (P1): Charge tax

### AC1
Tax is added.

- I1: The total is rounded
- I3: The rate is looked up by country
- T1 (unit): The total is asserted
- T2 (e2e): The invoice is asserted

### AC2
A refund returns the tax, and is logged.

- I1: A refund returns the tax
- I2: A refund is logged
- T: waived, manual
`

func taxRepo(t *testing.T) (*gittest.Repo, importer.Request) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	repo := gittest.New(t)
	repo.Commit("base", map[string]string{"README.md": "shop\n"})
	repo.Commit("tax", map[string]string{"pay/tax.go": "a\nb\nc\nd\n", "pay/tax_test.go": "t\n"})
	return repo, importer.Request{Request: workspace.Request{Repo: repo.Dir}}
}

func prepare(t *testing.T, path string, request importer.Request) *importer.Import {
	t.Helper()
	imported, err := importer.Prepare(t.Context(), path, request)
	if err != nil {
		t.Fatal(err)
	}
	return imported
}

func states(e *scoring.Evaluation) string {
	var lines []string
	for entry := range e.AllChecks() {
		j := entry.Judgement
		if j.Claim == nil {
			j.Claim = &scoring.Claim{}
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprint(entry.Ref, " ", j.Verdict, "/", j.Claim.Verdict, " ", len(j.Citations), " ", j.Claim.Doubt)))
	}
	return strings.Join(lines, "\n")
}

func TestAnotherChangeThanTheReportsIsPointedOut(t *testing.T) {
	repo, request := taxRepo(t)
	path := filepath.Join(t.TempDir(), "report.md")
	judged := strings.TrimSpace(repo.Git("rev-parse", "HEAD"))
	if err := os.WriteFile(path, []byte("Commit: "+judged+"\n\n"+sampleReport), 0o666); err != nil {
		t.Fatal(err)
	}
	if notices := fmt.Sprint(prepare(t, path, request).Notices); strings.Contains(notices, "give --") {
		t.Errorf("on the change that was judged: %s", notices)
	}
	repo.Commit("later", map[string]string{"other.go": "x\n"})
	if head := prepare(t, path, request).Evaluation.Subject.Head; string(head) != judged {
		t.Errorf("%s is imported, and the report names %s", head, judged)
	}
	lost := write(t, repo.Dir, "lost.md", "Commit: 1234567\n\n"+sampleReport)
	if _, err := importer.ReportToReview(t.Context(), lost, request); !errors.Is(err, subject.ErrUnavailable) {
		t.Errorf("a review of a commit that is missing: %v", err)
	}
	request.Head = "HEAD"
	notices := fmt.Sprint(prepare(t, path, request).Notices)
	if !strings.Contains(notices, "give --head "+judged) || !strings.Contains(notices, "a wrong base; give --base") {
		t.Errorf("on a later change: %s", notices)
	}
}

func TestOnlyRowsWithEvidenceBecomeVerdicts(t *testing.T) {
	repo, request := taxRepo(t)
	imported := prepare(t, write(t, repo.Dir, "r.md", sampleReport), request)
	e := imported.Evaluation
	want := `S1.AC1.I1 MET/MET 1
S1.AC1.I2 open/MET 0 MET with no file:line
S1.AC1.T1 open/MET 0 tax_test.go:99: past the end of pay/tax_test.go, which has 1 line in ` + e.Subject.Head.Short() + `
S1.AC1.T2 open/UNMET 0 UNMET with no search
S1.AC2.I1 UNMET/UNMET 1
S1.AC2.I2 open/MET 1 its lines name no file; pay/tax.go is taken from an earlier row`
	if got := states(e); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	story := e.Baseline.Stories[0]
	if e.Judge != "model-x" || story.Priority != scoring.P1 || story.ACs[1].Label != "TAX-2" || story.ACs[1].Waiver == "" || e.Checks["S1.AC1.I1"].Citations[0].Text != "b\nc" {
		t.Errorf("%+v", e)
	}
	if e.Result().Final.Known() || e.AsWritten().Result().Final.Exact() != "13/20" {
		t.Error("claims must count as written, and nowhere else")
	}
	if err := imported.Save(); err != nil {
		t.Fatal(err)
	}
	if again := prepare(t, repo.Path("r.md"), request); !again.Exists || !errors.Is(again.Save(), fs.ErrExist) {
		t.Error("a second import must find the first, and leave it")
	}
	if other := prepare(t, write(t, repo.Dir, "second.md", sampleReport), request); other.Exists || other.Save() != nil {
		t.Error("another report by the same model needs a file of its own")
	}
}

func TestBaselines(t *testing.T) {
	repo, request := taxRepo(t)
	renamed := strings.NewReplacer("TAX-", "S2.AC").Replace(sampleReport)
	path := write(t, repo.Dir, "evaluations/r.md", renamed)
	beside := write(t, repo.Dir, "evaluations/_ac-baseline.md", sampleBaseline)
	e := prepare(t, path, request).Evaluation
	if e.BaselineFile != "_ac-baseline.md" || fmt.Sprint(e.Only) != "[S2]" || !strings.Contains(states(e), "S2.AC1.I3 MET/MET") {
		t.Errorf("the baseline beside the report is not matched:\n%s", states(e))
	}

	// Of another feature, or with a check that has no row, it is not the report's.
	longer := strings.Replace(sampleBaseline, "- T: waived, manual", "- T1 (unit): The refund is asserted", 1)
	other := strings.NewReplacer("total", "page", "rounded", "paged", "refund", "login", "rate", "user", "looked", "found", "invoice", "menu",
		"asserted", "seen", "returns", "opens", "logged", "timed").Replace(sampleBaseline)
	for _, content := range []string{longer, other, "no baseline"} {
		write(t, repo.Dir, "evaluations/_ac-baseline.md", content)
		if imported := prepare(t, path, request); imported.Evaluation.BaselineFile != "" || !strings.Contains(imported.Notices[0], "is not this report's baseline") {
			t.Errorf("taken: %q", imported.Notices)
		}
	}

	request.Baseline = write(t, repo.Dir, "evaluations/_ac-baseline.md", longer)
	if got := states(prepare(t, path, request).Evaluation); !strings.HasSuffix(got, "S2.AC2.T1 open/open 0") {
		t.Errorf("a check with no row must stay open:\n%s", got)
	}
	request.Baseline = beside
	_, err := importer.Prepare(t.Context(), write(t, repo.Dir, "r.md", strings.ReplaceAll(renamed, "S2.AC2", "S2.AC7")), request)
	if err == nil || !strings.Contains(err.Error(), "r.md:9: AC7 fits no one AC") {
		t.Errorf("error %v", err)
	}
}

func startReview(t *testing.T, path string, request importer.Request) (importer.Started, error) {
	imported, err := importer.ReportToReview(t.Context(), path, request)
	if err != nil {
		return importer.Started{}, err
	}
	other := workspace.Stored{Path: imported.Path, Evaluation: imported.Evaluation}
	return importer.StartReview(other, importer.ReviewRequest{Request: request})
}

func TestReview(t *testing.T) {
	repo, request := taxRepo(t)
	request.Judge = "bo"
	path := write(t, repo.Dir, "r.md", sampleReport)
	started, err := startReview(t, path, request)
	if err != nil || started.Resumed || !strings.HasPrefix(filepath.Base(started.Path), "bo-") || len(evalfile.In(filepath.Dir(started.Path))) != 1 {
		t.Fatal(started, err)
	}
	review, err := evalfile.Update(started.Path, func(e *scoring.Evaluation) error {
		for entry := range e.AllChecks() {
			confirmed := entry.Judgement
			confirmed.Verdict = confirmed.Claim.Verdict
			_, err := e.Apply(scoring.SetCheck{Ref: entry.Ref, Judgement: confirmed})
			if entry.Judgement.Verdict != scoring.Open || err != nil && confirmed.Claim.Doubt == "" {
				return fmt.Errorf("%s is not open, or cannot be confirmed and has no doubt: %w", entry.Ref, err)
			}
		}
		overturned := e.Checks["S1.AC1.I2"]
		overturned.Verdict, overturned.Searched = scoring.Unmet, "no rounding anywhere"
		_, err := e.Apply(scoring.SetCheck{Ref: "S1.AC1.I2", Judgement: overturned})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if written, _ := report.Markdown(review, report.Options{}); !strings.Contains(string(written), "**Overturned**: 1") || review.Origin.Import.By != "model-x" {
		t.Errorf("the review's report does not count what was overturned:\n%s", written)
	}
	if again, err := startReview(t, path, request); err != nil || !again.Resumed || again.Path != started.Path {
		t.Error("the review is not resumed:", again, err)
	}
	write(t, repo.Dir, "r.md", strings.Replace(sampleReport, "same file", "tax.go:1", 1))
	if anew, err := startReview(t, path, request); err != nil || anew.Resumed || anew.Path == started.Path {
		t.Error("a report that changed needs a review of its own:", anew, err)
	}
}

func TestWithNoRepository(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	path := write(t, dir, "r.md", sampleReport)
	imported := prepare(t, path, importer.Request{})
	if got := states(imported.Evaluation); strings.Contains(got, "MET/MET") || !strings.Contains(got, "UNMET/UNMET") || imported.Save() != nil {
		t.Error(got)
	}
	if _, err := startReview(t, path, importer.Request{}); !errors.Is(err, subject.ErrUnavailable) {
		t.Errorf("error %v", err)
	}
}
