package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
)

var noon = time.Date(2026, 3, 4, 13, 0, 59, 0, time.FixedZone("CET", 3600))

func TestNames(t *testing.T) {
	for got, want := range map[string]string{
		fileName(evaltest.Sample(), Markdown, noon):                    "P0-borrow-a-book-20260304T120059Z.md",
		fileName(evaltest.FromPattern("P1 +/+"), Functional, noon):     "P1-story-1-20260304T120059Z.functional.json",
		fileName(evaltest.FromPattern("P1 +/+", "P0 +/+"), HTML, noon): "prd-library-loans-sample-data-20260304T120059Z.html",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWriteNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	for _, w := range writers {
		format := w.format
		for _, stamp := range []string{"120059Z.", "120100Z."} {
			path, err := Write(evaltest.Sample(), filepath.Join(dir, "a.eval.json"), format, noon)
			if content, _ := os.ReadFile(path); err != nil || filepath.Dir(path) != dir || !strings.Contains(path, stamp) || !strings.Contains(string(content), "AC3") {
				t.Errorf("%s: got %s, %v", format, path, err)
			}
		}
	}
}

func TestAtReplacesOnlyWhatCanBeMadeAgain(t *testing.T) {
	e := evaltest.Sample()
	e.BaselineFile, e.Subject.Repository = "checks.md", ".."
	stored, _ := e.Encode()
	root := t.TempDir()
	for name, c := range map[string]struct{ content, refusal string }{
		"evaluations/other.json":    {"\ufeff" + string(stored), "an evaluation"},
		"evaluations/b.EVAL.json":   {"damaged", "an evaluation"},
		"evaluations/checks.md":     {"edited", "a baseline"},
		"elsewhere/frozen.md":       {"---\r\nspecjudge: 1\r\n---\r\n", "a baseline"},
		"elsewhere/draft.md":        {"# AC baseline: Loans\n", "a baseline"},
		"elsewhere/_ac-baseline.md": {"", "a baseline"},
		"prd.md":                    {"# Loans", "the spec"},
		"specs/loans/design.md":     {"# Design", "the derived spec"},
		"evaluations/report.md":     {"# Evaluation — P0: a\n\n**AC baseline**: b\n", ""},
		"evaluations/report.json":   {`{"final": null}`, ""},
	} {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(c.content), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
		err := ToPath(path, e, filepath.Join(root, "evaluations", "a.eval.json"), []byte("new"))
		after, _ := os.ReadFile(path)
		if c.refusal == "" && string(after) != "new" || c.refusal != "" && (string(after) != c.content || err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s holds %.20q; error: %v", name, after, err)
		}
	}
}
