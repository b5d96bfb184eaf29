package spec

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/input/detect"
)

const (
	smallSpec     = "# A\n## Acceptance Criteria\n- a\n- b\n"
	smallBaseline = "## S1 (P0): A\n### AC1\na\n- I1: b\n- T1 (unit): c\n"
	smallReport   = "# A\n## Acceptance Criteria\n| AC | I-check | Verdict |\n|-|-|-|\n| AC1 | a | MET |\n"
)

func discover(t testing.TB, files []string, read func(string) (string, error)) []Summary {
	return slices.Concat(slices.Collect(Discover(t.Context(), files, read))...)
}

func TestDiscover(t *testing.T) {
	files := map[string]string{
		"archive/old.md": smallSpec, "docs/tasks.md": smallSpec, "docs/prd.md": smallSpec, "docs/review.md": smallReport, "README.md": "# Requirements\nGo",
		"features/a.feature": "Feature: B\nScenario: C", "node_modules/x/prd.md": smallSpec, "docs/prd-template.md": smallSpec, "main.go": smallSpec,
	}
	found := discover(t, slices.Collect(maps.Keys(files)), func(path string) (string, error) { return files[path], nil })
	if got := fmt.Sprint(found); got != "[{docs/prd.md prd A 1 2} {features/a.feature gherkin B 1 1} {archive/old.md prd A 1 2}]" {
		t.Errorf("got %s", got)
	}
}

func TestSuggestDerived(t *testing.T) {
	files := []string{"k/tasks.md", "k/design.md", "k/requirements.md", "specs/001-bike-locks/spec.md", "specs/002-docks/spec.md", "openspec/changes/x/tasks.md"}
	for path, want := range map[string]string{
		"k/requirements.md":                  "[k/design.md k/tasks.md]",
		"docs/prd-bike-locks.md":             "[specs/001-bike-locks/spec.md]",
		"docs/prd-maps.md":                   "[]",
		"specs/002-docks/spec.md":            "[]",
		"openspec/changes/x/specs/y/spec.md": "[openspec/changes/x/tasks.md]",
	} {
		if got := fmt.Sprint(SuggestDerived(path, files)); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestEvaluationsFolder(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil || os.WriteFile(path, []byte(content), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	expect := func(name, want string) {
		t.Helper()
		if got := evaluationsFolder(filepath.Join(dir, name)); got != filepath.Join(dir, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	write("a.md", smallSpec)
	write("tasks.md", smallSpec)
	expect("a.md", "evaluations")
	owner := func(folder, want string) {
		t.Helper()
		if got := OfBaseline(filepath.Join(dir, folder, "_ac-baseline.md")); strings.TrimPrefix(got, dir+string(filepath.Separator)) != want {
			t.Errorf("the baseline in %s is of %q, want %q", folder, got, want)
		}
	}
	owner("evaluations", "a.md")
	write("b.md", smallSpec)
	owner("evaluations", "")
	owner("evaluations/b", "b.md")
	expect("a.md", "evaluations/a")
	write("evaluations/_ac-baseline.md", "---\nspecjudge: 1\nsource: ../a.md\n---\n"+smallBaseline)
	expect("a.md", "evaluations")
	expect("b.md", "evaluations/b")
}

func FuzzParse(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, content string) {
		detect.KindOf("a.md", content, HasKnownLayout)
		s, _ := Parse("a.md", content)
		if s == nil {
			return
		}
		s.SelectStory(1, len(s.Lines))
		for _, story := range s.Stories {
			for _, ac := range story.ACs {
				if ac.Line < 1 || ac.Last < ac.Line || ac.Last > len(s.Lines) {
					t.Fatalf("%+v", ac)
				}
			}
		}
	})
}

// BenchmarkDiscover has one markdown file in ten, and one spec in a hundred.
func BenchmarkDiscover(b *testing.B) {
	files := make([]string, 25_000)
	for i := range files {
		files[i] = fmt.Sprintf("pkg/%d/file%d%s", i/20, i, map[bool]string{true: ".md", false: ".go"}[i%10 == 0])
	}
	prose := strings.Repeat("Some words about a package.\n\n", 150)
	for b.Loop() {
		found := discover(b, files, func(path string) (string, error) {
			if strings.HasSuffix(path, "00.md") {
				return prose + smallSpec, nil
			}
			return prose, nil
		})
		if len(found) != 249 {
			b.Fatal(len(found))
		}
	}
}
