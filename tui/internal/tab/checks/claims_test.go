package checks

import (
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

func TestAChangedCitationIsShownBesideItsOwnPast(t *testing.T) {
	cite := func(line int, text string) scoring.Citation { return evaltest.Cite("a.go", line, text)[0] }
	gone, kept, old, now := cite(1, "log(started)"), cite(2, "check(user)"), cite(3, "save(order)"), cite(9, "save(order, total)")
	evidence, before := changedFirst(scoring.Judgement{
		Citations: []scoring.Citation{kept, now},
		Claim:     &scoring.Claim{Verdict: scoring.Met, Citations: []scoring.Citation{gone, kept, old}},
	})
	if evidence[0] != now.Span || len(before) != 2 || before[0].Citation != old || before[0].Now != now.Text || before[1].Citation != gone {
		t.Errorf("got %v beside %v", evidence, before)
	}
}
