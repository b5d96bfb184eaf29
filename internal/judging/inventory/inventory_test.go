package inventory

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

type files = map[string]string

func findIn(t *testing.T, options subject.Options) Found {
	t.Helper()
	s, err := subject.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	found, err := Find(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// findChange commits one tree and then another.
func findChange(t *testing.T, before, after files) Found {
	t.Helper()
	repo := gittest.New(t)
	base := repo.Commit("base", before)
	repo.Git("rm", "-rq", "--ignore-unmatch", ".")
	return findIn(t, subject.Options{Repo: repo.Dir, Base: base, Head: repo.Commit("change", after)})
}

func (f Found) String() string {
	var parts []string
	for _, test := range f.Tests {
		parts = append(parts, fmt.Sprintf("%s [%s] %s x%d %s", test.Span, test.Group, test.Name, test.Count, test.Level))
	}
	for _, older := range f.Older {
		parts = append(parts, fmt.Sprintf("older %s %d", older.Path, older.Count))
	}
	return strings.Join(parts, "; ")
}

func it(name string, body ...string) string {
	return fmt.Sprintf("it(%q, () => {\n  %s\n})\n", name, strings.Join(body, "\n  "))
}

func goTable(rows ...string) string {
	return "func TestPrice(t *testing.T) {\n\ttests := []row{\n\t\t" + strings.Join(rows, ",\n\t\t") +
		",\n\t}\n\tfor _, c := range tests {\n\t\tt.Run(c.name, func(t *testing.T) {})\n\t}\n}\n"
}

func TestFind(t *testing.T) {
	adds, removes := it("adds", "expect(add(1)).toBe(1)"), it("removes", "expect(remove(1)).toBe(0)")
	long := []string{"const cart = new Cart(catalogue)", "cart.add(catalogue.first())", "cart.add(catalogue.last())", "expect(cart.total()).toBe(3)"}
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"a new file": {
			nil, files{"e2e/a.test.ts": "describe('cart', () => {\n" + adds + "})\n"},
			"e2e/a.test.ts:2-4 [cart] adds x1 e2e",
		},
		"one more in an old file": {
			files{"a.test.ts": adds, "same.test.ts": removes}, files{"a.test.ts": removes + adds, "same.test.ts": removes},
			"a.test.ts:1-3 [] removes x1 unit; older a.test.ts 1",
		},
		"an edited test":     {files{"a.test.ts": adds}, files{"a.test.ts": it("adds", "other()")}, "older a.test.ts 1"},
		"a renamed test":     {files{"a.test.ts": adds}, files{"a.test.ts": it("puts in", "expect(add(1)).toBe(1)")}, "older a.test.ts 1"},
		"a renamed file":     {files{"a.test.ts": adds + removes}, files{"test/b.test.ts": adds + removes}, "older test/b.test.ts 2"},
		"a new group around": {files{"a.test.ts": adds}, files{"a.test.ts": "describe('cart', () => {\n" + adds + "})\n"}, "older a.test.ts 1"},
		"renamed and touched": {
			files{"a.test.ts": it("totals", long...)}, files{"a.test.ts": it("sums", append([]string{"reset()"}, long...)...)},
			"older a.test.ts 1",
		},
		"a split file": {
			files{"a.test.ts": adds + removes}, files{"a.test.ts": adds, "b.test.ts": removes + it("clears", "clear()")},
			"b.test.ts:4-6 [] clears x1 unit; older a.test.ts 1; older b.test.ts 1",
		},
		"a copy is new": {
			files{"z.test.ts": adds}, files{"z.test.ts": adds + "\n", "b.test.ts": adds},
			"b.test.ts:1-3 [] adds x1 unit; older z.test.ts 1",
		},
		"another in its place": {files{"a.test.ts": adds}, files{"a.test.ts": removes}, "a.test.ts:1-3 [] removes x1 unit"},
		"rows added": {
			files{"a_test.go": goTable(`{"one", 1}`)}, files{"a_test.go": goTable(`{"one", 1}`, `{"two", 2}`, `{"three", 3}`)},
			"a_test.go:1-10 [] TestPrice (new rows) x2 unit; older a_test.go 1",
		},
		"a row edited, one replaced": {
			files{"a_test.go": goTable(`{"one", 1}`, `{"two", 2}`)}, files{"a_test.go": goTable(`{"one", 11}`, `{"three", 3}`)},
			"a_test.go:1-9 [] TestPrice (new rows) x1 unit; older a_test.go 1",
		},
		"a row dropped": {files{"a_test.go": goTable(`{"one", 1}`, `{"two", 2}`)}, files{"a_test.go": goTable(`{"one", 1}`)}, "older a_test.go 1"},
		"inline in Rust": {
			files{"src/lib.rs": "fn f() {}\n"}, files{"src/lib.rs": "fn f() {}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() {}\n}\n"},
			"src/lib.rs:4-5 [tests] works x1 unit",
		},
		"not tests": {nil, files{"db.py": "def test_connection():\n    pass\n", "testdata/a_test.go": goTable("{}"), "vendor/a/a_test.go": goTable("{}")}, ""},
		"a client":  {nil, files{"test_a.py": "from x import TestClient\ndef test_a():\n    pass\n"}, "test_a.py:2-3 [] test_a x1 e2e"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := findChange(t, c.before, c.after).String(); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestFindOnARealChange(t *testing.T) {
	clones := os.Getenv("SPECJUDGE_CLONES")
	if _, err := os.Stat(clones + "/task-orchestrator-mcp"); clones == "" || err != nil {
		t.Skip("needs a clone of 108yen/task-orchestrator-mcp in SPECJUDGE_CLONES")
	}
	found := findIn(t, subject.Options{Repo: clones + "/task-orchestrator-mcp", Base: "0a8eda81f62c", Head: "a4ece661738d"})
	if found.Count() != 141 {
		t.Errorf("found %d added tests, want 141", found.Count())
	}
}

func at(name string, first, count int) scoring.Test {
	return scoring.Test{Name: name, Count: count, Level: scoring.Unit, Span: scoring.Span{Path: "a_test.go", First: first, Last: first + 4}}
}

func met(ref scoring.CheckRef, line int) scoring.Action {
	return scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: evaltest.Cite("a_test.go", line, "x")}}
}

func TestRefreshKeepsTheJudgesWork(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/?")
	found := Found{Tests: []scoring.Test{at("a", 10, 1), at("b", 20, 3)}, Older: []scoring.OlderTests{{Path: "a_test.go", Count: 2}}}
	evaltest.Must(e, found.Actions(e)...)
	if !e.Inventory.Taken || len(e.Inventory.Tests) != 2 || len(e.Inventory.Older) != 1 {
		t.Fatalf("taken as %+v", e.Inventory)
	}
	a, b, own := e.Inventory.Tests[0], e.Inventory.Tests[1], at("several by hand", 60, 4)
	a.Tier, a.Worth = scoring.NiceToHave, scoring.HighWorth
	b.Tier, b.Count, b.Level = scoring.Necessary, 7, scoring.Outcome
	own.ID = e.NextTestID()
	evaltest.Must(e, scoring.SetTest{Test: a}, scoring.SetTest{Test: b}, scoring.SetTest{Test: own}, met("S1.AC1.T1", 41))
	if actions := found.Actions(e); len(actions) != 0 {
		t.Errorf("nothing changed, yet there are actions: %v", actions)
	}

	found.Tests = []scoring.Test{at("new", 10, 1), at("b", 30, 3), at("a", 40, 1), at("covered", 62, 1)}
	evaltest.Must(e, found.Actions(e)...)
	fresh := at("new", 10, 1)
	fresh.ID = "E4"
	a.Span, b.Span = found.Tests[2].Span, found.Tests[1].Span
	a.Tier, a.Worth = "", "" // it now lies on cited lines
	if want := []scoring.Test{a, b, own, fresh}; !slices.Equal(e.Inventory.Tests, want) {
		t.Errorf("got  %+v\nwant %+v", e.Inventory.Tests, want)
	}
}

func TestNoTestsIsAnInventoryToo(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/?")
	if evaltest.Must(e, Found{}.Actions(e)...); !e.Inventory.Taken {
		t.Error("the inventory is not taken")
	}
}

func TestAnImportedInventoryIsNotCountedTwice(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/?")
	evaltest.Must(e, scoring.TakeInventory{Taken: true}, scoring.SetTest{Test: scoring.Test{ID: "E1", Name: "all", Count: 5, Imported: true}})
	if actions := (Found{Tests: []scoring.Test{at("a", 10, 1)}}).Actions(e); len(actions) != 0 {
		t.Errorf("got %v", actions)
	}
}

func TestProposeTiers(t *testing.T) {
	e := evaltest.FromPattern("P0 ?/?????", "P1 ?/?")
	e.Baseline.Stories[0].ACs[0].Checks[2].Text = "A 409 is asserted for a second trial"
	var found Found
	for i, name := range []string{"starts with no error", "second trial", "TestStart_InvalidPlan", "tiered", "lists", "uncited"} {
		found.Tests = append(found.Tests, at(name, 10*i+1, 1))
	}
	evaltest.Must(e, found.Actions(e)...)
	tiered := e.Inventory.Tests[3]
	tiered.Tier = scoring.Secondary
	evaltest.Must(e, met("S1.AC1.T1", 2), met("S1.AC1.T2", 12), met("S1.AC1.T3", 22), met("S1.AC1.T4", 32), met("S2.AC1.T1", 42), scoring.SetTest{Test: tiered})
	var got []string
	for _, proposal := range ProposeTiers(e) {
		got = append(got, fmt.Sprint(proposal.Test.ID, " ", proposal.Test.Tier, " ", proposal.CitedBy))
		evaltest.Must(e, scoring.SetTest{Test: proposal.Test})
	}
	want := []string{"E1 Necessary [S1.AC1.T1]", "E2 Secondary [S1.AC1.T2]", "E3 Secondary [S1.AC1.T3]", "E5 Secondary [S2.AC1.T1]"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	if again := ProposeTiers(e); len(again) != 0 {
		t.Errorf("confirmed, yet proposed again: %v", again)
	}
}
