package workspace_test

import (
	"errors"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
)

func TestAColleaguesBaselinePathLeadsNoWriteElsewhere(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Begin", map[string]string{"evaluations/keep": "", "kettle.go": "package kettle\n"})
	for file, refused := range map[string]bool{"_ac-baseline.md": false, "../../notes.md": true, "../kettle.go": true} {
		stored := workspace.Stored{Path: repo.Path("evaluations/bo.eval.json"), Evaluation: &scoring.Evaluation{BaselineFile: file}}
		if err := workspace.CheckBaselinePath(stored); errors.Is(err, fsutil.ErrLeadsElsewhere) != refused {
			t.Errorf("%s: got %v", file, err)
		}
	}
}
