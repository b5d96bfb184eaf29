package calibration

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// save writes the evaluations as those of the judges a, b, c and so on.
func save(t testing.TB, all ...*scoring.Evaluation) []string {
	t.Helper()
	dir := t.TempDir()
	paths := make([]string, len(all))
	for i, e := range all {
		e.Judge = string(rune('a' + i))
		paths[i] = filepath.Join(dir, e.Judge+evalfile.EvaluationSuffix)
		if err := evalfile.Create(paths[i], e); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

// panel saves a judge for each pattern of [evaltest.FromPattern], less its priority.
func panel(t testing.TB, patterns ...string) []string {
	var all []*scoring.Evaluation
	for _, pattern := range patterns {
		all = append(all, evaltest.FromPattern("P0 "+pattern))
	}
	return save(t, all...)
}

func open(t testing.TB, paths []string) *Session { return must(Open(t.Context(), paths, "")) }

func analyse(t testing.TB, s *Session) *Analysis { return must(s.Analyse(t.Context())) }

func wantContains(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

func TestOneInFiveIsNotYetTooMany(t *testing.T) {
	if a := analyse(t, open(t, panel(t, "++++/-", "+++-/-"))); a.TooManySplits() || *a.SplitShare != 0.2 {
		t.Errorf("share %v, warnings %q", *a.SplitShare, a.Warnings)
	}
	// The check with one verdict is not compared.
	a := analyse(t, open(t, panel(t, "++++/-", "?++-/-")))
	wantContains(t, strings.Join(a.Warnings, "\n"), "1 of 4 checks split (25%), which is more than one in five", "b judged 4 of 5 checks")
}

func TestPercentKeepsItsSideOfAFifth(t *testing.T) {
	if got := fmt.Sprint(percent(1, 5), percent(201, 1000), percent(1, 3000), percent(1, 8)); got != "20%20.1%0.03%13%" {
		t.Error(got)
	}
}

func TestUndefinedStatisticsAreNullAndExplained(t *testing.T) {
	a := analyse(t, open(t, panel(t, "++/+", "++/+")))
	wantContains(t, string(must(json.Marshal(a))), `"cohen_kappa":null,"fleiss_kappa":null`, `"krippendorff_alpha":null,"gwet_ac1":1`, `"splits":[]`,
		"fleiss_kappa is undefined: every verdict compared is the same one")
	a = analyse(t, open(t, panel(t, "+?/?", "??/-")))
	wantContains(t, string(must(json.Marshal(a))), `"split_share":null,"percent_agreement":null`)
	wantContains(t, a.Render(document.Markdown), "Undefined: no check has verdicts from two judges")
}

func TestHighAgreementWithNoKappaIsExplained(t *testing.T) {
	met := strings.Repeat("+", 31)
	a := analyse(t, open(t, panel(t, met+"-/+", met+"+/-")))
	wantContains(t, a.KappaParadox(), "Agreement is 0.94 and yet kappa is -0.03, because most verdicts are MET")
	if a.ByJudge[0].Leniency != nil {
		t.Error("two judges who only tie have no leniency")
	}
}

func TestJudgesAgainstConsensusAndReference(t *testing.T) {
	paths := panel(t, "+++/+", "++-/-", "+--/-", "-+-/+")
	a := analyse(t, must(Open(t.Context(), paths[:3], paths[3])))
	var got []string
	for _, j := range a.ByJudge {
		got = append(got, fmt.Sprint(j.Final, *j.Leniency, j.Reference.FalseMet, j.Reference.FalseUnmet))
	}
	want := []string{"1.00 0.5 [S1.AC1.I1 S1.AC1.I3] []", "0.40 0 [S1.AC1.I1] [S1.AC1.T1]", "0.20 -0.25 [S1.AC1.I1] [S1.AC1.I2 S1.AC1.T1]"}
	if !slices.Equal(got, want) || a.Consensus.Final.Exact() != "2/5" {
		t.Errorf("got %q with consensus %s", got, a.Consensus.Final)
	}
}

func TestALargePanelIsListedByVerdict(t *testing.T) {
	a := analyse(t, open(t, panel(t, append(slices.Repeat([]string{"+/+"}, 7), "-/+")...)))
	wantContains(t, a.Render(document.Markdown), "| Item | Consensus | Wording and verdicts |", "MET by a, b, c, d, e, f, g; UNMET by h |")
}

func TestARulingIsResumedInAnyOrderAndChangesNoJudge(t *testing.T) {
	paths := panel(t, "++/+", "+-/+")
	before := must(os.ReadFile(paths[1]))
	first := open(t, paths)
	must(first.Settle("i2", "Unmet", "a near miss", "cy"))
	if o := first.Outcome(); o.Final.Known() || o.Open != 1 {
		t.Errorf("the earlier session changed: %+v", o)
	}
	resumed := open(t, []string{paths[1], paths[0]})
	a := analyse(t, resumed)
	if a.Consensus.Final.Exact() != "7/10" || a.Split != 1 || a.After.Checks.Split != 0 || !slices.Equal(before, must(os.ReadFile(paths[1]))) {
		t.Errorf("%+v, %d split before", a.Consensus, a.Split)
	}
	wantContains(t, a.Render(document.Markdown), "## Agreement before discussion", "## Agreement after discussion", "| S1.AC1.I2 | UNMET | cy | a near miss |")
	if o := must(resumed.Settle("I2", "open", "", "")).Outcome(); o.Open != 1 {
		t.Errorf("withdrawn: %+v", o)
	}
}

func TestAFaultyRequestSavesNothing(t *testing.T) {
	s := open(t, panel(t, "++/+", "+-/+"))
	for want, request := range map[string]Request{
		"needs its reason":      {Settle: []string{"I2=met"}},
		"no judge has evidence": {Settle: []string{"I2=met", "I1=unmet"}, Reason: "r"},
		"unknown check":         {Settle: []string{"I2=met"}, Reason: "r", Sharpen: []string{"I9=x"}},
		"is no verdict":         {Settle: []string{"I2=half"}, Reason: "r"},
		"none of the judged":    {Settle: []string{"E.5=missed"}, Reason: "r"},
		"is none of a, b":       {Take: []string{"all=z"}},
		"is no part":            {Take: []string{"rubric=a"}},
		`has no "="`:            {Take: []string{"ledger"}},
		"settle it first":       {Anchor: []string{"I2"}},
		"nothing to revise":     {Revise: true},
	} {
		_, _, err := s.Apply(request)
		if _, absent := os.Stat(s.Path()); err == nil || !strings.Contains(err.Error(), want) || absent == nil {
			t.Errorf("got %v, want %q and no file", err, want)
		}
	}
}

func TestARulingMayBringItsOwnEvidence(t *testing.T) {
	ruling := Ruling[scoring.Judgement]{Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searched: "read it again"}, Reason: "both misread"}
	if o := must(open(t, panel(t, "+/+", "+/+")).Adjudicate("S1.AC1.I1", ruling)).Outcome(); o.Final.Exact() != "2/5" {
		t.Fatalf("%+v", o)
	}
}

func TestAdjudicatorsAtOnceAllSucceed(t *testing.T) {
	s := open(t, panel(t, "++++++/+", "------/+"))
	var adjudicators sync.WaitGroup
	for i := range 6 {
		adjudicators.Go(func() { must(s.Settle(fmt.Sprint("I", i+1), "met", "seen", "")) })
	}
	adjudicators.Wait()
	if o := must(s.Reload()).Outcome(); len(o.Adjudicated) != 6 {
		t.Fatalf("%+v", o)
	}
}

func TestABadCalibrationFileIsNamedAndKept(t *testing.T) {
	paths := panel(t, "+/+", "-/+")
	s := open(t, paths)
	for content, want := range map[string]string{
		"{\n\n,":                          ":3: the file is damaged",
		`{"specjudge": 2, "more": 1}`:     "newer specjudge",
		`{"specjudge": 1, "more": 1}`:     "unknown field",
		`{"specjudge": 1} {}`:             "more text after",
		"<<<<<<< a\n=======\n>>>>>>> b\n": "merge-conflict",
		`{"specjudge": 1, "decisions": {"checks": {"S1.AC1.I1": {"judgement": {"verdict": "MET"}, "reason": "r"}}}}`: "MET needs a citation",
	} {
		must(0, os.WriteFile(s.Path(), []byte(content), 0o666))
		_, openErr := Open(t.Context(), paths, "")
		_, saveErr := s.Take("a", Gates)
		wantContains(t, fmt.Sprint(openErr), s.Path(), want)
		if saveErr == nil || string(must(os.ReadFile(s.Path()))) != content {
			t.Errorf("%q was overwritten", content)
		}
	}
}

func TestDifferentSubjectsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*scoring.Subject){
		"the head differs":  func(s *scoring.Subject) { s.Head = scoring.Commit(strings.Repeat("f", 40)) },
		"the base differs":  func(s *scoring.Subject) { s.Base = "" },
		"the range differs": func(s *scoring.Subject) { s.Worktree = true },
	} {
		other := evaltest.Sample()
		change(&other.Subject)
		_, err := Open(t.Context(), save(t, evaltest.Sample(), other), "")
		wantContains(t, fmt.Sprint(err), want, "b.eval.json")
	}
}

