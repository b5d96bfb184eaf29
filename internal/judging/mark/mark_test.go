package mark_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func blank() *scoring.Evaluation {
	return must(scoring.New(evaltest.Sample().Baseline, scoring.Subject{}, scoring.Details{Judge: "ana"}))
}

func sampleSubject(t *testing.T) *subject.Subject {
	t.Helper()
	r := gittest.New(t)
	lines := strings.Repeat("EndsAt\n", 9)
	r.Commit("sample", map[string]string{"billing/trial.go": lines, "billing/trial_test.go": lines, "specs/trial/design.md": lines})
	s := must(subject.Open(t.Context(), subject.Options{Repo: r.Dir}))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func manualRows() string {
	var rows strings.Builder
	for _, block := range regexp.MustCompile("(?s)```jsonl\n(.*?)```").FindAllSubmatch(must(os.ReadFile("../../../docs/reference/scripting.md")), -1) {
		rows.Write(block[1])
	}
	return rows.String()
}

func apply(t *testing.T, e *scoring.Evaluation, s *subject.Subject, rows ...string) {
	t.Helper()
	if err := mark.Apply(t.Context(), e, s, "rows", strings.Join(rows, "\n")); err != nil {
		t.Fatal(err)
	}
}

func expect[T any](t *testing.T, got T, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("\n got %s\nwant %s", text, want)
	}
}

func TestTheManualsRows(t *testing.T) {
	e, s := blank(), sampleSubject(t)
	apply(t, e, s, manualRows())
	expect(t, e.Details, "{ana bo 0 [specs/trial/design.md]}")
	expect(t, e.Checks["S1.AC1.I1"].Citations[0].Text, "EndsAt\nEndsAt\nEndsAt")
	expect(t, e.Checks["S1.AC1.T1"].Searches, "[{EndsAt false whole tree {9 9 9 0}}]")
	expect(t, []scoring.Coverage{e.Categories[1].Verdict, e.Categories[7].Verdict, e.Categories[8].Verdict}, "[Addressed Missed N/A]")
	expect(t, e.Ledger[0].Checks, "[{T1 The refusal is asserted unit}]")
	expect(t, e.Checks["A1.T1"].Verdict, "MET")
	expect(t, fmt.Sprintln(len(e.Scope.Entries), e.Scope.Entries[0].Kind, e.Scope.Entries[0].To, e.Scope.Closed), "1 traced S1.AC1 true\n")
	expect(t, fmt.Sprintln(e.Inventory.Taken, e.Inventory.Older, e.Inventory.Tests[0].Span, e.Inventory.Tests[1].Worth), "true [{billing/trial_test.go 2}] billing/trial_test.go:3-5 Low\n")
	expect(t, e.Gates[scoring.E2EGate].RouteTo, "the nightly job")

	once := must(e.Encode())
	if apply(t, e, s, manualRows()); !bytes.Equal(once, must(e.Encode())) {
		t.Error("applying the rows again changed the evaluation")
	}

	apply(t, e, nil, `{"finding":"g.LINT","severity":"LOW"}`, `{"addition":"a1","checks":[{"text":"Reworded"}]}`)
	expect(t, fmt.Sprintln(e.Severities, e.Checks["A1.T1"].Verdict, e.Ledger[0].Text), "map[G.lint:low] open A second trial is refused\n")

	for row := range strings.FieldsSeq(`"check":"S1.AC1.I1" "check":"S1.AC1.T1" "category":1 "category":"E.7" "category":"8" "addition":"A1" "scope":"B1"
		"test":"E1" "test":"E2" "gate":"e2e" "gate":"lint" "finding":"G.lint"`) {
		apply(t, e, nil, "{"+row+`,"drop":true}`)
	}
	apply(t, e, nil, `{"scope":"open"}`, `{"inventory":"open","older":[]}`, `{"details":{"author":"","derived":[]}}`)
	expect(t, string(must(e.Encode())), string(must(blank().Encode())))
}

func TestMarkingAgain(t *testing.T) {
	e, s := blank(), sampleSubject(t)
	evaltest.Must(e, scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Claim: &scoring.Claim{Verdict: scoring.Met}}})
	for _, step := range [][2]string{
		{`"verdict":"UNMET","searched":"read it","cite":"billing/trial.go:1","fix":"f","note":"n"`, "UNMET [billing/trial.go:1] f n"},
		{`"verdict":"unmet","note":""`, "UNMET [billing/trial.go:1] f "},
		{`"verdict":"Met","cite":["billing/trial.go:2","./billing/trial.go:2-2"],"note":"m","fix":null`, "MET [billing/trial.go:2]  m"},
		{`"verdict":"open"`, "open [billing/trial.go:2]  m"},
		{`"verdict":"met","cite":["billing/trial.go:3"]`, "MET [billing/trial.go:3]  m"},
		{`"verdict":"unmet","regexp":"a.b"`, "UNMET []  m"},
	} {
		apply(t, e, s, `{"check":"s1.ac1.i1",`+step[0]+"}")
		j := e.Checks["S1.AC1.I1"]
		expect(t, fmt.Sprintf("%s %v %s %s", j.Verdict, j.Citations, j.Fix, j.Note), step[1])
		expect(t, j.Claim.Verdict, "MET")
	}
}

