package mark_test

import (
	"reflect"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/scoring"
)

func TestWhatAChangeOfVerdictClears(t *testing.T) {
	type judgement = scoring.Judgement
	old := []scoring.Citation{{Span: scoring.Span{Path: "a.go", First: 1, Last: 1}}}
	fresh := []scoring.Citation{{Span: scoring.Span{Path: "b.go", First: 2, Last: 2}}}
	claim := &scoring.Claim{Verdict: scoring.Met}
	met := judgement{Verdict: scoring.Met, Citations: old, Carried: true, Note: "n"}
	unmet := judgement{Verdict: scoring.Unmet, Citations: old, Fix: "f"}
	open := judgement{Citations: old}
	claimed := judgement{Citations: old, Claim: claim}
	for _, c := range []struct {
		name      string
		got, want judgement
	}{
		{"UNMET to MET", mark.WithVerdict(unmet, scoring.Met), judgement{Verdict: scoring.Met}},
		{"MET to UNMET", mark.WithVerdict(met, scoring.Unmet), judgement{Verdict: scoring.Unmet, Note: "n"}},
		{"MET again", mark.WithVerdict(met, scoring.Met), judgement{Verdict: scoring.Met, Citations: old, Note: "n"}},
		{"open to UNMET", mark.WithVerdict(open, scoring.Unmet), judgement{Verdict: scoring.Unmet, Citations: old}},
		{"UNMET to open", mark.WithVerdict(unmet, scoring.Open), judgement{Fix: "f"}},
		{"a claim reopened", mark.Reopen(mark.ConfirmClaim(claimed)), claimed},
		{"a claim reworded", mark.Reworded(mark.ConfirmClaim(claimed)), judgement{Claim: claim}},
		{"the last citation dropped", mark.WithCitations(met, nil), judgement{Note: "n"}},
		{"MET elsewhere", mark.Met(unmet, fresh), judgement{Verdict: scoring.Met, Citations: fresh}},
		{"MET alongside", mark.MetAlongside(open, fresh),
			judgement{Verdict: scoring.Met, Citations: []scoring.Citation{old[0], fresh[0]}}},
		{"a claim MET alongside", mark.MetAlongside(claimed, fresh),
			judgement{Verdict: scoring.Met, Citations: fresh, Claim: claim}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.name, c.got, c.want)
		}
	}
}
