package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/screen/judge"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

// largeEvaluation has so many checks, with the later half MET.
func largeEvaluation(b *testing.B, checks int) string {
	repo := gittest.New(b)
	repo.Commit("all", map[string]string{"kettle.go": strings.Repeat(fixture.KettleCode, 50)})
	var stories []string
	for i := range checks / 50 {
		stories = append(stories, "P0"+strings.Repeat(map[bool]string{true: " ???/??", false: " +++/++"}[i < checks/100], 10))
	}
	pattern := evaltest.FromPattern(stories...)
	w, err := workspace.Prepare(b.Context(), pattern.Baseline, repo.Path("_ac-baseline.md"), workspace.Request{Repo: repo.Dir})
	fixture.Must(b, err)
	defer w.Close()
	line := 0
	for ref, judgement := range pattern.Checks {
		line = line%1000 + 1
		citation, err := w.Subject.Cite(b.Context(), scoring.Span{Path: "kettle.go", First: line, Last: line + 4})
		fixture.Must(b, err)
		judgement.Citations = []scoring.Citation{citation}
		evaltest.Must(w.Evaluation, scoring.SetCheck{Ref: ref, Judgement: judgement})
	}
	fixture.Must(b, evalfile.Create(w.Path, w.Evaluation))
	return w.Path
}

// BenchmarkKey gives the time that a key takes on the program's goroutine, its
// frames included. Compare the sizes of one run.
func BenchmarkKey(b *testing.B) {
	for _, checks := range []int{1000, 10_000} {
		path := largeEvaluation(b, checks)
		for name, keys := range map[string]string{"move": "jk", "verdict": "mu"} {
			b.Run(fmt.Sprintf("%s/%d", name, checks), func(b *testing.B) {
				app := uitest.Start(b, func(host ui.Host) (*judge.Screen, error) { return judge.Open(host, path, "") })
				app.Busy = 0
				for b.Loop() {
					app.Type(keys)
				}
				b.ReportMetric(float64(app.Busy.Microseconds())/float64(2*b.N), "µs/key")
			})
		}
		b.Run(fmt.Sprint("load/", checks), func(b *testing.B) {
			for b.Loop() {
				_, err := evalfile.Load(path)
				fixture.Must(b, err)
			}
		})
	}
}
