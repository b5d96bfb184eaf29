//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The words that the measurements wait for.
const (
	codeWord = "firstChangedLine"
	rareWord = "quokka"
)

// A workshop is the scratch folder with the programs, a home and the repository.
type workshop struct{ dir, repo string }

func (w workshop) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = w.repo
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.dir, "TERM=xterm-256color", "LANG=C.UTF-8"}
	return command
}

func (w workshop) run(program string, args ...string) string {
	command := w.command(program, args...)
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		fail("%s: %v\n%s", command, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func write(path, content string) {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(content), 0o666))
}

// prepare clones the repository, or with none generates one of 25,000 files.
func prepare(dir, source string) workshop {
	w := workshop{dir: dir, repo: filepath.Join(dir, "repo")}
	write(filepath.Join(dir, ".gitconfig"), "[user]\nname = judge\nemail = judge@example.com\n[gc]\nauto = 0\n")
	write(filepath.Join(dir, ".config", "lazygit", "config.yml"), "disableStartupPopups: true\ngit:\n  autoFetch: false\n")
	check(os.MkdirAll(w.repo, 0o777))
	if source != "" {
		w.run("git", "clone", "-q", must(filepath.Abs(source)), ".")
		return w
	}
	w.run("git", "init", "-q")
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 25_000 {
		write(filepath.Join(w.repo, fmt.Sprintf("pkg/m%03d/file%05d.js", i/100, i)), functions(random, 50))
	}
	w.run("git", "add", "-A")
	w.run("git", "commit", "-qm", "base")
	w.run("git", "repack", "-adq")
	return w
}

var nouns = strings.Fields("order invoice basket token session report parcel ledger coupon route member locker ticket refund profile")

func functions(random *rand.Rand, lines int) string {
	var out strings.Builder
	for range lines / 5 {
		a, b := nouns[random.IntN(len(nouns))], nouns[random.IntN(len(nouns))]
		fmt.Fprintf(&out, "function %s_%s_%d(%s) {\n  const total = %[4]s.items.length * %[3]d;\n  return { kind: %[2]q, total };\n}\n\n", a, b, random.IntN(9999), a)
	}
	return out.String()
}

// change commits, on top of a commit, an edit of so many files. The first of
// them by name is new and has so many lines.
func (w workshop) change(base string, files, lines int) string {
	w.run("git", "checkout", "-q", "--detach", base)
	random := rand.New(rand.NewPCG(2, 2))
	write(filepath.Join(w.repo, "-first", "change.js"), "const "+codeWord+" = '"+rareWord+"';\n"+functions(random, lines))
	sources := strings.Split(w.run("git", "ls-files", "-z", "*.js", "*.ts", "*.go", "*.py", "*.java", "*.c", "*.rs"),
		"\x00")
	if len(sources) < files {
		fail("the repository has %d source files; the measurements need %d", len(sources), files)
	}
	for i := range files - 1 {
		path := filepath.Join(w.repo, sources[i*(len(sources)-1)/files])
		if old, err := os.ReadFile(path); err == nil {
			write(path, string(old)+functions(random, 20))
		}
	}
	w.run("git", "add", "-A")
	w.run("git", "commit", "-qm", "change")
	return w.run("git", "rev-parse", "HEAD")
}

// evaluation starts one of so many checks, with the later half judged already.
func (w workshop) evaluation(name, base, head string, checks int) string {
	var baseline, marks strings.Builder
	baseline.WriteString("# AC baseline: Speed\n")
	for i := range checks / 5 {
		if i%10 == 0 {
			fmt.Fprintf(&baseline, "\n## S%d (P0): Story\n", i/10+1)
		}
		// The app opens at the last citation, which is to be the first line.
		noun, line := nouns[i%len(nouns)], (checks/5-1-i)%900+1
		fmt.Fprintf(&baseline, "\n### AC%d\nThe %s is totalled.\n\n", i%10+1, noun)
		for _, id := range []string{"I1", "I2", "I3", "T1", "T2"} {
			fmt.Fprintf(&baseline, "- %s: The total of the %s counts its items\n", id, noun)
			if i >= checks/10 {
				fmt.Fprintf(&marks, `{"check":"S%d.AC%d.%s","verdict":"met","cite":["-first/change.js:%d-%d"]}`+"\n", i/10+1, i%10+1, id, line, line+4)
			}
		}
	}
	dir := filepath.Join(w.dir, name)
	write(filepath.Join(dir, "_ac-baseline.md"), baseline.String())
	write(filepath.Join(dir, "marks.jsonl"), marks.String())
	w.run(w.program("specjudge"), "baseline", "freeze", filepath.Join(dir, "_ac-baseline.md"))
	path := w.run(w.program("specjudge"), "new", filepath.Join(dir, "_ac-baseline.md"), "--base", base, "--head", head)
	w.run(w.program("specjudge"), "mark", path, "--from", filepath.Join(dir, "marks.jsonl"))
	return path
}

func (w workshop) program(name string) string { return filepath.Join(w.dir, name) }
