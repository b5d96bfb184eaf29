package judge_test

import (
	"path/filepath"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestMetCitesTheLineTheRangeOrWhatWasAdded(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Sees("[3 Code 0/3]", "kettle.go", "7/23").Type("m")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7]")
	k.Type("vjjm").Sees("2/5", "saved")
	k.Holds("S1.AC1.I2", "MET [kettle.go:7-9]")
	k.Type("f:12-14<enter>aGkaggm").Sees("Code is done. 6 goes on to Tests.")
	k.Holds("S1.AC2.I1", "MET [kettle.go:12-14 kettle.go:22]")
}

func TestABurstOfKeysActsAsSlowTypingDoes(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Burst("3/k.Celsius <<enter>vjjm/beep<enter>xmake it beep<enter>fkettle.go:12<enter>Vm6/!= 80<enter>mq")
	k.Holds("S1.AC1.I1", "MET [kettle.go:15-17]")
	k.Holds("S1.AC2.I1", "MET [kettle.go:12-14]")
	k.Holds("S1.AC1.T1", "MET [kettle_test.go:7]")
	if unmet := k.Holds("S1.AC1.I2", "UNMET []"); unmet.Fix != "make it beep" || len(unmet.Searches) != 1 || unmet.Searches[0].Term != "beep" {
		t.Errorf("the UNMET holds %+v", unmet)
	}
	if !k.Quit {
		t.Error("q did not quit")
	}
}

func TestLettersThatComeTogetherAreSeparateKeysAndAPasteIsNone(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("jjj")}).Sees("10/23")
	k.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("mmm"), Paste: true}).Sees("a paste goes only into a text field", "0/5")
	k.Type("v").Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("j"), Alt: true}).Sees("11/23").Lacks("selected")
	k.Type("c").Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("enter")}, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(" m\nq"), Paste: true}).Type("<enter>")
	if note := k.Holds("S1.AC1.I1", "open []").Note; note != "enter m q" {
		t.Errorf("the note is %q", note)
	}
}

func TestUnmetRunsASearchWhenThereIsNoneAndCitesTheNearMiss(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("<tab>vjx").Sees("UNMET S1.AC1.I2", "near miss: kettle.go:7-8", "a name to look for")
	k.Type("Add a buzzer<tab><ctrl+u>Celsius").Sees("6 hits (4 code, 1 test, 1 spec)").Type("<enter>").Sees("+0.15")
	judgement := k.Holds("S1.AC1.I2", "UNMET [kettle.go:7-8]")
	if want := (scoring.Search{Term: "Celsius", Scope: scoring.WholeTree, Hits: scoring.Hits{Code: 4, Test: 1, Spec: 1}}); len(judgement.Searches) != 1 || judgement.Searches[0] != want {
		t.Errorf("the searches are %+v", judgement.Searches)
	}
	k.Type("3x<up>").Sees("Add a buzzer").Type("<tab><ctrl+u><enter>").Sees("UNMET needs a search")
	k.Holds("S1.AC1.I1", "open []")
}

func TestEscKeepsWhatWasTyped(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("xa long fix<esc>").Lacks("a long fix").Type("x").Sees("a long fix")
	k.Holds("S1.AC1.I1", "open []")
}

func TestUndoPassesOverSearchesAndGoesToTheItem(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("m6/Boil<enter>u").Sees("undone: S1.AC1.I1 MET", "[3 Code 0/3]")
	k.Holds("S1.AC1.I1", "open []")
	k.Type("u").Sees("nothing to undo").Type("<ctrl+r>")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7]")
	if len(k.Stored().Checks["S1.AC1.T1"].Searches) != 1 {
		t.Error("redo did not bring the search back")
	}
}

func TestReopeningAndDroppingCitations(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("ajam<shift+tab>D<down><enter>")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7]")
	k.Type("D")
	k.Holds("S1.AC1.I1", "open []")
	k.Type("u<backspace>Gm")
	k.Holds("S1.AC1.I1", "MET [kettle.go:23]")
}

func TestEvidenceIsReused(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("f:11-19<enter>M")
	k.Holds("S1.AC1.I2", "MET [kettle.go:11-19]")
	k.Type("g,").Sees("11-19 selected").Type("<esc>g.<enter>m")
	k.Holds("S1.AC2.I1", "MET [kettle.go:11-19]")
}

func TestAHintIsSelectedReadyToCite(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Sees("Likely evidence", "func Boil").Type("]m")
	if cited := k.Stored().Checks["S1.AC1.I1"].Citations; len(cited) != 1 || !cited[0].Overlaps(scoring.Span{Path: "kettle.go", First: 15, Last: 17}) {
		t.Errorf("the hint was %v", cited)
	}
}

func TestTheAuthorCannotPassABorderlineCheck(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{Judge: "ana", Author: "Ana"}, nil)
	k.Type("b").Sees("anchors that apply").Type("m").Sees("a borderline check may not be MET")
	k.Holds("S1.AC1.I1", "open []")
}

func TestALongPathLeavesTheReportsNameWhole(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Resize(60, 24).Type("w")
	written, _ := filepath.Glob(filepath.Join(filepath.Dir(k.Path), "P0-*.md"))
	if len(written) != 1 {
		t.Fatalf("the reports are %q", written)
	}
	k.Sees("Report written: " + filepath.Base(written[0]))
}

func TestOverturningAMetDropsItsProof(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("f:15-17<enter>m<shift+tab>x<tab>Heat<enter>")
	k.Holds("S1.AC1.I1", "UNMET []")
}
