//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

func readersOfEvaluations(path, other string) [][]string {
	return [][]string{
		{"score", path}, {"result", path}, {"report", path}, {"verdict", path}, {"suggest", path, "AC1.I1"},
		{"mark", path, "AC1.I1", "open"}, {"mark", path, "AC1.I1", "met", "--cite", "kiln.go:4"}, {"rejudge", path, "--head", "HEAD"},
		{"calibrate", path, other}, {"compare", path, other},
		{"gates", "list", path}, {"gates", "log", path, "unit"}, {"gates", "note", path, "unit", "slow"}, {"gates", "reopen", path, "unit"},
		{"gates", "run", path, "--gate", "unit=true", "--yes"}, {"gates", "pin", path, "--gate", "unit=true"},
	}
}

func readersOfBaselines(path string) [][]string {
	return [][]string{{"baseline", "check", path}, {"baseline", "freeze", path}, {"new", path}, {"score", path}}
}

func readersOfReports(path, other string) [][]string {
	return [][]string{{"audit", path}, {"import", path}, {"calibrate", path, other}, {"compare", path, other}}
}

func readersOfMarkdown(path, other string) [][]string {
	return slices.Concat(readersOfBaselines(path), readersOfReports(path, other), [][]string{{"baseline", "draft", path}})
}

// capped runs the program with so much memory, where the system enforces that.
// The race detector needs many times more.
func (p person) capped(mebibytes int, args ...string) *exec.Cmd {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return p.command(args...)
	}
	// Each thread's stack counts, and their number follows the cores.
	return p.after(fmt.Sprint("unset GOGC; export GOMAXPROCS=2; ulimit -s 1024; ulimit -d ", mebibytes*1024), args...)
}

// sparse makes a file of any size at no cost.
func (p person) sparse(path, start string, size int64) {
	p.put(path, start)
	p.succeeds(os.Truncate(p.abs(path), size))
}

func TestAFileOverItsLimitIsRefusedUnread(t *testing.T) {
	job := newKilnJob(t)
	const memory = 200
	job.sparse("huge.eval.json", "{", 256*text.MiB+1)
	for _, args := range readersOfEvaluations("huge.eval.json", job.path) {
		job.refuses(job.capped(memory, args...), 2, "limit of 256 MiB")
	}
	job.put("over.md", strings.Repeat("A line of text.\n", text.MiB)+"\n")
	job.sparse("large.md", strings.Repeat("A line of text.\n", 1000), 250*text.MiB)
	job.sparse("vast.md", strings.Repeat("A line of text.\n", 1000), 4096*text.MiB)
	for _, path := range []string{"over.md", "large.md", "vast.md"} {
		for _, args := range append(readersOfMarkdown(path, job.path), []string{"report", job.path, "--template", path}, []string{"contract", "digest", path}) {
			job.refuses(job.capped(memory, args...), 2, "limit of 16 MiB")
		}
	}
}

func TestNestingIsReadTo100DeepAndNoFurther(t *testing.T) {
	job := newKilnJob(t)
	list := func(depth int) (lines string) {
		for i := range depth {
			lines += strings.Repeat("  ", i) + "- It fires\n"
		}
		return lines
	}
	const top = "# Kiln\n\n## Acceptance criteria\n\n"
	for _, nested := range []string{list(101), strings.Repeat("> ", text.MiB) + "deep\n"} {
		job.put("deep.md", top+nested)
		for _, args := range readersOfMarkdown("deep.md", job.path) {
			job.refuses(job.capped(200, args...), 2, "limit of 100 deep")
		}
	}
	job.put("deep.md", top+list(100))
	job.refuses(job.capped(200, "baseline", "draft", "deep.md"), 0, "It fires")
}

// wideBaseline has a hundred checks in each criterion.
func wideBaseline(checks int) string {
	var b strings.Builder
	for i := range checks {
		if i%10_000 == 0 {
			fmt.Fprintf(&b, "\n## S%d (P0): Firing\n", i/10_000+1)
		}
		if i%100 == 0 {
			fmt.Fprintf(&b, "\n### AC%d\nThe kiln fires.\n\n- T: waived, by hand\n", i%10_000/100+1)
		}
		fmt.Fprintf(&b, "- I%d: Heat %d\n", i%100+1, i)
	}
	return "# AC baseline: Kiln\n" + b.String()
}

func TestChecksAreReadTo100000AndNoFurther(t *testing.T) {
	job := newKilnJob(t)
	const memory = 768
	job.put("over.md", wideBaseline(scoring.MaxChecks+1))
	for _, args := range readersOfBaselines("over.md") {
		job.refuses(job.capped(memory, args...), 2, "limit of 100,000")
	}

	job.put("most.md", wideBaseline(scoring.MaxChecks))
	for _, line := range []string{"baseline freeze most.md", "new most.md -o most.json", "mark most.json S10.AC100.I100 met --cite kiln.go:4"} {
		job.refuses(job.capped(memory, strings.Fields(line)...), 0, "")
	}
	job.refuses(job.capped(memory, "result", "most.json", "--json"), 0, `"open": 99999`)

	e := job.load(job.abs("most.json"))
	ac := &e.Baseline.Stories[0].ACs[0]
	ac.Checks = append(ac.Checks, scoring.Check{ID: "I101", Text: "One too many"})
	fields, err := json.Marshal(e)
	job.succeeds(err)
	job.put("over.json", fmt.Sprintf(`{"specjudge": 1, "baseline_digest": %q, %s`, e.Baseline.Digest(), fields[1:]))
	job.refuses(job.capped(memory, "result", "over.json"), 2, "limit of 100,000")
}

func TestASourceFileOver16MiBIsListedAndNotShown(t *testing.T) {
	job := newKilnJob(t)
	most := strings.Repeat("glaze "+strings.Repeat("x", 1017)+"\n", 16*1024)
	job.repo.Commit("data", map[string]string{"most.txt": most, "over.txt": most + "\n", "kiln.go": kilnCode + "\n"})
	for _, subject := range []string{"--head=HEAD", "--worktree"} {
		path := job.run("new", kilnBaseline, "--base=HEAD~", subject)
		if surface := fmt.Sprint(job.load(job.abs(path)).Subject.Surface); !strings.Contains(surface, "over.txt") {
			t.Errorf("the surface is %s", surface)
		}
		job.refuses(job.capped(400, "mark", path, "AC1.I1", "met", "--cite", "over.txt:1"), 2, "16 MiB")
		job.refuses(job.capped(400, "mark", path, "AC1.I1", "met", "--cite", "most.txt:16384", "--search", "glaze"), 0, "16384 hits")
		job.open("score", path).Type("3fover.txt\r").Sees("16 MiB").Type("q").Wait()
	}
}
