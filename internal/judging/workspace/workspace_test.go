package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRepo(t *testing.T) *gittest.Repo {
	t.Helper()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Chdir(t.TempDir())
	r := gittest.New(t)
	r.Commit("one", map[string]string{"a.go": "one\n", "notes/how.md": "how\n", "notes/why.md": "why\n"})
	r.Commit("two", map[string]string{"a.go": "one\ntwo\n"})
	return r
}

func prepare(t *testing.T, r *gittest.Repo, request workspace.Request) (*workspace.Workspace, error) {
	t.Helper()
	w, err := workspace.Prepare(t.Context(), evaltest.Sample().Baseline, r.Path("specs/checks.md"), request)
	t.Cleanup(w.Close)
	return w, err
}

func start(t *testing.T, r *gittest.Repo, request workspace.Request) *workspace.Workspace {
	t.Helper()
	w, err := prepare(t, r, request)
	must(t, err)
	must(t, evalfile.Create(w.Path, w.Evaluation))
	return w
}

func expectRoot(t *testing.T, path, repo, want string) {
	t.Helper()
	w, err := workspace.Open(t.Context(), path, repo)
	must(t, err)
	defer w.Close()
	if w.Subject.Root() != want {
		t.Errorf("found %s, want %s", w.Subject.Root(), want)
	}
}

func expectNotice(t *testing.T, path, words string) {
	t.Helper()
	w, err := workspace.Open(t.Context(), path, "")
	must(t, err)
	defer w.Close()
	if got := strings.Join(workspace.Notices(t.Context(), w.Evaluation, w.Subject), "\n"); !strings.Contains(got, words) || words == "" && got != "" {
		t.Errorf("the notices are %q, want %q", got, words)
	}
}

func expectUnavailable(t *testing.T, path, repo, words string) {
	t.Helper()
	w, err := workspace.Open(t.Context(), path, repo)
	if !errors.Is(err, subject.ErrUnavailable) || !strings.Contains(err.Error(), words) || w.Evaluation == nil || w.Subject != nil {
		t.Errorf("got %v, want the evaluation alone and an error that says %q", err, words)
	}
}

func TestFindsItsRepositoryAgain(t *testing.T) {
	r := newRepo(t)
	inside := start(t, r, workspace.Request{})
	beside := start(t, r, workspace.Request{Dir: t.TempDir()})
	r.Commit("share", nil)
	clone := filepath.Join(fsutil.RealPath(t.TempDir()), "clone")
	r.Git("clone", "-q", r.Dir, clone)
	other := gittest.New(t)
	other.Commit("unrelated", nil)
	mailed := other.Path("deep/er/down/mailed.eval.json")
	must(t, evalfile.Create(mailed, inside.Evaluation))

	expectRoot(t, mailed, "", r.Dir)
	expectRoot(t, filepath.Join(clone, fsutil.Relative(r.Dir, inside.Path)), "", clone)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	expectRoot(t, inside.Path, "", r.Dir)
	expectRoot(t, beside.Path, "", r.Dir)
	expectUnavailable(t, mailed, "", "--repo")
	expectUnavailable(t, inside.Path, other.Dir, "is not in "+other.Dir)
	t.Chdir(filepath.Join(clone, "notes"))
	expectRoot(t, mailed, "", clone)
	expectRoot(t, inside.Path, clone, clone)
}

func TestWorktreeOfAnotherRepositoryIsNotJudged(t *testing.T) {
	r := newRepo(t)
	w := start(t, r, workspace.Request{Worktree: true})
	other := gittest.New(t)
	other.Commit("unrelated", nil)
	// At the same depth, the stored way leads to the wrong root.
	moved := other.Path("specs/evaluations/moved.eval.json")
	must(t, evalfile.Create(moved, w.Evaluation))
	expectRoot(t, moved, "", r.Dir)
}

func TestExplainsWhatBecameOfTheCommit(t *testing.T) {
	r := newRepo(t)
	path := start(t, r, workspace.Request{Dir: t.TempDir()}).Path
	expectNotice(t, path, "")
	r.Commit("three", map[string]string{"a.go": "three\n"})
	expectNotice(t, path, "moved on")
	r.Git("checkout", "-q", "--detach", "HEAD~2")
	expectNotice(t, path, "is checked out")
	r.Git("checkout", "-q", "-B", "main", "main~")
	r.Git("commit", "-q", "--amend", "-m", "two, reworded")
	expectNotice(t, path, "was amended")
	r.Commit("four", nil)
	expectNotice(t, path, "rebased")
	r.Git("reflog", "expire", "--expire=now", "--all")
	r.Git("gc", "-q", "--prune=now")
	expectUnavailable(t, path, "", "amended or rebased away")
	must(t, os.RemoveAll(r.Dir))
	expectUnavailable(t, path, "", "cannot find")
}

