package calibration

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func manyJudges(b *testing.B, judges, checks int) []string {
	story := scoring.Story{ID: "S1", Title: "Large", Priority: scoring.P0}
	for i := range checks / 2 {
		story.ACs = append(story.ACs, scoring.AC{ID: scoring.ACID(fmt.Sprint("AC", i+1)), Text: "It works",
			Checks: []scoring.Check{{ID: "I1", Text: "It is built"}, {ID: "T1", Text: "It is asserted"}}})
	}
	dir := b.TempDir()
	var paths []string
	for judge := range judges {
		e := must(scoring.New(scoring.Baseline{Stories: []scoring.Story{story}}, scoring.Subject{}, scoring.Details{Judge: fmt.Sprint("judge ", judge)}))
		e.Checks = map[scoring.CheckRef]scoring.Judgement{}
		for _, ac := range story.ACs {
			e.Checks[story.ID.Requirement(ac.ID).Check("I1")] = scoring.Judgement{Verdict: scoring.Unmet, Searched: "everywhere"}
		}
		paths = append(paths, filepath.Join(dir, fmt.Sprint(judge, ".eval.json")))
		if err := evalfile.Create(paths[judge], e); err != nil {
			b.Fatal(err)
		}
	}
	return paths
}

// A key should cost the same however many checks there are.
func BenchmarkAKeyWithTwentyJudges(b *testing.B) {
	for _, checks := range []int{100, 10_000} {
		b.Run(fmt.Sprint(checks, " checks"), func(b *testing.B) {
			paths := manyJudges(b, 20, checks)
			app := uitest.Start(b, func(host ui.Host) (*Screen, error) { return Open(b.Context(), host, paths, "", "") })
			for b.Loop() {
				app.Type("J]K")
			}
		})
	}
}
