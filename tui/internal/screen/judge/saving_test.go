package judge_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func unmet(ref scoring.CheckRef) scoring.Action {
	return scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searched: "read it all"}}
}

func TestAnotherWritersVerdictsAreKeptAndNeverUndone(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.ApplyElsewhere(unmet("S1.AC2.I1"))
	k.Type("m").Sees("2/5")
	k.ApplyElsewhere(unmet("S1.AC1.T1"))
	k.Tick().Sees("3/5").Type("uu").Sees("nothing to undo")
	k.Holds("S1.AC1.I1", "open []")
	k.Holds("S1.AC2.I1", "UNMET []")
	k.Holds("S1.AC1.T1", "UNMET []")
}

func TestTheJudgeIsAskedWhenTwoChangeTheSameCheck(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.ApplyElsewhere(unmet("S1.AC1.I1"))
	k.Type("m").Sees("Another writer marked S1.AC1.I1 UNMET first").Lacks("· saved").Type("mq")
	k.Holds("S1.AC1.I1", "UNMET []")
	k.Type("O").Sees("· saved")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7]")

	k.ApplyElsewhere(unmet("S1.AC1.I2"))
	k.Tick().Type("m").Sees("has just marked S1.AC1.I2 UNMET").Type("T")
	k.Holds("S1.AC1.I2", "UNMET []")

	k.ApplyElsewhere(scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Note: "look again"}})
	k.Tick().Type("u").Sees("another writer has changed S1.AC1.I1")
	k.Holds("S1.AC1.I1", "open []")
}

func TestAFailedSaveIsShownUntilItSucceeds(t *testing.T) {
	k := fixture.PlainKettle(t)
	whole, err := os.ReadFile(k.Path)
	fixture.Must(t, err)
	fixture.Must(t, os.WriteFile(k.Path, []byte("<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n"), 0o666))
	k.Type("mj").Tick().Sees("SAVE FAILED", "merge-conflict").Type("q").Sees("not saved").Type("<esc>")
	fixture.Must(t, os.WriteFile(k.Path, whole, 0o666))
	k.Tick().Sees("· saved").Lacks("merge-conflict")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7]")

	fixture.Must(t, os.Remove(k.Path))
	k.Type("m")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7]")
}

func TestWhatCannotBeSavedIsKeptInACopy(t *testing.T) {
	k := fixture.PlainKettle(t)
	fixture.Must(t, os.WriteFile(k.Path, []byte("{"), 0o666))
	err := k.Type("m").Close()
	if err == nil {
		t.Fatal("closing hid the failed save")
	}
	rescued, err := evalfile.Load(regexp.MustCompile(`is in (.+);`).FindStringSubmatch(err.Error())[1])
	if fixture.Must(t, err); rescued.Checks["S1.AC1.I1"].Verdict != scoring.Met {
		t.Error("the copy lacks the verdict")
	}
}

func TestAnAmendedAndThenMissingCommitLosesNothing(t *testing.T) {
	// A commit that other tests make too would be found in their repositories.
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{"own.txt": t.TempDir()})
	fixture.Must(t, k.Type("f:15-17<enter>m").Close())
	k.Repo.Write(map[string]string{"kettle.go": strings.ReplaceAll(fixture.KettleCode, "Celsius", "Kelvin")})
	k.Repo.Git("commit", "-q", "--amend", "-m", "again", "kettle.go")
	k.Open()
	fixture.Must(t, k.Sees("amended", "k.Celsius++").Close())

	k.Repo.Git("reflog", "expire", "--expire=now", "--all")
	k.Repo.Git("gc", "-q", "--prune=now")
	k.Open()
	k.Sees("stored evidence only", "1/5").Type("<shift+tab>").Sees("16 I1", "k.Celsius++").Lacks("func (k *Kettle)")
	k.Type("<tab>gm").Sees("only stored lines can be cited").Type("x<tab>read the diff<enter>")
	if got := k.Holds("S1.AC1.I2", "UNMET []").Searched; got != "read the diff" {
		t.Errorf("the account is %q", got)
	}
}
