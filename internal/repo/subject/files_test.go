package subject_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// everyWay checks the change since a base as a commit, with git and without,
// and as the work tree.
func everyWay(t *testing.T, r *gittest.Repo, base string, check func(*testing.T, *subject.Subject)) {
	t.Helper()
	bothWays(t, func(t *testing.T, _ bool) { check(t, open(t, subject.Options{Repo: r.Dir, Base: base})) })
	t.Run("work tree", func(t *testing.T) { check(t, open(t, subject.Options{Repo: r.Dir, Base: base, Worktree: true})) })
}

func cite(t *testing.T, s *subject.Subject, written string) (scoring.Citation, error) {
	t.Helper()
	span, err := scoring.ParseSpan(written)
	check(t, err)
	return s.Cite(t.Context(), span)
}

func TestOddNames(t *testing.T) {
	r := newRepo(t)
	names := []string{"--output=x", ":(top)a", "a b/c d.txt", "a:1", `back\slash`, "new\nline", "quo\"te\t*", "trailing\r", "zé/日本.go"}
	commit := func(content string) string {
		for _, name := range names {
			r.Write(files{name: name[:1] + "\n" + content})
		}
		return r.Commit(content, nil)
	}
	base := commit("old\n")
	commit("needle\n")
	everyWay(t, r, base, func(t *testing.T, s *subject.Subject) {
		var changes, places []string
		for _, name := range names {
			changes, places = append(changes, "modified "+name+" +1 -1"), append(places, name+":2")
			citation, err := s.Cite(t.Context(), scoring.Span{Path: name, First: 2, Last: 2})
			check(t, err)
			equal(t, name, citation, scoring.Citation{Span: scoring.Span{Path: name, First: 2, Last: 2}, Text: "needle"})
			hunks, err := s.Hunks(t.Context(), name)
			check(t, err)
			equal(t, name, hunks, []subject.Hunk{{OldFirst: 2, OldCount: 1, NewFirst: 2, NewCount: 1}})
		}
		equal(t, "surface", surface(t, s), changes)
		equal(t, "hits", hits(t, s, subject.Query{Term: "needle"}), places)
	})
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestEncodingsKeepGitsLineNumbers(t *testing.T) {
	r := newRepo(t)
	base := r.Commit("1", files{"wide.cs": utf16("a\r\nb\r\n"), ".gitattributes": "hidden.js binary\n"})
	r.Commit("2", files{
		"bom.txt": "\ufeffneedle\n", "cr.txt": "a\rb\nneedle", "crlf.txt": "a\r\nneedle\r\n", "hidden.js": "needle\n",
		"latin.txt": "caf\xe9\nneedle\n", "wide.cs": utf16("a\r\nb\r\nneedle\r\n"),
	})
	everyWay(t, r, base, func(t *testing.T, s *subject.Subject) {
		for name, want := range map[string][]string{
			"bom.txt": {"needle"}, "cr.txt": {"a\rb", "needle"}, "crlf.txt": {"a", "needle"}, "latin.txt": {"café", "needle"}, "wide.cs": {"a", "b", "needle"},
		} {
			equal(t, name, read(t, s, name).Lines, want)
		}
		equal(t, "hits", hits(t, s, subject.Query{Term: "^needle$", Regexp: true}), []string{"bom.txt:1", "cr.txt:2", "crlf.txt:2", "hidden.js:1", "latin.txt:2", "wide.cs:3"})
		equal(t, "surface", surface(t, s), []string{
			"added bom.txt +1 -0", "added cr.txt +2 -0", "added crlf.txt +2 -0", "added hidden.js +1 -0", "added latin.txt +2 -0", "modified wide.cs +1 -0",
		})
	})
}

func TestBinaryAndLargeFilesAreListedOnly(t *testing.T) {
	r := newRepo(t)
	base := r.Commit("1", nil)
	r.Commit("2", files{"big.txt": strings.Repeat("needle.\n", 2<<20+1), "data": "needle\x00\x00\x00\x01", "small.txt": "needle\n"})
	everyWay(t, r, base, func(t *testing.T, s *subject.Subject) {
		equal(t, "large", *read(t, s, "big.txt"), subject.File{Path: "big.txt", TooLarge: true})
		equal(t, "binary", *read(t, s, "data"), subject.File{Path: "data", Binary: true})
		equal(t, "surface", surface(t, s), []string{"added big.txt +0 -0 binary", "added data +0 -0 binary", "added small.txt +1 -0"})
		equal(t, "hits", hits(t, s, subject.Query{Term: "needle"}), []string{"small.txt:1"})
		_, err := cite(t, s, "big.txt:1")
		says(t, err, "16 MiB")
	})
}

func TestLinksAndSubmodulesAreNotFollowed(t *testing.T) {
	r, outside := newRepo(t), gittest.New(t)
	outside.Commit("outside", files{"secret.txt": "needle\n"})
	base := r.Commit("1", files{"run.sh": "#!/bin/sh\n"})
	check(t, errors.Join(os.Symlink(outside.Path("secret.txt"), r.Path("file")), os.Symlink(outside.Dir, r.Path("folder")), os.Chmod(r.Path("run.sh"), 0o755)))
	r.Git("clone", "-q", outside.Dir, "sub")
	r.Commit("2", nil)
	everyWay(t, r, base, func(t *testing.T, s *subject.Subject) {
		equal(t, "a link", read(t, s, "file").Lines, []string{outside.Path("secret.txt")})
		equal(t, "a submodule", read(t, s, "sub").Binary, true)
		equal(t, "hits", hits(t, s, subject.Query{Term: "needle"}), nil)
		equal(t, "changed files", len(surface(t, s)), 4)
		for _, written := range []string{"folder/secret.txt:1", r.Path("folder/secret.txt:1"), "sub/secret.txt:1", "file:1"} {
			if citation, err := cite(t, s, written); err == nil {
				t.Errorf("%s was cited: %v", written, citation)
			}
		}
		dir := filepath.Join(t.TempDir(), "copy")
		check(t, s.Export(t.Context(), dir))
		for name, want := range map[string]fs.FileMode{"file": fs.ModeSymlink, "folder": fs.ModeSymlink, "sub": fs.ModeDir, "run.sh": 0} {
			info, err := os.Lstat(filepath.Join(dir, name))
			check(t, err)
			equal(t, "exported "+name, info.Mode()&(fs.ModeType|0o100), want|0o100)
		}
		says(t, s.Export(t.Context(), dir), "not empty")
	})
}

func TestRenamesAndCitations(t *testing.T) {
	r := newRepo(t)
	const body = "alpha one\nbeta two\ngamma three\ndelta four\nepsilon five\n"
	base := r.Commit("1", files{"old.go": "gone\n" + body, "dead.go": "x\n", "src/same.go": "a\nb\n", "cafe\u0301.go": "c\n", "empty": ""})
	r.Git("rm", "-q", "old.go", "dead.go")
	r.Commit("2", files{"src/new.go": body + "added\n"})
	everyWay(t, r, base, func(t *testing.T, s *subject.Subject) {
		equal(t, "surface", surface(t, s), []string{"deleted dead.go +0 -1", "renamed old.go>src/new.go +1 -1"})
		for name, want := range map[string][]subject.Hunk{"src/new.go": {{1, 1, 1, 0}, {7, 0, 6, 1}}, "dead.go": {{1, 1, 1, 0}}, "src/same.go": nil} {
			hunks, err := s.Hunks(t.Context(), name)
			check(t, err)
			equal(t, name, hunks, want)
		}
		before, err := s.ReadBase(t.Context(), "src/new.go")
		check(t, err)
		equal(t, "before the rename", before.Path+":"+before.Lines[0], "old.go:gone")
		if _, err := s.Read(t.Context(), "dead.go"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a deleted file gave %v", err)
		}
		for _, written := range []string{"src/same.go", "./src//same.go", `src\same.go`, `.\src\same.go`, "src/../src/same.go", r.Path("src/same.go")} {
			citation, err := cite(t, s, written+":1-2")
			check(t, err)
			equal(t, written, citation, scoring.Citation{Span: scoring.Span{Path: "src/same.go", First: 1, Last: 2}, Text: "a\nb", Outside: true})
		}
		_, err = cite(t, s, "caf\u00e9.go:1")
		check(t, err)
		for written, words := range (files{
			"src/same.go:3": "has 2 lines", "empty:1": "empty", "src:1": "folder", ".:1": "folder", "../x:1": "outside", filepath.Dir(r.Dir) + "/x:1": "outside",
			".git/config:1": "outside", "same.go:1": "try src/same.go", "SRC/SAME.go:1": "try src/same.go", "old.go:1": "use src/new.go", "dead.go:1": "deleted",
		}) {
			_, err := cite(t, s, written)
			says(t, err, words)
		}
	})
}

func TestOwnFilesNeverCount(t *testing.T) {
	r := newRepo(t)
	base := r.Commit("1", nil)
	for name := range strings.FieldsSeq(`a/evaluations/_ac-baseline.md a/evaluations/notes.md a/evaluations/trial/table.csv .specs/x/evaluations/review.md
		b/ana-1234567.eval.json b/P0-start-20260101T000000Z.md b/prd-trial-20260101T000000Z-2.html b/.specjudge-tmp-ABC
		a/evaluations/tool.go src/evaluations/README.md src/evaluations/grade.py`) {
		r.Write(files{name: "needle in " + name + "\n"})
	}
	r.Commit("2", nil)
	everyWay(t, r, base, func(t *testing.T, s *subject.Subject) {
		equal(t, "surface", surface(t, s), []string{"added a/evaluations/tool.go +1 -0", "added src/evaluations/README.md +1 -0", "added src/evaluations/grade.py +1 -0"})
		equal(t, "hits", hits(t, s, subject.Query{Term: "needle"}), []string{"a/evaluations/tool.go:1", "src/evaluations/grade.py:1", "src/evaluations/README.md:1"})
	})
	equal(t, "with a folder excluded", surface(t, open(t, subject.Options{Repo: r.Dir, Exclude: []string{"src"}})), []string{"added a/evaluations/tool.go +1 -0"})
}
