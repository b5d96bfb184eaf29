package mutate_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/specjudge/specjudge/internal/judging/mutate"
	"github.com/specjudge/specjudge/scoring"
)

// TestRunners runs each runner for real, in a monorepo's package. All but unittest take seconds, so they run only
// with SPECJUDGE_RUNNERS=1. Vitest and Jest also need SPECJUDGE_NODE_MODULES, a folder that has them.
func TestRunners(t *testing.T) {
	modules := os.Getenv("SPECJUDGE_NODE_MODULES")
	for name, probe := range map[string]string{
		"go": "go version", "node": "node --version", "unittest": "python3 --version", "cargo": "cargo --version",
		"pytest": "python3 -m pytest --version", "vitest": "ls " + modules + "/vitest", "jest": "ls " + modules + "/jest",
		"maven": "ls /usr/bin/mvn /usr/share/maven-repo/org/apache/maven/plugins/maven-surefire-plugin/2.22.3",
	} {
		t.Run(name, func(t *testing.T) {
			all := os.Getenv("SPECJUDGE_RUNNERS") != ""
			words := strings.Fields(probe)
			if !all && name != "unittest" || exec.CommandContext(t.Context(), words[0], words[1:]...).Run() != nil {
				t.Skip("it is not installed, or SPECJUDGE_RUNNERS is not set")
			}
			archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			j := newJob(t, files, false)
			setup := ""
			if strings.Contains(probe, modules+"/"+name) && name != "maven" {
				setup = `ln -s "$SPECJUDGE_NODE_MODULES" node_modules`
			}
			j.run(mutate.Request{Setup: &setup})
			j.run(mutate.Request{Setup: &setup, Checks: []scoring.CheckRef{j.open}})
			expectMarks(t, j)
		})
	}
}

func failingLines(result scoring.Mutation) []scoring.Span {
	var lines []scoring.Span
	for _, m := range result.Mutants {
		for _, failure := range m.Failures {
			lines = append(lines, scoring.Span{Path: failure.Path, First: failure.Line, Last: failure.Line})
		}
	}
	return lines
}

func expectMarks(t *testing.T, j *job) {
	t.Helper()
	found := failingLines(j.expect(j.open, "caught"))
	for ref, want := range j.wants {
		got := j.expect(ref, want)
		cited := j.Evaluation.Checks[ref].Citations[0].Span
		isFound := slices.Contains(failingLines(got), cited) && slices.Contains(found, cited)
		if want == "caught" && !isFound {
			t.Errorf("%s is not the failing line, of %+v or among %v", cited, got, found)
		}
		for _, m := range got.Mutants {
			if m.Outcome != got.Outcome || m.Reason != "" {
				t.Errorf("%s is %s, but has %+v", ref, got.Outcome, m)
			}
		}
	}
}
