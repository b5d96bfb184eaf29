package tests_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

// suiteOf is a test file whose groups have so many tests each.
func suiteOf(name string, groups ...int) string {
	var file strings.Builder
	fmt.Fprintf(&file, "describe(%q, () => {\n", name)
	for g, tests := range groups {
		fmt.Fprintf(&file, "  describe(\"part %d\", () => {\n", g+1)
		for i := range tests {
			fmt.Fprintf(&file, "    it(\"%s case %d.%d\", () => {\n      expect(%[1]s(%[2]d, %[3]d)).toBe(true)\n    })\n", name, g+1, i+1)
		}
		file.WriteString("  })\n")
	}
	return file.String() + "})\n"
}

func testedKettle(t *testing.T) *fixture.Kettle {
	return fixture.NewKettle(t, workspace.Request{}, map[string]string{"lid.test.ts": suiteOf("lid", 2, 3)})
}

// judgeTests cites TestBoil for the first T-check, and finds no test for the second.
const judgeTests = "6fkettle_test.go:7<enter>mx<tab><ctrl+u>empty<enter>"

// wantFigures checks R and D in the file.
func wantFigures(t *testing.T, k *fixture.Kettle, want string) *fixture.Kettle {
	t.Helper()
	scores := k.Stored().Result()
	d := scores.Distribution
	got := fmt.Sprintf("R %s D %d/%d/%d", scores.Robustness, d.Necessary, d.Secondary, d.Nice)
	if !d.Known {
		got = fmt.Sprint(d.Open, " open")
	}
	if got != want {
		t.Fatalf("the file gives %q, want %q:\n%s", got, want, k.Screen())
	}
	return k
}

func TestLookingAtTheInventoryWritesNothing(t *testing.T) {
	k := testedKettle(t)
	before, _ := os.ReadFile(k.Path)
	k.Type("6").Sees("▸○ T1", "lid case 1.1").Type("<tab><tab><tab><tab>*").Sees("2 picked").Type("u").Sees("nothing to undo")
	if after, _ := os.ReadFile(k.Path); string(after) != string(before) {
		t.Errorf("the file changed:\n%s", after)
	}
}

func TestAVerdictGoesToAnOpenCheckBeforeTheInventory(t *testing.T) {
	k := testedKettle(t)
	k.Burst("6<tab>gmm").Sees("Tests 6 open", "6 tests to mark").Burst("u")
	k.Holds("S1.AC1.T1", "open []")
	k.Holds("S1.AC2.T1", "MET [kettle_test.go:1]")
}

func TestTiersGiveRAndDAsTheyGo(t *testing.T) {
	k := testedKettle(t)
	k.Burst(judgeTests).Sees("Necessary? TestBoil", "Inventory · 6 open").Type("m").Sees("R 0.00 · D 1/0/0 · 5 open", "So far: fragile")
	k.Type("*s").Sees("D 1/2/0 · 3 open").Type("<space><space>H").Sees("R 2.00").Resize(80, 24).Golden("inventory-80x24")
	wantFigures(t, k, "1 open").Type("L").Sees("Tests is done", "Shape: top-light").Resize(120, 32).Golden("inventory-120x32")
	wantFigures(t, k, "R 2.25 D 1/2/3").Type("u").Sees("▸○ lid case 2.3").Type("uuu")
	if inventory := k.Stored().Inventory; inventory.Taken || len(inventory.Tests) > 0 {
		t.Errorf("undo left %+v", inventory)
	}
}

func TestACitedTestStaysOutOfRAndAnUnprovenStoryIsFlagged(t *testing.T) {
	k := testedKettle(t)
	k.Burst(judgeTests+"<tab>H").Sees("a test counts once").Type("sF-").Sees("No Necessary test for S1", "hollow")
	wantFigures(t, k, "R 0.00 D 0/1/5").Type("<tab><tab>!").Lacks("No Necessary test")
	wantFigures(t, k, "R 0.00 D 1/1/4")
}