func TestScopeFollowsAnotherJudgesLedger(t *testing.T) {
	judge := func(traced scoring.Requirement, lines ...int) *scoring.Evaluation {
		e := evaltest.FromPattern("P0 +/+")
		for _, line := range lines {
			evaltest.Must(e, scoring.SetAddition{Addition: scoring.Addition{
				ID: e.NextAdditionID(), Text: fmt.Sprint(len(lines), line), Verdict: scoring.ValidDefensive, Justified: scoring.Justified, Citations: evaltest.Cite("spec.md", line, "x"),
			}})
		}
		return evaltest.Must(e, scoring.SetTrace{Trace: scoring.Trace{ID: "B1", Behaviour: "retry", Kind: scoring.Traced, To: traced}}, scoring.CloseScope{Closed: true})
	}
	s := open(t, save(t, judge("A1", 20), judge("A1", 10, 20), judge("A1", 30, 31, 32)))
	for take, want := range map[string]string{"ledger=": "n/a []", "ledger=b": "pass [A2]", "ledger=c": "open []"} {
		picked, _, err := s.Apply(Request{Take: []string{"scope=a", take}})
		e, notes, err := must(picked, err).Consensus("consensus.eval.json")
		var to []scoring.Requirement
		for _, trace := range must(e, err).Scope.Entries {
			to = append(to, trace.To)
		}
		if got := fmt.Sprintf("%s %s", e.Result().Scope, to); got != want || (len(notes) == 0) != (take == "ledger=b") {
			t.Errorf("%s: got %s with notes %q, want %s", take, got, notes, want)
		}
	}
}

