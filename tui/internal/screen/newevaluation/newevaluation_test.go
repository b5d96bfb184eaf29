package newevaluation_test

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/scoring"
)

func TestEnterAloneLeadsFromHomeToAVerdict(t *testing.T) {
	k := newKitchen(t)
	k.home().Resize(80, 24).Sees("latest change touches", "▸+ Kettle", "speckit spec · 2 stories, 3 ACs", "Toaster").
		Burst("<enter><enter><enter><enter><enter>m").Sees("[3 Code", "saved")
	e := k.evaluations(1)[0]
	if e.Judge != "ana" || strings.Join(e.Derived, " ") != "specs/kettle/plan.md" || e.Checks["S1.AC1.I1"].Verdict != scoring.Met || k.baseline().State != baseline.Frozen {
		t.Errorf("the evaluation is %+v", e)
	}
	k.home().Sees("Resume", "ana · ", "1/4 · ", "DRAFT", "frozen baseline").Lacks("speckit").Type("<enter>").Sees("[3 Code")
	k.score(specFile).Sees("[3 Code", "1/4")
}

func TestHomeWithNothingOffersTheDemo(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	kitchen{&gittest.Repo{Dir: t.TempDir()}, t}.home().Sees("no git repository", "try the demo").Type("<enter>").Sees("[3 Code", "0/24")
}

func TestSetupChangesWhatIsJudged(t *testing.T) {
	k := newKitchen(t)
	app := k.score(specFile).Resize(80, 24).Sees("plan.md (suggested)", "Fill the kettle", "P1 → P0, P3 → P2; S2 will not count", "kettle.go +")
	app.Type("jjj<enter>empty").Sees("Diff surface empty..", "docs/prd.md").Type("<enter>").Sees("the empty tree")
	app.Type("jj<enter><enter>").Sees("Derived spec none")
	app.Type("gjjjjj<enter><ctrl+u>bo<enter>kkk<enter>a model<enter>kk<enter>S2<enter>").Sees("1 of 2: S2")
	app.Type("j<enter><tab><left><enter>").Sees("P3 → P1").Lacks("will not count").Type("<enter><enter><enter>").Sees("[3 Code")
	e := k.evaluations(1)[0]
	if e.Judge != "bo" || e.Author != "a model" || e.Subject.Base != "" || len(e.Derived) != 0 || len(e.Only) != 1 || e.Baseline.Stories[1].Priority != scoring.P1 {
		t.Errorf("the evaluation is %+v", e)
	}
}

func TestEachEditIsSavedAndCanBeUndone(t *testing.T) {
	k := newKitchen(t)
	app := k.score(specFile).Type("2").Resize(80, 24).Sees(`hint: "properly" cannot be observed`).Resize(60, 15).Resize(200, 60)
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
		if app.Burst(edit.keys); !strings.Contains(k.read(baselineFile), edit.want) {
			t.Fatalf("after %q the file lacks %q:\n%s\n%s", edit.keys, edit.want, k.read(baselineFile), app.Screen())
		}
	}
	if app.Type("x"); len(k.baseline().Baseline.Stories) != 2 {
		t.Error("the story was not dropped")
	}
	if app.Type("u<ctrl+r>u*"); len(k.baseline().Baseline.Stories) != 3 || len(k.baseline().Proposed) != 0 {
		t.Errorf("undo or accepting all is not in the file:\n%s", k.read(baselineFile))
	}
	k.score(specFile).Type("2").Sees("draft saved", "It clicks")
}

// The screens hold paths from the current folder, and no hash.
func TestGoldenScreens(t *testing.T) {
	k := kitchen{gittest.New(t), t}
	k.Commit("Boil the water", map[string]string{specFile: kettleSpec})
	here, err := os.Getwd()
	k.must(err)
	t.Chdir(k.Dir)
	app := k.score(specFile).Type("2")
	t.Chdir(here)
	app.Golden("baseline-120x32").Resize(80, 24).Golden("baseline-80x24")
}

func TestAFaultIsShownInPlaceAndStopsTheFreeze(t *testing.T) {
	k := newKitchen(t)
	k.score(specFile).Type("2x<tab><tab><enter>").Sees("fault: the AC has no I-check", "1 item to mend").Lacks("Freeze the")
	k.evaluations(0)
}

func TestAWriterElsewhereLosesNothing(t *testing.T) {
	k := newKitchen(t)
	app := k.score(specFile).Type("2m")
	k.rewrite(baselineFile, "Boil water", "Boil milk now")
	app.Tick().Sees("Boil milk now")
	k.rewrite(baselineFile, "Boil milk now", "Boil tea")
	app.Type("m").Sees("changed elsewhere").Type("O").Sees("theirs is kept")
	if !strings.Contains(k.read(baselineFile), "Boil milk") || !strings.Contains(k.read("specs/kettle/evaluations/_ac-baseline.md.orig"), "Boil tea") {
		t.Error("one of the two versions is lost")
	}
}

func TestABaselineIsFrozenOrConvertedOnlyOnRequest(t *testing.T) {
	k := newKitchen(t)
	for _, c := range []struct{ content, question string }{
		{"# Baseline\n\n## Story 1 (P0): Boil\n\n### AC1: It heats\n\n| ID | Check |\n| --- | --- |\n| I1 | It is hot |\n| T1 | The heat is asserted |\n", "Convert the baseline?"},
		{kettleBaseline, "Freeze the baseline?"},
	} {
		k.Write(map[string]string{baselineFile: c.content})
		app := k.score(baselineFile).Sees(c.question).Type("z").Sees("[2 Baseline").Lacks(c.question)
		if k.read(baselineFile) != c.content {
			t.Fatal("the file changed unasked")
		}
		if app.Type("<enter>y").Sees("Code 0/"); k.baseline().State != baseline.Frozen {
			t.Fatal("the file is not frozen")
		}
	}
	k.rewrite(baselineFile, "beeps when", "rings when")
	k.score(baselineFile).Sees("edited after its freeze").Type("<enter>").Sees("another revision")
}

