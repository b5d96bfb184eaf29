//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/scoring"
)

// A layout turns a repository with one commit into an odd one, whose head adds
// kilnCode under the name.
type layout struct {
	name    string
	arrange func(p person, repo *gittest.Repo, name string) *gittest.Repo
	// others are the rest of the diff surface.
	others []string
}

func addCode(_ person, repo *gittest.Repo, name string) *gittest.Repo {
	repo.Commit("fire", map[string]string{name: kilnCode})
	return repo
}

func oddLayouts() map[string]layout {
	return map[string]layout{
		"odd names": {name: "-a b:c/größe 窯:1.go", arrange: addCode},
		"first commit": {name: "kiln.go", others: []string{"README"}, arrange: func(_ person, repo *gittest.Repo, name string) *gittest.Repo {
			repo.Write(map[string]string{name: kilnCode})
			repo.Git("add", "-A")
			repo.Git("commit", "-q", "--amend", "-m", "all at once")
			return repo
		}},
		"detached head": {name: "kiln.go", arrange: func(p person, repo *gittest.Repo, name string) *gittest.Repo {
			repo.Git("checkout", "-q", "--detach")
			return addCode(p, repo, name)
		}},
		"linked worktree": {name: "kiln.go", arrange: func(p person, repo *gittest.Repo, name string) *gittest.Repo {
			linked := p.abs("linked tree")
			repo.Git("worktree", "add", "-q", "-b", "feature", linked)
			return addCode(p, gittest.At(p.t, linked), name)
		}},
		"submodule": {name: "kiln.go", others: []string{".gitmodules", "lib"}, arrange: func(p person, repo *gittest.Repo, name string) *gittest.Repo {
			library := gittest.New(p.t)
			library.Commit("glaze", map[string]string{"secret.go": "package outside\n"})
			repo.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.Dir, "lib")
			return addCode(p, repo, name)
		}},
		"links out": {name: "kiln.go", others: []string{"lib", "link.go"}, arrange: func(p person, repo *gittest.Repo, name string) *gittest.Repo {
			p.put("elsewhere/secret.go", "package outside\n")
			p.succeeds(os.Symlink("../elsewhere", repo.Path("lib")))
			p.succeeds(os.Symlink("../elsewhere/secret.go", repo.Path("link.go")))
			return addCode(p, repo, name)
		}},
	}
}

func TestOddRepositoriesAreJudgedEndToEnd(t *testing.T) {
	t.Parallel()
	for title, odd := range oddLayouts() {
		for _, way := range []string{"commits", "commits, no git", "work tree", "work tree, no git"} {
			t.Run(title+", "+way, func(t *testing.T) {
				ana := newPerson(t)
				ana.put("repo/README", "A kiln.\n")
				repo := gittest.At(t, ana.abs("repo"))
				repo.Git("init", "-q", "-b", "main")
				repo.Commit("start", nil)
				repo = odd.arrange(ana, repo, odd.name)
				if ana.dir = repo.Dir; strings.HasSuffix(way, "no git") {
					ana.env = append(ana.env, "PATH="+t.TempDir())
				}
				if way == "work tree, no git" {
					ana.put(kilnBaseline, baselineOf(1))
					ana.run("baseline", "freeze", kilnBaseline)
					ana.refuses(ana.command("new", kilnBaseline, "--worktree"), 3, "needs git")
					return
				}
				odd.judge(ana, repo, way == "work tree")
			})
		}
	}
}

func (l layout) judge(ana person, repo *gittest.Repo, worktree bool) {
	t := ana.t
	ana.put(kilnBaseline, baselineOf(kilnChecks))
	ana.run("baseline", "freeze", kilnBaseline)
	start, want := []string{"new", kilnBaseline}, append([]string{l.name}, l.others...)
	if worktree {
		ana.put(l.name, kilnCode+"\nfunc Cool() {}\n")
		start, want = append(start, "--worktree"), want[:1]
	}
	path := ana.abs(ana.run(start...))
	surface := ana.load(path).Subject.Surface
	for _, name := range want {
		if len(surface) != len(want) || !strings.Contains(fmt.Sprint(surface), "{"+name+" ") {
			t.Fatalf("the surface is %v, want %q", surface, want)
		}
	}

	// An evaluation finds its repository from any folder.
	ana.dir = filepath.Dir(repo.Dir)
	ana.refuses(ana.command("suggest", path, "AC1.I1"), 0, l.name+":")
	ana.run("mark", path, "AC1.I1", "met", "--cite="+l.name+":5")
	ana.refuses(ana.command("mark", path, "AC60.I1", "unmet", "--search", "package outside"), 0, "0 hits")
	ana.refuses(ana.command("mark", path, "AC60.I1", "met", "--cite", "lib/secret.go:1"), 2, "lib/secret.go")
	if code := ana.open("score", path).Sees("func Fire").Type("3f" + l.name + ":4\rmq").Wait(); code != 0 {
		t.Fatalf("exit code %d", code)
	}

	repo.Commit("move it down", map[string]string{l.name: "// A sample.\n\n" + kilnCode})
	next := ana.load(ana.abs(ana.run("rejudge", path, "--head", "HEAD")))
	for ref, want := range map[scoring.CheckRef]string{kilnCheck(0): ":7 \treturn 900", kilnCheck(1): ":6 func Fire() int {"} {
		got := next.Checks[ref]
		if got.Verdict != scoring.Met || got.Citations[0].String()+" "+got.Citations[0].Text != l.name+want {
			t.Errorf("after rejudge %s is %+v, want MET at %s%s", ref, got, l.name, want)
		}
	}
}
