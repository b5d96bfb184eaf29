//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/ptytest"
	"github.com/specjudge/specjudge/scoring"
)

// A limit on a file's size fails a write half way, as a full disk does, and binds root too.
func TestAFullDiskIsShownAndLeavesTheFileWhole(t *testing.T) {
	job := newKilnJob(t)
	before := job.contentOf(job.path)
	full := fmt.Sprint("ulimit -f ", len(before)/512+2)
	job.refuses(job.after(full, "mark", job.path, "AC1.I1", "open", "--note", strings.Repeat("long ", 400)), 2, "free space")

	term := ptytest.Start(t, job.after(full, "score", job.path), 120, 32).Sees("func Fire")
	term.Type(strings.Repeat("m", 20)).Sees(job.savedAt(20), "SAVE FAILED", "cannot write")
	fitted := job.judged()
	term.Type(strings.Repeat("u", 19)).Sees(job.savedAt(1), "· saved")
	if got := job.judged(); got != 1 || fitted == 20 {
		t.Errorf("the file had %d verdicts when it was full, and has %d", fitted, got)
	}

	term.Type(strings.Repeat("m", 20) + "q").Sees("Your last steps are not saved").Type("q")
	if code := term.Wait(); code != 2 || !regexp.MustCompile(`these steps are not saved: .*S1.AC2\d.I1 MET`).MatchString(term.Raw()) {
		t.Errorf("exit code %d:\n%s", code, term.Screen())
	}
	job.load(job.path)
	job.isTidy(0)
}

// unprivileged gives a job, and a way to run the program, for whom permissions
// count: when the test runs as root, that is another user in a folder of its own.
func unprivileged(t *testing.T) (kilnJob, func(...string) *exec.Cmd) {
	if os.Getuid() != 0 {
		job := newKilnJob(t)
		return job, job.command
	}
	t.Parallel()
	const nobody = 65534
	// The parent of t.TempDir is closed to other users.
	home, err := os.MkdirTemp("", "specjudge-test-")
	ana := person{t: t, dir: filepath.Join(home, "kiln")}
	ana.succeeds(err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	ana.env = ptytest.Env(t, home)
	ana.succeeds(os.Mkdir(ana.dir, 0o777))
	job := kilnJobOf(ana)
	if err := filepath.WalkDir(home, func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }); err != nil {
		t.Skipf("there is no other user to be: %v", err)
	}
	program := filepath.Join(home, "specjudge")
	ana.succeeds(exec.Command("cp", job.command().Path, program).Run())
	ana.succeeds(os.Chmod(program, 0o755))
	return job, func(args ...string) *exec.Cmd {
		command := job.command(args...)
		command.Path, command.SysProcAttr = program, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		return command
	}
}

func TestAReadOnlyFolderIsShownUntilASaveSucceeds(t *testing.T) {
	job, command := unprivileged(t)
	folder, before := filepath.Dir(job.path), job.contentOf(job.path)
	job.succeeds(os.Chmod(folder, 0o555))
	t.Cleanup(func() { _ = os.Chmod(folder, 0o755) })
	job.refuses(command("mark", job.path, "AC1.I1", "met", "--cite", "kiln.go:4"), 2, "permission denied")

	term := ptytest.Start(t, command("score", job.path), 120, 32).Sees("func Fire")
	term.Type("m").Sees("SAVE FAILED", "cannot write").Type("mm").Sees(job.savedAt(3), "SAVE FAILED")
	if job.contentOf(job.path) != before {
		t.Error("the file changed")
	}
	job.succeeds(os.Chmod(folder, 0o755))
	if term.Sees("· saved"); job.judged() != 3 {
		t.Errorf("the file has %d verdicts of 3", job.judged())
	}

	job.succeeds(os.Chmod(folder, 0o555))
	code := term.Type("mq").Sees("Your last steps are not saved").Type("q").Wait()
	kept := regexp.MustCompile(`is in (\S+);`).FindStringSubmatch(term.Raw())
	if code != 2 || kept == nil || job.load(kept[1]).Result().Checks.Judged() != 4 {
		t.Errorf("exit code %d, and no copy with 4 verdicts:\n%s", code, term.Screen())
	}
}