func TestARevisionListsWhatItReopensAndWaitsForTheJudge(t *testing.T) {
	k := newKitchen(t).frozen()
	app := k.score(baselineFile).Type("mmm2").Sees("read-only").Type("x").Sees("the baseline is frozen")
	app.Type("r<tab><tab>E fast<enter><tab>x<enter>").Sees("keeps 1 verdict and reopens 1", "kept: S1.AC1.I1 MET", "count: S1.AC1.I2 MET")
	app.Type("<esc><esc>").Sees("revision that is not frozen")
	if e := k.evaluations(1)[0]; e.Checks["S1.AC1.I1"].Verdict != scoring.Met {
		t.Fatal("the evaluation moved before the judge accepted")
	}
	app.Type("r<enter><enter>").Sees("reopens 1 verdict", "read-only")
	e := k.evaluations(1)[0]
	if e.Checks["S1.AC1.I1"].Verdict != scoring.Open || e.Checks["S1.AC2.I1"].Verdict != scoring.Met || e.Baseline.Digest() != k.baseline().FrozenDigest() {
		t.Errorf("the verdicts are %v", e.Checks)
	}
	if app.Type("r+iIt glows<enter>"); !strings.Contains(k.read(baselineFile), "- I3: It glows") {
		t.Error("a retired id was used again")
	}
	if app.Type("D"); k.baseline().State != baseline.Frozen {
		t.Error("the revision was not discarded")
	}
	app.Type("<esc>u2").Sees("was revised since", "3/5")
}

func TestAChangedSpecIsNoticedAndItsNewWordsOffered(t *testing.T) {
	k := newKitchen(t)
	app := k.score(specFile).Type("3<enter><enter>m")
	k.rewrite(specFile, "it refuses", "it refuses with a beep")
	app.Type("2").Sees("The spec has changed", "New or reworded in the spec").Type("rm<enter>").Sees("S1.AC2 is reworded")
	app.Type("<enter><enter>").Sees("read-only").Lacks("The spec has changed")
}

func TestALaterCommitIsOfferedForARejudge(t *testing.T) {
	k := newKitchen(t).frozen()
	k.score(baselineFile).Type("m")
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	app := k.score(baselineFile).Sees("Re-judge?", "1 of 5 checks").Type("<enter>").Sees("round 2", "1 check carried")
	k.Commit("Add a handle", map[string]string{"handle.go": "package kettle\n"})
	app.Type("1kk<enter>handle").Sees("handle.go").Type("<enter>").Sees("round 3")
	k.Git("commit", "--amend", "-qm", "Add a cool handle")
	k.score(baselineFile).Sees("Re-judge?").Type("n").Sees("0/5").Lacks("round")
	k.evaluations(4)
}

func TestSetupInsideAnEvaluation(t *testing.T) {
	k := newKitchen(t).frozen()
	app := k.score(baselineFile).Type("1").Sees("Boil the water", "kettle.go +").Type("jjj<enter>plan<enter>jj<enter>bo<enter>")
	if e := k.evaluations(1)[0]; e.Author != "bo" || len(e.Derived) != 1 {
		t.Errorf("the details are %+v", e.Details)
	}
	app.Type("G<enter>").Sees("Start judging").Type("<enter>").Sees("Resume?").Type("<esc>jjjjj<enter>2<enter><enter>").Sees("ana2", "[3 Code")
	k.evaluations(2)
}

func TestASpecWithNoACsOffersItsRequirements(t *testing.T) {
	k := newKitchen(t)
	k.Write(map[string]string{"lid.md": "# Lid\n\n## Requirements\n\n- The lid locks\n- The lid opens\n\n## Success criteria\n\n- Nobody is scalded\n"})
	app := k.home().Type("flid<enter>").Sees("none yet").Type("<enter>").Sees(`"Requirements" lists 2 items`, "take as a story")
	app.Type("<enter>").Sees("added S1 with 2 ACs").Lacks(`"Requirements" lists`).Type("Km").Sees("added S2 with 1 AC")
	app.Type("<enter><enter>").Sees("[3 Code", "0/6")
}

func TestTheBaseBeforeTheSpecIsOffered(t *testing.T) {
	k := newKitchen(t)
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	app := k.score(specFile).Sees(`pick the base "before the spec"`).Lacks("kettle.go")
	app.Type("jjj<enter><down>").Sees("before the spec", "kettle.go +").Type("<enter>").Sees("Fill the kettle").Lacks("pick the base")
}

func TestAnothersRevisionIsOfferedOnOpening(t *testing.T) {
	k := newKitchen(t).frozen()
	k.score(baselineFile).Type("mm")
	k.rewrite(baselineFile, "beeps when", "rings when")
	_, err := baseline.FreezeWith(k.Path(baselineFile), baseline.FreezeOptions{})
	k.must(err)
	k.home().Type("<enter>").Sees("has another revision").Type("2r<enter>").Sees("keeps 1 verdict and reopens 1").Type("<enter>").Sees("1/5")
}