func TestFaultyRowsChangeNothing(t *testing.T) {
	e, s := blank(), sampleSubject(t)
	before := must(e.Encode())
	for row, words := range map[string]string{
		`{"check":"S1.AC1.I2","verdict":"met"}`:                                "MET needs a citation", // The near miss of the first row is no proof.
		`{"check":"S1.AC1.I1","verdict":"unmet"}`:                              "needs a recorded search",
		`{"check":"S1.AC1.I1"}`:                                                `no "verdict"`,
		`{"check":"S1.AC1.I1","verdict":"partial"}`:                            "no verdict",
		`{"check":"I1","verdict":"open"}`:                                      "ambiguous",
		`{"check":null,"verdict":"open"}`:                                      "unknown check",
		`{"check":"S1.AC1.I1","verdict":"met","cite":["billing/trial.go:10"]}`: "past the end",
		`{"check":"S1.AC1.I1","verdict":"met","cite":[3]}`:                     "text in quotes",
		`{"check":"S1.AC1.I1","verdict":"open","cites":[]}`:                    `unknown field "cites"`,
		`{"check":"S1.AC1.I1","verdict":"open","tier":"x"}`:                    `unknown field "tier"`,
		`{"check":"S1.AC1.I1","verdict":"open","Verdict":"met"}`:               "twice",
		`{"check":"S1.AC1.I1","verdict":"open","borderline":"no"}`:             "true or false",
		`{"check":"S1.AC1.I1","verdict":"open"} {}`:                            "not valid JSON",
		`[]`:                                            "no JSON object",
		`{"verdict":"met"}`:                             "what it marks",
		`{"category":11,"verdict":"missed"}`:            "from 1 to 10",
		`{"category":1,"verdict":"n/a"}`:                "needs a reason",
		`{"category":1,"verdict":""}`:                   `no "verdict"`,
		`{"addition":"new","text":"x"}`:                 "lacks a field",
		`{"addition":"A9","drop":true}`:                 "no such entry",
		`{"scope":"new","behaviour":"x","to":"S9.AC1"}`: "neither an AC",
		`{"scope":"closed"}`:                            "derived spec",
		`{"test":"new","name":"x"}`:                     `no "at"`,
		`{"test":"new","name":"x","at":"billing/trial_test.go:1","story":"S9"}`: "unknown story",
		`{"gate":"unit","state":"pass"}`:                                        `unknown field "state"`,
		`{"gate":"unit","drop":true,"note":"x"}`:                                "sets nothing",
		`{"finding":"G.none","severity":"low"}`:                                 "G.lint",
		`{"details":{"juge":"x"}}`:                                              `unknown field "juge"`,
	} {
		err := mark.Apply(t.Context(), e, s, "rows", `{"check":"S1.AC1.I2","verdict":"unmet","searched":"x","cite":"billing/trial.go:1"}`+"\r\n\r\n"+row)
		if err == nil || !strings.HasPrefix(err.Error(), "rows:3: ") || !strings.Contains(err.Error(), words) {
			t.Errorf("%s\n got %v\nwant line 3 and %q", row, err, words)
		}
		if !bytes.Equal(before, must(e.Encode())) {
			t.Fatalf("%s changed the evaluation", row)
		}
	}
}

// FuzzApply holds that whatever is accepted can be stored and read back.
func FuzzApply(f *testing.F) {
	for row := range strings.Lines(manualRows()) {
		f.Add(row)
	}
	f.Fuzz(func(t *testing.T, rows string) {
		e := evaltest.Sample()
		if mark.Apply(t.Context(), e, nil, "rows", rows) == nil {
			must(scoring.Decode(must(e.Encode())))
		}
	})
}

func TestReopeningDropsTheCitations(t *testing.T) {
	e := evaltest.Sample()
	apply(t, e, sampleSubject(t), `{"check":"S1.AC1.I1","verdict":"open"}`+"\n"+`{"category":1,"verdict":"open"}`)
	expect(t, fmt.Sprint(e.Checks["S1.AC1.I1"].Citations, e.Categories[1].Citations), "[] []")
}
