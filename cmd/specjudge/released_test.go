//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/scoring"
)

// forEachRelease runs a test on each folder of testdata/releases, whose files that release wrote.
func forEachRelease(t *testing.T, test func(t *testing.T, release string)) {
	t.Parallel()
	releases, _ := filepath.Glob(filepath.Join(moduleRoot, "testdata", "releases", "*"))
	if len(releases) == 0 {
		t.Fatal("testdata/releases holds no release")
	}
	for _, release := range releases {
		release, _ = filepath.Abs(release)
		t.Run(filepath.Base(release), func(t *testing.T) { test(t, release) })
	}
}

func readFixture(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// commandSurface lists a command and those under it, with each flag's name, type and short form.
func commandSurface(command *cobra.Command) map[string]bool {
	path := command.CommandPath()
	surface := map[string]bool{path: true}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		surface[fmt.Sprintf("%s --%s %s", path, flag.Name, flag.Value.Type())] = true
		surface[fmt.Sprintf("%s -%s %s", path, flag.Shorthand, flag.Name)] = true
	})
	for _, sub := range command.Commands() {
		maps.Copy(surface, commandSurface(sub))
	}
	return surface
}

func TestReleasedCommandsAndFlagsRemain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		surface := commandSurface(newRoot())
		for line := range strings.Lines(string(readFixture(t, release, "commands.txt"))) {
			released := strings.TrimSpace(line)
			if !surface[released] {
				t.Errorf("%q was released, and is gone or changed", released)
			}
		}
	})
}

// lostFrom lists what a released JSON value has and today's lacks. Objects may gain fields.
func lostFrom(path string, released, today any) (lost []string) {
	switch released := released.(type) {
	case map[string]any:
		object, _ := today.(map[string]any)
		for key, value := range released {
			now, present := object[key]
			if !present {
				lost = append(lost, path+"."+key+" is gone")
				continue
			}
			lost = append(lost, lostFrom(path+"."+key, value, now)...)
		}
	case []any:
		list, isList := today.([]any)
		if !isList || len(list) != len(released) {
			return []string{fmt.Sprintf("%s was %v, and is %v", path, released, today)}
		}
		for i := range released {
			lost = append(lost, lostFrom(fmt.Sprintf("%s[%d]", path, i), released[i], list[i])...)
		}
	default:
		if released != today {
			return []string{fmt.Sprintf("%s was %v, and is %v", path, released, today)}
		}
	}
	return lost
}

func parseJSON[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in:\n%s", err, data)
	}
	return value
}

// userOfRelease stands in the evaluations folder of a repository as the release left it.
func userOfRelease(t *testing.T, release string) person {
	ana := newPerson(t)
	repo := gittest.New(t)
	load := exec.Command("git", "fast-import", "--quiet")
	load.Dir, load.Env = repo.Dir, ana.env
	load.Stdin = strings.NewReader(string(readFixture(t, release, "repository.fast-export")))
	if out, err := load.CombinedOutput(); err != nil {
		t.Fatalf("git fast-import: %v\n%s", err, out)
	}
	repo.Git("checkout", "-q", "reservations")
	ana.dir = repo.Path("specs/reservations/evaluations")
	if err := os.RemoveAll(ana.dir); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(repo.Dir, os.DirFS(filepath.Join(release, "files"))); err != nil {
		t.Fatal(err)
	}
	return ana
}

func TestStoredFilesGiveTheReleasedResults(t *testing.T) {
	type recordedRun struct {
		Args   []string
		Exit   int
		Stdout any
	}
	forEachRelease(t, func(t *testing.T, release string) {
		ana := userOfRelease(t, release)
		outputs, _ := filepath.Glob(filepath.Join(release, "outputs", "*.json"))
		if len(outputs) == 0 {
			t.Fatal("the release has no recorded outputs")
		}
		for _, output := range outputs {
			want := parseJSON[recordedRun](t, readFixture(t, output))
			command := ana.command(want.Args...)
			stdout, err := command.Output()
			if command.ProcessState.ExitCode() != want.Exit {
				t.Errorf("%v: %v, want exit code %d", want.Args, err, want.Exit)
				continue
			}
			for _, lost := range lostFrom("", want.Stdout, parseJSON[any](t, stdout)) {
				t.Errorf("%v: %s", want.Args, lost)
			}
		}
	})
}

func TestStoredFilesWithNoJSONOutputStillOpen(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		ana := userOfRelease(t, release)
		ana.env = append(ana.env, "SPECJUDGE_CONFIG="+filepath.Join(release, "config.yaml"))
		for args, want := range map[string]string{
			"anchors _anchors.md":              "Asserts the key, not its value",
			"contract gate ../../../kiln":      "PASS",
			"new _ac-baseline.md":              "bo-8d42247.eval.json",
			"gates log careful.eval.json lint": "a = b",
		} {
			if got := ana.run(strings.Fields(args)...); !strings.Contains(got, want) {
				t.Errorf("%s does not print %q:\n%s", args, want, got)
			}
		}
		// The settings name every released action, and bind MET to y.
		ana.open("score", "bo-8d42247.eval.json").Sees("y MET")
	})
}

func TestStoredEvaluationsLoseNothingWhenSavedAgain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		paths, _ := filepath.Glob(filepath.Join(release, "files", "specs", "*", "evaluations", "*.eval.json"))
		if len(paths) == 0 {
			t.Fatal("the release has no evaluations")
		}
		for _, path := range paths {
			stored := readFixture(t, path)
			evaluation, err := scoring.Decode(stored)
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			saved, err := evaluation.Encode()
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			want := parseJSON[map[string]any](t, stored)
			delete(want, "specjudge") // The format's version may rise.
			for _, lost := range lostFrom("", want, parseJSON[any](t, saved)) {
				t.Errorf("%s: %s", filepath.Base(path), lost)
			}
		}
	})
}
