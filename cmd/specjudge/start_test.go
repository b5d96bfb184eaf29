//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
)

func TestASpecIsEditedKilledResumedAndJudged(t *testing.T) {
	ana := newPerson(t)
	repo := gittest.New(t)
	repo.Commit("lid", map[string]string{"lid.go": "package lid\n", "prd.md": "# Lid\n\n## Acceptance criteria\n\n- The lid locks\n"})
	settings := filepath.Join(ana.dir, "config.yaml")
	if err := os.WriteFile(settings, []byte("judge: bo\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	ana.dir = repo.Dir
	ana.env = append(ana.env, "SPECJUDGE_CONFIG="+settings, `VISUAL=sh -c 'sed s/firmly/tightly/ "$2" > "$2.new" && mv "$2.new" "$2"' editor`)

	term := ana.open().Type("\r\rE firmly\r").Sees("firmly", "draft saved")
	if err := term.Command.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	term.Wait()

	term = ana.open().Sees("draft baseline").Type("\r\re").Sees("tightly", "read the file again")
	if code := term.Type("\r\rm").Sees("1/2", "saved").Type("q").Wait(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	paths, _ := filepath.Glob(repo.Path("evaluations/bo-*.eval.json"))
	if len(paths) != 1 {
		t.Fatalf("bo's evaluations are %v", paths)
	}
	if check, _ := ana.load(paths[0]).Check("S1.AC1.I1"); !strings.HasSuffix(check.Text, "tightly") {
		t.Errorf("the check is %q", check.Text)
	}
}

func TestAReportOpensItsReview(t *testing.T) {
	ana := newPerson(t)
	report := ana.run("report", ana.run("demo", "own", "--finished", "--no-tui"))
	ana.dir = filepath.Join(ana.dir, "own")
	if code := ana.open("score", report, "--judge", "cy").Sees("cy", "[3 Code", "0/24").Type("q").Wait(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
}
