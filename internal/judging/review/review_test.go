package review_test

import (
	"reflect"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

func reviewOf(t *testing.T, other *scoring.Evaluation) *scoring.Evaluation {
	e, err := review.New(other, "other.eval.json", "the reviewer", 0)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestNothingCountsUntilConfirmedAndThenAllDoes(t *testing.T) {
	other := evaltest.Sample()
	e := reviewOf(t, other)
	before := e.Result()
	if before.Checks.Judged() > 0 || before.Elicitation.Open != 10 || before.Scope != scoring.ScopeOpen ||
		before.Distribution.Known || len(e.Gates)+len(e.Ledger) > 0 {
		t.Errorf("a new review has %+v", before)
	}
	for _, claim := range review.Unconfirmed(e) {
		evaltest.Must(e, claim.Confirm...)
	}
	for entry := range e.AllChecks() {
		entry.Judgement.Verdict = entry.Judgement.Claim.Verdict
		evaltest.Must(e, scoring.SetCheck{Ref: entry.Ref, Judgement: entry.Judgement})
	}
	if got, want := report.Summarize(e), report.Summarize(other); !reflect.DeepEqual(got, want) || review.Unconfirmed(e) != nil {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestDoubtedAndMissedVerdictsAreMarkedToComeFirst(t *testing.T) {
	other := evaltest.FromPattern("P0 ++/++")
	const doubted, missed = "S1.AC1.I2", "S1.AC1.T2"
	doubt := scoring.Doubt{Code: "evidence-comment", Why: "only a comment"}
	evaltest.Must(other,
		scoring.SetCheck{Ref: doubted, Judgement: other.Checks[doubted].Dismissing("it is fine", doubt.Code)},
		scoring.SetExamination{Ref: doubted, Examination: scoring.Examination{
			Of: other.Checks[doubted].EvidenceKey(), Doubts: []scoring.Doubt{doubt}}},
		scoring.SetMutation{Ref: missed, Mutation: scoring.Mutation{
			Outcome: scoring.MutationMissed, Basis: other.MutationBasis(missed)}})
	e := reviewOf(t, other)
	for ref, judgement := range e.Checks {
		if first := ref == doubted || ref == missed; first != (judgement.Claim.Doubt != "") {
			t.Errorf("%s has the doubt %q", ref, judgement.Claim.Doubt)
		}
	}
	if !e.Doubted(doubted) {
		t.Error("the other judge's dismissal stands for the reviewer's")
	}
}
