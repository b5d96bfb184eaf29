package judge

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/specjudge/specjudge/internal/app/demo"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

// A replay gives a model evaluation's verdicts through the real keys, as a judge
// would who knows the right lines on seeing them: the last citation if it fits,
// else up to five hints, else the finder. Every key counts, wasted ones too,
// but for those typed in a fix, a note or an UNMET's search.
type replay struct {
	t      testing.TB
	app    *uitest.App
	screen *Screen
	model  *scoring.Evaluation
	last   scoring.Span
	spent  int
}

func (r *replay) press(keys string) {
	r.spent += len(uitest.Keys(keys))
	r.app.Type(keys)
}

func (r *replay) fits(span scoring.Span, ref scoring.CheckRef) bool {
	return span.Last-span.First < suggest.MaxLines &&
		slices.ContainsFunc(r.model.Checks[ref].Citations, func(c scoring.Citation) bool { return c.Overlaps(span) })
}

func (r *replay) selection() scoring.Span {
	span, _ := r.screen.session.CodePane.Span()
	return span
}

func (r *replay) find(ref scoring.CheckRef) {
	if r.fits(r.last, ref) {
		r.press(",")
		return
	}
	for range 5 {
		if r.press("]"); r.screen.session.CodePane.Selecting() && r.fits(r.selection(), ref) {
			return
		}
	}
	wanted, name := r.model.Checks[ref].Citations[0], ""
	if wanted.Path != r.selection().Path {
		name = path.Base(wanted.Path)
	}
	r.press(fmt.Sprintf("f%s:%d<enter>v", name, wanted.First))
}

// run gives the keys of each check, and of each UNMET.
func (r *replay) run() (all, unmet []int) {
	for _, tests := range []bool{false, true} {
		r.press(map[bool]string{false: "3", true: "6"}[tests])
		for entry := range r.model.AllChecks() {
			if entry.ID.IsTest() != tests || entry.Ref.Requirement().Story() == "" {
				continue
			}
			r.judge(entry)
			if all = append(all, r.spent); entry.Judgement.Verdict == scoring.Unmet {
				unmet = append(unmet, r.spent)
			}
			r.spent = 0
		}
	}
	return all, unmet
}

func (r *replay) judge(entry scoring.CheckEntry) {
	if entry.Judgement.Note != "" {
		r.press("c")
		r.app.Burst(entry.Judgement.Note)
		r.press("<enter>")
	}
	cites := len(entry.Judgement.Citations) > 0
	if cites {
		r.find(entry.Ref)
		r.last = r.selection()
	}
	if entry.Judgement.Verdict == scoring.Met {
		r.press("m")
	} else {
		r.press("x")
		r.app.Burst(entry.Judgement.Fix)
		r.press("<enter>")
		if r.screen.session.Evaluation().Checks[entry.Ref].Verdict == scoring.Open {
			// The form has no name to propose, and asks for one.
			r.app.Burst(entry.Judgement.Searches[0].Term)
			r.press("<enter>")
		}
	}
	got := r.screen.session.Evaluation().Checks[entry.Ref]
	if got.Verdict != entry.Judgement.Verdict || got.Note != entry.Judgement.Note || got.Fix != entry.Judgement.Fix ||
		cites && !r.fits(got.Citations[0].Span, entry.Ref) {
		r.t.Fatalf("%s is %s %v, want %s %v", entry.Ref, got.Verdict, got.Citations, entry.Judgement.Verdict, entry.Judgement.Citations)
	}
}

func countKeys(t testing.TB, blankPath string, model *scoring.Evaluation) (all, unmet []int) {
	r := &replay{t: t, model: model}
	r.app = uitest.Start(t, func(host ui.Host) (_ *Screen, err error) {
		r.screen, err = Open(host, blankPath, "")
		return r.screen, err
	})
	return r.run()
}

func median(counts []int) float64 {
	sorted := slices.Sorted(slices.Values(counts))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / 2
}

func TestTheDemoTakesFewKeys(t *testing.T) {
	t.Parallel()
	finished, err := demo.Write(t.Context(), demo.Options{Dir: t.TempDir(), Finished: true})
	must(t, err)
	blank, err := demo.Write(t.Context(), demo.Options{Dir: t.TempDir()})
	must(t, err)
	model, err := evalfile.Load(finished.Evaluation)
	must(t, err)
	if all, unmet := countKeys(t, blank.Evaluation, model); median(all) > 4 || median(unmet) > 8 {
		t.Errorf("the checks took %v keys, and the UNMET ones %v", all, unmet)
	}
}

// BenchmarkKeysPerCheck replays the job in the folder $SPECJUDGE_JOB (job.json,
// a baseline, marks.jsonl) on the clone in $SPECJUDGE_JOB_REPO.
func BenchmarkKeysPerCheck(b *testing.B) {
	job, repo := os.Getenv("SPECJUDGE_JOB"), os.Getenv("SPECJUDGE_JOB_REPO")
	if job == "" || repo == "" {
		b.Skip("set SPECJUDGE_JOB and SPECJUDGE_JOB_REPO")
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(job, name))
		must(b, err)
		return data
	}
	var commits struct{ Base, Head string }
	must(b, json.Unmarshal(read("job.json"), &commits))
	baselines, _ := filepath.Glob(filepath.Join(job, "*baseline.md"))
	if len(baselines) != 1 {
		b.Fatalf("%s has %d baselines, want 1", job, len(baselines))
	}
	checklist, err := baseline.Read(baselines[0])
	must(b, err)
	for b.Loop() {
		request := workspace.Request{Repo: repo, Base: commits.Base, Head: commits.Head, Judge: "replay", Dir: b.TempDir()}
		w, err := workspace.Prepare(b.Context(), checklist.Baseline, checklist.Path, request)
		must(b, err)
		must(b, evalfile.Create(w.Path, w.Evaluation))
		must(b, mark.Apply(b.Context(), w.Evaluation, w.Subject, "marks.jsonl", string(read("marks.jsonl"))))
		w.Close()
		all, unmet := countKeys(b, w.Path, w.Evaluation)
		b.ReportMetric(median(all), "median-keys/check")
		if len(unmet) > 0 {
			b.ReportMetric(median(unmet), "median-keys/UNMET")
		}
		total := 0
		for _, keys := range all {
			total += keys
		}
		b.ReportMetric(float64(total)/float64(len(all)), "mean-keys/check")
		b.ReportMetric(float64(slices.Max(all)), "most-keys/check")
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