func TestTwoAppsAndManyMarksAllSucceed(t *testing.T) {
	job := newKilnJob(t)
	const each = kilnChecks / 3
	first, second := job.judge(), job.judge().Type(strings.Repeat("\t", each))
	var marks sync.WaitGroup
	for i := range each {
		marks.Go(func() {
			job.refuses(job.command("mark", job.path, string(kilnCheck(2*each+i)), "unmet", "--search", "glaze"), 0, "UNMET")
		})
	}
	for range each {
		first.Type("m")
		second.Type("m")
	}
	marks.Wait()
	for _, term := range []*ptytest.Terminal{first, second} {
		term.Sees(job.savedAt(kilnChecks), "· saved")
	}
	first.Type(strings.Repeat("u", each+1) + "q").Wait()
	second.Sees(job.savedAt(2*each), "· saved").Type("q").Wait()
	saved := job.load(job.path)
	for i := range kilnChecks {
		if got, want := saved.Checks[kilnCheck(i)].Verdict, []scoring.Verdict{scoring.Open, scoring.Met, scoring.Unmet}[i/each]; got != want {
			t.Errorf("%s is %s, want %s", kilnCheck(i), got, want)
		}
	}
	job.isTidy(0)
}

func TestACheckoutUnderTheAppMixesNoEvaluations(t *testing.T) {
	job := newKilnJob(t)
	term := job.judge().Type("m").Sees(job.savedAt(1), "· saved")
	job.repo.Commit("judge", nil)
	job.repo.Git("checkout", "-q", "-b", "later")
	job.run("new", kilnBaseline, "-o", "later.json")
	other := job.contentOf("later.json")
	job.put(job.path, other)
	job.repo.Commit("judge anew", nil)

	term.Sees("SAVE FAILED", "replaced by").Type("m").Sees(job.savedAt(2), "SAVE FAILED")
	if job.contentOf(job.path) != other {
		t.Error("the other evaluation was written to")
	}
	job.repo.Git("checkout", "-q", "main")
	if term.Sees(job.savedAt(2), "· saved"); job.judged() != 2 {
		t.Errorf("the file has %d verdicts of 2", job.judged())
	}
}

func TestConflictMarkersAreNamedInEveryStoredFile(t *testing.T) {
	job := newKilnJob(t)
	job.run("mark", job.path, "AC1.I1", "met", "--cite", "kiln.go:4")
	bo := job.run("new", kilnBaseline, "--judge", "bo")
	job.run("mark", bo, "AC1.I1", "unmet", "--search", "glaze")
	rival := job.run("new", kilnBaseline, "--head", "HEAD~")
	job.run("calibrate", job.path, bo, "--settle", "AC1.I1=met", "--reason", "seen", "--anchor", "AC1.I1")
	job.run("gates", "pin", job.path, "--gate", "unit=true")
	folder := filepath.Dir(job.path)
	calibrations, _ := filepath.Glob(filepath.Join(folder, "*.calibration.json"))
	job.put(filepath.Join(folder, "_additions.json"), "{}\n")
	job.put("spec.md", "# Kiln\n\n## Acceptance criteria\n\n- It fires\n")
	job.run("report", job.path, "-o", "report.md")

	for path, commands := range map[string][][]string{
		job.path:                                 readersOfEvaluations(job.path, bo),
		kilnBaseline:                             readersOfBaselines(kilnBaseline),
		"report.md":                              readersOfReports("report.md", bo),
		"spec.md":                                {{"baseline", "draft", "spec.md"}},
		calibrations[0]:                          {{"calibrate", job.path, bo}},
		filepath.Join(folder, "_gates.txt"):      {{"gates", "list", job.path}, {"gates", "pin", job.path, "--gate", "lint=true"}},
		filepath.Join(folder, "_anchors.md"):     {{"calibrate", job.path, bo, "--anchor", "AC1.I1"}},
		filepath.Join(folder, "_additions.json"): {{"compare", job.path, rival}},
	} {
		whole := job.contentOf(path)
		lines := strings.SplitAfter(whole, "\n")
		at := len(lines) / 2
		merged := strings.Join(lines[:at], "") + "<<<<<<< HEAD\n" + lines[at] + "=======\n>>>>>>> theirs\n" + strings.Join(lines[at+1:], "")
		job.put(path, merged)
		for _, args := range commands {
			job.refuses(job.command(args...), 2, fmt.Sprintf("%s:%d: the file holds merge-conflict markers", filepath.Base(path), at+1))
		}
		if job.contentOf(path) != merged {
			t.Errorf("%s was written over", path)
		}
		job.put(path, whole)
	}
}
