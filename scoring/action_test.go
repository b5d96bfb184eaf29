package scoring_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

func TestRefusedActionsChangeNothing(t *testing.T) {
	check := func(j scoring.Judgement) scoring.Action { return scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: j} }
	category := func(id scoring.CategoryID, verdict scoring.Coverage) scoring.Action {
		return scoring.SetCategory{ID: id, Judgement: scoring.CategoryJudgement{Verdict: verdict}}
	}
	for want, action := range map[string]scoring.Action{
		"MET needs a citation":          check(scoring.Judgement{Verdict: scoring.Met, Searched: "all"}),
		"UNMET needs a recorded search": check(scoring.Judgement{Verdict: scoring.Unmet, Searched: " \n"}),
		"is no verdict":                 check(scoring.Judgement{Verdict: "PARTIAL"}),
		"outside the repository":        check(scoring.Judgement{Citations: evaltest.Cite("../secret", 1, "")}),
		"lines count from 1":            check(scoring.Judgement{Citations: evaltest.Cite("a.go", 0, "")}),
		"a search needs a term":         check(scoring.Judgement{Searches: []scoring.Search{{Scope: scoring.WholeTree}}}),
		"no such check":                 evaltest.Judged("S1.AC9.I1", scoring.Met),
		"categories 1 to 10":            category(11, scoring.Missed),
		"it needs a citation":           category(1, scoring.Addressed),
		"N/A needs a reason":            category(1, scoring.NotApplicable),
		"an addition needs a citation":  scoring.SetAddition{Addition: scoring.Addition{ID: "A9", Text: "a rule"}},
		"neither an AC nor a valid":     scoring.SetTrace{Trace: scoring.Trace{ID: "B2", Behaviour: "b", Kind: scoring.Traced, To: "A9"}},
		"no such entry":                 scoring.DropTest{ID: "E99"},
		"only a Nice-to-have":           scoring.SetTest{Test: scoring.Test{ID: "E1", Name: "t", Tier: scoring.Secondary, Worth: scoring.LowWorth}},
		"is no gate":                    scoring.SetGate{Name: "deploy"},
		"is no severity":                scoring.SetSeverity{Finding: "SCOPE", Severity: "dire"},
		"needs its judge's name":        scoring.SetDetails{},
	} {
		e := evaltest.Sample()
		before := encoded(t, e)
		_, err := e.Apply(evaltest.Judged("S1.AC3.I2", scoring.Met), action)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), string(action.Item())+": ") {
			t.Errorf("got %v, want the item and %q", err, want)
		}
		if !bytes.Equal(before, encoded(t, e)) {
			t.Errorf("%s: the action before the refused one was kept", want)
		}
	}
}

func TestAnAuthorMayNotPassACloseCall(t *testing.T) {
	closeCall := evaltest.Judged("S1.AC1.I1", scoring.Met)
	closeCall.Judgement.Borderline = true
	same := scoring.SetDetails{Details: scoring.Details{Judge: "Sample  Judge", Author: "sample judge"}}
	for _, actions := range [][]scoring.Action{{same, closeCall}, {closeCall, same}} {
		if _, err := evaltest.FromPattern("P0 ?/?").Apply(actions...); err == nil || !strings.Contains(err.Error(), "borderline") {
			t.Errorf("got %v", err)
		}
	}
}

func TestReplayingASavedChangeAgainIsNoConflict(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/?")
	change, err := e.Apply(evaltest.Judged("S1.AC1.I1", scoring.Unmet), evaltest.Judged("S1.AC1.I1", scoring.Met))
	expect(t, "<nil> [] MET", err, e.Replay(change), e.Checks["S1.AC1.I1"].Verdict)
}

func TestReplaySeesThroughTheFile(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/?")
	change, _ := e.Apply(scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Note: "caf\xe9", Citations: []scoring.Citation{}}})
	saved, err := scoring.Decode(encoded(t, e))
	expect(t, "<nil> []", err, saved.Replay(change.Reverse()))
	expect(t, "0", len(saved.Checks))
}

func TestDroppingAnAdditionMakesItsBehaviourRogue(t *testing.T) {
	e := evaltest.Must(evaltest.Sample(), scoring.SetTrace{Trace: scoring.Trace{ID: "B2", Behaviour: "b", Kind: scoring.Traced, To: "A2"}})
	evaltest.Must(e, e.DropAddition("A2")...)
	expect(t, "fail open A5", e.Result().Scope, e.Checks["A2.T1"].Verdict, e.NextAdditionID())
}

func TestReviseReopensOnlyWhatWasReworded(t *testing.T) {
	e := evaltest.FromPattern("P0 ++/- +/+")
	revision := e.Baseline.Clone()
	revision.Stories[0].ACs[0].Checks[0].Text = " Behaviour\n1"
	revision.Stories[0].ACs[0].Checks[1].Text = "Something else"
	revision.Stories[0].ACs[0].Checks[2].Level = scoring.E2E
	revision.Stories[0].ACs = revision.Stories[0].ACs[:1]
	actions, reopened := e.Revise(revision)
	evaltest.Must(e, actions...)
	expect(t, "[S1.AC1.I2 S1.AC1.T1] {1 2 3}", reopened, e.Result().Checks)
	expect(t, "MET 1 MET", e.Checks["S1.AC1.I2"].Claim.Verdict, len(e.Checks["S1.AC1.I2"].Citations), e.Checks["S1.AC2.I1"].Verdict)
}

func TestReviseMovesACategorysVerdictWithItsName(t *testing.T) {
	e := evaltest.FromPattern("P0 +/+")
	e.Baseline.Categories = []string{"Privacy", "Access"}
	evaltest.Must(e, scoring.SetCategory{ID: 12, Judgement: scoring.CategoryJudgement{Verdict: scoring.Missed}})
	revision := e.Baseline.Clone()
	revision.Categories = []string{"Access"}
	actions, _ := e.Revise(revision)
	expect(t, "Missed 1", evaltest.Must(e, actions...).Categories[11].Verdict, len(e.Categories))
}

func TestClaimsCountOnlyAsWritten(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/+")
	e.Origin.Import = &scoring.ImportOrigin{Report: "r.md"}
	evaltest.Must(e, scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Claim: &scoring.Claim{Verdict: scoring.Met}}})
	expect(t, "1.00 n/a", e.AsWritten().Result().Final, e.Result().Final)
	e.Origin.Import.Reviewed = true
	expect(t, "n/a", e.AsWritten().Result().Final)
}

func TestFindCheck(t *testing.T) {
	e := evaltest.FromPattern("P0 +/+ ++/+", "P1 +/+")
	for name, want := range map[string]string{"s1.ac1.i1": "S1.AC1.I1", "ac2.t1": "S1.AC2.T1", "I2": "S1.AC2.I2"} {
		ref, err := e.FindCheck(name)
		expect(t, want+" <nil>", ref, err)
	}
	for name, want := range map[string]string{"AC1.I1": "S1.AC1.I1, S2.AC1.I1", "C2.I1": "unknown check", "": "unknown check"} {
		if _, err := e.FindCheck(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}
