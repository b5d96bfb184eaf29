package calibration

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func TestNoConsensusIsWrittenFromStaleFiles(t *testing.T) {
	judges := sampleJudges(t)
	app := startScreen(t, judges).Type("xOnly the key<enter>").Sees("0.75 Strong")
	for _, path := range judges {
		must(evalfile.Update(path, func(e *scoring.Evaluation) error {
			_, err := e.Apply(evaltest.Judged("S1.AC1.I1", scoring.Unmet))
			return err
		}))
	}
	fresh := onDisk(t, judges)
	path, want := fresh.ConsensusPath(), fresh.Outcome().Final
	app.Type("W").Sees("Consensus written", want.String()).Lacks("0.75 Strong")
	if got := must(evalfile.Load(path)).Result().Final; got.Exact() != want.Exact() {
		t.Errorf("the consensus is %s, and the files give %s", got, want)
	}
	must(0, os.Remove(judges[0]))
	app.Type("<esc>").Tick().Sees("out of date").Type("W").Lacks("Consensus written")
}

func TestRulingsOutliveTheNameOfAJudgesFile(t *testing.T) {
	judges := sampleJudges(t)
	must(onDisk(t, judges).Settle(string(tie), "unmet", "Only the key", ""))
	renamed := strings.Replace(judges[0], ".eval.json", "-old.eval.json", 1)
	must(0, os.Rename(judges[0], renamed))
	judges[0] = renamed
	if len(onDisk(t, judges).Decisions.Checks) != 1 {
		t.Error("the ruling is ignored")
	}
	startScreen(t, judges[1:]).Resize(600, 60).Sees("were made for other files")
}
