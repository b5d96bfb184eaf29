package verdict_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

var cited = []scoring.Citation{{Span: scoring.Span{Path: "a.go", First: 3, Last: 9}, Text: "code"}}

func story(id scoring.StoryID, priority scoring.Priority, criteria int) scoring.Story {
	s := scoring.Story{ID: id, Title: "Story", Priority: priority}
	for n := 1; n <= criteria; n++ {
		s.ACs = append(s.ACs, scoring.AC{ID: scoring.ACID(fmt.Sprint("AC", n)), Text: fmt.Sprint("Criterion ", n), Checks: []scoring.Check{
			{ID: "I1", Text: "stores"}, {ID: "I2", Text: "answers"}, {ID: "T1", Text: "is asserted", Level: scoring.Unit},
		}})
	}
	return s
}

// clean has every check MET and every gate green.
func clean(t *testing.T, stories ...scoring.Story) *scoring.Evaluation {
	t.Helper()
	subject := scoring.Subject{Head: "8be04d7", Surface: []scoring.ChangedFile{{Path: "b.go"}, {Path: "a.go"}}}
	e, err := scoring.New(scoring.Baseline{Title: "Trial", Stories: stories}, subject, scoring.Details{Judge: "ana"})
	if err != nil {
		t.Fatal(err)
	}
	for entry := range e.AllChecks() {
		apply(t, e, scoring.SetCheck{Ref: entry.Ref, Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: cited}})
	}
	for _, name := range scoring.GateNames() {
		apply(t, e, ran(name, 0))
	}
	return e
}

func apply(t *testing.T, e *scoring.Evaluation, actions ...scoring.Action) {
	t.Helper()
	if _, err := e.Apply(actions...); err != nil {
		t.Fatal(err)
	}
}

func unmet(ref scoring.CheckRef) scoring.Action {
	searches := []scoring.Search{{Term: "end", Scope: scoring.WholeTree}}
	return scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searches: searches}}
}

func ran(name scoring.GateName, exit int) scoring.Action {
	return scoring.SetGate{Name: name, Gate: scoring.Gate{Run: &scoring.Attempt{Command: "make", ExitCode: exit}}}
}

func missed(id scoring.CategoryID) scoring.Action {
	return scoring.SetCategory{ID: id, Judgement: scoring.CategoryJudgement{Verdict: scoring.Missed}}
}

func traced(kind scoring.TraceKind) scoring.Action {
	return scoring.SetTrace{Trace: scoring.Trace{ID: "B1", Behaviour: "export", Kind: kind}}
}

var (
	noDatabase = scoring.SetGate{Name: scoring.E2EGate, Gate: scoring.Gate{Probe: &scoring.Attempt{Command: "pg_isready", ExitCode: 2}, Reason: "no\ndatabase"}}
	derived    = scoring.SetDetails{Details: scoring.Details{Judge: "ana", Derived: []string{"spec.md"}}}
	closeScope = scoring.CloseScope{Closed: true}
)

