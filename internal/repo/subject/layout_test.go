package subject_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A layout rearranges a repository of two commits, and gives the folder to open.
type layout struct {
	name    string
	init    []string
	arrange func(t *testing.T, r *gittest.Repo) string
	// refusal is what must be named without git; empty if it must work.
	refusal    string
	noWorktree bool
}

func running(commands ...string) func(*testing.T, *gittest.Repo) string {
	return func(_ *testing.T, r *gittest.Repo) string {
		for _, command := range commands {
			r.Git(strings.Fields(command)...)
		}
		return r.Dir
	}
}

func cloning(options ...string) func(*testing.T, *gittest.Repo) string {
	return func(t *testing.T, r *gittest.Repo) string {
		r.Git("config", "uploadpack.allowFilter", "true")
		source, dir := "file://"+filepath.ToSlash(r.Dir), filepath.Join(t.TempDir(), "clone")
		if options[0] == "--shared" {
			source = r.Dir
		}
		r.Git(append(append([]string{"clone", "-q"}, options...), source, dir)...)
		return dir
	}
}

func linking(options ...string) func(*testing.T, *gittest.Repo) string {
	return func(t *testing.T, r *gittest.Repo) string {
		dir := filepath.Join(t.TempDir(), "linked")
		skipUnless(t, r.Dir, append(append([]string{"worktree", "add", "-q", "--detach"}, options...), dir)...)
		// The main work tree's HEAD is another commit, which must not be judged.
		r.Git("checkout", "-q", "--detach", "HEAD~")
		return dir
	}
}

func skipUnless(t *testing.T, dir string, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
		reason, _, _ := strings.Cut(string(out), "\n")
		t.Skipf("this git cannot make the layout: %s", reason)
	}
}

func layouts() []layout {
	return []layout{
		{name: "subfolder", arrange: func(_ *testing.T, r *gittest.Repo) string { return r.Path("src") }},
		{name: "packed", arrange: running("gc -q")},
		{name: "detached head", arrange: running("checkout -q --detach")},
		{name: "linked worktree", arrange: linking()},
		{name: "relative worktree", arrange: linking("--relative-paths")},
		{name: "inside a submodule", arrange: func(t *testing.T, r *gittest.Repo) string {
			outer := gittest.New(t)
			outer.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", r.Dir, "inner")
			return outer.Path("inner")
		}},
		{name: "shallow", arrange: cloning("--depth=2")},
		{name: "bare", arrange: cloning("--bare"), noWorktree: true},
		{name: "alternates", arrange: cloning("--shared")},
		{name: "blobless", arrange: cloning("--filter=blob:none"), refusal: "partial clone"},
		{name: "treeless", arrange: cloning("--filter=tree:0"), refusal: "partial clone"},
		{name: "worktreeConfig", arrange: running("config extensions.worktreeConfig true")},
		{name: "sparse checkout", arrange: running("sparse-checkout set src")},
		{name: "sparse index", arrange: running("sparse-checkout set --sparse-index src")},
		{name: "sha256", init: []string{"--object-format=sha256"}, arrange: running(), refusal: "sha256"},
		{name: "reftable", init: []string{"--ref-format=reftable"}, arrange: running(), refusal: "reftable"},
		{name: "negative refspec", arrange: running("remote add origin ../none", "config --add remote.origin.fetch ^refs/heads/old")},
		{name: "loose pack", arrange: running("maintenance run --task=loose-objects", "prune-packed"), refusal: "loose-*.pack"},
		{name: "index v4", arrange: running("update-index --index-version 4")},
		{name: "split index", arrange: running("config core.splitIndex true", "update-index --split-index")},
		{name: "manyFiles", arrange: running("config feature.manyFiles true", "read-tree HEAD")},
		{name: "replaced commit", arrange: running("replace --graft HEAD")},
		{name: "core.worktree elsewhere", arrange: func(t *testing.T, r *gittest.Repo) string {
			r.Git("config", "core.worktree", t.TempDir())
			return r.Dir
		}},
	}
}

