package reportparse_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/reports/audit"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

type form struct{ name, want, content string }

func forms(t testing.TB) []form {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "forms.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	var all []form
	for _, file := range archive.Files {
		want, content, _ := strings.Cut(string(file.Data), "\n")
		all = append(all, form{file.Name, want, content})
	}
	return all
}

func outline(r *reportparse.Report) string {
	stated := "-"
	if r.StatedFinal != nil {
		stated = r.StatedFinal.String()
	}
	switch {
	case len(r.BlockingWarnings) > 0:
		return string(r.BlockingWarnings[0].Code) + " " + stated
	case r.Kind == reportparse.StatedOnly:
		return "none " + stated
	}
	var out strings.Builder
	for _, story := range r.Stories {
		var acs []string
		for _, ac := range story.ACs {
			acs = append(acs, strings.ReplaceAll(fmt.Sprint(ac.Label, " ", ac.I, " ", ac.T), "0/0", "-"))
		}
		fmt.Fprintf(&out, "%s[%s] ", story.Priority, strings.Join(acs, ", "))
	}
	return out.String() + r.FinalOf((*reportparse.AC).Score).Exact() + " " + stated
}

func TestForms(t *testing.T) {
	wide := func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	}
	path := filepath.Join(t.TempDir(), "report.md")
	for _, f := range forms(t) {
		crlf := strings.ReplaceAll(f.content, "\n", "\r\n")
		for i, saved := range []string{f.content, "\ufeff" + crlf, wide(crlf), strings.ToUpper(f.content), strings.ToLower(f.content)} {
			if err := os.WriteFile(path, []byte(saved), 0o666); err != nil {
				t.Fatal(err)
			}
			r, err := reportparse.Read(path)
			if err != nil {
				t.Errorf("%s: %v", f.name, err)
				break
			}
			if got := outline(r); !strings.EqualFold(got, f.want) {
				t.Errorf("%s, saved in way %d:\n got %s\nwant %s\n%v", f.name, i, got, f.want, r.BlockingWarnings)
				break
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	tooMany := "| AC | I-check | Verdict |\n|-|-|-|\n" + strings.Repeat("| AC1 … AC400 | x | MET |\n", 251)
	for content, want := range map[string]string{
		"":                                "no evaluation report",
		"# Notes\n\nThe final word: 3.\n": "no table of MET and UNMET verdicts",
		"| Step | Status |\n|-|-|\n| ship | ✓ |\n":    "no evaluation report",
		"<<<<<<< a\nFinal: 0.5\n=======\n>>>>>>> b\n": "merge-conflict",
		tooMany: "100,000 checks",
	} {
		if _, err := reportparse.Parse("r.md", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: error %v, want %q", content, err, want)
		}
	}
}

func TestJudgeAndAuthor(t *testing.T) {
	for line, want := range map[string]string{
		"**Judge model**: `maker/m-5.5` (author model: unknown; status unknown)": "maker/m-5.5||false",
		"**Judge model**: M 5 (large). **Author model**: m 5":                    "M 5|m 5|true",
		"**Judge model**: m5 (author model: same — flagged)":                     "m5|m5|true",
		"**Judge model**: m5 (author model: same family — flagged)":              "m5|same family|false",
		"**Juiz**: M 5.5. **Autor provável**: outro":                             "M 5.5|outro|false",
		"**Judge = author:** one model did both":                                 "||true",
		"**Judge ≠ author:** two models":                                         "||false",
	} {
		r, err := reportparse.Parse("r.md", line+"\n\nFinal: 0.5\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%s|%s|%v", r.Judge, r.Author, r.SelfJudged); got != want {
			t.Errorf("%s gives %s, want %s", line, got, want)
		}
	}
}

func TestMentionedCommit(t *testing.T) {
	const head = "abc1234000000000000000000000000000000000"
	for line, want := range map[string]string{
		"**Base commit:** `1111111`\n\n**Head commit:** `9f8e7d6` (a branch)": "9f8e7d6",
		"| Field | Value |\n|-|-|\n| Graded commit | `9F8E7D6` |":             "9f8e7d6",
		"Judged at HEAD `abc1234`":                                            "",
		"One commit defaced the page; see commit 1111111..2222222":            "",
	} {
		r, err := reportparse.Parse("r.md", line+"\n\nFinal: 0.5\n")
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := r.HeadMismatch(head); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s gives %q, want the commit %q", line, got, want)
		}
	}
}

func TestTerminalColoursHideNoRow(t *testing.T) {
	const coloured = "| AC | I-check | Verdict |\n|-|-|-|\n| AC1 | x | MET |\n\x1b[31m| AC2 | y | UNMET |\x1b[0m\n"
	r, err := reportparse.Parse("r.md", coloured)
	if err != nil || outline(r) != "P0[AC1 1/1 -, AC2 0/1 -] 1/2 -" {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestMentionedBase(t *testing.T) {
	for _, line := range []string{
		"**Diff surface**: `git diff 1111111..9f8e7d6`", "**Judged**: `1111111...9f8e7d6`",
		"Base commit: 1111111, head: feature (9f8e7d6)",
	} {
		r, err := reportparse.Parse("r.md", line+"\n\nFinal: 0.5\n")
		if err != nil || r.MentionedBase != "1111111" || r.MentionedCommit != "9f8e7d6" {
			t.Errorf("%s gives %+v, %v", line, r, err)
		}
	}
}

func TestReasonsAndUnresolvedCitationsAreKept(t *testing.T) {
	r, err := reportparse.Parse("r.md", `| AC | T-check | I | Verdict | Evidence | Notes |
|-|-|-|-|-|-|
| AC1 | x | MET | MET | a.go:1 | close call |

| Category | Verdict | Spec line | Why |
|-|-|-|-|
| Observability | Addressed | spec.md:4 | names the metrics |
| Concurrency | N/A — one writer | | |

| # | Addition | Verdict | Built? | Where | Warrant |
|-|-|-|-|-|-|
| A1 | retries | Valid-defensive | yes | spec.md:9 | the bank times out |
`)
	if err != nil {
		t.Fatal(err)
	}
	e, err := r.Evaluation()
	if err != nil {
		t.Fatal(err)
	}
	stored, _ := e.Encode()
	for _, kept := range []string{"close call", "spec.md:4", "names the metrics", "one writer", "spec.md:9", "the bank times out"} {
		if !strings.Contains(string(stored), kept) {
			t.Errorf("%q is dropped", kept)
		}
	}
}

func TestEachRowKeepsItsOwnLevel(t *testing.T) {
	r, err := reportparse.Parse("r.md", "| AC | I-check | Verdict |\n|-|-|-|\n| AC1 | unit test mode is off | MET |\n"+
		"## T-checks (unit required; e2e required)\n| AC | T-check | Verdict |\n|-|-|-|\n"+
		"| AC1 | unit test asserts the sum | MET |\n| AC1 | An e2e test asserts the page | MET |\n")
	if err != nil {
		t.Fatal(err)
	}
	if rows := r.Stories[0].ACs[0].Rows; rows[0].Level != "" || rows[1].Level != scoring.Unit || rows[2].Level != scoring.E2E {
		t.Errorf("levels %q, %q and %q", rows[0].Level, rows[1].Level, rows[2].Level)
	}
}

func TestJustificationsInASecondTable(t *testing.T) {
	r, err := reportparse.Parse("r.md", "## Elicitation\n| Addition | Verdict |\n|-|-|\n| a | Valid-necessary |\n| b | Invalid |\n\n"+
		"| Addition | Justified? |\n|-|-|\n| a | Yes, in the design |\n| b | No |\n# Result\nFinal: 0.5\n")
	if err != nil {
		t.Fatal(err)
	}
	if a, b := r.Additions[0].Justified, r.Additions[1].Justified; a != scoring.Justified || b != scoring.Unjustified || r.JustifiedUnknown {
		t.Errorf("justified: %q and %q", a, b)
	}
}

func seeds(t testing.TB) []string {
	own, err := report.Markdown(evaltest.Sample(), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// Without its record, the same text goes through the tolerant reader.
	foreign, _, _ := strings.Cut(string(own), "# RECORD")
	all := []string{string(own), foreign}
	for _, f := range forms(t) {
		all = append(all, f.content)
	}
	return all
}

// holdsTogether checks what must be true of whatever is read as a report.
func holdsTogether(t *testing.T, content string) {
	r, err := reportparse.Parse("r.md", content)
	if err != nil {
		return
	}
	result, err := audit.Check(t.Context(), r, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, content)
	}
	if final := result.Final; final.Known() && (len(r.BlockingWarnings) > 0 || final.Compare(scoring.Fraction(1, 1)) > 0 || final.Compare(r.FinalOf((*reportparse.AC).Score)) != 0) {
		t.Fatalf("Final %s, with the warnings %v\n%s", final.Exact(), r.BlockingWarnings, content)
	}
	for _, finding := range result.Findings {
		if finding.Line < 1 || finding.Line > strings.Count(content, "\n")+1 {
			t.Fatalf("%v is on no line\n%s", finding, content)
		}
	}
	if e, err := r.Evaluation(); err == nil {
		if _, err := e.Encode(); err != nil {
			t.Fatalf("%v\n%s", err, content)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed)
	}
	f.Fuzz(holdsTogether)
}

// TestMangledReports swaps lines and cells between reports, the same way on each run.
func TestMangledReports(t *testing.T) {
	all := seeds(t)
	lines := strings.Split(strings.Join(all, "\n"), "\n")
	cells := strings.Split(strings.Join(lines, "|"), "|")
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 600 {
		mangled := strings.Split(all[n%len(all)], "\n")
		for range 1 + random.IntN(6) {
			at := random.IntN(len(mangled))
			switch parts := strings.Split(mangled[at], "|"); random.IntN(3) {
			case 0:
				mangled[at] = lines[random.IntN(len(lines))]
			case 1:
				mangled[at] = mangled[at][:random.IntN(len(mangled[at])+1)]
			default:
				parts[random.IntN(len(parts))] = cells[random.IntN(len(cells))]
				mangled[at] = strings.Join(parts, "|")
			}
		}
		holdsTogether(t, strings.Join(mangled, "\n"))
	}
}
