package judge_test

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestATabOpensOnTheTopHint(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{"a.go": "package kettle\n\nvar Lid = 1\n"})
	fixture.Must(t, k.Close())
	k.Open()
	k.Sees("kettle.go ·", "»").Lacks("selected", "var Lid")
}

func TestASelectedHintStaysStillWhileTheJudgeReads(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("]jjj<ctrl+d>gG").Sees("11-19 selected").Type("m")
	k.Holds("S1.AC1.I1", "MET [kettle.go:11-19]")
	k.Type("f:11-19<enter>gvjm")
	k.Holds("S1.AC1.I2", "MET [kettle.go:1-2]")
}

func TestARangeOnAHintStartsAsItsDecidingLines(t *testing.T) {
	k := fixture.PlainKettle(t)
	marked := strings.Count(k.Type("]").Screen(), "»") + 1 // The cursor hides one mark.
	k.Type("vm")
	cited := k.Stored().Checks["S1.AC1.I1"].Citations[0]
	if cited.Last-cited.First+1 != marked || marked > 8 || !strings.Contains(cited.Text, "< target") {
		t.Errorf("%d lines were marked, and %s is cited", marked, cited.Span)
	}
}

func TestAClaimThatNamesAFileOpensIt(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{"docs/sounds.md": "# A long whistle\n"})
	fixture.Must(t, k.Close())
	e, err := evalfile.Load(k.Path)
	fixture.Must(t, err)
	e.Checks = map[scoring.CheckRef]scoring.Judgement{
		"S1.AC1.I1": {Claim: &scoring.Claim{Verdict: scoring.Met, Evidence: "in `…/old/helper.go` (Boil)"}},
		"S1.AC1.I2": {Claim: &scoring.Claim{Verdict: scoring.Met, Evidence: "see sounds.md."}},
	}
	k.Path += ".claims.eval.json"
	fixture.Must(t, evalfile.Create(k.Path, e))
	k.Open()
	k.Sees("Celsius is unchanged").Type("<tab>").Sees("A long whistle")
}

func TestUnmetProposesANameOrAsks(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("<tab>x<enter>").Sees("UNMET needs a search")
	k.Holds("S1.AC1.I2", "open []")
	k.Type("Beep<enter>x").Sees("Search  Boil").Type("<enter>")
	for ref, want := range map[scoring.CheckRef]string{"S1.AC1.I2": "Beep", "S1.AC2.I1": "Boil"} {
		if judgement := k.Holds(ref, "UNMET []"); judgement.Searches[0].Term != want || judgement.Fix != "" {
			t.Errorf("%s has %+v", ref, judgement)
		}
	}
}
