package detect_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/scoring"
)

const (
	smallSpec     = "# A\n## Acceptance Criteria\n- a\n- b\n"
	smallBaseline = "## S1 (P0): A\n### AC1\na\n- I1: b\n- T1 (unit): c\n"
	smallReport   = "# A\n## Acceptance Criteria\n| AC | I-check | Verdict |\n|-|-|-|\n| AC1 | a | MET |\n"
)

func TestKindOf(t *testing.T) {
	for content, want := range map[string]detect.Kind{
		smallSpec: detect.Spec, "notes": detect.Spec, smallBaseline: detect.Baseline, smallReport: detect.Report,
		"## AC1 — A\nI-checks:\n- I1. a": detect.Baseline, "---\nspecjudge: 9\n---\n": detect.Baseline,
		"# Evaluation\n**Final: 0.81**": detect.Report, " {\n\"format\": 1": detect.Evaluation,
	} {
		if got := detect.KindOf("a.md", content, spec.HasKnownLayout); got != want {
			t.Errorf("%q is a %s, want %s", content, got, want)
		}
	}
}

func TestSharedReportsAreReports(t *testing.T) {
	paths, _ := filepath.Glob("../../../../shared/samples/reports/*/*.md")
	if len(paths) == 0 {
		t.Skip("no shared samples")
	}
	for _, path := range paths {
		want := detect.Report
		if strings.Contains(filepath.Base(path), "_ac-baseline") {
			want = detect.Baseline
		}
		content, err := os.ReadFile(path)
		if got := detect.KindOf(path, string(content), spec.HasKnownLayout); got != want {
			t.Errorf("%s is a %s: %v", path, got, err)
		}
	}
}

func TestAnImportIsToldByItsOrigin(t *testing.T) {
	for _, imported := range []bool{false, true} {
		e := evaltest.Sample()
		e.Author = "import"
		if imported {
			e.Origin.Import = &scoring.ImportOrigin{Report: "a.md", By: "model"}
		}
		written, err := e.Encode()
		if err != nil {
			t.Fatal(err)
		}
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(written, &fields); err != nil {
			t.Fatal(err)
		}
		sorted, _ := json.Marshal(fields)
		for _, content := range [][]byte{written, sorted} {
			if got := detect.HasImportOrigin(string(content)); got != imported {
				t.Errorf("got %t for %.300s", got, content)
			}
		}
	}
}

func TestFilesOnDisk(t *testing.T) {
	for _, c := range []struct {
		name, content string
		either, own   detect.Kind
	}{
		{"bom", "\ufeff\r\n{\"specjudge\": 1, \"judge", detect.Evaluation, detect.Evaluation},
		{"utf16", "\xff\xfe{\x00}\x00", detect.Evaluation, ""},
		{"other.JSON", `{"note": "specjudge"}`, detect.Evaluation, ""},
		{"conflict.md", "<<<<<<< ours\n---\nspecjudge: 1\nfrozen: a\n---\n", detect.Report, detect.Baseline},
		{"merged.json", "{\n<<<<<<< a\n\"specjudge\": 1,\n=======\n>>>>>>> b\n}", detect.Evaluation, detect.Evaluation},
		{"report.txt", smallReport, detect.Report, ""},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		if err := os.WriteFile(path, []byte(c.content), 0o666); err != nil {
			t.Fatal(err)
		}
		own, _ := detect.OwnFile(path)
		if either := detect.EvaluationOrReport(path); either != c.either || own != c.own {
			t.Errorf("%s: got %q and %q", c.name, either, own)
		}
	}
}
