package newevaluation_test

import (
	"testing"

	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestChoicesInSetupComeBackUntilTheEvaluationStarts(t *testing.T) {
	k := fixture.NewProject(t)
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	app := k.Score(fixture.SpecFile).Type("jjj<enter>before the spec<enter>").Type("gjjjjjjj<enter>S2<enter>").Type("<esc>")
	fixture.Must(t, app.Close())

	app = k.Score(fixture.SpecFile).Sees("earlier choices", "Fill the kettle").Type("3<enter><enter>").Sees("[3 Code")
	fixture.Must(t, app.Close())
	e := k.Evaluations(1)[0]
	if len(e.Only) != 1 || e.Only[0] != "S2" || string(e.Subject.Base) != k.Git("rev-parse", "HEAD~2") {
		t.Errorf("the evaluation is of %v in %s", e.Only, e.Subject.Range())
	}
}
