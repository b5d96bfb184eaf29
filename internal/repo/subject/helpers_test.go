package subject_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

type files = map[string]string

// isolate keeps the machine's git settings and cache out of a test.
func isolate(t testing.TB) {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, home)
	}
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, ".gitconfig"))
}

func newRepo(t testing.TB, initArgs ...string) *gittest.Repo {
	t.Helper()
	isolate(t)
	return gittest.New(t, initArgs...)
}

// bothWays runs a check with git, and then with none on the PATH.
func bothWays(t *testing.T, check func(t *testing.T, hasGit bool)) {
	t.Helper()
	t.Run("git", func(t *testing.T) { check(t, true) })
	t.Run("no git", func(t *testing.T) {
		t.Setenv("PATH", "")
		check(t, false)
	})
}

func open(t testing.TB, options subject.Options) *subject.Subject {
	t.Helper()
	s, err := subject.Open(t.Context(), options)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func says(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one that says %q", err, words)
	}
}

func describe(changes []subject.Change) (lines []string) {
	for _, change := range changes {
		line := fmt.Sprintf("%s %s +%d -%d", change.Status, strings.TrimPrefix(change.OldPath+">"+change.Path, ">"), change.Added, change.Deleted)
		if change.Binary {
			line += " binary"
		}
		lines = append(lines, line)
	}
	return lines
}

func surface(t testing.TB, s *subject.Subject) []string {
	t.Helper()
	changes, err := s.Changes(t.Context())
	check(t, err)
	return describe(changes)
}

func read(t testing.TB, s *subject.Subject, path string) *subject.File {
	t.Helper()
	file, err := s.Read(t.Context(), path)
	check(t, err)
	return file
}

func hits(t testing.TB, s *subject.Subject, query subject.Query) (places []string) {
	t.Helper()
	record, err := s.Search(t.Context(), query, func(found []subject.Hit) {
		for _, hit := range found {
			places = append(places, fmt.Sprintf("%s:%d", hit.Path, hit.Line))
		}
	})
	check(t, err)
	equal(t, "recorded hits", record.Hits.Total(), len(places))
	return places
}

// snapshot is every file under a folder, .git included, with its size and time.
func snapshot(t testing.TB, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := os.Lstat(path)
		if err != nil {
			return err
		}
		all[path] = fmt.Sprint(info.Size())
		// To read a split or sparse index, git renews the times of what it refers to.
		if !strings.HasPrefix(entry.Name(), "sharedindex.") && !strings.Contains(filepath.ToSlash(path), "/objects/") {
			all[path] += info.ModTime().String()
		}
		return nil
	}))
	return all
}
