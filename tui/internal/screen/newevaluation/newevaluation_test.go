package newevaluation_test

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestEnterAloneLeadsFromHomeToAVerdict(t *testing.T) {
	k := fixture.NewProject(t)
	k.Home().Resize(80, 24).Sees("latest change touches", "▸+ Kettle", "speckit spec · 2 stories, 3 ACs", "Toaster").
		Burst("<enter><enter><enter><enter><enter>m").Sees("[3 Code", "saved")
	e := k.Evaluations(1)[0]
	if e.Judge != "ana" || strings.Join(e.Derived, " ") != "specs/kettle/plan.md" || e.Checks["S1.AC1.I1"].Verdict != scoring.Met || k.Baseline().State != baseline.Frozen {
		t.Errorf("the evaluation is %+v", e)
	}
	k.Home().Sees("Resume", "ana · ", "1/4 · ", "DRAFT", "frozen baseline").Lacks("speckit").Type("<enter>").Sees("[3 Code")
	k.Score(fixture.SpecFile).Sees("[3 Code", "1/4")
}

func TestTheScreenSaysThatFreezingAsksFirst(t *testing.T) {
	k := fixture.NewProject(t)
	k.Write(map[string]string{fixture.BaselineFile: fixture.ProjectBaseline})
	k.Score(fixture.BaselineFile).Resize(80, 24).Sees("any other key: not now").
		Type("]").Sees("Not confirmed", "enter asks again", "enter asks to freeze the baseline.").
		Type("<enter>").Sees("Freeze the baseline?")
}

func TestTheCodeTabShowsACriterionWithoutItsMarkup(t *testing.T) {
	k := fixture.NewProject(t)
	marked := strings.Replace(fixture.ProjectBaseline, "The kettle heats and beeps.", "**Given** water\n**Then** it boils", 1)
	k.Write(map[string]string{fixture.BaselineFile: marked})
	k.Score(fixture.BaselineFile).Type("y").Sees("[3 Code", "Given water Then it boils").Lacks("**")
	if got := k.Evaluations(1)[0].Baseline.Stories[0].ACs[0].Text; !strings.HasPrefix(got, "**Given**") {
		t.Errorf("the stored criterion is %q", got)
	}
}

func TestHomeWithNothingOffersTheDemo(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	fixture.ProjectIn(t, &gittest.Repo{Dir: t.TempDir()}).Home().Sees("no git repository", "try the demo").Type("<enter>").Sees("[3 Code", "0/24")
}

func TestABaselineIsFrozenOrConvertedOnlyOnRequest(t *testing.T) {
	k := fixture.NewProject(t)
	for _, c := range []struct{ content, question string }{
		{"# Baseline\n\n## Story 1 (P0): Boil\n\n### AC1: It heats\n\n| ID | Check |\n| --- | --- |\n| I1 | It is hot |\n| T1 | The heat is asserted |\n", "Convert the baseline?"},
		{fixture.ProjectBaseline, "Freeze the baseline?"},
	} {
		k.Write(map[string]string{fixture.BaselineFile: c.content})
		app := k.Score(fixture.BaselineFile).Sees(c.question).Type("z").Sees("[2 Baseline").Lacks(c.question)
		if k.Read(fixture.BaselineFile) != c.content {
			t.Fatal("the file changed unasked")
		}
		if app.Type("<enter>y").Sees("Code 0/"); k.Baseline().State != baseline.Frozen {
			t.Fatal("the file is not frozen")
		}
	}
	k.Replace(fixture.BaselineFile, "beeps when", "rings when")
	k.Score(fixture.BaselineFile).Sees("edited after its freeze").Type("<enter>").Sees("another revision")
}

func TestALaterCommitIsOfferedForARejudge(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	k.Score(fixture.BaselineFile).Type("m")
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	app := k.Score(fixture.BaselineFile).Sees("Re-judge?", "1 of 5 checks").Type("<enter>").Sees("round 2", "1 check carried")
	k.Commit("Add a handle", map[string]string{"handle.go": "package kettle\n"})
	app.Type("1kk<enter>handle").Sees("handle.go").Type("<enter>").Sees("round 3")
	k.Git("commit", "--amend", "-qm", "Add a cool handle")
	k.Score(fixture.BaselineFile).Sees("Re-judge?").Type("n").Sees("0/5").Lacks("round")
	k.Evaluations(4)
}
