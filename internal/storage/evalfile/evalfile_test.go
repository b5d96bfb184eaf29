package evalfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func link(t *testing.T, target, path string) {
	t.Helper()
	defer fsutil.Trust(path) // It stands for a path that the user typed.
	if err := os.Symlink(target, path); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

// saved creates an evaluation of 16 open checks, with a cache folder of its own.
func saved(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	path := filepath.Join(t.TempDir(), FolderName, "a.eval.json")
	must(t, Create(path, evaltest.FromPattern("P0 ????????/????????")))
	return path
}

func mark(path string, ref scoring.CheckRef) error {
	_, err := Update(path, func(e *scoring.Evaluation) error {
		_, err := e.Apply(evaltest.Judged(ref, scoring.Met))
		return err
	})
	return err
}

func TestWritersAllSucceedByAnyPath(t *testing.T) {
	path := saved(t)
	paths := []string{path, filepath.Join(t.TempDir(), "link.eval.json")}
	link(t, path, paths[1])
	e, err := Load(path)
	must(t, err)
	var writers sync.WaitGroup
	for i, entry := range slices.Collect(e.AllChecks()) {
		writers.Go(func() {
			if err := mark(paths[i%2], entry.Ref); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	e, err = Load(path)
	must(t, err)
	if checks := e.Result().Checks; checks.Met != 16 {
		t.Errorf("verdicts were lost: %+v", checks)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("more than the evaluation is left: %v", entries)
	}
}

func TestAFailedUpdateLeavesTheFileAndTheLock(t *testing.T) {
	path := saved(t)
	before := read(t, path)
	if err := mark(path, "S9.AC1.I1"); err == nil || read(t, path) != before {
		t.Errorf("the file changed, or there is no error: %v", err)
	}
	must(t, mark(path, "S1.AC1.I1"))
}

func TestCreateNeverOverwrites(t *testing.T) {
	path := saved(t)
	before := read(t, path)
	if err := Create(path, evaltest.Sample()); !errors.Is(err, fs.ErrExist) || read(t, path) != before {
		t.Errorf("got %v", err)
	}
}

func TestUpdateSweepsOnlyStaleLeftovers(t *testing.T) {
	const tempPrefix = ".specjudge-tmp-"
	path := saved(t)
	stale, fresh := filepath.Join(filepath.Dir(path), tempPrefix+"stale"), filepath.Join(filepath.Dir(path), tempPrefix+"fresh")
	hourAgo := time.Now().Add(-time.Hour)
	must(t, errors.Join(os.WriteFile(stale, nil, 0o666), os.WriteFile(fresh, nil, 0o666), os.Chtimes(stale, hourAgo, hourAgo)))
	must(t, mark(path, "S1.AC1.I1"))
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), tempPrefix+"*")); !slices.Equal(left, []string{fresh}) {
		t.Errorf("left: %v", left)
	}
}

func TestLoadExplainsABadFile(t *testing.T) {
	path := saved(t)
	good := read(t, path)
	for content, want := range map[string]string{
		"---\nspecjudge: 1\n": "this is markdown",
		good[:100]:            ":3: a damaged evaluation",
		`{"specjudge": 9}`:    "upgrade specjudge",
		"\x00\x00\x00\x01":    "binary data",
		"{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}": ":2: the file holds merge-conflict markers",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o666))
		if err := mark(path, "S1.AC1.I1"); err == nil || !strings.Contains(err.Error(), want) || read(t, path) != content {
			t.Errorf("got %v, want %q and the file untouched", err, want)
		}
	}
	must(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(good, "\n", "\r\n")), 0o666))
	must(t, mark(path, "S1.AC1.I1"))
}

func TestWriteFileKeepsModeAndLink(t *testing.T) {
	target, path := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	before, err := os.Stat(target)
	must(t, err)
	link(t, target, path)
	must(t, fsutil.WriteFile(path, []byte("new")))
	if after, err := os.Stat(target); err != nil || after.Mode() != before.Mode() || read(t, target) != "new" {
		t.Errorf("got %v, %v", after, err)
	}
	if err := fsutil.WriteFile(t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "this is a folder") {
		t.Errorf("got %v", err)
	}
}

// /dev/stdout is such a link when the output is piped.
func TestWriteFileWritesThroughALinkToAPipe(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a pipe has no path here")
	}
	reader, writer, err := os.Pipe()
	must(t, err)
	defer reader.Close()
	path := filepath.Join(t.TempDir(), "stdout")
	link(t, fmt.Sprint("/dev/fd/", writer.Fd()), path)
	must(t, errors.Join(fsutil.WriteFile(path, []byte("report")), writer.Close()))
	if got, _ := io.ReadAll(reader); string(got) != "report" {
		t.Errorf("the pipe got %q", got)
	}
}

func TestCreateNumbered(t *testing.T) {
	dir := t.TempDir()
	for _, want := range []string{"r.md", "r-2.md", "r-3.md"} {
		path, err := fsutil.CreateNumbered(filepath.Join(dir, "r.md"), []byte(want))
		if err != nil || filepath.Base(path) != want || read(t, path) != want {
			t.Errorf("got %s, %v; want %s", path, err, want)
		}
	}
	link(t, filepath.Join(dir, "gone"), filepath.Join(dir, "broken"))
	if err := fsutil.CreateFile(filepath.Join(dir, "broken", "r.md"), nil); err == nil || errors.Is(err, fs.ErrExist) {
		t.Errorf("under a broken link no other name would do, yet: %v", err)
	}
}

func TestNames(t *testing.T) {
	subject := scoring.Subject{Head: "8be04d7a1c2b"}
	dir := t.TempDir()
	spec := filepath.Join(dir, "spec", "prd.md")
	for _, c := range [][2]string{
		{EvaluationName(scoring.Details{Judge: "Sample Judge"}, subject), "sample-judge-8be04d7.eval.json"},
		{EvaluationName(scoring.Details{Judge: "../", Pass: 2}, scoring.Subject{Worktree: true}), "judge-worktree-pass2.eval.json"},
		{FolderOfBaseline(filepath.Join(dir, BaselineName)), filepath.Join(dir, FolderName)},
		{FolderOfBaseline(filepath.Join(dir, FolderName, BaselineName)), filepath.Join(dir, FolderName)},
		{FolderOfBaseline(filepath.Join(dir, FolderName, "loans", BaselineName)), filepath.Join(dir, FolderName, "loans")},
		{fsutil.Relative(filepath.Join(dir, FolderName), spec), "../spec/prd.md"},
		{fsutil.Resolve(filepath.Join(dir, FolderName), "../spec/prd.md"), fsutil.RealPath(spec)},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