func TestAnOldRangeChosenOnPurposeIsNoMove(t *testing.T) {
	r := newRepo(t)
	old := r.Git("rev-parse", "HEAD")
	r.Commit("the next story", map[string]string{"b.go": "b\n"})
	path := start(t, r, workspace.Request{Head: old, Dir: t.TempDir()}).Path
	expectNotice(t, path, "")
	r.Commit("the story after", map[string]string{"c.go": "c\n"})
	expectNotice(t, path, "")
	r.Git("checkout", "-qb", "fix", old)
	r.Commit("mended", map[string]string{"a.go": "mended\n"})
	expectNotice(t, path, "moved on")
}

func TestCommittingTheEvaluationIsNoMove(t *testing.T) {
	r := newRepo(t)
	path := start(t, r, workspace.Request{}).Path
	r.Commit("judged", map[string]string{"specs/evaluations/notes.md": "notes\n"})
	expectNotice(t, path, "")
	r.Commit("mended", map[string]string{"notes/how.md": "otherwise\n"})
	expectNotice(t, path, "moved on")
}

func TestABaseThatWentOnAloneIsPointedOut(t *testing.T) {
	r := newRepo(t)
	fork := r.Git("rev-parse", "--short=7", "HEAD")
	r.Commit("on main", map[string]string{"b.go": "b\n"})
	r.Git("checkout", "-q", "-b", "feature", fork)
	r.Commit("on feature", map[string]string{"c.go": "c\n"})
	for base, pointedOut := range map[string]bool{"main": true, fork: false, "": false} {
		w, err := prepare(t, r, workspace.Request{Base: base})
		must(t, err)
		if got := strings.Join(workspace.StartNotices(w.Subject, w.Evaluation.Subject), ""); strings.Contains(got, "--base "+fork) != pointedOut {
			t.Errorf("with the base %q the notices are %q", base, got)
		}
	}
}

func TestMissingBaseKeepsTheSurface(t *testing.T) {
	r := newRepo(t)
	path := start(t, r, workspace.Request{}).Path
	shallow := gittest.At(t, filepath.Join(t.TempDir(), "shallow"))
	r.Git("clone", "-q", "--depth=1", "file://"+filepath.ToSlash(r.Dir), shallow.Dir)
	moved := shallow.Path("moved.eval.json")
	must(t, os.Rename(path, moved))
	must(t, os.RemoveAll(r.Dir))
	expectNotice(t, moved, "The base")
	w, err := workspace.Open(t.Context(), moved, "")
	must(t, err)
	defer w.Close()
	for file, outside := range map[string]bool{"a.go": false, "notes/how.md": true} {
		if citation, err := w.Subject.Cite(t.Context(), scoring.Span{Path: file, First: 1, Last: 1}); err != nil || citation.Outside != outside {
			t.Errorf("%s: got %+v, %v", file, citation, err)
		}
	}
}

func TestNoticesEditsUnderACitation(t *testing.T) {
	r := newRepo(t)
	r.Write(map[string]string{"specs/checks.md": "the baseline\n", "b.go": "b\n"})
	w := start(t, r, workspace.Request{Worktree: true, Output: r.Path("mine.json")})
	if surface := w.Evaluation.Subject.Surface; len(surface) != 1 || surface[0].Path != "b.go" {
		t.Errorf("the surface is %v, want b.go alone", surface)
	}
	_, err := evalfile.Update(w.Path, func(e *scoring.Evaluation) error {
		_, err := e.Apply(scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: evaltest.Cite("a.go", 2, "two")}})
		return err
	})
	must(t, err)
	expectNotice(t, w.Path, "")
	r.Write(map[string]string{"a.go": "one\n"})
	expectNotice(t, w.Path, "a.go:2 (S1.AC1.I1)")
}

func TestDerivedPathsAreStoredFromTheRoot(t *testing.T) {
	r := newRepo(t)
	t.Chdir(r.Path("notes"))
	for _, written := range [][]string{{"how.md", "notes/why.md", r.Path("notes/how.md")}, {"."}, {"notes/"}} {
		w, err := prepare(t, r, workspace.Request{Derived: written})
		must(t, err)
		if got := w.Evaluation.Derived; !slices.Equal(got, []string{"notes/how.md", "notes/why.md"}) || w.Subject.Kind(got[0]) != scoring.SpecFile {
			t.Errorf("%v became %v", written, got)
		}
	}
	r.Write(map[string]string{"notes/late.md": "late\n"})
	for written, words := range map[string]string{"late.md": "--worktree", "none.md": "no file", t.TempDir(): "outside"} {
		if _, err := prepare(t, r, workspace.Request{Derived: []string{written}}); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want an error that says %q", written, err, words)
		}
	}
}

func TestJudgeFallsBack(t *testing.T) {
	r := newRepo(t)
	r.Git("config", "--unset", "user.name")
	t.Setenv("GIT_AUTHOR_NAME", "Bo Ek")
	if w := start(t, r, workspace.Request{Pass: 2}); filepath.Base(w.Path) != "bo-ek-"+w.Subject.Head().Short()+"-pass2.eval.json" {
		t.Errorf("the path is %s", w.Path)
	}
	t.Setenv("GIT_AUTHOR_NAME", "")
	if judge := start(t, r, workspace.Request{}).Evaluation.Judge; judge == "Bo Ek" || judge == "ana" {
		t.Errorf("the judge is %s", judge)
	}
}
