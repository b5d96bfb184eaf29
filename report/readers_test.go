package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/scoring"
)

func writtenBy(t *testing.T, write func(*scoring.Evaluation, Options) ([]byte, error), e *scoring.Evaluation, wants ...string) string {
	t.Helper()
	lines := &SpecLines{Path: "docs/my prd.md", Lines: map[scoring.Requirement]int{"S1.AC1": 7}}
	data, err := write(e, Options{Spec: lines})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range wants {
		if !strings.Contains(string(data), want) {
			t.Errorf("no %q in:\n%.3000s", want, data)
		}
	}
	return string(data)
}

func asHTML(t *testing.T, markdown string) string {
	var html bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

// withGaps has an I-check with a near miss, a T-check with none, and a red gate.
func withGaps(fix string) *scoring.Evaluation {
	nearMiss := scoring.Judgement{Verdict: scoring.Unmet, Searched: "all", Fix: fix, Citations: evaltest.Cite("loan.go", 4, "return nil")}
	red := scoring.Gate{Run: &scoring.Attempt{Command: "make", ExitCode: 2, Output: "loan.go:4: \x1b[31mbad\n" + strings.Repeat("ok\n", 99)}}
	return evaltest.Must(evaltest.FromPattern("P0 +-/-"),
		scoring.SetCheck{Ref: "S1.AC1.I2", Judgement: nearMiss}, scoring.SetGate{Name: scoring.LintGate, Gate: red})
}

func TestTheReportOpensWithItsOutcome(t *testing.T) {
	e := withGaps("Return `ErrLate`")
	e.Baseline.Stories[0].ACs[0].Text = "`a_b` is <late>, as `x * y` says"
	got := writtenBy(t, Markdown, e, "- AC1 — `a_b` is &lt;late>, as `x * y` says", "(`loan.go:4`) → Return `ErrLate` (+0.30)")
	opening, _, _ := strings.Cut(got, "**Feature**")
	for _, want := range []string{"0.30, Inadequate; a red gate halves it to 0.15", "NEEDS_FIXES, with 3 required", "(`docs/my prd.md:7`), +0.40"} {
		if !strings.Contains(opening, want) {
			t.Errorf("no %q in:\n%s", want, opening)
		}
	}
}

func TestACommentMentionsNobodyAndLinksNothing(t *testing.T) {
	const hostile = "ask @bo or a@b.io, see #12 GH-3 !4 deadbeef1 https://x.io www.x.io [a](/b) ![c](d) <a href=e>`@cy"
	e := withGaps(hostile)
	e.Judge, e.Baseline.Title = hostile, hostile
	html := asHTML(t, writtenBy(t, Comment, e, "`@bo`"))
	outsideCode := regexp.MustCompile(`<code>.*?</code>`).ReplaceAllString(html, "")
	if found := regexp.MustCompile(`@|#12|GH-3|!4|deadbeef|<a |<img|raw HTML`).FindString(outsideCode); found != "" {
		t.Errorf("%q is active in:\n%s", found, html)
	}
}

func TestACommentFitsAndSaysWhatItLeftOut(t *testing.T) {
	got := writtenBy(t, Comment, evaltest.FromPattern("P0"+strings.Repeat(" --/-", 900)), "this leaves out")
	if len(got) >= maxComment || len(got) < maxComment-1000 {
		t.Errorf("it is %d bytes", len(got))
	}
}

func TestACommentTellsTheChangeSinceTheLastRound(t *testing.T) {
	e := evaltest.FromPattern("P0 ++/+")
	e.Origin.Round = &scoring.RoundOrigin{Number: 2, Baseline: e.Baseline.Digest()}
	for ref, judgement := range e.Checks {
		judgement.Carried = ref != "S1.AC1.T1"
		if !judgement.Carried {
			judgement.Claim = &scoring.Claim{Verdict: scoring.Unmet}
		}
		e.Checks[ref] = judgement
	}
	writtenBy(t, Comment, e, "**Final**: 1.00", "Final was 0.60; 1 fixed (S1.AC1.T1)")
}

func TestEachFixStandsAlone(t *testing.T) {
	e := withGaps("Return the date")
	e.Mutations = map[scoring.CheckRef]scoring.Mutation{"S1.AC1.T1": {
		Outcome: scoring.MutationMissed, Basis: e.MutationBasis("S1.AC1.T1"),
		Mutants: []scoring.Mutant{{Path: "loan.go", Line: 3, Before: "days := 7", After: "days := 8", Outcome: scoring.MutationMissed}},
	}}
	writtenBy(t, Fixes, e, "## 1. Make the lint gate pass", "loan.go:4: bad\n[59 lines left out]",
		"## 2. Test S1.AC1.T1 (+0.40)", "-days := 7\n+days := 8", "a unit test that fails",
		"## 3. Implement S1.AC1.I2", "**Fix**: Return the date", "```go\n4  return nil\n```", "**Test to add**: S1.AC1.T1")
}

func TestAFixGivesItsCriterionAsPlainText(t *testing.T) {
	e := withGaps("Return the date")
	ac := &e.Baseline.Stories[0].ACs[0]
	ac.Text = "**Given** a [card](https://example.com)\n**When** `a*b` tells &#64;ana <img src=x> <https://example.org>"
	for i := range ac.Checks {
		if ac.Checks[i].ID.IsTest() {
			ac.Checks[i].Level = scoring.E2E
		}
	}
	writtenBy(t, Fixes, e, "real user interface",
		"**Criterion**: Given a card When `a*b` tells `@ana` &lt;img src=x> `https://example.org`")
}

func TestSARIFAndJUnitPutEachGapAtItsPlace(t *testing.T) {
	e := withGaps("see [a](1) {0}")
	var log sarifLog
	if err := json.Unmarshal([]byte(writtenBy(t, SARIF, e, `see \\[a\\](1) {{0}}`)), &log); err != nil {
		t.Fatal(err)
	}
	var places []string
	for _, result := range log.Runs[0].Results {
		places = append(places, result.RuleID+" "+result.Locations[0].Physical.Artifact.URI)
	}
	if got := strings.Join(places, ", "); got != "unmet-test docs/my%20prd.md, unmet-implementation loan.go, red-gate docs/my%20prd.md" {
		t.Error(got)
	}
	var suites junitSuites
	got := writtenBy(t, JUnit, e, `file="loan.go" line="4"`, `file="docs/my prd.md" line="7"`)
	if err := xml.Unmarshal([]byte(got), &suites); err != nil || suites.Tests != 4 || suites.Failures != 3 {
		t.Errorf("%v in:\n%s", err, got)
	}
}
