//go:build linux

// Command speed times specjudge beside lazygit, tig, git and a floor program,
// in one run on one large repository, and prints the ratios as markdown.
//
//	go run ./internal/dev/speed [-repo DIR] [-runs N]
//
// It works on a clone, and needs lazygit and tig on PATH.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A failure unwinds to main, so that the scratch folder and the programs go.
type failure string

func fail(format string, args ...any) { panic(failure(fmt.Sprintf(format, args...))) }

func check(err error) {
	if err != nil {
		fail("%v", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	source := flag.String("repo", "", "a repository of 25,000 files or more (default: a generated one)")
	runs := flag.Int("runs", 7, "how many times each program is started")
	flag.Parse()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			fmt.Fprintln(os.Stderr, "speed:", cause)
			os.Exit(1)
		default:
			panic(cause)
		}
	}()
	must(exec.LookPath("lazygit"))
	must(exec.LookPath("tig"))
	dir := must(os.MkdirTemp("", "specjudge-speed-"))
	defer os.RemoveAll(dir)
	for name, source := range map[string]string{"specjudge": "./cmd/specjudge", "floor": "./internal/dev/speed/floor"} {
		if out, err := exec.Command("go", "build", "-o", dir+"/"+name, source).CombinedOutput(); err != nil {
			fail("building %s (run this from the module's root): %s", name, out)
		}
	}
	compare(prepare(dir, *source), max(1, *runs))
}

// A trial is specjudge on one size of problem.
type trial struct {
	name       string
	evaluation string
	checks     int
	figures
}

func compare(w workshop, runs int) {
	base := w.run("git", "rev-parse", "HEAD")
	wide, long := w.change(base, 2500, 1000), w.change(base, 250, 10_000)
	head := w.change(base, 250, 1000)
	trials := []*trial{
		{name: "1,000 checks, 250 files, 1,000 lines", evaluation: w.evaluation("plain", base, head, 1000), checks: 1000},
		{name: "10 times the checks", evaluation: w.evaluation("checks", base, head, 10_000), checks: 10_000},
		{name: "10 times the diff", evaluation: w.evaluation("wide", base, wide, 1000), checks: 1000},
		{name: "10 times the file", evaluation: w.evaluation("long", base, long, 1000), checks: 1000},
	}
	var floor, lazygit, tig figures
	var grep series
	for range runs {
		floor.peer(start(w.command(w.program("floor"))), "floor", "floor", "j")
		lazygit.peer(start(w.command("lazygit", "log")), "Commits", "change.js", "J", "K")
		tig.peer(start(w.command("tig", "show")), "", "change.js", "j")
		began := time.Now()
		w.run("git", "grep", "-niIF", rareWord, "HEAD")
		grep.add(time.Since(began))
		for _, each := range trials {
			each.specjudge(w, each.evaluation, each.checks)
		}
	}
	fmt.Printf("%d files; medians of %d runs, and %d presses of each key.\n\n",
		strings.Count(w.run("git", "ls-files"), "\n")+1, runs, runs*keysPerRun)
	printRatios(trials[0].figures, floor, lazygit, tig, grep)
	fmt.Print("\n| Size | Code on screen | Move | Verdict | Peak memory |\n| --- | --- | --- | --- | --- |\n")
	for _, each := range trials {
		fmt.Printf("| %s | %.0f ms | %.1f ms | %.1f ms | %.0f MiB |\n", each.name, each.code.median(),
			each.move.median(), each.verdict.median(), each.peak.median())
	}
}

func printRatios(ours, floor, lazygit, tig figures, grep series) {
	fmt.Print("| What | specjudge | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |\n")
	row := func(what, unit string, own float64, peer string, theirs, target float64) {
		missed := map[bool]string{true: ", missed"}[own/theirs > target]
		fmt.Printf("| %s | %.1f %s | %s: %.1f %[3]s | %.2[6]f | %.2f%s |\n", what, own, unit, peer, theirs, own/theirs,
			target, missed)
	}
	row("First frame", "ms", ours.frame.median(), "floor", floor.frame.median(), 1.5)
	row("Code on screen", "ms", ours.code.median(), "lazygit", lazygit.code.median(), 1.0/3)
	row("Code on screen", "ms", ours.code.median(), "`tig show`", tig.code.median(), 3)
	for _, key := range []struct {
		name string
		series
	}{{"Move key", ours.move}, {"Verdict key", ours.verdict}} {
		row(key.name+", median", "ms", key.median(), "floor", floor.move.median(), 1.3)
		row(key.name+", p99", "ms", key.p99(), "floor", floor.move.p99(), 1.3)
		row(key.name+", median", "ms", key.median(), "lazygit", lazygit.move.median(), 2)
	}
	row("First whole-tree search", "ms", ours.firstSearch.median(), "`git grep`", grep.median(), 1.5)
	row("Later search", "ms", ours.laterSearch.median(), "`git grep`", grep.median(), 0.25)
	row("Peak memory before a search", "MiB", ours.peak.median(), "lazygit", lazygit.peak.median(), 2)
	fmt.Printf("\nPeak memory after the searches: %.0f MiB.\n", ours.peakAfterSearch.median())
}