func TestLayouts(t *testing.T) {
	for _, l := range layouts() {
		t.Run(l.name, func(t *testing.T) {
			if l.init != nil {
				skipUnless(t, t.TempDir(), append([]string{"init", "-q"}, l.init...)...)
			}
			r := newRepo(t, l.init...)
			base := r.Commit("one", files{"src/a.go": "one\ntwo\n", "far/b.txt": "needle\n"})
			head := r.Commit("two", files{"src/a.go": "one\nneedle\nthree\n"})
			dir := l.arrange(t, r)
			root, err := subject.Root(dir)
			check(t, err)
			before := snapshot(t, root)
			bothWays(t, func(t *testing.T, hasGit bool) {
				err := judgeCommit(t, dir, base, head)
				if hasGit || l.refusal == "" {
					check(t, err)
				} else if says(t, err, l.refusal); !errors.Is(err, subject.ErrUnavailable) {
					t.Errorf("%v is not ErrUnavailable", err)
				}
			})
			equal(t, "the repository's files", snapshot(t, root), before)
			if !l.noWorktree {
				judgeWorktree(t, root)
			}
		})
	}
}

func judgeCommit(t *testing.T, dir, base, head string) error {
	s, err := subject.Open(t.Context(), subject.Options{Repo: dir})
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	equal(t, "commits", []scoring.Commit{s.Base(), s.Head()}, []scoring.Commit{scoring.Commit(base), scoring.Commit(head)})
	equal(t, "lines", read(t, s, "src/a.go").Lines, []string{"one", "needle", "three"})
	hunks, err := s.Hunks(t.Context(), "src/a.go")
	if err != nil {
		return err
	}
	equal(t, "hunks", hunks, []subject.Hunk{{OldFirst: 2, OldCount: 1, NewFirst: 2, NewCount: 2}})
	equal(t, "surface", surface(t, s), []string{"modified src/a.go +2 -1"})
	equal(t, "hits", hits(t, s, subject.Query{Term: "needle"}), []string{"src/a.go:2", "far/b.txt:1"})
	log, err := s.Log(t.Context(), 10)
	equal(t, "commits in the log", len(log), 2)
	return err
}

func judgeWorktree(t *testing.T, root string) {
	gittest.At(t, root).Write(files{"src/a.go": "one\nneedle\nthree\nfour\n", "src/new.go": "needle\n"})
	before := snapshot(t, root)
	s := open(t, subject.Options{Repo: root, Worktree: true})
	equal(t, "work-tree surface", surface(t, s), []string{"modified src/a.go +1 -0", "added src/new.go +1 -0"})
	equal(t, "work-tree hits", hits(t, s, subject.Query{Term: "needle"}), []string{"src/a.go:2", "src/new.go:1", "far/b.txt:1"})
	equal(t, "a file that may not be checked out", read(t, s, "far/b.txt").Lines, []string{"needle"})
	equal(t, "the repository's files", snapshot(t, root), before)
}

func touch(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
	}
}

func TestWorktreeHeedsLineEndsAndIgnoreFiles(t *testing.T) {
	r := newRepo(t)
	r.Git("config", "core.autocrlf", "true")
	r.Commit("one", files{"crlf.txt": "a\r\nb\r\n", "blob.bin": "\x00\x01\x02", "gone.txt": "x\n", "kept.txt": "k\n"})
	touch(t, r.Path("crlf.txt"), r.Path("blob.bin"))
	check(t, os.Remove(r.Path("gone.txt")))
	r.Git("rm", "-q", "--cached", "kept.txt")
	r.Write(files{".git/info/exclude": "*.local\n", "a.local": "x\n", "a.global": "x\n"})
	gittest.At(t, os.Getenv("HOME")).Write(files{"git/ignore": "*.global\n"})
	bothWays(t, func(t *testing.T, hasGit bool) {
		if !hasGit {
			_, err := subject.Open(t.Context(), subject.Options{Repo: r.Dir, Worktree: true})
			says(t, err, "work tree needs git")
			return
		}
		s := open(t, subject.Options{Repo: r.Dir, Worktree: true})
		equal(t, "surface", surface(t, s), []string{"deleted gone.txt +0 -1"})
		all, err := s.Files(t.Context())
		check(t, err)
		equal(t, "files", all, []string{"blob.bin", "crlf.txt", "kept.txt"})
		_, err = s.Find(t.Context(), "a.local")
		says(t, err, "git ignores it")
	})
}

