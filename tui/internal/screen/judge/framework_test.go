package judge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

func TestTheDerivedSpecCanBeNamedLater(t *testing.T) {
	k := plainKettle(t)
	k.Type("4").Sees("No derived spec", "Elicit n/a", "Scope n/a").Type("+spec.md<enter>").Sees("[4 Elicit 0/10]", "The target must be")
}

func TestCategoriesNeedTheirEvidence(t *testing.T) {
	k := derivedKettle(t)
	k.Type("4jjmx<enter>-<enter>").Sees("N/A needs a reason").Type("no users<enter>").Sees("Elicit 3/10", "Recall 1/2")
	categories := k.stored().Categories
	if got := fmt.Sprint(categories[1].Citations, categories[2].Verdict, " ", categories[3].Reason); got != "[specs/spec.md:3]Missed no users" {
		t.Errorf("the file holds %s", got)
	}
}

func TestAValidBuiltAdditionGetsATestCheck(t *testing.T) {
	k := derivedKettle(t)
	k.Type("4").Sees("Offered", "The lid must lock").Type("f:3<enter>+safety<enter>").Sees("A1 is in the ledger", "Tests 0/3")
	k.Type("f:4<enter>+<tab>i<tab>d<enter>").Sees("A2 is in the ledger: Invalid, deferred", "Tests 0/3").Lacks("Offered")
	if addition := k.stored().Ledger[0]; addition.Text != "The target must be from 40 to 100 Celsius, because more is unsafe." || addition.Warrant != "safety" {
		t.Errorf("A1 is %+v", addition)
	}
	k.Type("6<tab><tab>m")
	k.holds("A1.T1", "MET [kettle_test.go:1]")
	k.Type("4<tab><tab><tab><tab><tab><tab><tab><tab><tab><tab><backspace>").Sees("A1 is dropped", "Tests 0/2").Type("u")
	k.holds("A1.T1", "MET [kettle_test.go:1]")
}

func TestScopeListsWhatNoCheckCitesAndIsOpenUntilClosed(t *testing.T) {
	k := derivedKettle(t)
	state := func(want scoring.ScopeState) {
		t.Helper()
		if got := k.stored().Result().Scope; got != want {
			t.Fatalf("S is %s, want %s:\n%s", got, want, k.Screen())
		}
	}
	k.Type("f:15<enter>m5").Sees("3 uncited", "gone.go", "○ func Fill", "○ func Descale").Lacks("○ func Boil")
	k.Type("-mAC2<enter>").Sees("→ S1.AC2", "1 uncited")
	k.Type("C").Sees("Nothing accounts for 1 change").Type("<esc>x")
	state(scoring.ScopeOpen)
	k.Type("C")
	state(scoring.ScopeFail)
	k.Type("<tab><tab><tab>-")
	state(scoring.ScopePass)
	k.Type("<tab><tab>p").Sees("drift: Wire up the buzzer")
	state(scoring.ScopePartial)
}

func TestScopeJudgesManyAtOnce(t *testing.T) {
	k := derivedKettle(t)
	k.Type("5<tab>*").Sees("3 picked").Type("*").Sees("4 picked").Type("-").Sees("0 uncited")
	if entries := k.stored().Scope.Entries; len(entries) != 2 || len(entries[1].Citations) != 3 || entries[1].ID != "B2" {
		t.Errorf("the entries are %+v", entries)
	}
	k.Type("u").Sees("4 uncited")
}

func TestAnOlderSpecIsNotCalledOutsideTheDiff(t *testing.T) {
	k := newKettle(t, workspace.Request{Derived: []string{"old/helper.go"}}, nil)
	k.Type("4m<shift+tab>").Sees("old/helper.go:1").Lacks("outside the diff")
	k.Type("3fhelper<enter>m<shift+tab>").Sees("old/helper.go:1 (outside the diff)")
}

func TestRewordingAnAdditionsCheckReopensIt(t *testing.T) {
	k := derivedKettle(t)
	k.Type("4f:3<enter>+<enter>6<tab><tab>m4" + strings.Repeat("<tab>", 10) + "Ea warrant<enter>")
	k.holds("A1.T1", "MET [kettle_test.go:1]")
	k.Type("E<shift+tab><right><enter>").Sees("A1.T1 is open again")
	k.holds("A1.T1", "open []")
	k.Type("u")
	k.holds("A1.T1", "MET [kettle_test.go:1]")
}

func TestTheVerdictKeysWorkOnALedgerEntry(t *testing.T) {
	k := derivedKettle(t)
	k.Type("4f:3<enter>+<enter>"+strings.Repeat("<tab>", 10)+"x<enter>").Sees("A1 is in the ledger: Invalid", "Valid 0/1")
	k.Type("m<enter>").Sees("A1 is in the ledger: Valid-necessary", "Valid 1/1")
}

func TestSpecsAreOfferedFirstAsTheDerivedSpec(t *testing.T) {
	k := plainKettle(t)
	if k.Type("4+<enter>"); fmt.Sprint(k.stored().Derived) != "[specs/spec.md]" {
		t.Errorf("the derived spec is %s", k.stored().Derived)
	}
}
