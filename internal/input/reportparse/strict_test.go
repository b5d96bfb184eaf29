package reportparse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/report"
)

func TestStrictReaderPassesOverWhatItDoesNotKnow(t *testing.T) {
	written, err := report.Markdown(evaltest.Sample(), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	read := func(content string) string {
		r, err := reportparse.Parse("r.md", content)
		if err != nil || !r.BySpecjudge {
			t.Fatalf("not read strictly: %v", err)
		}
		return fmt.Sprint(outline(r), r.Judge, len(r.Statements), len(r.Notes))
	}
	const (
		unknown = "- S1.AC9 — MET\n\n| Check | Verdict |\n|-|-|\n| S1.AC1.I9 | UNMET |\n\n"
		score   = "**Final**: 0.11\n\n"
		checks  = "| AC | I-check | Verdict |\n|-|-|-|\n| S1.AC1 | I9. More | UNMET |\n\n"
	)
	original := string(written)
	want := read(original)
	for before, inserted := range map[string]string{
		"**Feature**":   score + unknown,
		"## Result":     "## Something new\n\n" + unknown,
		"## Arithmetic": "## Something new\n\n" + score + unknown + checks,
	} {
		if !strings.Contains(original, before) {
			t.Fatalf("the report has no %q", before)
		}
		if got := read(strings.Replace(original, before, inserted+before, 1)); got != want {
			t.Errorf("with a block before %q:\n got %s\nwant %s", before, got, want)
		}
	}
	if read(original+"\n## Sign-off\n\n"+score) == want {
		t.Error("a Final that was added below the report is not read")
	}
}
