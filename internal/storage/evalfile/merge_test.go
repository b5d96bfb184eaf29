package evalfile_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func merged(t *testing.T, ancestor, ours, theirs *scoring.Evaluation) evalfile.Merged {
	t.Helper()
	result, err := evalfile.Merge(ancestor, ours, theirs)
	if err == nil {
		_, err = result.Encode()
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func verdictsOf(e *scoring.Evaluation) string {
	var verdicts []string
	for entry := range e.AllChecks() {
		verdicts = append(verdicts, entry.Judgement.Verdict.String())
	}
	return strings.Join(verdicts, " ")
}

func TestAMergeTakesEachCheckFromTheSideThatChangedIt(t *testing.T) {
	for _, c := range []struct {
		ancestor, ours, theirs, want string
		disputes                     int
	}{
		{"??/?", "+?/?", "?-/?", "MET UNMET open", 0},
		{"++/?", "?+/?", "+-/+", "open UNMET MET", 0},
		{"+?/?", "??/?", "-?/?", "UNMET open open", 0},
		{"??/?", "++/?", "-+/?", "open MET open", 1},
	} {
		side := func(pattern string) *scoring.Evaluation { return evaltest.FromPattern("P0 " + pattern) }
		result := merged(t, side(c.ancestor), side(c.ours), side(c.theirs))
		if got := verdictsOf(result.Evaluation); got != c.want || len(result.Disputes) != c.disputes {
			t.Errorf("%+v: got %s, with %v", c, got, result.Disputes)
		}
	}
}

func TestADisputedCheckKeepsTheEvidenceAndTheWordsOfBoth(t *testing.T) {
	judged := func(j scoring.Judgement) *scoring.Evaluation {
		return evaltest.Must(evaltest.FromPattern("P0 ?/?"), scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: j})
	}
	ours := judged(scoring.Judgement{Verdict: scoring.Met, Citations: evaltest.Cite("a.go", 1, "x"), Note: "clear"})
	theirs := judged(scoring.Judgement{Verdict: scoring.Unmet, Citations: evaltest.Cite("b.go", 2, "y"), Searched: "all", Note: "near miss"})
	got := merged(t, nil, ours, theirs).Checks["S1.AC1.I1"]
	const note = `clear Was MET. Merged with a version that had note "near miss", verdict "UNMET".`
	if got.Verdict != scoring.Open || len(got.Citations) != 2 || got.Searched != "all" || got.Note != note {
		t.Errorf("got %+v", got)
	}
}

func TestEntriesThatBothSidesNumberedAlikeStayApart(t *testing.T) {
	add := func(e *scoring.Evaluation, what string, verdict scoring.Verdict) *scoring.Evaluation {
		id := e.NextAdditionID()
		return evaltest.Must(e,
			scoring.SetAddition{Addition: scoring.Addition{
				ID: id, Text: what, Verdict: scoring.ValidDefensive, Justified: scoring.Justified, Built: true, Citations: evaltest.Cite("spec.md", 1, "A1"),
			}},
			evaltest.Judged(id.Requirement().Check("T1"), verdict),
			scoring.SetTrace{Trace: scoring.Trace{ID: e.NextTraceID(), Behaviour: what, Kind: scoring.Traced, To: id.Requirement()}})
	}
	blank := evaltest.FromPattern("P0 ?/?")
	ours := add(add(blank.Clone(), "retry", scoring.Met), "shared", scoring.Met)
	theirs := add(add(add(blank.Clone(), "timeout", scoring.Unmet), "quota", scoring.Met), "shared", scoring.Met)
	result := merged(t, blank, ours, theirs)
	var got []string
	for _, trace := range result.Scope.Entries {
		addition, _ := result.Addition(scoring.AdditionID(trace.To))
		got = append(got, fmt.Sprint(trace.Behaviour, "=", addition.Text, " ", result.Checks[trace.To.Check("T1")].Verdict, " ", addition.Citations[0].Text))
	}
	const want = "retry=retry MET A1, shared=shared MET A1, timeout=timeout UNMET A1, quota=quota MET A1"
	if strings.Join(got, ", ") != want || len(result.Ledger) != 4 || len(result.Disputes) > 0 {
		t.Errorf("got %q, %d additions and %v", got, len(result.Ledger), result.Disputes)
	}
}

func TestARedGateSurvivesAMerge(t *testing.T) {
	ran := func(code int) *scoring.Evaluation {
		gate := scoring.Gate{Run: &scoring.Attempt{Command: "make test", ExitCode: code}}
		return evaltest.Must(evaltest.FromPattern("P0 +/+"), scoring.SetGate{Name: "unit", Gate: gate})
	}
	for _, result := range []evalfile.Merged{merged(t, nil, ran(0), ran(1)), merged(t, nil, ran(1), ran(0))} {
		if result.Gates["unit"].State() != scoring.GateFail || len(result.Disputes) != 1 {
			t.Errorf("got %v, with %v", result.Gates["unit"].State(), result.Disputes)
		}
	}
}

func TestNoVerdictIsMergedOntoAnotherWordingOrEvaluation(t *testing.T) {
	ancestor, ours, theirs := evaltest.FromPattern("P0 ??/?"), evaltest.FromPattern("P0 ++/?"), evaltest.FromPattern("P0 ??/-")
	theirs.Baseline.Stories[0].ACs[0].Checks[0].Text = "Something else"
	if _, err := evalfile.Merge(ancestor, ours, theirs); err == nil {
		t.Error("unrelated baselines were merged")
	}
	theirs.Baseline.EarlierDigests = []scoring.Digest{ours.Baseline.Digest()}
	result := merged(t, ancestor, ours, theirs)
	if got := verdictsOf(result.Evaluation); got != "open MET UNMET" || result.Baseline.Digest() != theirs.Baseline.Digest() {
		t.Errorf("got %s", got)
	}
	theirs.Judge = "another"
	if _, err := evalfile.Merge(ancestor, ours, theirs); err == nil {
		t.Error("two judges were merged")
	}
}

func TestAMergeIsValidAndLosesNoVerdictInSilence(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		ancestor := evaltest.Evaluation().Draw(t, "ancestor")
		branch := func() *scoring.Evaluation {
			e := ancestor.Clone()
			for range 5 {
				_, _ = e.Apply(evaltest.Action(e).Draw(t, "action"))
			}
			e.Judge, e.Pass, e.Baseline = ancestor.Judge, ancestor.Pass, ancestor.Baseline
			return e
		}
		ours, theirs := branch(), branch()
		oneSided, err := evalfile.Merge(ancestor, ancestor, theirs)
		if err != nil {
			t.Fatal(err)
		}
		if differing := evalfile.Kind().Differences(oneSided.Evaluation, theirs); len(differing) > len(oneSided.Disputes) {
			t.Fatalf("a merge with no change of ours differs from theirs in %v", differing)
		}
		result, err := evalfile.Merge(ancestor, ours, theirs)
		if err == nil {
			_, err = result.Encode()
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, side := range []*scoring.Evaluation{ours, theirs} {
			for ref, judgement := range side.Checks {
				isNew := judgement.Verdict != scoring.Open && judgement.Verdict != ancestor.Checks[ref].Verdict
				disputed := strings.Contains(fmt.Sprint(result.Disputes), string(ref))
				if isNew && ref.Requirement().Story() != "" && result.Checks[ref].Verdict != judgement.Verdict && !disputed {
					t.Fatalf("%s lost its %s", ref, judgement.Verdict)
				}
			}
		}
	})
}
