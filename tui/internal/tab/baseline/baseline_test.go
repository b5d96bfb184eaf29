package baseline_test

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestEachEditIsSavedAndCanBeUndone(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Type("2").Resize(80, 24).Sees(`hint: "properly" cannot be observed`).Resize(60, 15).Resize(200, 60)
	for _, edit := range []struct{ keys, want string }{
		{"E<ctrl+u>It is hot<enter>", "- I1: It is hot\n"},
		{"s<tab><ctrl+u>It steams<enter>", "- I1: It is hot\n- I2: It steams\n"},
		{">", "- I2: It steams\n- I1: It is hot\n"},
		{"S<enter>", "- I2: It steams; It is hot\n- T1"},
		{"+iIt clicks<enter>", "- I3: It clicks\n"},
		{"<tab>L", "- T1 (e2e)"},
		{"-by eye<enter>", "- T: waived, by eye"},
		{"p", "## S1 (P1)"},
		{"+cNoise<enter>", "## Rubric categories\n\n- Noise"},
		{"+oMilk<enter>+oTea<enter><", "- Tea\n- Milk"},
		{"/lid<enter>vj+a", "### AC3 <!-- spec line 21 -->\nThe handle stays cool."},
		{"/Wishes<enter>vjj+s", "## S3 (P0, assumed): Wishes"},
	} {
		if app.Burst(edit.keys); !strings.Contains(k.Read(fixture.BaselineFile), edit.want) {
			t.Fatalf("after %q the file lacks %q:\n%s\n%s", edit.keys, edit.want, k.Read(fixture.BaselineFile), app.Screen())
		}
	}
	if app.Type("x"); len(k.Baseline().Baseline.Stories) != 2 {
		t.Error("the story was not dropped")
	}
	if app.Type("u<ctrl+r>u*"); len(k.Baseline().Baseline.Stories) != 3 || len(k.Baseline().Proposed) != 0 {
		t.Errorf("undo or accepting all is not in the file:\n%s", k.Read(fixture.BaselineFile))
	}
	k.Score(fixture.SpecFile).Type("2").Sees("draft saved", "It clicks")
}

// The screens hold paths from the current folder, and no hash.
func TestGoldenScreens(t *testing.T) {
	k := fixture.ProjectIn(t, gittest.New(t))
	k.Commit("Boil the water", map[string]string{fixture.SpecFile: fixture.Spec})
	here, err := os.Getwd()
	fixture.Must(t, err)
	t.Chdir(k.Dir)
	app := k.Score(fixture.SpecFile).Type("2")
	t.Chdir(here)
	app.Golden("baseline-120x32").Resize(80, 24).Golden("baseline-80x24")
}

func TestAFaultIsShownInPlaceAndStopsTheFreeze(t *testing.T) {
	k := fixture.NewProject(t)
	k.Score(fixture.SpecFile).Type("2x<tab><tab><enter>").Sees("fault: the AC has no I-check", "1 item to mend").Lacks("Freeze the")
	k.Evaluations(0)
}

func TestAWriterElsewhereLosesNothing(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Type("2m")
	k.Replace(fixture.BaselineFile, "Boil water", "Boil milk now")
	app.Tick().Sees("Boil milk now")
	k.Replace(fixture.BaselineFile, "Boil milk now", "Boil tea")
	app.Type("m").Sees("changed elsewhere").Type("O").Sees("theirs is kept")
	if !strings.Contains(k.Read(fixture.BaselineFile), "Boil milk") || !strings.Contains(k.Read("specs/kettle/evaluations/_ac-baseline.md.orig"), "Boil tea") {
		t.Error("one of the two versions is lost")
	}
}

