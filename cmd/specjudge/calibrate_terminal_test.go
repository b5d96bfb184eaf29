//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
)

// Each judge pushes their evaluation from a clone of their own.
func TestThreeJudgesCalibrateThroughClones(t *testing.T) {
	ana := newPerson(t)
	samples := strings.Split(ana.run("demo", "sample", "--calibration", "--no-tui"), "\n")
	const folder = "specs/reservations/evaluations"
	home := gittest.At(t, ana.dir)
	home.Git("clone", "-q", "--bare", "sample", "origin")
	var clones []*gittest.Repo
	var files []string
	share := func(clone *gittest.Repo, files map[string]string) {
		clone.Git("pull", "-q", "--ff-only")
		clone.Commit("Share", files)
		clone.Git("push", "-q")
	}
	for i, name := range []string{"first", "second", "third"} {
		home.Git("clone", "-q", "origin", name)
		content, _ := os.ReadFile(samples[i])
		clones, files = append(clones, gittest.At(t, filepath.Join(ana.dir, name))), append(files, folder+"/"+filepath.Base(samples[i]))
		share(clones[i], map[string]string{files[i]: string(content)})
	}
	if err := os.RemoveAll(filepath.Join(ana.dir, "sample")); err != nil {
		t.Fatal(err)
	}
	in := func(clone *gittest.Repo) person { return person{t: t, dir: clone.Dir, env: ana.env} }
	calibrate := append([]string{"calibrate"}, files...)

	term := in(clones[2]).open(calibrate...).Sees("7 to settle", "split 5 of 24", "left for the discussion", "test +54")
	term.Type("]").Sees("fetched and looked at")
	term.Type("xThe value is never asserted\rAA key is no value\r").Sees("6 to settle", "Anchor saved")
	if code := term.Type("q").Wait(); code != 0 {
		t.Fatalf("exit code %d", code)
	}
	if changed := clones[2].Git("diff", "--name-only"); strings.TrimSpace(changed) != "" {
		t.Errorf("calibrating changed %s", changed)
	}
	share(clones[2], nil)

	clones[0].Git("pull", "-q", "--ff-only")
	first := in(clones[0])
	slices.Reverse(calibrate[1:])
	term = first.open(calibrate...).Sees("6 to settle", "S1.AC4.T2 ruled")
	term.Type("JJJJJ[MwW").Sees("Consensus written").Type("q").Wait()
	for pattern, wanted := range map[string][]string{
		"calibration-*.md": {"Agreement before discussion", "Agreement after discussion", "The value is never asserted"},
		"[Pp]0-*.md":       {"Strong (0.75)", "k=3 disagreements", "The value is never asserted"},
	} {
		found, _ := filepath.Glob(clones[0].Path(folder + "/" + pattern))
		if len(found) != 1 {
			t.Fatalf("%s matches %v", pattern, found)
		}
		content, _ := os.ReadFile(found[0])
		for _, want := range wanted {
			if !strings.Contains(string(content), want) {
				t.Errorf("%s lacks %q:\n%s", found[0], want, content)
			}
		}
	}

	// The first judge left the tied check open and flagged, so the first b takes the flag off.
	first.open("score", files[0]).Type("6bb").Sees("A key is no value (your team's)").Type("q").Wait()
	first.open("anchors").Sees("1/13").Type(strings.Repeat("x\r", 13)).Sees("You agreed with 9 of 13 anchors").Type("q").Wait()
}

func TestCalibrateOpensItsScreenOnlyWithNoHeadlessFlag(t *testing.T) {
	ana := newPerson(t)
	ana.open("demo", "own", "--calibration").Sees("Calibration", "7 to settle").Type("q").Wait()
	calibrate := append([]string{"calibrate"}, strings.Split(ana.run("demo", "own", "--calibration", "--no-tui"), "\n")...)
	for flag, want := range map[string]string{"--json": `"percent_agreement"`, "--format=text": "False METs", "--full": "Percent agreement", "-oconsensus.eval.json": "wrote the consensus"} {
		term := ana.open(append(slices.Clone(calibrate), flag)...)
		if code := term.Wait(); code != 0 || !strings.Contains(term.Raw(), want) || strings.Contains(term.Raw(), "\x1b[?1049h") {
			t.Errorf("%s ended with %d and printed:\n%s", flag, code, term.Raw())
		}
	}
}
