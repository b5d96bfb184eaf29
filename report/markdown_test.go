package report

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

type writer func(*scoring.Evaluation, Options) ([]byte, error)

func written(t rapid.TB, write writer, e *scoring.Evaluation) string {
	data, err := write(e, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// everyField is an evaluation of several stories that uses all of the format.
func everyField(t *testing.T) *scoring.Evaluation {
	t.Helper()
	data, err := os.ReadFile("../testdata/formats/1.eval.json")
	if err != nil {
		t.Fatal(err)
	}
	e, err := scoring.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	e.Subject.Worktree = false
	return e
}

func mustHold(t *testing.T, report string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(report, part) {
			t.Errorf("the report lacks %q", part)
		}
	}
}

func TestGoldenReports(t *testing.T) {
	draft := evaltest.FromPattern("P0 +?/- ?/?")
	for name, got := range map[string]string{
		"story.md":  written(t, Markdown, evaltest.Sample()),
		"draft.md":  written(t, Markdown, draft),
		"draft.txt": Text(draft),
		"prd.md":    written(t, Markdown, everyField(t)),
		"prd.csv":   written(t, CSV, everyField(t)),
		"prd.json":  written(t, JSON, everyField(t)),
		"prd.txt":   Text(everyField(t)),
	} {
		path := filepath.Join("..", "testdata", "golden", "report", name)
		if os.Getenv("UPDATE_GOLDEN") != "" {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(path); got != string(want) {
			t.Errorf("%s differs; run with UPDATE_GOLDEN=1 and read the diff", path)
		}
	}
}

func TestTheMethodsHeadingsAndColumnsComeInOrder(t *testing.T) {
	layout, err := os.ReadFile("../../shared/specs/report-template.md")
	if err != nil {
		t.Skip("the method's template is not here")
	}
	rest, lines := written(t, Markdown, everyField(t)), strings.Split(string(layout), "\n")
	for i := slices.Index(lines, "## Acceptance criteria"); i < len(lines)-1; i++ {
		if strings.HasPrefix(lines[i], "#") || strings.HasPrefix(lines[i+1], "| ---") {
			var found bool
			if _, rest, found = strings.Cut(rest, "\n"+lines[i]+"\n"); !found {
				t.Fatalf("missing, or out of order: %s", lines[i])
			}
		}
	}
}

// tamed is a copy with an x in place of each of users' texts.
func tamed(t *rapid.T, e *scoring.Evaluation) *scoring.Evaluation {
	data, _ := e.Encode()
	plain, err := scoring.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	var tame func(value reflect.Value)
	tame = func(value reflect.Value) {
		switch value.Kind() {
		case reflect.String:
			if value.Type() == reflect.TypeFor[string]() && value.Len() > 0 {
				value.SetString("x")
			}
		case reflect.Pointer:
			tame(value.Elem())
		case reflect.Struct:
			for _, field := range value.Fields() {
				tame(field)
			}
		case reflect.Slice:
			for _, element := range value.Seq2() {
				tame(element)
			}
		case reflect.Map:
			for key, element := range value.Seq2() {
				copied := reflect.New(element.Type()).Elem()
				copied.Set(element)
				tame(copied)
				value.SetMapIndex(key, copied)
			}
		default:
		}
	}
	tame(reflect.ValueOf(plain))
	plain.Details, plain.Subject, plain.Inventory.Older = e.Details, e.Subject, e.Inventory.Older
	plain.Judge, plain.Author = "x", map[bool]string{true: "x"}[e.SelfJudged()]
	return plain
}

// elements lists a page's tags, less those that only keep users' line breaks and code spans.
func elements(page string) string {
	var names []string
	for _, match := range regexp.MustCompile(`<(\w+)( class="spaced"| data-line)?`).FindAllStringSubmatch(page, -1) {
		if match[1] != "br" && match[1] != "code" && match[2] == "" {
			names = append(names, match[1])
		}
	}
	return strings.Join(names, " ")
}

func TestUsersTextAddsAndRemovesNoElement(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		e := evaltest.Evaluation().Draw(t, "evaluation")
		plain := tamed(t, e)
		nasty := written(t, Markdown, e)
		if elements(rendered(t, nasty)) != elements(rendered(t, written(t, Markdown, plain))) {
			t.Fatalf("the markdown has other elements than with plain text:\n%s", nasty)
		}
		if got, want := elements(written(t, HTML, e)), elements(written(t, HTML, plain)); got != want {
			t.Fatalf("the HTML has the elements\n%s\nand with plain text\n%s", got, want)
		}
	})
}

func TestOnlyWhatIsOpenIsNotYetScored(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		if report := written(t, Markdown, evaltest.Finished().Draw(t, "finished")); strings.Contains(report, notScored) || strings.Contains(report, "DRAFT") {
			t.Fatal(report)
		}
		e := evaltest.Evaluation().Draw(t, "any")
		if report := written(t, Markdown, e); strings.Contains(report, "\n> **DRAFT**") != (e.Result().Checks.Open > 0) {
			t.Fatal(report)
		}
	})
}

