package compare

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// save writes the evaluations as the work of the authors a, b, c and so on.
func save(t testing.TB, all ...*scoring.Evaluation) []string {
	dir := t.TempDir()
	paths := make([]string, len(all))
	for i, e := range all {
		e.Author = string(rune('a' + i))
		e.Subject.Head = scoring.Commit(strings.Repeat(e.Author, 40))
		paths[i] = filepath.Join(dir, e.Author+evalfile.EvaluationSuffix)
		must(0, evalfile.Create(paths[i], e))
	}
	return paths
}

// adding gives an implementation its valid additions; one that opens with ! is Invalid.
func adding(additions ...string) *scoring.Evaluation {
	e := evaltest.FromPattern("P0 +/+")
	for _, text := range additions {
		addition := scoring.Addition{ID: e.NextAdditionID(), Text: text, Verdict: scoring.ValidDefensive, Justified: scoring.Justified, Citations: evaltest.Cite("spec.md", 1, "x")}
		if text[0] == '!' {
			addition.Verdict = scoring.Invalid
		}
		evaltest.Must(e, scoring.SetAddition{Addition: addition})
	}
	return e
}

func TestRankingGoesByFinalAlone(t *testing.T) {
	best := evaltest.Must(evaltest.FromPattern("P0 ++/+ +-/-"), scoring.SetGate{Name: scoring.LintGate, Gate: scoring.Gate{Run: &scoring.Attempt{Command: "x", ExitCode: 1}}})
	c := must(Open(t.Context(), save(t,
		evaltest.FromPattern("P0 ++/+ +?/-"), evaltest.FromPattern("P0 +-/+ +-/-"), best, evaltest.FromPattern("P0 -+/+ +-/-"), evaltest.FromPattern("P0 --/- --/-"))))
	got := c.Render(document.Markdown)
	for _, want := range []string{
		"| 1 | c | 0.65 Partial | n/a | n/a | 1/2 | · ✗ · · Adjusted 0.33 |\n| 2 | b | 0.50 Weak |", "| 2 | d |", "| 4 | e |", "| – | a | 0.65–0.80 DRAFT |",
		"| S1.AC2 | 0.30 | 0.30 | 0.30 | 0.00 | open |", "a has 1 weighted check open",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	if got := fmt.Sprint(c.NobodyMet, c.NobodyMetYet); got != "[S1.AC2.T1] [S1.AC2.I2]" {
		t.Error(got)
	}
}

func TestDifferentStoriesCannotBeRanked(t *testing.T) {
	part := evaltest.FromPattern("P0 +/+", "P1 +/+")
	part.Only = []scoring.StoryID{"S1"}
	_, err := Open(t.Context(), save(t, evaltest.FromPattern("P0 +/+", "P1 +/+"), part))
	if !strings.Contains(fmt.Sprint(err), "b.eval.json: it does not judge S2") {
		t.Fatal(err)
	}
}

func recalls(c *Comparison) string {
	var all []string
	for _, one := range c.Implementations {
		all = append(all, one.PooledRecall.Exact())
	}
	return fmt.Sprint(all, len(c.Pool.Proposals), c.Pool.Confirmed)
}

func TestPooledRecallFollowsTheUsersWord(t *testing.T) {
	paths := save(t,
		adding("A loan lasts from 1 to 21 days", "Locker calls time out", "Log each refusal", "!Add a waiting list"),
		adding("Loans must last 1 to 30 days", "log each refusal.", "Give up on a slow service"),
		adding())
	c := must(Open(t.Context(), paths))
	expect := func(want string) {
		t.Helper()
		// A later run, with the files in another order, has the same answer.
		if got, later := recalls(c), recalls(must(Open(t.Context(), []string{paths[2], paths[1], paths[0]}))); got != want || later != want {
			t.Errorf("got %s, and later %s; want %s", got, later, want)
		}
	}
	expect("[3/4 3/4 n/a] 1 false")
	if got := c.Render(document.Terminal); !strings.Contains(got, "Pooled recall (unconfirmed)") || !strings.Contains(got, "a:A1=b:A1") {
		t.Error(got)
	}
	c = must(c.Decide(false, c.Pool.Proposals...))
	expect("[3/5 3/5 n/a] 0 true")
	c = must(c.Decide(true, must(c.ParsePairs([]string{"B:a1=a:A1", "a:A2=" + paths[1] + ":A3"}))...))
	expect("[1 1 n/a] 0 true")
	if _, err := c.Decide(false, must(c.ParsePairs([]string{"a:A3=b:A2"}))...); !strings.Contains(fmt.Sprint(err), "the same wording") {
		t.Error(err)
	}
	for pair, want := range map[string]string{"a:A1": "is no pair", "a=b": "names no addition", "a:A4=b:A1": "no valid addition A4", "a:A1=z:A1": "is none of a, b, c"} {
		if _, err := c.ParsePairs([]string{pair}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", pair, err)
		}
	}
}

func TestProposalsNeverJoinWhatOneJudgeKeptApart(t *testing.T) {
	c := must(Open(t.Context(), save(t, adding("Limit the name length", "Limit the title length"), adding("Limit the length of a name field"))))
	if got := recalls(c); got != "[1 1/2] 1 false" || c.Pool.Proposals[0].A.ID != "A1" {
		t.Fatal(got, c.Pool.Proposals)
	}
}

func FuzzParsePairs(f *testing.F) {
	c := must(Open(f.Context(), save(f, adding("one"), adding("two"))))
	f.Add("a:A1=b:A1")
	f.Add("=:=:")
	f.Fuzz(func(t *testing.T, written string) {
		if pairs, err := c.ParsePairs([]string{written}); err == nil && (pairs[0].A.Text == "" || pairs[0].B.Text == "") {
			t.Fatalf("%q gives %v", written, pairs)
		}
	})
}
