package contract

import (
	"os"
	"testing"
)

func TestASavedVerdictThatGoesMissingIsOfferedBack(t *testing.T) {
	p := newProject(t)
	clean := func() {
		if err := os.RemoveAll(p.path(feature + "reviews")); err != nil {
			t.Fatal(err)
		}
	}
	app := p.open().Type("x" + vague + "<enter>mmmmw").Tick().Sees("· saved")
	clean()
	app.Tick().Sees("FAIL (FIND-001)", "went missing").Lacks("· saved").Type("<ctrl+y>").Sees("· saved")
	p.hasFindings("FIND-001")
	clean()
	leave(t, app)
	p.open().Sees("Your draft is back", "5/5")
}
