//go:build unix

package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// pipelineScripts gives the commands of the manual's two pipelines, less their installation.
func pipelineScripts(t *testing.T) (github, gitlab string) {
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(readFixture(t, moduleRoot, "docs/reference/pipelines.md"), -1)
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Name, Run string } }
	}
	var jobs map[string]struct{ Script []string }
	if len(blocks) != 2 || yaml.Unmarshal(blocks[0][1], &workflow) != nil || yaml.Unmarshal(blocks[1][1], &jobs) != nil {
		t.Fatal("the page does not hold two pipelines in YAML")
	}
	for _, step := range workflow.Jobs["judge"].Steps {
		if step.Name == "Judge" {
			github = step.Run
		}
	}
	return github, strings.Join(jobs["specjudge"].Script[1:], "\n")
}

func TestTheManualsPipelinesPassAndFailRightly(t *testing.T) {
	t.Parallel()
	github, gitlab := pipelineScripts(t)
	const met = `{"check": "I1", "verdict": "met", "cite": ["kiln.go:5"]}`
	for name, c := range map[string]struct {
		row, gate string
		code      int
		says      map[string]string
	}{
		"pass": {met, "true", 0, map[string]string{"summary.md": "APPROVED", "specjudge.xml": `failures="0"`}},
		"gap": {`{"check": "I1", "verdict": "unmet", "searched": "all", "cite": ["kiln.go:5"]}`, "true", 1,
			map[string]string{"summary.md": "NEEDS_FIXES", "specjudge.sarif": `"uri": "kiln.go"`, "fixes.md": "5  \treturn 900"}},
		"red gate": {met, "echo kiln.go:5: too hot; exit 1", 1,
			map[string]string{"summary.md": "halves it to 0.50", "specjudge.sarif": `"ruleId": "red-gate"`, "fixes.md": "too hot\n```"}},
	} {
		t.Run(name, func(t *testing.T) {
			ana := newPerson(t)
			ana.put("rows.jsonl", c.row)
			ana.put(kilnBaseline, baselineOf(1))
			ana.put("specs/evaluations/_gates.txt", "unit = "+c.gate+"\n")
			ana.put("kiln.go", kilnCode)
			shell := func(script string) *exec.Cmd {
				command := exec.Command("bash", "-ec", script)
				command.Dir = ana.dir
				command.Env = append(slices.Clone(ana.env), "EVALUATION=specs/evaluations/ana.eval.json", "GITHUB_STEP_SUMMARY=summary.md")
				return command
			}
			ana.refuses(shell(`git init -q; git add -A; git commit -qm fire
				specjudge baseline freeze `+kilnBaseline+`
				specjudge new `+kilnBaseline+` -o "$EVALUATION"
				specjudge mark "$EVALUATION" --from rows.jsonl
				git add -A; git commit -qm judge`), 0, "")
			ana.refuses(shell(github), c.code, "Final")
			ana.refuses(shell("rm ci.eval.json\n"+gitlab), c.code, "Final")
			for file, want := range c.says {
				if got := ana.contentOf(file); !strings.Contains(got, want) {
					t.Errorf("%s lacks %q:\n%s", file, want, got)
				}
			}
		})
	}
}
