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
	app.Type("gjjjjj<enter><ctrl+u>bo<enter>kkk<enter>a model<enter>kk<enter>S2<enter>").Sees("1 of 2: S2")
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

func TestTheBaseBeforeTheSpecIsOffered(t *testing.T) {
	k := fixture.NewProject(t)
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	app := k.Score(fixture.SpecFile).Sees(`pick the base "before the spec"`).Lacks("kettle.go")
	app.Type("jjj<enter><down>").Sees("before the spec", "kettle.go +").Type("<enter>").Sees("Fill the kettle").Lacks("pick the base")
}
