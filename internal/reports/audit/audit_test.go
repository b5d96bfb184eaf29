package audit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/audit"
	"github.com/specjudge/specjudge/report"
)

func check(t testing.TB, content string, resolver *cite.Resolver) *audit.Result {
	t.Helper()
	r, err := reportparse.Parse("r.md", content)
	if err != nil {
		t.Fatal(err)
	}
	result, err := audit.Check(t.Context(), r, resolver)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// sample is the sample evaluation's report, with and without the record that
// marks it as specjudge's own.
func sample(t testing.TB, patterns ...string) (own, foreign string) {
	e := evaltest.Sample()
	if len(patterns) > 0 {
		e = evaltest.FromPattern(patterns...)
	}
	written, err := report.Markdown(e, report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	foreign, _, _ = strings.Cut(string(written), "# RECORD")
	return string(written), foreign
}

func errorsOf(result *audit.Result) string {
	var lines []string
	for _, f := range result.Findings {
		if f.Severity == audit.Error {
			lines = append(lines, fmt.Sprintf("%d %s: %s", f.Line, f.Code, f.Message))
		}
	}
	return strings.Join(lines, "\n")
}

func TestNumbersUnderACriterion(t *testing.T) {
	const rows = "## AC1 — Save\n| Check | Verdict | Evidence |\n|-|-|-|\n| I1 saves | MET | a.go:1 |\n| T1 asserted | UNMET | searched |\n\n"
	for line, want := range map[string]string{
		"I = 1/1, T = 0/1 → AC_score = 0.60":   "",
		"AC_score = 1.00 once a test is added": "",
		"AC1: I=1.00 T=0.00 AC=0.70":           "7 stated-score-differs: the score of AC1 is stated as 0.70, and its rows give 0.60",
		"Totals: I-checks 2/2, T-checks 0/1":   "7 stated-count-differs: I of AC1 is stated as 2/2, and the rows give 1/1",
		"I = 1/1 · T = 1/1\n\nFinal: 1.00":     "likely cause: it follows the numbers stated for each AC, not the rows",
	} {
		if got := errorsOf(check(t, rows+line+"\n", nil)); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s:\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestEachWrongNumberIsFoundOnItsLine(t *testing.T) {
	own, foreign := sample(t)
	for _, content := range []string{own, foreign} {
		if result := check(t, content, nil); errorsOf(result) != "" || result.Final.Exact() != "113/150" || *result.Stated != "0.75" {
			t.Fatal(result.Lines())
		}
		for _, c := range []struct{ from, to, want string }{
			{"framework+harness | 0.75", "framework+harness | 0.76", "stated-final-differs: Final is stated as 0.76, and the rows give 0.75 (113/150)"},
			{"Strong (0.75)", "Strong (0.79)", "stated-final-differs"},
			{"**Verdict**: Strong", "**Verdict**: Partial", "stated-band-differs: the band is stated as Partial, and 0.75 is Strong"},
			{"| 0.57 |", "| 0.58 |", "stated-score-differs: the score of AC3 is stated as 0.58"},
			{"| AC3 | 1/2 = 0.50", "| AC3 | 2/2 = 1.00", "stated-count-differs: I of AC3 is stated as 2/2, and the rows give 1/2"},
			{"AC5 = 2/3 = 0.67", "AC5 = 2/3 = 0.66", "stated-score-differs: I of AC5"},
			{"Missed) = 0.67", "Missed) = 0.70", "stated-score-differs: E_recall is stated as 0.70, and the rows give 6/9"},
			{"total = 0.75**", "total = 1.00**", "stated-score-differs: E_justified"},
			{"0.67 / 1.00 /", "0.67 / 0.90 /", "stated-score-differs: E_precision"},
			{"**S = pass", "**S = fail", "stated-scope-differs"},
			{"**R = 3.75", "**R = 4.00", "stated-score-differs: R is stated as 4.00"},
			{"| 15 | 100%", "| 16 | 100%", "stated-count-differs: the total of tests"},
			{"| 4 | 27%", "| 4 | 29%", "stated-score-differs: the share of Necessary"},
		} {
			before, _, found := strings.Cut(content, c.from)
			got := errorsOf(check(t, strings.Replace(content, c.from, c.to, 1), nil))
			if want := fmt.Sprint(strings.Count(before, "\n")+1, " ", c.want); !found || !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
				t.Errorf("with %q:\n got %s\nwant %s", c.to, got, want)
			}
		}
	}
}

const summaryHeader = "| AC | I | T |\n|-|-|-|\n"

func TestLikelyCauses(t *testing.T) {
	for content, want := range map[string]string{
		summaryHeader + "| AC1 | 8/8 | 1/1 |\n| AC2 | 0/2 | 1/1 |\n\nFinal: 0.88":                                                                 "pooled checks",
		summaryHeader + "| AC1 | 7/8 | n/a |\n| AC2 | 5/8 | n/a |\n\nFinal: 0.76":                                                                 "early rounding",
		summaryHeader + "| AC1 | 1/1 | n/a |\n| AC2 | 1/1 | 1/1 |\n\nFinal: 0.80":                                                                 "T = 0 for an AC",
		summaryHeader + "| AC1 | 1/1 | 0/1 |\n\nFinal: 0.50":                                                                                      "other weights (I and T",
		"## Story 1, w = 7\n" + summaryHeader + "| AC1 | 1/1 | 1/1 |\n## Story 2, w = 3\n" + summaryHeader + "| AC2 | 0/1 | 0/1 |\n\nFinal: 0.70": "other weights (the report's own",
	} {
		if got := errorsOf(check(t, content, nil)); !strings.Contains(got, "stated-final-differs") || !strings.Contains(got, "likely cause: "+want) {
			t.Errorf("got %q, want the cause %q", got, want)
		}
	}
}

func TestFairWaysToWriteAScoreAreNoError(t *testing.T) {
	for _, content := range []string{
		summaryHeader + "| AC1 | 2/3 | n/a |\n\nFinal = 0.6667 → 0.67\n\nFinal: 67%\n\nFinal = 2/3\n\nFinal: 0,667",
		// At face value these give 0.4650, and the thirds that they stand for 0.4667.
		summaryHeader + "| AC1 | 0.33 | 0.67 |\n| AC2 | 0.67 | 0.17 |\n| AC3 | 0.67 | 0.67 |\n\nFinal: 0.53",
		summaryHeader + "| AC1 | 149/200 | n/a |\n\n**Final: 0.75 — Strong**",
		summaryHeader + "| AC1 | 4/5 | n/a |\n\nFinal: 0.80\n\nAdjusted Final = 0.80 × 0.5 = 0.40\n\nVerdict: Weak (0.40)\n\n| Gate | Result |\n|-|-|\n| lint | ✗ `make lint` |",
		"## Story 1 (P2)\n" + summaryHeader + "| AC1 | 1/2 | n/a |\n\nFinal: 0.50",
	} {
		if result := check(t, content, nil); errorsOf(result) != "" || result.Stated == nil {
			t.Errorf("%s\n%q", content, result.Lines())
		}
	}
}

func TestVerdictsAndGatesNeedEvidence(t *testing.T) {
	result := check(t, `**Judge model**: m (author model: m)

| AC | I-check | Verdict | Evidence |
|-|-|-|-|
| AC1 | a | MET | a.go:1 |
| AC1 | b | MET | same file |
| AC1 | c | UNMET | absent |
| AC1 | d | UNMET | grep retry: 0 hits |

| Gate | Verdict | Evidence |
|-|-|-|
| build | ✓ | fine |
| unit | ✗ | `+"`go test ./...`"+` |
`, nil)
	want := `r.md:1: warning: the judge is the author, so this is a self-assessment [judge-is-author]
r.md:5: warning: 1 AC with no T-check, and so scored AC = I: AC1 [no-t-check]
r.md:6: error: AC1 I2: MET with no file:line [met-without-citation]
r.md:7: warning: AC1 I3: UNMET with no search [unmet-without-search]
r.md:12: warning: the gate build is given as pass, with no command that was run [gate-without-command]
r.md:13: warning: the gate unit is red, and no Adjusted Final is stated; it is 0.25 [adjusted-final-unclear]
r.md: Final 0.50 Weak (1/2), adjusted 0.25, strict 0.25; 1 error, 5 warnings`
	if got := strings.Join(result.Lines(), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAVerdictThatIsNeitherLeavesARange(t *testing.T) {
	const rows = "| AC | I-check | Verdict | Evidence |\n|-|-|-|-|\n| AC1 | a | MET | a.go:1 |\n| AC1 | b | PARTIAL | a.go:2 |\n\nFinal: "
	if result := check(t, rows+"0.75", nil); result.Final.Known() || result.Range.Low.String() != "0.50" || errorsOf(result) != "" {
		t.Error(result.Lines())
	}
	if got := errorsOf(check(t, rows+"0.40", nil)); !strings.Contains(got, "allow only 0.50 to 1.00") {
		t.Error(got)
	}
}

func TestCitationsAreResolved(t *testing.T) {
	repo, lines := gittest.New(t), strings.Repeat("line\n", 20)
	repo.Commit("base", map[string]string{"old/util.go": lines, "old/dup.go": lines})
	repo.Commit("change", map[string]string{"src/pay/tax.go": lines, "src/dup.go": lines, "my docs/read me.md": lines, "Makefile": lines, "x.bin": "\x00"})
	versions := &audit.Repository{Options: subject.Options{Repo: repo.Dir}}
	defer versions.Close()
	resolver, err := versions.ResolverFor(t.Context(), &reportparse.Report{})
	if err != nil {
		t.Fatal(err)
	}
	for cell, want := range map[string]string{
		"`tax.go:2,4-5`, `:20`":        "[src/pay/tax.go:2 src/pay/tax.go:4-5 src/pay/tax.go:20] 1.00",
		"pay/TAX.GO:1":                 "[src/pay/tax.go:1] 1.00",
		"src/…/tax.go:1":               "[src/pay/tax.go:1] 1.00",
		"/home/dev/place/src/dup.go:1": "[src/dup.go:1] 1.00",
		"`my docs/read me.md:3`":       "[my docs/read me.md:3] 1.00 warning evidence-document",
		"Makefile:1":                   "[Makefile:1] 1.00",
		"util.go:1":                    "[old/util.go:1] 1.00 warning citation-outside-diff",
		"dup.go:1":                     "[dup.go:1] 0.00 error citation-ambiguous",
		"ax.go:1":                      "[ax.go:1] 0.00 error citation-file-missing",
		"lib/tax.go:1":                 "[lib/tax.go:1] 0.00 error citation-file-missing",
		"tax.go:1; tax.go:19-21":       "[src/pay/tax.go:1 tax.go:19-21] 1.00 error citation-bad-lines",
		"tax.go:0":                     "[tax.go:0] 0.00 error citation-bad-lines",
		"x.bin:1":                      "[x.bin:1] 0.00 error citation-bad-lines",
		"test:8":                       "[test:8] 0.00 warning citation-shorthand",
		"`:8`":                         "[:8] 0.00 warning citation-shorthand",
	} {
		result := check(t, "| AC | I-check | Verdict | Evidence |\n|-|-|-|-|\n| AC1 | a | MET | "+cell+" |", resolver)
		got := fmt.Sprint(result.Checks[0].Citations, " ", result.Strict)
		for _, f := range result.Findings {
			if f.Code != audit.NoTCheck {
				got += fmt.Sprint(" ", f.Severity, " ", f.Code)
			}
		}
		if got != want || result.Final.String() != "1.00" {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
}

// TestPublishedReports checks that only the wrong ones are accused of wrong arithmetic.
func TestPublishedReports(t *testing.T) {
	dir := filepath.Join("..", "..", "..", "..", "shared", "samples", "reports")
	labels, err := os.ReadFile(filepath.Join(dir, "EXPECTED.tsv"))
	if err != nil {
		t.Skip("there are no published reports")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(labels)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		name, final, stated, note := fields[0], fields[8], fields[9], fields[10]
		if stated == "-" {
			continue
		}
		result, err := audit.File(t.Context(), filepath.Join(dir, name), nil)
		if err != nil {
			t.Fatal(err)
		}
		if final == "-" || strings.Contains(note, "NEEDS PROSE") {
			final = "n/a"
		}
		wrong := strings.Contains(note, "WRONG") || strings.Contains(note, "DIFFERS")
		if result.Final.Exact() != final || strings.Contains(errorsOf(result), " stated-") != wrong {
			t.Errorf("%s: Final %s, want %s\n%s", name, result.Final.Exact(), final, errorsOf(result))
		}
	}
}

// BenchmarkAudit shows in ns/AC that the time is linear in the report's size.
func BenchmarkAudit(b *testing.B) {
	for _, acs := range []int{260, 2600} {
		stories := make([]string, acs/13)
		for i := range stories {
			stories[i] = "P0" + strings.Repeat(" ++-/+-", 13)
		}
		own, foreign := sample(b, stories...)
		for _, c := range []struct{ name, content string }{{"own", own}, {"foreign", foreign}} {
			b.Run(fmt.Sprint(c.name, "/", acs), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if result := check(b, c.content, nil); result.Final.Exact() != "3/5" {
						b.Fatal(result.Lines())
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*acs), "ns/AC")
			})
		}
	}
}