func TestReadsSurviveGarbageCollection(t *testing.T) {
	r := newRepo(t)
	r.Commit("one", files{"a": "1\n", "b": "2\n"})
	r.Git("gc", "-q")
	r.Commit("two", files{"c": "3\n"})
	path := os.Getenv("PATH")
	t.Setenv("PATH", "")
	s := open(t, subject.Options{Repo: r.Dir})
	read(t, s, "a")
	t.Setenv("PATH", path)
	r.Git("gc", "-q", "--prune=now")
	equal(t, "lines", read(t, s, "c").Lines, []string{"3"})
}

func TestConfiguredCommandsNeverRun(t *testing.T) {
	r, inner := newRepo(t), gittest.New(t)
	inner.Commit("inner", files{"i.txt": "i\n", ".gitattributes": "* filter=inner\n"})
	r.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.Dir, "sub")
	r.Commit("one", files{".gitattributes": "* filter=mark diff=mark\n", "a.txt": "1\n", "b.txt": "b\n"})
	r.Commit("two", files{"a.txt": "2\n"})
	marker := filepath.Join(t.TempDir(), "ran")
	script := marker + ".sh"
	for _, path := range []string{script, r.Path(".git/hooks/post-index-change"), r.Path(".git/hooks/reference-transaction")} {
		check(t, os.WriteFile(path, []byte("#!/bin/sh\necho \"$0 $*\" >> '"+marker+"'\n"), 0o777))
	}
	for key := range strings.FieldsSeq(`core.fsmonitor core.pager pager.diff pager.log diff.external diff.mark.textconv diff.mark.command
		filter.mark.clean filter.mark.smudge filter.mark.process`) {
		r.Git("config", key, "'"+script+"'")
	}
	r.Git("config", "filter.mark.required", "true")
	r.Git("-C", "sub", "config", "filter.inner.clean", "'"+script+"'")
	r.Write(files{"a.txt": "3\n"})
	touch(t, r.Path("b.txt"), r.Path("sub/i.txt"))
	before := snapshot(t, r.Dir)
	for _, worktree := range []bool{false, true} {
		s := open(t, subject.Options{Repo: r.Dir, Worktree: worktree})
		equal(t, "surface", surface(t, s), []string{"modified a.txt +1 -1"})
		hits(t, s, subject.Query{Term: "b"})
		_, hunksErr := s.Hunks(t.Context(), "a.txt")
		_, logErr := s.Log(t.Context(), 5)
		check(t, errors.Join(hunksErr, logErr, s.Export(t.Context(), t.TempDir())))
	}
	for _, command := range []string{"status", "diff", "diff HEAD~", "show", "log -p", "blame a.txt", "grep b"} {
		_, err := subject.Git(t.Context(), r.Dir, strings.Fields(command)...)
		check(t, err)
	}
	if ran, err := os.ReadFile(marker); err == nil {
		t.Errorf("the repository's commands ran:\n%s", ran)
	}
	equal(t, "the repository's files", snapshot(t, r.Dir), before)

	_ = exec.CommandContext(t.Context(), "git", "-C", r.Dir, "status").Run()
	if _, err := os.Stat(marker); err != nil {
		t.Error("plain git ran nothing either, so this test shows nothing")
	}
}

func TestPartialCloneFetchesNothingThroughItsOwnCommand(t *testing.T) {
	r := newRepo(t)
	r.Commit("one", files{"a": "1\n"})
	r.Commit("two", files{"a": "2\n"})
	clone := gittest.At(t, cloning("--filter=blob:none")(t, r))
	marker := filepath.Join(t.TempDir(), "ran")
	clone.Git("config", "remote.origin.uploadpack", "touch '"+marker+"'; git-upload-pack")
	_, err := open(t, subject.Options{Repo: clone.Dir}).Changes(t.Context())
	says(t, err, "partial clone")
	if _, err := os.Stat(marker); err == nil {
		t.Error("the repository's command ran")
	}
}
