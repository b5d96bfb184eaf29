package report

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

func TestHTMLOpensCitationsAndNeedsNothingElse(t *testing.T) {
	page := written(t, HTML, everyField(t))
	mustHold(t, page,
		`<details><summary><code>loan/loan.go:77</code>`, `<span data-line="77">	if loan.Renewals &gt;= 2 &amp;&amp; !loan.Staff {</span>`,
		`/web/help%20page.html#L8">permalink</a>`, `style="width:78.0%"`, "Adjusted Final 0.39",
		"Compare DueAt with the clock plus 14 days", "The date has no time zone.\nThe PRD asks for none.", "loan/loan.go:88:2: unreachable code",
		"prefers-color-scheme: dark", "@media print")
	if loads := regexp.MustCompile(`<(script|link|img|iframe)|url\(|@import|ZgotmplZ`).FindString(page); loads != "" {
		t.Errorf("the page holds %s", loads)
	}
	for _, jump := range regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(page, -1) {
		mustHold(t, page, `id="`+jump[1]+`"`)
	}
}

func TestHTMLShowsTheEndOfAFailedSetupOnce(t *testing.T) {
	setup := scoring.Gate{Reason: "setup failed", Probe: &scoring.Attempt{Command: "make deps", ExitCode: 1, Output: "first\n" + strings.Repeat("more\n", 14) + "last\n"}}
	page := written(t, HTML, evaltest.Must(everyField(t), scoring.SetGate{Name: "build", Gate: setup}, scoring.SetGate{Name: "unit", Gate: setup}))
	mustHold(t, page, "build, unit: <code>make deps</code>", "<pre>first\n</pre></details>", "more\nlast</pre>", `class="badge bad">NEEDS_FIXES`)
}

func TestCSVHasARowForEachCheckAndNoFormula(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		e := evaltest.Evaluation().Draw(t, "evaluation")
		rows, err := csv.NewReader(strings.NewReader(written(t, CSV, e))).ReadAll()
		checks := slices.Collect(e.AllChecks())
		if err != nil || len(rows) != len(checks)+1 {
			t.Fatalf("%d rows for %d checks: %v", len(rows), len(checks), err)
		}
		for i, row := range rows[1:] {
			if row[0] != string(checks[i].Ref) || row[7] != checks[i].Judgement.Verdict.String() {
				t.Fatalf("%q is not the row of %s", row, checks[i].Ref)
			}
			if at := slices.IndexFunc(row, regexp.MustCompile(`^\s*[-=+@]|^\t`).MatchString); at >= 0 {
				t.Fatalf("%q would be run", row[at])
			}
		}
	})
}

func TestNoOutputCanSteerATerminal(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		e := evaltest.Finished().Draw(t, "evaluation")
		functional, _ := Functional(e, Options{})
		for _, output := range []string{Text(e), written(t, Markdown, e), written(t, CSV, e), written(t, HTML, e), string(functional)} {
			if at := strings.IndexFunc(output, func(r rune) bool { return layout.IsHidden(r) && r != '\n' && r != '\t' }); at >= 0 {
				t.Fatalf("a hidden character in %q", output[max(0, at-40):at+3])
			}
		}
	})
}

func TestJSONOfAFreshEvaluationHasNoNullList(t *testing.T) {
	got := strings.Join(strings.Fields(written(t, JSON, evaltest.FromPattern("P0 ?/"))), "")
	const want = `{"final":null,"band":null,"range":{"low":{"exact":"0","value":"0.00"},"high":{"exact":"1","value":"1.00"}},"adjusted":null,"open":1,` +
		`"stories":[{"id":"S1","priority":"P0","weight":3,"score":null,"acs":[{"id":"AC1","i":{"met":0,"total":1},"t":{"met":0,"total":0},"score":null}]}],` +
		`"checks":[{"id":"S1.AC1.I1","verdict":"open","citations":[]}],"elicitation":{"recall":null,"precision":null,"justified":null},` +
		`"scope":"n/a","harness":null,"robustness":null,"distribution":null,` +
		`"gates":{"build":"open","e2e":"open","lint":"open","unit":"open"},"gaps":[],"findings":[]}`
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestFunctional(t *testing.T) {
	e := evaltest.FromPattern("P0 +/-")
	e.Baseline.Stories[0].ACs[0].Text = "a\u009b<b>"
	data, err := Functional(e, Options{WBS: "0042"})
	var got verdict.FunctionalVerdict
	if err := errors.Join(err, json.Unmarshal(data, &got)); err != nil || got.WBS != "0042" || got.Verdict != verdict.Partial || got.Requirements[0].Text != "a\u009b<b>" {
		t.Errorf("got %s, %v", data, err)
	}
	if _, err := Functional(evaltest.Must(e, scoring.SetCheck{Ref: "S1.AC1.I1"}), Options{}); !errors.Is(err, verdict.ErrUnfinished) {
		t.Errorf("an open check gives %v", err)
	}
}
