package suggest

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A job is a real change with every check judged.
type job struct {
	name   string
	index  *Index
	judged *scoring.Evaluation
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// loadJobs reads testdata/jobs and the folders that SPECJUDGE_JOBS lists. Their
// repositories are in the folder SPECJUDGE_CLONES, each under its own name.
func loadJobs(t *testing.T) []job {
	clones := os.Getenv("SPECJUDGE_CLONES")
	if clones == "" {
		t.Skip("set SPECJUDGE_CLONES to a folder of clones; see docs/measurements.md")
	}
	folders := must(filepath.Glob(filepath.Join("..", "..", "..", "testdata", "jobs", "*", "job.json")))(t)
	for i := range folders {
		folders[i] = filepath.Dir(folders[i])
	}
	var jobs []job
	for _, folder := range append(filepath.SplitList(os.Getenv("SPECJUDGE_JOBS")), folders...) {
		var about struct{ Repo, Base, Head string }
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "job.json")))(t), &about); err != nil {
			t.Fatal(err)
		}
		s := must(subject.Open(t.Context(), subject.Options{Repo: filepath.Join(clones, path.Base(about.Repo)), Base: about.Base, Head: about.Head}))(t)
		t.Cleanup(func() { _ = s.Close() })
		file := must(baseline.Read(must(filepath.Glob(filepath.Join(folder, "*baseline.md")))(t)[0]))(t)
		e := must(scoring.New(file.Baseline, scoring.Subject{Base: s.Base(), Head: s.Head()}, scoring.Details{Judge: "model"}))(t)
		if err := mark.Apply(t.Context(), e, s, "marks.jsonl", string(must(os.ReadFile(filepath.Join(folder, "marks.jsonl")))(t))); err != nil {
			t.Fatal(err)
		}
		jobs = append(jobs, job{filepath.Base(folder), must(Build(t.Context(), s, nil))(t), e})
	}
	return jobs
}

// A hitRate counts the MET checks for which a hint overlaps a cited range.
type hitRate struct{ checks, topFive, top, focus, topLines, focusLines int }

func (r hitRate) plus(o hitRate) hitRate {
	return hitRate{r.checks + o.checks, r.topFive + o.topFive, r.top + o.top, r.focus + o.focus, r.topLines + o.topLines, r.focusLines + o.focusLines}
}

func (r hitRate) String() string {
	return fmt.Sprintf("top five %3d/%-3d top %3d, of %2d lines; focus %3d, of %d", r.topFive, r.checks, r.top, r.topLines/max(1, r.checks), r.focus, r.focusLines/max(1, r.checks))
}

// ask visits each MET check as a judge would meet it: the I-checks first. If learning
// is off, an I-check sees no judgement and a T-check only the I-checks'.
func (j job) ask(learning bool, visit func(*scoring.Evaluation, scoring.CheckEntry)) {
	e := j.judged.Clone()
	e.Checks = map[scoring.CheckRef]scoring.Judgement{}
	for _, isTest := range []bool{false, true} {
		entries := slices.DeleteFunc(slices.Collect(j.judged.AllChecks()), func(c scoring.CheckEntry) bool { return c.ID.IsTest() != isTest })
		for _, entry := range entries {
			if entry.Judgement.Verdict == scoring.Met {
				visit(e, entry)
			}
			if learning {
				e.Checks[entry.Ref] = entry.Judgement
			}
		}
		for _, entry := range entries {
			e.Checks[entry.Ref] = entry.Judgement
		}
	}
}

func (j job) measure(learning bool) (code, tests hitRate) {
	j.ask(learning, func(e *scoring.Evaluation, entry scoring.CheckEntry) {
		rate := rateOf(entry, j.index.ForCheck(e, entry.Ref, 5))
		if entry.ID.IsTest() {
			tests = tests.plus(rate)
		} else {
			code = code.plus(rate)
		}
	})
	return code, tests
}

func cites(entry scoring.CheckEntry, path string, first, last int) bool {
	span := scoring.Span{Path: path, First: first, Last: last}
	return slices.ContainsFunc(entry.Judgement.Citations, func(c scoring.Citation) bool { return c.Overlaps(span) })
}

func rateOf(entry scoring.CheckEntry, hints []Hint) hitRate {
	if len(hints) == 0 {
		return hitRate{checks: 1}
	}
	rank := slices.IndexFunc(hints, func(hint Hint) bool { return cites(entry, hint.Path, hint.First, hint.Last) })
	top, focus := hints[0], hints[0].Focus
	return hitRate{
		checks: 1, topFive: int(one(rank >= 0)), top: int(one(rank == 0)), focus: int(one(cites(entry, top.Path, focus.First, focus.Last))),
		topLines: top.Last - top.First + 1, focusLines: focus.Last - focus.First + 1,
	}
}

func TestHitRatesOnRealJobs(t *testing.T) {
	jobs := loadJobs(t)
	for _, learning := range []bool{false, true} {
		t.Logf("earlier checks of the same kind judged: %v", learning)
		var code, tests hitRate
		for _, j := range jobs {
			c, ts := j.measure(learning)
			t.Logf("%-16s I: %v   T: %v", j.name, c, ts)
			code, tests = code.plus(c), tests.plus(ts)
		}
		t.Logf("%-16s I: %v   T: %v", "all", code, tests)
		if all := code.plus(tests); 100*code.topFive < 85*code.checks || 100*tests.topFive < 70*tests.checks || 100*all.top < 60*all.checks || 2*all.focus < all.checks {
			t.Error("want the top five right for 85% of I-checks and 70% of T-checks, the top hint for 60% of all, and its focus for half")
		}
	}
}
