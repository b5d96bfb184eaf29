//go:build unix

package main

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/gofrs/flock"

	"github.com/specjudge/specjudge/internal/dev/ptytest"
)

var killsEach = flag.Int("kills", 20, "how many times each test of a killed writer kills it")

func TestAKilledAppHasEveryVerdictThatItShowedAsSaved(t *testing.T) {
	job := newKilnJob(t)
	blank := job.contentOf(job.path)
	headline := regexp.MustCompile(fmt.Sprintf(`(\d+)/%d · [^\n/]* · saved`, kilnChecks))
	random := rand.New(rand.NewPCG(1, 1))
	for kill := range *killsEach {
		job.put(job.path, blank)
		term := job.judge().Type("m").Sees(job.savedAt(1), "· saved")
		for range 1 + random.IntN(8) {
			term.Type(strings.Repeat("m", 1+random.IntN(3)))
			time.Sleep(time.Duration(random.IntN(9000)) * time.Microsecond)
		}
		job.succeeds(term.Command.Process.Kill())
		term.Wait()
		term.HangUp()

		shown := 0
		for _, match := range headline.FindAllStringSubmatch(ansi.Strip(term.Raw()), -1) {
			shown, _ = strconv.Atoi(match[1])
		}
		if stored := job.judged(); shown == 0 || stored < shown {
			t.Fatalf("kill %d: %d verdicts were shown as saved, and the file has %d", kill, shown, stored)
		}
		job.isTidy(1)
	}
}

func TestAKilledMarkLosesNoOtherAndLeavesNoLitter(t *testing.T) {
	job := newKilnJob(t)
	random := rand.New(rand.NewPCG(2, 2))
	// A long note makes the write a good share of each run.
	job.run("mark", job.path, string(kilnCheck(kilnChecks-1)), "open", "--note", strings.Repeat("long ", 20_000))
	want := job.load(job.path)
	// The delay follows the machine, so that kills fall around the save at a run's end.
	delay := float64(20 * time.Millisecond)
	for run, kills := 0, 0; kills < *killsEach; run++ {
		ref, account := kilnCheck(run%(kilnChecks-1)), fmt.Sprint("run ", run)
		mark := job.command("mark", job.path, string(ref), "unmet", "--searched", account)
		job.succeeds(mark.Start())
		timer := time.AfterFunc(time.Duration(delay*(0.7+0.6*random.Float64())), func() { _ = mark.Process.Kill() })
		_ = mark.Wait()
		timer.Stop()

		got := job.load(job.path)
		switch code := mark.ProcessState.ExitCode(); {
		case code == -1:
			kills, delay = kills+1, delay*1.05
		case code != 0 || got.Checks[ref].Searched != account:
			t.Fatalf("%s: exit code %d, and the file has %q", account, code, got.Checks[ref].Searched)
		default:
			delay *= 0.85
		}
		for other, judgement := range want.Checks {
			if have := got.Checks[other].Searched; have != judgement.Searched && have != account {
				t.Fatalf("%s: %s had %q, and has %q", account, other, judgement.Searched, have)
			}
		}
		want = got
		job.isTidy(1)
	}
	job.run("mark", job.path, string(kilnCheck(0)), "open")
	job.isTidy(0)
}

// holdSaves takes the locks that earlier saves made in the person's home.
func (j kilnJob) holdSaves() (release func()) {
	var locks []*flock.Flock
	for _, variable := range j.env {
		if home, found := strings.CutPrefix(variable, "HOME="); found {
			j.succeeds(filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error {
				if filepath.Base(filepath.Dir(path)) == "locks" {
					locks = append(locks, flock.New(path))
					return locks[len(locks)-1].Lock()
				}
				return err
			}))
		}
	}
	return func() {
		for _, lock := range locks {
			j.succeeds(lock.Unlock())
		}
	}
}

func TestASignalSavesPendingStepsAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	for name, signals := range map[string][]os.Signal{
		"hang-up": nil, "SIGHUP": {syscall.SIGHUP}, "SIGTERM": {syscall.SIGTERM}, "SIGINT": {syscall.SIGINT},
		"more during the last save": {syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM},
	} {
		t.Run(name, func(t *testing.T) {
			job := newKilnJob(t)
			// Every child inherits the pipe, so it ends when the last of them has.
			family, inherited, err := os.Pipe()
			job.succeeds(err)
			defer family.Close()
			app := job.command("score", job.path)
			app.ExtraFiles = []*os.File{inherited}
			term := ptytest.Start(t, app, 120, 32)
			job.succeeds(inherited.Close())

			term.Sees("func Fire").Type("m").Sees(job.savedAt(1), "· saved")
			release := job.holdSaves()
			term.Type("mmm").Sees(job.savedAt(4))
			if strings.Contains(term.Screen(), "· saved") {
				t.Errorf("saved, while the lock is held:\n%s", term.Screen())
			}
			if signals == nil {
				term.HangUp()
			} else {
				job.succeeds(app.Process.Signal(signals[0]))
				job.waitsUntil("the screen is given back", func() bool { return strings.Contains(term.Raw(), "\x1b[?1049l") })
				for _, again := range signals[1:] {
					job.succeeds(app.Process.Signal(again))
				}
			}
			release()
			job.succeeds(family.SetReadDeadline(time.Now().Add(time.Minute)))
			if _, err := io.ReadAll(family); err != nil {
				t.Fatalf("the app or a child of it lives on: %v", err)
			}
			if term.Wait(); signals != nil {
				term.IsRestored()
			}
			if got := job.judged(); got != 4 {
				t.Errorf("the file has %d verdicts of 4", got)
			}
			job.isTidy(0)
		})
	}
}