func TestAJudgeAndTheirOwnReportAgreeInFull(t *testing.T) {
	paths := save(t, evaltest.Sample())
	for _, name := range []string{"one.md", "two.md"} {
		paths = append(paths, filepath.Join(filepath.Dir(paths[0]), name))
		must(0, os.WriteFile(paths[len(paths)-1], must(report.Markdown(must(evalfile.Load(paths[0])), report.Options{})), 0o666))
	}
	for _, files := range [][]string{paths[:2], paths[1:]} {
		s := open(t, files)
		a := analyse(t, s)
		e, _, err := s.Consensus("consensus.eval.json")
		if r := must(e, err).Result(); a.Percent.String() != "1.00" || a.Compared != 24 || len(s.Differences) > 0 || r.Final.Exact() != "113/150" || r.Harness.Met != 12 {
			t.Errorf("%q: %s over %d, %q, consensus %+v", files, a.Percent, a.Compared, s.Differences, r)
		}
	}
}

func TestTheConsensusIsAlwaysAValidEvaluation(t *testing.T) {
	evaltest.Check(t, func(t *rapid.T) {
		first := evaltest.Evaluation().Draw(t, "first")
		first.Origin = scoring.Origin{}
		judges := []*align.Member{align.NewMember("a.eval.json", first)}
		for _, name := range []string{"b", "c"} {
			other := first.Clone()
			for range 6 {
				_, _ = other.Apply(evaltest.Action(other).Draw(t, "action"))
			}
			other.Baseline = first.Baseline
			judges = append(judges, align.NewMember(name+".eval.json", other))
		}
		s := must(newSession(judges))
		for _, part := range Parts() {
			put(&s.Decisions.Take, part, rapid.SampledFrom(s.Names()).Draw(t, string(part)))
		}
		e, _, err := s.Consensus("consensus.eval.json")
		stored := must(scoring.Decode(must(must(e, err).Encode())))
		a := must(s.Analyse(context.Background()))
		if r := stored.Result(); r.Range.Low.Compare(a.Consensus.Range.Low) != 0 || r.Checks.Open != a.Consensus.Open {
			t.Fatalf("the file gives %+v and the analysis %+v", r, a.Consensus)
		}
		if shown := a.Render(document.Terminal) + a.Render(document.Markdown); strings.ContainsAny(shown, "\x1b\r\a") || !json.Valid(must(json.Marshal(a))) {
			t.Fatalf("unsafe output: %q", shown)
		}
	})
}

func TestAnalysisCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := open(t, panel(t, "+/+", "-/+")).Analyse(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func FuzzCalibrationFile(f *testing.F) {
	s := open(f, panel(f, "+/+", "-/+"))
	must(must(must(s.Settle("I1", "met", "seen", "cy")).Take("a", Ledger)).Sharpen("S1.AC1.T1", "sharper"))
	f.Add(must(os.ReadFile(s.Path())))
	f.Add([]byte(`{"specjudge": 1, "decisions": {"categories": {"11": {}}, "take": {"gates": "z"}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzed := *s
		fuzzed.file.Path = filepath.Join(t.TempDir(), "a.calibration.json")
		must(0, os.WriteFile(fuzzed.Path(), data, 0o666))
		if resumed, err := fuzzed.Reload(); err == nil {
			if _, _, err := resumed.Consensus("consensus.eval.json"); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func BenchmarkAnalyse(b *testing.B) {
	for _, size := range [][2]int{{20, 1000}, {20, 10_000}, {10, 10_000}} {
		random := rand.New(rand.NewPCG(1, 1))
		var judges []*align.Member
		for judge := range size[0] {
			pattern := []byte("P0" + strings.Repeat(" +++/+-", size[1]/5))
			for i, sign := range pattern {
				if sign == '+' && random.IntN(10) == 0 {
					pattern[i] = '-'
				}
			}
			judges = append(judges, align.NewMember(fmt.Sprint(judge, ".eval.json"), evaltest.FromPattern(string(pattern))))
		}
		b.Run(fmt.Sprintf("%d judges by %d checks", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				analyse(b, must(newSession(judges)))
			}
		})
	}
}
