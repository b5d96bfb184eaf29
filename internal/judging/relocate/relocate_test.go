package relocate_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/relocate"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

type files = map[string]string

const missingCommit = "1111111111111111111111111111111111111111"

// function is six lines: its name, three of its own, one that all share, and a brace.
func function(name string) string {
	return fmt.Sprintf("func %[1]s() {\n\topen%[1]sAccount()\n\tcharge%[1]sAccount()\n\tclose%[1]sAccount()\n\treturn saveAndNotify(account)\n}\n", name)
}

func functions(names string) (source string) {
	for _, name := range names {
		source += function(string(name))
	}
	return source
}

func indented(source string) string { return strings.ReplaceAll("\t"+source, "\n", "\n\t") }

// replace commits exactly these files.
func replace(repo *gittest.Repo, version files) scoring.Commit {
	entries, _ := os.ReadDir(repo.Dir)
	for _, entry := range entries {
		if entry.Name() != ".git" {
			os.RemoveAll(repo.Path(entry.Name()))
		}
	}
	return scoring.Commit(repo.Commit("version", version))
}

func follower(t *testing.T, repo *gittest.Repo, base, earlier scoring.Commit) *relocate.Locator {
	t.Helper()
	later, err := subject.Open(t.Context(), subject.Options{Repo: repo.Dir, Base: string(base)})
	if err != nil {
		t.Fatal(err)
	}
	f, err := relocate.New(t.Context(), scoring.Subject{Base: base, Head: earlier}, later)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		f.Close()
		_ = later.Close()
	})
	return f
}

func textAt(version files, span scoring.Span) string {
	return strings.Join(strings.Split(version[span.Path], "\n")[span.First-1:span.Last], "\n")
}

