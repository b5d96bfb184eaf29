package scoring_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

// expect compares values as they print.
func expect(t *testing.T, want string, got ...any) {
	t.Helper()
	if printed := strings.TrimSpace(fmt.Sprintln(got...)); printed != want {
		t.Errorf("got  %s\nwant %s", printed, want)
	}
}

func TestTheMethodsExample(t *testing.T) {
	r := evaltest.Sample().Result()
	var scores []scoring.Score
	for _, ac := range r.Stories[0].ACs {
		scores = append(scores, ac.Score)
	}
	expect(t, "[1.00 0.80 0.57 0.80 0.60]", scores)
	expect(t, "113/150 0.75 Strong n/a", r.Final.Exact(), r.Final, r.Final.Band(), r.Adjusted)
	expect(t, "0.67 1.00 0.75 pass", r.Elicitation.Recall, r.Elicitation.Precision, r.Elicitation.Justified, r.Scope)
	expect(t, "12 16 9 9 3.75", r.Harness.Met, r.Harness.Total, r.Harness.Tested, r.Harness.Requirements, r.Robustness)
	necessary, secondary, nice := r.Distribution.Percents()
	expect(t, "27 33 40 top-light / robustness-heavy", necessary, secondary, nice, r.Distribution.Shape())
	expect(t, "[{S1.AC3.I2 0.06} {S1.AC2.T2 0.04} {S1.AC4.T2 0.04} {S1.AC5.I3 0.04} {S1.AC5.T2 0.04} {S1.AC3.T2 0.03}]", r.Gaps)
}

// onTheEdge scores 0.745, which floats round down.
const onTheEdge = "P0 +/+ +---/+, P1 +-/+"

func TestFinalAndItsRange(t *testing.T) {
	for _, c := range []struct {
		name, stories, want string
	}{
		{"I weighs three fifths", "P0 +/-", "3/5 3/5 3/5"},
		{"criteria weigh the same whatever their size", "P0 ++++/++++ -/-", "1/2 1/2 1/2"},
		{"a waiver leaves I alone", "P0 +-/", "1/2 1/2 1/2"},
		{"P0 weighs 3 and P1 2", "P0 +/+, P1 -/-", "3/5 3/5 3/5"},
		{"P2 weighs nothing, even when open", "P1 +/+, P2 -/?", "1 1 1"},
		{"no weight, no Final", "P2 +/+", "n/a n/a n/a"},
		{"an open check gives only a range", "P0 +?/-", "n/a 3/10 3/5"},
		{"exactly 0.745", onTheEdge, "149/200 149/200 149/200"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := evaltest.FromPattern(strings.Split(c.stories, ",")...).Result()
			expect(t, c.want, r.Final.Exact(), r.Range.Low.Exact(), r.Range.High.Exact())
		})
	}
}

func TestAdjustedIsHalfOfTheExactFinal(t *testing.T) {
	red := scoring.Gate{Run: &scoring.Attempt{Command: "make", ExitCode: 1}}
	e := evaltest.FromPattern(strings.Split(onTheEdge, ",")...)
	r := evaltest.Must(e, scoring.SetGate{Name: scoring.LintGate, Gate: red}, scoring.SetGate{Name: scoring.UnitGate, Gate: red}).Result()
	expect(t, "0.75 Strong 149/400 0.37", r.Final, r.Final.Band(), r.Adjusted.Exact(), r.Adjusted)
}

func TestWeightlessStoriesAreOnlyRoadmap(t *testing.T) {
	r := evaltest.FromPattern("P0 +/+", "P2 +/-").Result()
	expect(t, "[] [S2.AC1.T1] 0.60 {1 0 1}", r.Gaps, r.RoadmapGaps, r.Stories[1].Score, r.Harness.Tally)
}