func TestEmptyDenominators(t *testing.T) {
	e := evaltest.FromPattern("P2 +/")
	e.Derived = []string{"design.md"}
	for _, category := range e.Baseline.Rubric() {
		evaltest.Must(e, scoring.SetCategory{ID: category.ID, Judgement: scoring.CategoryJudgement{Verdict: scoring.NotApplicable, Reason: "static"}})
	}
	evaltest.Must(e, scoring.TakeInventory{Taken: true})
	mustHold(t, written(t, Markdown, e), "| framework+harness | n/a", "| n/a / n/a / n/a |", "sanctioned set) | harness | n/a |",
		"| **Total feature tests** | 0 | n/a |", "Roadmap readiness (P2, informational): S1 (P2) 1.00")
}

func TestWhatImitatesACitationComesAfterTheDash(t *testing.T) {
	e := evaltest.Must(evaltest.FromPattern("P0 ?/?"),
		scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searched: "read `a.go:3`"}},
		scoring.SetCheck{Ref: "S1.AC1.T1", Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: evaltest.Cite("a\nb.go", 1, ""), Note: "b.go:4"}})
	mustHold(t, written(t, Markdown, e), "| UNMET | no citation — searched: read \\`a.go:3\\` |", "| MET | `\"a\\nb.go\":1` — **Note**: b.go:4 |")
}

func TestImportedClaimsAreCounted(t *testing.T) {
	e := everyField(t)
	e.Origin.Round = nil
	confirmed := e.Checks["S2.AC1.T1"]
	confirmed.Claim = &scoring.Claim{Verdict: scoring.Unmet}
	evaltest.Must(e, scoring.SetCheck{Ref: "S2.AC1.T1", Judgement: confirmed})
	mustHold(t, written(t, Markdown, e), "**Confirmed**: 1\n", "**Overturned**: 2 (S1.AC1.T2, S1.AC1.I3)\n", "**Awaiting review**: 1\n")
}

func TestSelfJudgingIsFlagged(t *testing.T) {
	e := evaltest.Sample()
	e.Author = "Sample Judge"
	mustHold(t, written(t, Markdown, e), "(author model: Sample Judge — same as the judge)", "self-assessment")
}

func TestOwnTemplate(t *testing.T) {
	layout := "{{.Final}} {{.Final.Value.Exact}} {{.Band}}\n{{range .Stories}}{{range .ACs}}{{row .Name .Text}}\n{{end}}{{end}}" +
		`{{text .Evaluation.Judge}} {{code "a"}} {{(index .Implementation 1).Text.Plain}} {{.Result.Checks.Total}}`
	e := everyField(t)
	e.Judge = "*me*"
	got, err := Markdown(e, Options{Template: layout})
	if err != nil {
		t.Fatal(err)
	}
	mustHold(t, string(got), "0.78 39/50 Strong\n", "| S2.AC1 | A loan that is open \\| overdue can", "\\*me\\* `a` The response carries `due_at` 7")
}

func TestTemplateErrorsNameTheLine(t *testing.T) {
	for layout, want := range map[string]string{
		"a\n{{.Finale}}":                       "mine.tmpl:2: <.Finale>: there is no field Finale here;",
		"a\n\n{{range .Stories}}":              "mine.tmpl:3: unexpected EOF;",
		"{{shout .Final}}":                     `mine.tmpl:1: function "shout" not defined;`,
		"\n{{range .Tests}}\n{{.Nope}}{{end}}": "mine.tmpl:3: <.Nope>: there is no field Nope here;",
	} {
		if _, err := Markdown(evaltest.Sample(), Options{Template: layout, TemplateName: "mine.tmpl"}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryTemplateFieldIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../docs/reference/templates.md")
	if err != nil {
		t.Fatal(err)
	}
	var check func(reflect.Type)
	check = func(kind reflect.Type) {
		for kind.Kind() == reflect.Slice {
			kind = kind.Elem()
		}
		if kind.Kind() != reflect.Struct || kind.PkgPath() != reflect.TypeFor[document]().PkgPath() {
			return
		}
		for _, field := range reflect.VisibleFields(kind) {
			if field.IsExported() {
				if !strings.Contains(string(manual), "`."+field.Name+"`") {
					t.Errorf("docs/reference/templates.md does not describe %s.%s", kind.Name(), field.Name)
				}
				check(field.Type)
			}
		}
	}
	check(reflect.TypeFor[document]())
}

// BenchmarkWriters should grow in step with the number of checks.
func BenchmarkWriters(b *testing.B) {
	for _, checks := range []int{1_000, 10_000} {
		e := evaltest.FromPattern(slices.Repeat([]string{"P0" + strings.Repeat(" ++-/+- +/++-+", 10)}, checks/100)...)
		for name, write := range map[string]writer{"md": Markdown, "html": HTML, "csv": CSV, "json": JSON} {
			b.Run(fmt.Sprint(name, "/", checks), func(b *testing.B) {
				for b.Loop() {
					written(b, write, e)
				}
			})
		}
	}
}
