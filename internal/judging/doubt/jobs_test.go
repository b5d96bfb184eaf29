package doubt_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type tally struct{ doubted, all int }

type rates map[string]tally

func (r rates) add(name string, doubted bool) {
	count := r[name]
	count.all++
	if doubted {
		count.doubted++
	}
	r[name] = count
}

// TestRatesOnRealJobs reads the same jobs and clones as the measurement of hints.
func TestRatesOnRealJobs(t *testing.T) {
	clones := os.Getenv("SPECJUDGE_CLONES")
	if clones == "" {
		t.Skip("set SPECJUDGE_CLONES to a folder of clones; see docs/measurements.md")
	}
	folders := must(filepath.Glob(filepath.Join("..", "..", "..", "testdata", "jobs", "*")))
	total := rates{}
	for _, folder := range append(folders, filepath.SplitList(os.Getenv("SPECJUDGE_JOBS"))...) {
		t.Run(filepath.Base(folder), func(t *testing.T) { measure(t, folder, clones, total) })
	}
	for _, name := range slices.Sorted(maps.Keys(total)) {
		count := total[name]
		t.Logf("%-24s %d of %d doubted", name, count.doubted, count.all)
		planted := strings.HasPrefix(name, "planted")
		if planted && 100*count.doubted < 95*count.all || name == "sound checks" && 100*count.doubted > 5*count.all {
			t.Errorf("%s: want at most 5%% of sound checks doubted, and at least 95%% of planted ones", name)
		}
	}
}

var importLine = regexp.MustCompile(`^(import |from \S+ import |use |using \S+;)`)

func measure(t *testing.T, folder, clones string, total rates) {
	var about struct{ Repo, Base, Head string }
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "job.json"))), &about); err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	s := must(subject.Open(ctx, subject.Options{Repo: filepath.Join(clones, path.Base(about.Repo)), Base: about.Base, Head: about.Head}))
	defer func() { _ = s.Close() }()
	file := must(baseline.Read(must(filepath.Glob(filepath.Join(folder, "*baseline.md")))[0]))
	e := must(scoring.New(file.Baseline, scoring.Subject{Base: s.Base(), Head: s.Head()}, scoring.Details{Judge: "model"}))
	if err := mark.Apply(ctx, e, s, "marks.jsonl", string(must(os.ReadFile(filepath.Join(folder, "marks.jsonl"))))); err != nil {
		t.Fatal(err)
	}
	examiner := doubt.NewExaminer(s)
	if err := examiner.Update(ctx, e); err != nil {
		t.Fatal(err)
	}
	met := slices.DeleteFunc(slices.Collect(e.AllChecks()), func(c scoring.CheckEntry) bool { return c.Judgement.Verdict != scoring.Met })
	files := must(s.Files(ctx))
	prose := files[slices.IndexFunc(files, func(name string) bool { return strings.EqualFold(path.Base(name), "README.md") })]
	for i, check := range met {
		try := func(name string, span scoring.Span) {
			doubts := examiner.IfCited(ctx, e, check.Ref, span)
			total.add(name, len(doubts) > 0)
			if (len(doubts) > 0) != strings.HasPrefix(name, "planted") {
				t.Log(name, check.Ref, span, fmt.Sprint(doubts), check.Text)
			}
		}
		total.add("sound checks", e.Doubted(check.Ref))
		if e.Doubted(check.Ref) {
			t.Log("sound check", e.DoubtsOn(check.Ref))
		}
		for _, citation := range check.Judgement.Citations {
			try("sound citations, alone", citation.Span)
		}
		try("planted README", scoring.Span{Path: prose, First: 1, Last: 1})
		own := check.Judgement.Citations[0].Path
		if at := slices.IndexFunc(must(s.Read(ctx, own)).Lines, importLine.MatchString); at >= 0 {
			try("planted import", scoring.Span{Path: own, First: at + 1, Last: at + 1})
		}
		// The next MET of the other kind lends its citation.
		others := slices.Concat(met[i:], met[:i])
		if at := slices.IndexFunc(others, func(c scoring.CheckEntry) bool { return c.ID.IsTest() != check.ID.IsTest() }); at >= 0 {
			name := map[bool]string{true: "planted code for a test", false: "planted test for code"}[check.ID.IsTest()]
			try(name, others[at].Judgement.Citations[0].Span)
		}
	}
}