func TestOnlyTheChosenStoriesCount(t *testing.T) {
	all := evaltest.FromPattern("P0 ?/?", "P1 ?/?")
	e, err := scoring.New(all.Baseline, all.Subject, all.Details, "s2")
	if err != nil {
		t.Fatal(err)
	}
	evaltest.Must(e, evaltest.Judged("S2.AC1.I1", scoring.Met), evaltest.Judged("S2.AC1.T1", scoring.Unmet))
	expect(t, "0.60", e.Result().Final)
	if _, err := e.Apply(evaltest.Judged("S1.AC1.I1", scoring.Met)); err == nil {
		t.Error("a check of another story was judged")
	}
	if _, err := scoring.New(all.Baseline, all.Subject, all.Details, "S3"); err == nil {
		t.Error("an unknown story was accepted")
	}
}

func TestBorderlineRange(t *testing.T) {
	closeCall := evaltest.Judged("S1.AC1.T1", scoring.Met)
	closeCall.Judgement.Borderline = true
	r := evaltest.Must(evaltest.FromPattern("P0 +-/+"), closeCall).Result()
	expect(t, "0.70 {0.30 0.70}", r.Final, r.BorderlineRange)
}

func TestLargestRemainder(t *testing.T) {
	for counts, want := range map[[3]int]string{
		{1, 1, 1}: "34 33 33 balanced",
		{1, 1, 4}: "17 17 66 top-light / robustness-heavy",
		{1, 5, 1}: "14 72 14 middle-heavy / mostly secondary cases",
		{6, 1, 1}: "75 13 12 top-heavy / mostly primary paths",
		{2, 1, 0}: "67 33 0 top-heavy / mostly primary paths",
		{2, 0, 0}: "100 0 0 fragile / no defensive tests",
		{0, 0, 3}: "0 0 100 hollow / no test of a primary path",
		{0, 0, 0}: "0 0 0 no tests added",
	} {
		d := scoring.Distribution{Necessary: counts[0], Secondary: counts[1], Nice: counts[2]}
		necessary, secondary, nice := d.Percents()
		expect(t, want, necessary, secondary, nice, d.Shape())
	}
}

func TestATestCountsOnce(t *testing.T) {
	extra := scoring.SetTest{Test: scoring.Test{
		ID: "E1", Name: "TestDue", Span: scoring.Span{Path: "loan/loan_test.go", First: 10, Last: 20},
		Count: 3, Tier: scoring.NiceToHave, Worth: scoring.MedWorth,
	}}
	e := evaltest.Must(evaltest.FromPattern("P0 +/?"), extra, scoring.TakeInventory{Taken: true})
	r := e.Result()
	expect(t, "1.50 3 [S1]", r.Robustness, r.Distribution.Nice, r.Distribution.Unproven)

	r = evaltest.Must(e, evaltest.Judged("S1.AC1.T1", scoring.Met)).Result()
	expect(t, "n/a false 3", r.Robustness, r.Distribution.Known, r.Distribution.Open)
	if _, err := e.Apply(extra); err == nil {
		t.Error("a cited test was put in R")
	}

	extra.Test.Tier, extra.Test.Worth = scoring.Necessary, ""
	r = evaltest.Must(e, extra).Result()
	expect(t, "0.00 3 []", r.Robustness, r.Distribution.Necessary, r.Distribution.Unproven)
}

