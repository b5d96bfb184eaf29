package subject_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func TestRevisions(t *testing.T) {
	r := newRepo(t)
	first := r.Commit("first words", files{"a": "1\n"})
	second := r.Commit("second", files{"a": "2\n"})
	r.Git("tag", "-a", "-m", "release", "v1", first)
	r.Git("update-ref", "refs/remotes/origin/main", first)
	r.Git("checkout", "-q", "-b", "feat", "--track", "main")
	third := r.Commit("third", files{"a": "3\n"})
	r.Git("branch", third[:6], first)
	plain := map[string]string{
		"HEAD": third, "@": third, "HEAD^": second, "HEAD~2": first, "feat^^0~": first, "v1": first, "origin/main": first,
		second[:7]: second, second: second, third[:6]: first,
	}
	onlyGit := map[string]string{"@{u}": second, "feat@{u}": second, "@{-1}": second, "HEAD@{1}": second, ":/first words": first}
	written := filepath.Join(t.TempDir(), "written")
	unknown := []string{"nope", "HEAD~99", "HEAD^2", "main..HEAD", "main...HEAD", "HEAD:a", "HEAD^{tree}", "main@{u}", "--all", "-h", "--output=" + written, "HEAD\nmain", "^HEAD", "config"}
	bothWays(t, func(t *testing.T, hasGit bool) {
		for revision, want := range plain {
			equal(t, revision, open(t, subject.Options{Repo: r.Dir, Head: revision}).Head(), scoring.Commit(want))
		}
		for revision, want := range onlyGit {
			if hasGit {
				equal(t, revision, open(t, subject.Options{Repo: r.Dir, Head: revision}).Head(), scoring.Commit(want))
				continue
			}
			_, err := subject.Open(t.Context(), subject.Options{Repo: r.Dir, Head: revision})
			says(t, err, revision+`" needs git`)
		}
		for _, revision := range unknown {
			for _, options := range []subject.Options{{Repo: r.Dir, Head: revision}, {Repo: r.Dir, Base: revision}} {
				if _, err := subject.Open(t.Context(), options); !errors.Is(err, subject.ErrUnavailable) {
					t.Errorf("%q: got %v, want ErrUnavailable", revision, err)
				}
			}
		}
		log, err := open(t, subject.Options{Repo: r.Dir}).Log(t.Context(), 2)
		check(t, err)
		equal(t, "the log", []string{log[0].Subject, log[0].Author, log[0].Refs[0], string(log[1].Hash)}, []string{"third", "dev", "feat", second})
		equal(t, "the log's length", len(log), 2)
	})
	if _, err := os.Stat(written); err == nil {
		t.Error("a revision was taken for an option")
	}
}

func TestDefaultBase(t *testing.T) {
	r := newRepo(t)
	first := r.Commit("1", files{"a": "1\n"})
	fork := r.Commit("2", files{"a": "2\n"})
	r.Commit("3", files{"a": "3\n"})
	r.Git("checkout", "-q", "-b", "feat", fork)
	step := r.Commit("4", files{"b": "1\n"})
	r.Commit("5", files{"b": "2\n"})
	expect := func(name, head, want string) {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(t *testing.T, _ bool) {
				equal(t, "base", open(t, subject.Options{Repo: r.Dir, Head: head}).Base(), scoring.Commit(want))
			})
		})
	}
	expect("a branch", "feat", fork)
	expect("the default branch itself", "main", fork)
	expect("a commit on the default branch", fork, first)
	expect("the first commit", first, "")
	r.Git("update-ref", "refs/remotes/origin/main", first)
	expect("origin is behind", "feat", fork)
	r.Git("update-ref", "refs/remotes/origin/main", step)
	expect("origin is ahead", "feat", step)
	r.Git("update-ref", "refs/remotes/origin/release", first)
	r.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release")
	expect("origin names another default", "feat", first)
	r.Git("checkout", "-q", "--orphan", "apart")
	root := r.Commit("6", nil)
	r.Commit("7", nil)
	expect("unrelated history", "apart", root)
}

func TestFirstCommitAndNoCommit(t *testing.T) {
	r := newRepo(t)
	r.Write(files{"a": "1\n2\n", "b": "1\n"})
	r.Git("add", "a")
	want := []string{"added a +2 -0", "added b +1 -0"}
	equal(t, "work tree", surface(t, open(t, subject.Options{Repo: r.Dir, Worktree: true})), want)
	bothWays(t, func(t *testing.T, _ bool) {
		_, err := subject.Open(t.Context(), subject.Options{Repo: r.Dir})
		says(t, err, "no commit yet")
	})
	r.Commit("first", nil)
	bothWays(t, func(t *testing.T, _ bool) {
		s := open(t, subject.Options{Repo: r.Dir})
		equal(t, "surface", surface(t, s), want)
		hunks, err := s.Hunks(t.Context(), "a")
		check(t, err)
		equal(t, "hunks", hunks, []subject.Hunk{{OldFirst: 1, NewFirst: 1, NewCount: 2}})
		equal(t, "cut short", s.IsShallowRoot(), false)
	})
}

func TestShallowCloneOfOneCommit(t *testing.T) {
	r := newRepo(t)
	r.Commit("1", files{"a": "1\n"})
	r.Commit("2", files{"b": "2\n"})
	dir := cloning("--depth=1")(t, r)
	bothWays(t, func(t *testing.T, _ bool) {
		s := open(t, subject.Options{Repo: dir})
		equal(t, "base", s.Base(), "")
		equal(t, "cut short", s.IsShallowRoot(), true)
		_, err := subject.Open(t.Context(), subject.Options{Repo: dir, Base: "HEAD~"})
		says(t, err, "--unshallow")
	})
}

func TestEnvironmentCannotRedirect(t *testing.T) {
	r, other := newRepo(t), gittest.New(t)
	head := r.Commit("ours", files{"a": "1\n"})
	other.Commit("theirs", files{"b": "2\n"})
	for name, path := range (files{"GIT_DIR": ".git", "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": ".git/index", "GIT_OBJECT_DIRECTORY": ".git/objects", "GIT_COMMON_DIR": ".git"}) {
		t.Setenv(name, other.Path(path))
	}
	s := open(t, subject.Options{Repo: r.Dir, Worktree: true})
	equal(t, "head", s.Head(), scoring.Commit(head))
	equal(t, "surface", surface(t, s), nil)
}

func TestRemoteHasNoCredentials(t *testing.T) {
	r := newRepo(t)
	r.Commit("1", nil)
	for address, want := range (files{
		"https://ana:secret@example.com/a.git?token=secret": "https://example.com/a.git",
		"https://ana:se/cr%et@example.com/a.git":            "https://example.com/a.git",
		"git@example.com:a/b.git":                           "git@example.com:a/b.git",
		"secret@example.com:a/b.git":                        "example.com:a/b.git",
	}) {
		r.Git("config", "remote.origin.url", address)
		bothWays(t, func(t *testing.T, _ bool) {
			s := open(t, subject.Options{Repo: r.Dir})
			equal(t, address, s.Remote(), want)
			equal(t, "user", s.UserName(), "ana")
		})
	}
}