func TestARevisionListsWhatItReopensAndWaitsForTheJudge(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	app := k.Score(fixture.BaselineFile).Type("mmm2").Sees("read-only").Type("x").Sees("the baseline is frozen")
	app.Type("r<tab><tab>E fast<enter><tab>x<enter>").Sees("keeps 1 verdict and reopens 1", "kept: S1.AC1.I1 MET", "count: S1.AC1.I2 MET")
	app.Type("<esc><esc>").Sees("revision that is not frozen")
	if e := k.Evaluations(1)[0]; e.Checks["S1.AC1.I1"].Verdict != scoring.Met {
		t.Fatal("the evaluation moved before the judge accepted")
	}
	app.Type("r<enter><enter>").Sees("reopens 1 verdict", "read-only")
	e := k.Evaluations(1)[0]
	if e.Checks["S1.AC1.I1"].Verdict != scoring.Open || e.Checks["S1.AC2.I1"].Verdict != scoring.Met || e.Baseline.Digest() != k.Baseline().FrozenDigest() {
		t.Errorf("the verdicts are %v", e.Checks)
	}
	if app.Type("r+iIt glows<enter>"); !strings.Contains(k.Read(fixture.BaselineFile), "- I3: It glows") {
		t.Error("a retired id was used again")
	}
	if app.Type("D"); k.Baseline().State != baseline.Frozen {
		t.Error("the revision was not discarded")
	}
	app.Type("<esc>u2").Sees("was revised since", "3/5")
}

func TestAChangedSpecIsNoticedAndItsNewWordsOffered(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Type("3<enter><enter>m")
	k.Replace(fixture.SpecFile, "it refuses", "it refuses with a beep")
	app.Type("2").Sees("The spec has changed", "New or reworded in the spec").Type("rm<enter>").Sees("S1.AC2 is reworded")
	app.Type("<enter><enter>").Sees("read-only").Lacks("The spec has changed")
}

func TestWhatIsLeftOutCanBeTaken(t *testing.T) {
	k := fixture.NewProject(t)
	k.Write(map[string]string{"lid.md": "# Lid\n\n## Requirements\n\n- The lid locks\n- The lid opens\n\n## Edge cases\n\n- Nobody is scalded\n- Steam escapes\n"})
	app := k.Score("lid.md").Type("2").Sees("made of 2 lines", "out  - Steam", "line 10: left out: 2 possible")
	app.Type("<tab>").Sees("take as a story").Type("MSteam<enter>").Sees("added S2 with 1 AC", `"Edge cases" (1`)
	app.Type("<shift+tab><shift+tab><shift+tab><shift+tab><shift+tab><shift+tab><shift+tab><shift+tab>m").Sees("added S3 with 1 AC").Lacks("left out")
}

func TestAnothersRevisionIsOfferedOnOpening(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	k.Score(fixture.BaselineFile).Type("mm")
	k.Replace(fixture.BaselineFile, "beeps when", "rings when")
	_, err := baseline.FreezeWith(k.Path(fixture.BaselineFile), baseline.FreezeOptions{})
	fixture.Must(t, err)
	k.Home().Type("<enter>").Sees("has another revision").Type("2r<enter>").Sees("keeps 1 verdict and reopens 1").Type("<enter>").Sees("1/5")
}

func TestAnEditThatDoesNotFitSaysWhy(t *testing.T) {
	k := fixture.NewProject(t)
	k.Write(map[string]string{fixture.BaselineFile: fixture.ProjectBaseline})
	app := k.Score(fixture.BaselineFile).Type("<esc>")
	app.Type("u").Sees("there is nothing to undo")
	app.Type("s").Sees("that is for a check")
	app.Type("<tab><tab>L").Sees("that is for a T-check")
	app.Type("s<enter>").Sees("two parts say the same").Type("<esc>")
	app.Type("<tab><tab>S").Sees("the only one of its kind")
	if k.Read(fixture.BaselineFile) != fixture.ProjectBaseline {
		t.Errorf("a refused edit changed the file:\n%s", k.Read(fixture.BaselineFile))
	}
}

func TestListItemsAreEditedAndDropped(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Type("2+oMilk<enter>+cNoise<enter>+cHeat<enter>E loss<enter><")
	app.Type("E<ctrl+u><enter>").Sees("the text is empty").Type("<esc>")
	if got := strings.Join(k.Baseline().Baseline.Categories, ", "); got != "Heat loss, Noise" {
		t.Errorf("the categories are %q", got)
	}
	app.Type("<tab><tab>x").Sees("dropped out-of-scope item 1")
	if got := k.Baseline().Baseline.OutOfScope; len(got) > 0 {
		t.Errorf("out of scope are %q", got)
	}
}

func TestARevisionWithNoEditIsRefused(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	app := k.Score(fixture.BaselineFile).Type("2r").Sees("Revising.").Type("<enter>").Sees("nothing is revised yet")
	app.Type("<esc>").Sees("read-only")
}
