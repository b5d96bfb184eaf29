package judge_test

import (
	"testing"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

// reviewAs marks every check MET, and opens another person's review of that.
func reviewAs(t *testing.T, k *fixture.Kettle, sample int, more ...scoring.Action) {
	fixture.Must(t, k.Close())
	for entry := range k.Stored().AllChecks() {
		met := scoring.Judgement{Verdict: scoring.Met, Citations: evaltest.Cite("kettle.go", 16, "k.Celsius++")}
		met.Borderline = entry.Ref == "S1.AC2.T1"
		more = append(more, scoring.SetCheck{Ref: entry.Ref, Judgement: met})
	}
	k.ApplyElsewhere(more...)
	request := importer.ReviewRequest{Sample: sample, Seed: new(uint64)}
	request.Judge = "bo"
	opened, err := launch.Review(t.Context(), k.Path, request)
	fixture.Must(t, err)
	k.Path = opened.Path
	k.Open()
}

func TestASampleIsJudgedBlindAndGivesAnEstimate(t *testing.T) {
	k := fixture.PlainKettle(t)
	reviewAs(t, k, 4)
	k.Sees("sample 0/4 · blind", "what ana said is hidden for 4 more").Lacks("ana says", "kettle.go:16\n", "confirm")
	for ref := range k.Stored().Origin.Sample.Withheld {
		tab := map[bool]string{false: "3", true: "6"}[ref.ID().IsTest()]
		k.Type(tab).Lacks("ana says").Type("fkettle.go:13<enter>m")
	}
	k.Sees("[8 Result]", "4/5 · estimate 1.00 (", "95% interval", "False METs 0 of 4 sampled")
	k.Type("u").Sees("sample 3/4 · blind")
}

func TestAReviewStartsAtADoubtAndConfirmsClaimsBesideTheChecks(t *testing.T) {
	k := fixture.DerivedKettle(t)
	reviewAs(t, k, 0,
		scoring.SetGate{Name: scoring.BuildGate, Gate: scoring.Gate{Run: &scoring.Attempt{Command: "make"}}},
		scoring.SetCategory{ID: 1, Judgement: scoring.CategoryJudgement{Verdict: scoring.Missed, Reason: "no bounds"}})
	k.Sees("[6 Tests", "ana says MET: it is flagged", "4 Elicit 0/10").Lacks("Gates 1/4")
	k.Type("4").Sees("ana says Missed", "as written: no bounds").Type("<space>").Sees("4 Elicit 1/10")
	k.Type("7").Sees("ana says pass", "ana ran make").Type("<space>").Sees("Gates 1/4")
}
