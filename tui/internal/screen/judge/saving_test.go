package judge

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func unmet(ref scoring.CheckRef) scoring.Action {
	return scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searched: "read it all"}}
}

func TestAnotherWritersVerdictsAreKeptAndNeverUndone(t *testing.T) {
	k := plainKettle(t)
	k.elsewhere(unmet("S1.AC2.I1"))
	k.Type("m").Sees("2/5")
	k.elsewhere(unmet("S1.AC1.T1"))
	k.Tick().Sees("3/5").Type("uu").Sees("nothing to undo")
	k.holds("S1.AC1.I1", "open []")
	k.holds("S1.AC2.I1", "UNMET []")
	k.holds("S1.AC1.T1", "UNMET []")
}

func TestTheJudgeIsAskedWhenTwoChangeTheSameCheck(t *testing.T) {
	k := plainKettle(t)
	k.elsewhere(unmet("S1.AC1.I1"))
	k.Type("m").Sees("Another writer marked S1.AC1.I1 UNMET first").Lacks("· saved").Type("mq")
	k.holds("S1.AC1.I1", "UNMET []")
	k.Type("O").Sees("· saved")
	k.holds("S1.AC1.I1", "MET [kettle.go:7]")

	k.elsewhere(unmet("S1.AC1.I2"))
	k.Tick().Type("m").Sees("has just marked S1.AC1.I2 UNMET").Type("T")
	k.holds("S1.AC1.I2", "UNMET []")

	k.elsewhere(scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Note: "look again"}})
	k.Tick().Type("u").Sees("another writer has changed S1.AC1.I1")
	k.holds("S1.AC1.I1", "open []")
}

func TestAFailedSaveIsShownUntilItSucceeds(t *testing.T) {
	k := plainKettle(t)
	whole, err := os.ReadFile(k.path)
	must(t, err)
	must(t, os.WriteFile(k.path, []byte("<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n"), 0o666))
	k.Type("mj").Tick().Sees("SAVE FAILED", "merge-conflict").Type("q").Sees("not saved").Type("<esc>")
	must(t, os.WriteFile(k.path, whole, 0o666))
	k.Tick().Sees("· saved").Lacks("merge-conflict")
	k.holds("S1.AC1.I1", "MET [kettle.go:7]")

	must(t, os.Remove(k.path))
	k.Type("m")
	k.holds("S1.AC1.I1", "MET [kettle.go:7]")
}

func TestWhatCannotBeSavedIsKeptInACopy(t *testing.T) {
	k := plainKettle(t)
	must(t, os.WriteFile(k.path, []byte("{"), 0o666))
	err := k.Type("m").Close()
	if err == nil {
		t.Fatal("closing hid the failed save")
	}
	rescued, err := evalfile.Load(regexp.MustCompile(`is in (.+);`).FindStringSubmatch(err.Error())[1])
	if must(t, err); rescued.Checks["S1.AC1.I1"].Verdict != scoring.Met {
		t.Error("the copy lacks the verdict")
	}
}

func TestAnAmendedAndThenMissingCommitLosesNothing(t *testing.T) {
	// A commit that other tests make too would be found in their repositories.
	k := newKettle(t, workspace.Request{}, map[string]string{"own.txt": t.TempDir()})
	must(t, k.Type("f:15-17<enter>m").Close())
	k.repo.Write(map[string]string{"kettle.go": strings.ReplaceAll(kettleAfter, "Celsius", "Kelvin")})
	k.repo.Git("commit", "-q", "--amend", "-m", "again", "kettle.go")
	k.open()
	must(t, k.Sees("amended", "k.Celsius++").Close())

	k.repo.Git("reflog", "expire", "--expire=now", "--all")
	k.repo.Git("gc", "-q", "--prune=now")
	k.open()
	k.Sees("stored evidence only", "1/5").Type("<shift+tab>").Sees("16 I1", "k.Celsius++").Lacks("func (k *Kettle)")
	k.Type("<tab>gm").Sees("only stored lines can be cited").Type("x<tab>read the diff<enter>")
	if got := k.holds("S1.AC1.I2", "UNMET []").Searched; got != "read the diff" {
		t.Errorf("the account is %q", got)
	}
}
