package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestTheDerivedSpecCanBeNamedLater(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("4").Sees("No derived spec", "Elicit n/a", "Scope n/a").Type("+spec.md<enter>").Sees("[4 Elicit 0/10]", "The target must be")
}

func TestCategoriesNeedTheirEvidence(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("4jjmx<enter>-<enter>").Sees("N/A needs a reason").Type("no users<enter>").Sees("Elicit 3/10", "Recall 1/2")
	categories := k.Stored().Categories
	if got := fmt.Sprint(categories[1].Citations, categories[2].Verdict, " ", categories[3].Reason); got != "[specs/spec.md:3]Missed no users" {
		t.Errorf("the file holds %s", got)
	}
}

func TestAValidBuiltAdditionGetsATestCheck(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("4").Sees("Offered", "The lid must lock").Type("f:3<enter>+safety<enter>").Sees("A1 is in the ledger", "Tests 0/3")
	k.Type("f:4<enter>+<tab>i<tab>d<enter>").Sees("A2 is in the ledger: Invalid, deferred", "Tests 0/3").Lacks("Offered")
	if addition := k.Stored().Ledger[0]; addition.Text != "The target must be from 40 to 100 Celsius, because more is unsafe." || addition.Warrant != "safety" {
		t.Errorf("A1 is %+v", addition)
	}
	k.Type("6<tab><tab>gm")
	k.Holds("A1.T1", "MET [kettle_test.go:1]")
	k.Type("4<tab><tab><tab><tab><tab><tab><tab><tab><tab><tab><backspace>").Sees("A1 is dropped", "Tests 0/2").Type("u")
	k.Holds("A1.T1", "MET [kettle_test.go:1]")
}

func TestAnOlderSpecIsNotCalledOutsideTheDiff(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{Derived: []string{"old/helper.go"}}, nil)
	k.Type("4m<shift+tab>").Sees("old/helper.go:1").Lacks("outside the diff")
	k.Type("3fhelper<enter>m<shift+tab>").Sees("old/helper.go:1 (outside the diff)")
}

func TestRewordingAnAdditionsCheckReopensIt(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("4f:3<enter>+<enter>6<tab><tab>gm4" + strings.Repeat("<tab>", 10) + "Ea warrant<enter>")
	k.Holds("A1.T1", "MET [kettle_test.go:1]")
	k.Type("E<shift+tab><right><enter>").Sees("A1.T1 is open again")
	k.Holds("A1.T1", "open []")
	k.Type("u")
	k.Holds("A1.T1", "MET [kettle_test.go:1]")
}

func TestTheVerdictKeysWorkOnALedgerEntry(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("4f:3<enter>+<enter>"+strings.Repeat("<tab>", 10)+"x<enter>").Sees("A1 is in the ledger: Invalid", "Valid 0/1")
	k.Type("m<enter>").Sees("A1 is in the ledger: Valid-necessary", "Valid 1/1")
}

func TestSpecsAreOfferedFirstAsTheDerivedSpec(t *testing.T) {
	k := fixture.PlainKettle(t)
	if k.Type("4+<enter>"); fmt.Sprint(k.Stored().Derived) != "[specs/spec.md]" {
		t.Errorf("the derived spec is %s", k.Stored().Derived)
	}
}
