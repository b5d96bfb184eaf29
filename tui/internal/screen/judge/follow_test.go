package judge_test

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func kettleWithCallers(t *testing.T) *fixture.Kettle {
	return fixture.NewKettle(t, workspace.Request{}, map[string]string{"tea.go": `package kettle

type Boiler interface {
	Boil(target int) bool
}

func brew(boiler Boiler, boil int) {
	boiler.Boil(boil)
}

func main() {
	brew(&Kettle{}, 90)
}
`})
}

func TestDefinitionAsksWhichNameAndComesBack(t *testing.T) {
	k := kettleWithCallers(t)
	k.Type("ftea.go:8<enter>>").Sees("which name?").Type("boil<enter>").Sees("7/13")
	k.Type("<ctrl+o>").Burst(">Boil<enter>").Sees("4/13", "Boiler.Boil has 1 implementation")
	k.Type("n").Sees("kettle.go · code", "11/23").Type("<ctrl+o><ctrl+o>").Sees("8/13")
	k.Type("j>").Sees("there is no name on this line")
	k.Type("fkettle_test.go:8<enter>>Fail<enter>").Sees("Fail is defined outside this repository")
}

func TestCallersLeadUpToTheEntryPoint(t *testing.T) {
	k := kettleWithCallers(t)
	k.Type("fkettle.go:16<enter>UCelsius<enter>").Sees("Uses of Kettle.Celsius · 2 in code, 1 in tests").Type("<esc>")
	k.Type("<").Sees("8/13", "the only caller of Kettle.Boil; n walks 1 in tests")
	k.Type("<").Sees("12/13").Type("<").Sees("main has no caller: an entry point")
}

func TestSearchStartsInTheOpenFileAtTheCursor(t *testing.T) {
	k := kettleWithCallers(t)
	k.Type("ftea.go:8<enter>/boil(<enter>").Sees("8/13").Type("n").Sees("4/13").Type("n").Sees("kettle.go · code")
	k.Type("ftea.go:8<enter>#").Sees("8/13", "Boil: 5 hits").Type("#").Sees("8/13", "boil: 2 hits")
}

func TestASearchIsNoEvidenceOfAMet(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("/celsius++<enter>").Sees("searched").Type("mK/litres<enter>")
	k.Holds("S1.AC1.I1", "MET [kettle.go:16]")
	if saved, err := os.ReadFile(k.Path); err != nil || strings.Contains(string(saved), `"searches"`) {
		t.Errorf("a search was saved (%v):\n%s", err, saved)
	}
}

func TestATestIsShownWithTheCodeThatItTests(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("6I").Sees("cite nothing yet").Type("3fkettle.go:15-17<enter>m6")
	k.Sees("Code under test", "I1 kettle.go:15-17", "k.Celsius++", "func TestBoil")
	k.Type("Z").Sees("k.Celsius++", "func TestBoil", "T1 (unit) The final temperature").Lacks("chosen temperature")
	k.Type("Z").Resize(80, 24).Lacks("k.Celsius++").Type("I").Sees("k.Celsius++")
}
