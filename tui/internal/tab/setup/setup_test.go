package setup_test

import (
	"testing"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestSetupChangesWhatIsJudged(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Resize(80, 24).Sees("plan.md (suggested)", "Fill the kettle", "P1 → P0, P3 → P2; S2 will not count", "kettle.go +")
	app.Type("jjj<enter>empty").Sees("Diff surface empty..", "docs/prd.md").Type("<enter>").Sees("the empty tree")
	app.Type("jj<enter><enter>").Sees("Derived spec none")
	app.Type("gjjjjj<enter><ctrl+u>bo<enter>kkkk<enter>a model<enter>kkk<enter>S2<enter>").Sees("1 of 2: S2")
	app.Type("j<enter><tab><left><enter>").Sees("P3 → P1").Lacks("will not count").Type("<enter><enter><enter>").Sees("[3 Code")
	e := k.Evaluations(1)[0]
	if e.Judge != "bo" || e.Author != "a model" || e.Subject.Base != "" || len(e.Derived) != 0 || len(e.Only) != 1 || e.Baseline.Stories[1].Priority != scoring.P1 {
		t.Errorf("the evaluation is %+v", e)
	}
}

func TestSetupInsideAnEvaluation(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	app := k.Score(fixture.BaselineFile).Type("1").Sees("Boil the water", "kettle.go +").Type("jjj<enter>plan<enter>jj<enter>bo<enter>")
	if e := k.Evaluations(1)[0]; e.Author != "bo" || len(e.Derived) != 1 {
		t.Errorf("the details are %+v", e.Details)
	}
	app.Type("G<enter>").Sees("Start judging").Type("<enter>").Sees("Resume?").Type("<esc>jjjjj<enter>2<enter><enter>").Sees("ana2", "[3 Code")
	k.Evaluations(2)
}

func TestTheWorkOnTheSpecIsOffered(t *testing.T) {
	k := fixture.NewProject(t)
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	app := k.Score(fixture.SpecFile).Sees("The work on this spec looks like").Lacks("kettle.go")
	app.Type("jjj<enter>").Sees("before the spec", "kettle.go +")
	app.Type("<enter>").Sees("Fill the kettle", "Boil the water").Lacks("looks like", "lid.go")
}

func TestAnEvaluationNeedsAJudge(t *testing.T) {
	k := fixture.NewProject(t)
	k.Score(fixture.SpecFile).Type("jjjjj<enter><ctrl+u><enter>").Sees("an evaluation needs a judge")
}

func TestAJudgeWhoIsTheAuthorIsMarked(t *testing.T) {
	k := fixture.NewProject(t)
	k.Score(fixture.SpecFile).Lacks("self-judged").Type("Gkkk<enter>Ana<enter>").Sees("Ana (self-judged)")
}

func TestTheHeadPickerOffersOtherBranchesAndTheWorkTree(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	k.Git("checkout", "-qb", "lid")
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	k.Git("checkout", "-q", "-")
	k.Write(map[string]string{"spout.go": "package kettle\n"})
	app := k.Score(fixture.SpecFile).Type("jjjj<enter>").Sees("the work tree", "Boil the water", "Add a lid")
	app.Type("work tree").Sees("spout.go +").Type("<enter>").Sees("the work tree: the files on disk")
	app.Type("jjjj<enter>lid<enter>").Sees("Add a lid", "lid.go +").Lacks("spout.go")
}

func TestAChangeWithNoCodeIsQuestioned(t *testing.T) {
	k := fixture.NewProject(t)
	k.Commit("Explain the kettle", map[string]string{"specs/kettle/plan.md": "# The plan\n"})
	k.Score(fixture.SpecFile).Sees("? Base", "Pick it on the Base row", "No code differs")
}

func TestPrioritiesAreConfirmedOnce(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Type("<enter>").Sees("Are these the right priorities?", "P1 → P0, weight 3: S1")
	app.Type("<esc>").Sees("[1 Setup").Type("<enter><enter>").Sees("[2 Baseline")
	app.Type("1<enter>").Sees("[2 Baseline").Lacks("right priorities")
}

func TestStoriesAreAddedToTheChoiceAndRemoved(t *testing.T) {
	k := fixture.NewProject(t)
	app := k.Score(fixture.SpecFile).Type("Gkk<enter>S2<enter>").Sees("1 of 2: S2", "not judged")
	app.Type("<enter>add<enter>").Sees("2 of 2: S2, S1").Type("<enter>remove S2<enter>").Sees("1 of 2: S1")
	app.Type("<enter>all stories<enter>").Sees("all 2")
}

func TestTheDefaultIsCalledAGuessWhenNoRangeIsLikely(t *testing.T) {
	k := fixture.NewProject(t)
	k.Write(map[string]string{"specs/toaster/spec.md": "# Toaster\n\n## Acceptance Criteria\n\n- Bread is browned.\n"})
	app := k.Score("specs/toaster/spec.md").Resize(80, 24).Sees("No likely range was found, so this one is a guess")
	app.Type("jjj<enter>empty<enter>").Sees("the empty tree").Lacks("is a guess")
}
