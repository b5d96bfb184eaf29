package newevaluation_test

import (
	"testing"

	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestAnAmendedCommitIsOfferedForARejudgeThoughAnotherRefKeepsIt(t *testing.T) {
	k := fixture.NewProject(t).Freeze()
	k.Score(fixture.BaselineFile).Type("m")
	k.Git("update-ref", "refs/remotes/origin/pushed", "HEAD")
	k.Git("commit", "--amend", "-qm", "Boil it")
	k.Commit("Add a lid", map[string]string{"lid.go": "package kettle\n"})
	k.Score(fixture.BaselineFile).Sees("Re-judge?", "1 of 5 checks").Type("<enter>").Sees("1 check carried")
}
