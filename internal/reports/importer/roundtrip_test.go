package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/reports/audit"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

func summaryJSON(t rapid.TB, summary report.Summary) string {
	data, err := json.Marshal(summary)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// difference shows both texts around the place where they part.
func difference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(s string) string { return s[max(0, at-100):min(len(s), at+100)] }
	return fmt.Sprintf("got %s, want %s", around(got), around(want))
}

// everywhere resolves any citation, as the repository that was judged would.
func everywhere(citation reportparse.Citation) (scoring.Citation, error) {
	return scoring.Citation{Span: citation.Span}, nil
}

func TestRoundTrip(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		original := rapid.OneOf(evaltest.Evaluation(), evaltest.Finished()).Draw(t, "evaluation")
		written, err := report.Markdown(original, report.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s", written)
		r, err := reportparse.Parse("report.md", string(written))
		if err != nil {
			t.Fatal(err)
		}
		want := summaryJSON(t, report.Summarize(original))

		result, err := audit.Check(t.Context(), r, nil)
		if err != nil || result.Count(audit.Error) > 0 {
			t.Fatalf("the audit fails: %v %q", err, result.Lines())
		}
		if got := summaryJSON(t, result.Summary); got != want {
			t.Fatalf("the audit differs: %s", difference(got, want))
		}

		imported, err := scoring.New(r.Baseline(), scoring.Subject{}, r.Details())
		if err == nil {
			err = r.Fill(imported, r.Refs(), everywhere)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := summaryJSON(t, report.Summarize(imported)); got != want {
			t.Fatalf("the import differs: %s", difference(got, want))
		}
		compareText(t, original, imported)
		if _, err := imported.Encode(); err != nil {
			t.Fatal(err)
		}
	})
}

func compareText(t *rapid.T, original, imported *scoring.Evaluation) {
	type typed struct {
		scoring.Check
		fix, note  string
		borderline bool
	}
	collect := func(e *scoring.Evaluation) (all []typed) {
		for entry := range e.AllChecks() {
			all = append(all, typed{entry.Check, entry.Judgement.Fix, entry.Judgement.Note, entry.Judgement.Borderline})
		}
		return all
	}
	if got, want := collect(imported), collect(original); !slices.Equal(got, want) {
		t.Fatalf("the checks differ: %s", difference(fmt.Sprintf("%#v", got), fmt.Sprintf("%#v", want)))
	}
	if !reflect.DeepEqual(imported.Details, original.Details) {
		t.Fatalf("details %#v, want %#v", imported.Details, original.Details)
	}
	ambiguous := slices.ContainsFunc(original.Baseline.OutOfScope, func(item string) bool { return strings.Contains(item, "; ") })
	whole := len(original.JudgedStories()) == len(original.Baseline.Stories) && (original.GradesFramework() || len(original.Baseline.Categories) == 0)
	if whole && !ambiguous && imported.Baseline.Digest() != original.Baseline.Digest() {
		t.Fatalf("baseline\n%+v\nwant\n%+v", imported.Baseline, original.Baseline)
	}
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}
