package journal

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openBlank(t *testing.T) *Journal {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "ana.eval.json")
	must(t, evalfile.Create(path, evaltest.FromPattern("P0 ??/?")))
	j, err := Open(path)
	must(t, err)
	return j
}

func meet(t *testing.T, j *Journal, ref scoring.CheckRef) {
	must(t, j.Do(string(ref)+" MET", evaltest.Judged(ref, scoring.Met)))
}

func roundTrip(j *Journal) {
	<-j.Sync()
	j.Settle()
}

func metIn(t *testing.T, path string) (met int) {
	e, err := evalfile.Load(path)
	must(t, err)
	for _, judgement := range e.Checks {
		if judgement.Verdict == scoring.Met {
			met++
		}
	}
	return met
}

func copyNamedIn(t *testing.T, err error) string {
	if err == nil {
		t.Fatal("closing reported nothing")
	}
	return regexp.MustCompile(`is in (.+); copy`).FindStringSubmatch(err.Error())[1]
}

func TestAnotherEvaluationInTheFilesPlaceIsNeitherShownNorWritten(t *testing.T) {
	for name, alter := range map[string]func(*scoring.Evaluation){
		"head":  func(e *scoring.Evaluation) { e.Subject.Head = e.Subject.Base },
		"base":  func(e *scoring.Evaluation) { e.Subject.Base = "" },
		"judge": func(e *scoring.Evaluation) { e.Judge = "bo" },
		"pass":  func(e *scoring.Evaluation) { e.Pass = 2 },
	} {
		t.Run(name, func(t *testing.T) {
			j := openBlank(t)
			meet(t, j, "S1.AC1.I1")
			roundTrip(j)
			other := evaltest.FromPattern("P0 ??/?")
			alter(other)
			must(t, os.Remove(j.Path()))
			must(t, evalfile.Create(j.Path(), other))

			if roundTrip(j); j.Saved() || !strings.Contains(j.Failure().Error(), "replaced by another evaluation") {
				t.Fatalf("saved: %v, failure: %v", j.Saved(), j.Failure())
			}
			meet(t, j, "S1.AC1.I2")
			if kept, written := metIn(t, copyNamedIn(t, j.Close())), metIn(t, j.Path()); kept != 2 || written != 0 {
				t.Errorf("the copy has %d verdicts and the other evaluation %d", kept, written)
			}
		})
	}
}

func TestAFileThatIsGoneIsNotCalledSaved(t *testing.T) {
	j := openBlank(t)
	meet(t, j, "S1.AC1.I1")
	roundTrip(j)
	must(t, os.Rename(j.Path(), j.Path()+".away"))
	if roundTrip(j); j.Saved() {
		t.Error("saved, with no file")
	}
	must(t, os.Rename(j.Path()+".away", j.Path()))
	if roundTrip(j); !j.Saved() {
		t.Errorf("the file is back, yet: %v", j.Failure())
	}
	must(t, os.Remove(j.Path()))
	roundTrip(j)
	meet(t, j, "S1.AC1.I2")
	if must(t, j.Close()); metIn(t, j.Path()) != 2 {
		t.Error("the file was not written again in full")
	}
}

func TestAVerdictIsNotSavedOnAWordingThatItsJudgeNeverSaw(t *testing.T) {
	j := openBlank(t)
	reviser, err := Open(j.Path())
	must(t, err)
	revision := evaltest.FromPattern("P0 ??/?").Baseline
	revision.Stories[0].ACs[0].Checks[0].Text = "Something else"
	actions, _ := reviser.Evaluation().Revise(revision)
	must(t, reviser.Do("revised", actions...))
	must(t, reviser.Close())

	meet(t, j, "S1.AC1.I1")
	meet(t, j, "S1.AC1.I2")
	roundTrip(j)
	if conflict, _ := j.Conflict(); conflict.Label != "S1.AC1.I1 MET" || metIn(t, j.Path()) != 1 {
		t.Fatalf("the conflict is %q, and the file has %d verdicts", conflict.Label, metIn(t, j.Path()))
	}
	j.Resolve(true)
	if must(t, j.Close()); metIn(t, j.Path()) != 2 {
		t.Error("the judge's insistence was not saved")
	}
}

func TestClosingSavesStepsTakenDuringASave(t *testing.T) {
	j := openBlank(t)
	for _, ref := range refs {
		meet(t, j, ref)
		j.Sync()
	}
	if must(t, j.Close()); metIn(t, j.Path()) != len(refs) {
		t.Error("a step is missing")
	}
}