func TestFates(t *testing.T) {
	abc := files{"a.go": functions("ABC")}
	edited := func(old, replacement string) string { return strings.Replace(functions("ABC"), old, replacement, 1) }
	for name, c := range map[string]struct {
		before, after files
		cited         string
		// The fate with the earlier commit, and with only the stored text.
		want, wantBlind string
	}{
		"untouched":             {abc, abc, "a.go:7-12", "same a.go:7-12", "same a.go:7-12"},
		"pushed down":           {abc, files{"a.go": functions("XABC")}, "a.go:7-12", "moved a.go:13-18", "moved a.go:13-18"},
		"common line":           {abc, files{"a.go": functions("XABC")}, "a.go:11", "moved a.go:17", "ambiguous a.go:11"},
		"indented":              {abc, files{"a.go": "{\n" + indented(functions("ABC"))}, "a.go:11", "moved a.go:12", "ambiguous a.go:12"},
		"line ends":             {abc, files{"a.go": strings.ReplaceAll(functions("ABC"), "\n", "\r\n")}, "a.go:8-9", "same a.go:8-9", "same a.go:8-9"},
		"reordered":             {files{"a.go": functions("ABCD")}, files{"a.go": functions("BCDA")}, "a.go:1-6", "moved a.go:19-24", "moved a.go:19-24"},
		"renamed":               {abc, files{"x/b.go": "// moved\n" + functions("ABC")}, "a.go:7-12", "moved x/b.go:8-13", "moved x/b.go:8-13"},
		"split":                 {abc, files{"a.go": functions("AC"), "b.go": functions("B")}, "a.go:7-12", "moved b.go:1-6", "moved b.go:1-6"},
		"split at a twin":       {abc, files{"b.go": functions("B"), "c.go": functions("C"), "d.go": functions("A")}, "a.go:11", "moved b.go:5", "ambiguous b.go:5"},
		"two heirs":             {abc, files{"b.go": functions("ABC"), "c.go": functions("ABC")}, "a.go:7-12", "ambiguous b.go:7-12", "ambiguous b.go:7-12"},
		"moved to two files":    {abc, files{"a.go": functions("AC"), "b.go": functions("B"), "c.go": functions("B")}, "a.go:7-12", "ambiguous b.go:1-6", "ambiguous b.go:1-6"},
		"copied":                {abc, files{"a.go": functions("ABC"), "b.go": functions("B")}, "a.go:7-12", "same a.go:7-12", "same a.go:7-12"},
		"edited":                {abc, files{"a.go": edited("chargeB", "refundB")}, "a.go:8-10", "changed a.go:8-10", "changed a.go:8-10"},
		"one line edited":       {abc, files{"a.go": edited("BAccount()", "BAccount(now)")}, "a.go:8", "changed a.go:8", "changed a.go:8"},
		"space inside":          {abc, files{"a.go": edited("func B()", "func  B()")}, "a.go:7", "changed a.go:7", "changed a.go:7"},
		"line put between":      {abc, files{"a.go": edited("\tchargeB", "\tskip()\n\tchargeB")}, "a.go:8-10", "changed a.go:8-11", "changed a.go:8-11"},
		"moved and edited":      {abc, files{"a.go": functions("AC"), "b.go": strings.Replace(function("B"), "chargeB", "x", 1)}, "a.go:7-10", "changed b.go:1-4", "changed b.go:1-4"},
		"deleted":               {abc, files{"a.go": functions("AC")}, "a.go:8-10", "gone :0", "gone :0"},
		"file deleted":          {abc, files{"z.go": "package z\n"}, "a.go:8-10", "gone :0", "gone :0"},
		"now only in a README":  {abc, files{"a.go": functions("AC"), "README.md": function("B")}, "a.go:8-10", "gone :0", "gone :0"},
		"now only in a test":    {abc, files{"a.go": functions("AC"), "a_test.go": function("B")}, "a.go:8-10", "gone :0", "gone :0"},
		"deleted beside twins":  {abc, files{"a.go": edited("closeBAccount()\n\treturn saveAndNotify(account)", "closeBAccount()")}, "a.go:11", "gone :0", "ambiguous a.go:16"},
		"a brace turns up anew": {files{"a.go": "one\n}\ntwo\n"}, files{"a.go": "one\ntwo\n", "b.go": "x\n}\n"}, "a.go:2", "gone :0", "ambiguous b.go:2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t)
			base, earlier := replace(repo, nil), replace(repo, c.before)
			replace(repo, c.after)
			span, _ := scoring.ParseSpan(c.cited)
			for commit, want := range map[scoring.Commit]string{earlier: c.want, missingCommit: c.wantBlind} {
				place, err := follower(t, repo, base, commit).Locate(t.Context(), scoring.Citation{Span: span, Text: textAt(c.before, span)})
				if got := fmt.Sprint(place.Status, " ", place.Span); err != nil || got != want {
					t.Errorf("from %s: got %s (%v), want %s", commit.Short(), got, err, want)
				}
			}
		})
	}
}

func TestAnOlderCopyIsNotWhereDeletedLinesWent(t *testing.T) {
	repo := gittest.New(t)
	base := replace(repo, files{"old.go": functions("B")})
	earlier := replace(repo, files{"old.go": functions("B"), "a.go": functions("ABC")})
	replace(repo, files{"old.go": functions("B") + "// touched\n", "a.go": functions("AC")})
	citation := scoring.Citation{Span: scoring.Span{Path: "a.go", First: 7, Last: 12}, Text: strings.TrimSpace(function("B"))}
	for _, commit := range []scoring.Commit{earlier, missingCommit} {
		if place, err := follower(t, repo, base, commit).Locate(t.Context(), citation); err != nil || place.Status.Intact() {
			t.Errorf("from %s: got %v, %v", commit.Short(), place, err)
		}
	}
}

func TestStoredTextComesBeforeTheCommit(t *testing.T) {
	repo := gittest.New(t)
	base, earlier := replace(repo, nil), replace(repo, files{"a.go": functions("A")})
	replace(repo, files{"a.go": functions("AB")})
	f := follower(t, repo, base, earlier)
	// As cited in a work tree whose commit had other lines there.
	place, err := f.Locate(t.Context(), scoring.Citation{Span: scoring.Span{Path: "a.go", First: 2, Last: 2}, Text: "openBAccount()"})
	if err != nil || place.Span.String() != "a.go:8" {
		t.Errorf("got %v, %v", place, err)
	}
	if place, err = f.LocateSpan(t.Context(), scoring.Span{Path: "a.go", First: 5, Last: 99}); err != nil || place.Status != relocate.Gone {
		t.Errorf("past the end: got %v, %v", place, err)
	}
}
