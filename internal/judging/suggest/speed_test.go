package suggest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// largeChange adds or edits 250 files, which are this project's own.
func largeChange(b *testing.B, edited bool) subject.Options {
	names := must(filepath.Glob(filepath.Join("..", "..", "*", "*", "*.go")))(b)
	before, after := map[string]string{"README.md": "base\n"}, map[string]string{}
	for i := range 250 {
		name := fmt.Sprintf("p%d/%d_%s", i%20, i, filepath.Base(names[i%len(names)]))
		after[name] = string(must(os.ReadFile(names[i%len(names)]))(b))
		if edited {
			before[name] = strings.Replace(after[name], "return", "panic", 3) + "\n"
		}
	}
	repo := gittest.New(b)
	options := subject.Options{Repo: repo.Dir, Base: repo.Commit("base", before), Head: repo.Commit("change", after)}
	repo.Git("gc", "-q")
	return options
}

// BenchmarkBuild reports the time to build the index over the time to read the
// judged version of the changed files. Each starts from a subject just opened.
func BenchmarkBuild(b *testing.B) {
	for _, kind := range []string{"added", "edited"} {
		b.Run(kind, func(b *testing.B) {
			options := largeChange(b, kind == "edited")
			timed := func(work func(*subject.Subject)) time.Duration {
				s := must(subject.Open(b.Context(), options))(b)
				defer func() { _ = s.Close() }()
				start := time.Now()
				work(s)
				return time.Since(start)
			}
			var reading, building time.Duration
			for b.Loop() {
				reading += timed(func(s *subject.Subject) {
					for _, change := range must(s.Changes(b.Context()))(b) {
						must(s.Read(b.Context(), change.Path))(b)
					}
				})
				building += timed(func(s *subject.Subject) { must(Build(b.Context(), s, nil))(b) })
			}
			b.ReportMetric(float64(building)/float64(reading), "build/read")
		})
	}
}

func BenchmarkForCheck(b *testing.B) {
	s := must(subject.Open(b.Context(), largeChange(b, false)))(b)
	defer func() { _ = s.Close() }()
	x := must(Build(b.Context(), s, nil))(b)
	e := evaltest.FromPattern("P0 ?/?")
	ac := &e.Baseline.Stories[0].ACs[0]
	ac.Text = "When a file cannot be read, the error names the file and the line, and nothing is written"
	ac.Checks[0].Text, ac.Checks[1].Text = "The error names the line of the file", "The line in the error is asserted"
	for _, ref := range []scoring.CheckRef{"S1.AC1.I1", "S1.AC1.T1"} {
		b.Run(string(ref.ID()), func(b *testing.B) {
			for b.Loop() {
				x.ForCheck(e, ref, 5)
			}
		})
	}
}