func TestTestsAreAddedCorrectedAndStruckOut(t *testing.T) {
	k := testedKettle(t)
	k.Burst(judgeTests + "m").Type("Emany<enter>").Sees(`"many" is no count`).Type("<ctrl+u>4<enter>").Sees("4× lid case 1.1")
	k.Type("+").Sees("listed already").Type("Hx").Sees("struck out").Type("FM")
	wantFigures(t, k, "R 5.50 D 1/0/7").Type("+fkettle.go:21<enter>+<ctrl+u>descales<tab>2<enter>").Sees("▸○ 2× descales")
	wantFigures(t, k, "2 open").Type("s")
	wantFigures(t, k, "R 5.50 D 1/2/7")
}

func TestTheResultJumpsToTheInventory(t *testing.T) {
	k := testedKettle(t)
	k.Burst("mmm"+judgeTests+"8<tab><enter>").Sees("[6 Tests", "▸○ m confirms")
}

func TestWithNoAddedTestTheJudgeConfirmsThat(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Repo.Commit("more", map[string]string{"kettle_test.go": "package kettle\n\nfunc TestBoil(t *testing.T) {}\n"})
	k.RestartFrom("HEAD~1", nil)
	k.Burst("6x<tab><ctrl+u>Celsius<enter>x<tab><ctrl+u>empty<enter>").Sees("No added test was found", "Older tests", "1 test")
	wantFigures(t, k, "0 open").Type("m").Sees("no tests added")
	wantFigures(t, k, "R 0.00 D 0/0/0")
}

func TestANecessaryTestNamesItsStory(t *testing.T) {
	k := testedKettle(t)
	k.RestartFrom("HEAD~1", func(b *scoring.Baseline) {
		second := b.Clone().Stories[0]
		second.ID, second.Title = "S2", "Lock the lid"
		b.Stories = append(b.Stories, second)
	})
	k.Burst(judgeTests + strings.Repeat("x<tab><ctrl+u>lid<enter>", 2) + "m").Sees("No Necessary test for S2").Type("F!").Sees("Which P0 story").Type("lid<enter>").Sees("Necessary S2")
	if d := k.Stored().Result().Distribution; !d.Known || len(d.Unproven) > 0 {
		t.Errorf("D is %+v", d)
	}
}

func TestALargeInventoryTakesUnderFortyKeys(t *testing.T) {
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{
		"a.test.ts": suiteOf("alarm", 20, 20, 10, 10), "b.test.ts": suiteOf("base", 2, 1), "c.test.ts": suiteOf("cord", 12, 12),
		"d.test.ts": suiteOf("dial", 8, 8), "e.test.ts": suiteOf("element", 10, 10, 8), "f.test.ts": suiteOf("filter", 9),
	})
	k.Burst(judgeTests).Sees("141 open")
	const marking = "m*s*HFM" + "FL" + "*!Fs" + "F-" + "*sFM" + "FL"
	k.Burst(marking)
	wantFigures(t, k, "R 42.00 D 13/42/86")
	if spent := len(uitest.Keys(marking)); spent >= 40 {
		t.Errorf("it took %d keys", spent)
	}
}

func TestReopeningAStruckOutTestBringsItBack(t *testing.T) {
	k := testedKettle(t)
	k.Burst(judgeTests + "m").Type("<backspace>").Sees("it is open already").Type("m").Sees("no tier is proposed here")
	k.Type("x")
	wantFigures(t, k, "4 open").Type("<shift+tab><backspace>").Sees("1 test reopened")
	wantFigures(t, k, "5 open")
}

func TestThePickWidensAndThenClears(t *testing.T) {
	k := testedKettle(t)
	k.Burst(judgeTests + "m").Type("*").Sees("2 tests picked, of part 1").Type("*").Sees("5 tests picked, of lid")
	k.Type("*").Sees("none is picked").Type("F").Sees("5 picked").Type("<esc>").Lacks("5 picked")
	wantFigures(t, k, "5 open")
}