func closing(t *testing.T, e *scoring.Evaluation) verdict.Closing {
	t.Helper()
	c, err := verdict.Close(e)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestClosingLine(t *testing.T) {
	for want, actions := range map[string][]scoring.Action{
		"APPROVED — 0 Required / 0 Advised / 0 Optional (evidence: S1.AC1, S1.AC2, S1.AC3)": nil,
		"NEEDS_FIXES — 2 Required / 2 Advised / 0 Optional (evidence: S1.AC2.I2, S1.AC2.T1, G.e2e, E.7)": {
			unmet("S1.AC2.T1"), unmet("S1.AC2.I2"), noDatabase, missed(7), closeScope,
		},
		"NEEDS_FIXES — 2 Required / 1 Advised / 0 Optional (evidence: S1.AC3.I2, S1.AC3.T1, E.5)": {
			unmet("S1.AC3.I2"), unmet("S1.AC3.T1"), missed(5), closeScope,
		},
		"APPROVED — 0 Required / 0 Advised / 1 Optional (evidence: S2.AC1.I1)": {unmet("S2.AC1.I1"), scoring.SetCheck{Ref: "S2.AC1.I2"}},
		"APPROVED — 0 Required / 1 Advised / 0 Optional (evidence: SCOPE)":     {derived, traced(scoring.Drift), closeScope},
		"NEEDS_FIXES — 1 Required / 0 Advised / 0 Optional (evidence: SCOPE)":  {derived, traced(scoring.RuledOut), closeScope},
	} {
		e := clean(t, story("S1", scoring.P0, 3), story("S2", scoring.P2, 1))
		apply(t, e, actions...)
		if got := closing(t, e).Line(); got != "Verdict: "+want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestTriageSeverityAndOrder(t *testing.T) {
	e := clean(t, story("S1", scoring.P2, 1), story("S2", scoring.P0, 1), story("S3", scoring.P1, 1))
	addition := scoring.Addition{ID: "A2", Text: "retry", Verdict: scoring.ValidDefensive, Built: true, Justified: scoring.Justified, Citations: cited}
	apply(t, e, missed(10), missed(2), scoring.SetAddition{Addition: addition}, unmet("A2.T1"), traced(scoring.Rogue), closeScope,
		ran(scoring.LintGate, 1), ran(scoring.UnitGate, 127), scoring.SetGate{Name: scoring.BuildGate},
		unmet("S1.AC1.I1"), unmet("S2.AC1.I1"), unmet("S2.AC1.T1"), unmet("S3.AC1.I1"),
		scoring.SetSeverity{Finding: "E.10", Severity: scoring.Critical})
	var got []string
	for _, finding := range verdict.Findings(e) {
		got = append(got, fmt.Sprint(finding.ID, " ", finding.Triage, " ", finding.Severity))
		if finding.Evidence == "" {
			t.Errorf("%s has no evidence", finding.ID)
		}
	}
	want := []string{
		"S2.AC1.I1 Required high", "S2.AC1.T1 Required medium", "S3.AC1.I1 Required medium", "G.lint Required critical", "SCOPE Required high",
		"G.build Advised medium", "G.unit Advised medium", "A2.T1 Advised low", "E.2 Advised low", "E.10 Advised critical", "S1.AC1.I1 Optional low",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCaveatedPass(t *testing.T) {
	e := clean(t, story("S1", scoring.P0, 1))
	apply(t, e, derived, noDatabase, scoring.SetGate{Name: scoring.LintGate, Gate: scoring.Gate{RouteTo: "bo"}})
	c := closing(t, e)
	var got []string
	for _, caveat := range c.Caveats {
		got = append(got, caveat.Line())
	}
	want := []string{
		"Unverified: G.lint — still open; route to: bo",
		"Unverified: G.e2e — not run (no database); route to: CI",
		"Unverified: SCOPE — still open; route to: ana",
	}
	if c.Value != verdict.Approved || !slices.Equal(got, want) {
		t.Errorf("%s with %q", c.Value, got)
	}
}

// play judges a round for each count of Required findings; -1 is left unfinished.
func play(t *testing.T, counts ...int) (e *scoring.Evaluation) {
	t.Helper()
	for _, count := range counts {
		next := clean(t, story("S1", scoring.P0, 5))
		if e != nil {
			next.Origin.Round = new(verdict.NextRound(e))
		}
		for n := range count {
			apply(t, next, unmet(scoring.CheckRef(fmt.Sprintf("S1.AC%d.I1", n+1))))
		}
		if count < 0 {
			apply(t, next, scoring.SetCheck{Ref: "S1.AC1.I1"})
		}
		e = next
	}
	return e
}

func TestRounds(t *testing.T) {
	for want, histories := range map[verdict.Value][][]int{
		verdict.NeedsFixes: {{4}, {4, 4, 4}, {4, 4, 4, 3}, {4, 4, 4, 3, 3, 3}, {1, 1, 1, 0, 4, 4, 4}, {4, 4, -1, 4}},
		verdict.Blocked:    {{4, 4, 4, 4}, {4, 5, 4, 4}, {4, 4, 4, 3, 3, 3, 3}, {2, 5, 4, 3}, {4, 4, -1, 4, 4}},
		verdict.Approved:   {{4, 4, 4, 4, 0}},
	} {
		for _, counts := range histories {
			if got := closing(t, play(t, counts...)).Value; got != want {
				t.Errorf("%v: got %s, want %s", counts, got, want)
			}
		}
	}
}

func TestNewChecklistClearsTheHistory(t *testing.T) {
	e := play(t, 4, 4, 4, 4)
	revision := e.Baseline.Clone()
	revision.OutOfScope = []string{"Cancellation"}
	actions, _ := e.Revise(revision)
	apply(t, e, actions...)
	if c := closing(t, e); c.Value != verdict.NeedsFixes || !slices.Equal(verdict.NextRound(e).Required, []int{4}) {
		t.Errorf("%s after %v", c.Value, c.Rounds)
	}
}

func TestUnfinished(t *testing.T) {
	e := play(t, -1)
	_, closeErr := verdict.Close(e)
	_, functionalErr := verdict.Functional(e)
	_, nothingErr := verdict.Close(clean(t, story("S1", scoring.P2, 1)))
	for _, err := range []error{closeErr, functionalErr, nothingErr} {
		if !errors.Is(err, verdict.ErrUnfinished) {
			t.Errorf("got %v", err)
		}
	}
}

func functionalJSON(t *testing.T, e *scoring.Evaluation) string {
	t.Helper()
	v, err := verdict.Functional(e)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(v)
	return string(data)
}

func TestFunctionalJSON(t *testing.T) {
	e := clean(t, story("S1", scoring.P0, 2))
	apply(t, e, unmet("S1.AC2.I2"), unmet("S1.AC2.T1"), noDatabase, missed(7), closeScope)
	const search = ` — searched the whole tree for \"end\": 0 hits"`
	want := `{"wbs":"Trial","verdict":"PARTIAL","requirements":[` +
		`{"id":"R1","text":"Criterion 1","status":"MET","evidence":["a.go:3 — S1.AC1.I1: stores","a.go:3 — S1.AC1.I2: answers","a.go:3 — S1.AC1.T1: is asserted"],"gaps":[],"track":"llm"},` +
		`{"id":"R2","text":"Criterion 2","status":"PARTIAL","evidence":["a.go:3 — S1.AC2.I1: stores"],"gaps":["S1.AC2.I2: answers` + search + `,"S1.AC2.T1: is asserted` + search + `],"track":"llm"}],` +
		`"summary":"1 MET, 1 PARTIAL, 0 UNMET. Judged by ana (human).","bddReportPath":null,"sourcePaths":["a.go","b.go"]}`
	if got := functionalJSON(t, e); got != want {
		t.Errorf("got %s", got)
	}
	e = clean(t, story("S1", scoring.P2, 1))
	e.Subject.Surface = nil
	want = `{"wbs":"Trial","verdict":"PASS","requirements":[],"summary":"No requirements to verify","bddReportPath":null,"sourcePaths":[]}`
	if got := functionalJSON(t, e); got != want {
		t.Errorf("got %s", got)
	}
}

func TestFunctionalOutcome(t *testing.T) {
	for want, actions := range map[verdict.Outcome][]scoring.Action{
		verdict.Pass:    {ran(scoring.LintGate, 1), derived, traced(scoring.Rogue), closeScope},
		verdict.Partial: {unmet("S1.AC1.T1")},
		verdict.Fail:    {unmet("S1.AC1.T1"), unmet("S1.AC2.I1"), unmet("S1.AC2.I2")},
	} {
		e := clean(t, story("S1", scoring.P0, 2))
		apply(t, e, actions...)
		if got := functionalJSON(t, e); !strings.Contains(got, fmt.Sprintf(`"verdict":%q`, want)) || closing(t, e).Value != verdict.NeedsFixes {
			t.Errorf("want %s and NEEDS_FIXES, got %s", want, got)
		}
	}
}