func TestScope(t *testing.T) {
	trace := func(id scoring.TraceID, kind scoring.TraceKind, to scoring.Requirement) scoring.Action {
		return scoring.SetTrace{Trace: scoring.Trace{ID: id, Behaviour: "renewals", Kind: kind, To: to}}
	}
	first := func(verdict scoring.Validity, built bool) scoring.Action {
		addition := evaltest.Sample().Ledger[0]
		addition.Verdict, addition.Built = verdict, built
		return scoring.SetAddition{Addition: addition}
	}
	for name, c := range map[string]struct {
		actions []scoring.Action
		want    string
	}{
		"not closed":          {[]scoring.Action{scoring.CloseScope{}}, "open 1.00 16"},
		"support":             {[]scoring.Action{trace("B2", scoring.Support, "")}, "pass 1.00 16"},
		"drift":               {[]scoring.Action{trace("B2", scoring.Drift, "")}, "partial 1.00 16"},
		"drift and rogue":     {[]scoring.Action{trace("B2", scoring.Drift, ""), trace("B3", scoring.Rogue, "")}, "fail 1.00 16"},
		"ruled out":           {[]scoring.Action{trace("B2", scoring.RuledOut, "")}, "fail 1.00 16"},
		"deferred":            {[]scoring.Action{first(scoring.ValidDefensive, false)}, "pass 1.00 15"},
		"invalid, not built":  {[]scoring.Action{first(scoring.Invalid, false)}, "pass 0.75 15"},
		"invalid and built":   {[]scoring.Action{first(scoring.Invalid, true)}, "fail 0.75 15"},
		"traced, then struck": {[]scoring.Action{trace("B2", scoring.Traced, "A1"), first(scoring.Invalid, false)}, "fail 0.75 15"},
	} {
		t.Run(name, func(t *testing.T) {
			r := evaltest.Must(evaltest.Sample(), c.actions...).Result()
			expect(t, c.want, r.Scope, r.Elicitation.Precision, r.Harness.Total)
			expect(t, "113/150", r.Final.Exact())
		})
	}
	r := evaltest.FromPattern("P0 +/+").Result()
	expect(t, "n/a false n/a", r.Scope, r.Elicitation.Applies, r.Elicitation.Recall)
}

func TestGateState(t *testing.T) {
	for _, c := range []struct {
		gate scoring.Gate
		want string
	}{
		{scoring.Gate{}, "open"},
		{scoring.Gate{Reason: "no database"}, "open no database"},
		{scoring.Gate{Probe: &scoring.Attempt{}}, "open"},
		{scoring.Gate{Probe: &scoring.Attempt{}, Reason: "no database"}, "not-run no database"},
		{scoring.Gate{Run: &scoring.Attempt{}, Claimed: scoring.GateFail}, "pass"},
		{scoring.Gate{Run: &scoring.Attempt{ExitCode: 2}, Note: "red before too"}, "fail"},
		{scoring.Gate{Run: &scoring.Attempt{ExitCode: 126}}, "not-run could not start: exit 126"},
		{scoring.Gate{Run: &scoring.Attempt{ExitCode: 127}}, "not-run could not start: exit 127"},
		{scoring.Gate{Run: &scoring.Attempt{ExitCode: -1, TimedOut: true}}, "not-run timed out"},
		{scoring.Gate{Claimed: scoring.GateFail}, "fail"},
	} {
		expect(t, c.want, c.gate.State(), c.gate.WhyNotRun())
	}
}

// BenchmarkResult should grow in step with the number of checks.
func BenchmarkResult(b *testing.B) {
	for _, checks := range []int{1_000, 10_000} {
		story := "P0" + strings.Repeat(" ++-/+- +/++-+", 10)
		e := evaltest.FromPattern(slices.Repeat([]string{story}, checks/100)...)
		b.Run(fmt.Sprint(checks), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				e.Result()
			}
		})
	}
}

func TestOnlyAnImportedAdditionMayLeaveJustifiedUnknown(t *testing.T) {
	e := evaltest.Sample()
	addition := e.Ledger[0]
	addition.Justified = ""
	if _, err := e.Apply(scoring.SetAddition{Addition: addition}); err == nil {
		t.Error("a judge's own addition went in with no justification")
	}
	addition.Imported = true
	evaltest.Must(e, scoring.SetAddition{Addition: addition})
	if figures := e.Result().Elicitation; figures.Justified.Known() || !figures.Precision.Known() {
		t.Errorf("justified is %s and precision %s, want only the second", figures.Justified, figures.Precision)
	}
}
