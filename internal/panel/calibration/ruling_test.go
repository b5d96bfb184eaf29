package calibration

import (
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestARulingLacksOnlyTheEvidenceThatNobodyHas(t *testing.T) {
	s := open(t, panel(t, "+-/+", "+-/-"))
	allMet, allUnmet, split := s.Rows[0], s.Rows[1], s.Rows[2]
	for _, c := range []struct {
		row      Row
		verdict  scoring.Verdict
		searches []scoring.Search
		want     Missing
	}{
		{split, scoring.Met, nil, Missing{}},
		{split, scoring.Unmet, nil, Missing{}},
		{allUnmet, scoring.Met, nil, Missing{Citation: true}},
		{allMet, scoring.Unmet, nil, Missing{Search: true}},
		{allMet, scoring.Unmet, []scoring.Search{{Term: "latch"}}, Missing{}},
	} {
		if _, got := s.StartRuling(c.row, c.verdict, c.searches); got != c.want {
			t.Errorf("%s as %s lacks %+v, want %+v", c.row.Ref, c.verdict, got, c.want)
		}
	}

	own := scoring.Judgement{Verdict: scoring.Unmet, Searched: "the handlers"}
	s = must(s.Adjudicate(allMet.Ref, Ruling[scoring.Judgement]{Judgement: own, Reason: "never called"}))
	if again, missing := s.StartRuling(allMet, scoring.Unmet, nil); again.Reason != "never called" || missing.Search {
		t.Errorf("ruling again starts from %+v and lacks %+v", again, missing)
	}
	if other, _ := s.StartRuling(allMet, scoring.Met, nil); other.Reason != "" || other.Judgement.Searched != "" {
		t.Errorf("the opposite ruling starts from %+v", other)
	}
}
