package suggest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

func openChange(t *testing.T, before, after map[string]string) *subject.Subject {
	repo := gittest.New(t)
	s := must(subject.Open(t.Context(), subject.Options{Repo: repo.Dir, Base: repo.Commit("base", before), Head: repo.Commit("change", after)}))(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func shop(t *testing.T) *Index {
	before, after := map[string]string{}, map[string]string{"logo.png": "\x00"}
	for _, file := range must(txtar.ParseFile("testdata/shop.txtar"))(t).Files {
		if name, isOld := strings.CutPrefix(file.Name, "base/"); isOld {
			before[name] = string(file.Data)
		} else {
			after[name] = string(file.Data)
		}
	}
	derived := []string{"specs/cart/spec.md", "specs/cart/tasks.md", "specs/cart/plan.md", "specs/cart/checklists/requirements.md", "specs/gone.md"}
	return must(Build(t.Context(), openChange(t, before, after), derived))(t)
}

// asking makes an evaluation of one criterion, with the checks I1, I2 and T1.
func asking(criterion, code, test string, level scoring.Level) *scoring.Evaluation {
	e := evaltest.FromPattern("P0 ??/?")
	e.Baseline.Stories[0].Title = "Shopping"
	ac := &e.Baseline.Stories[0].ACs[0]
	ac.Text, ac.Checks[0].Text, ac.Checks[1].Text, ac.Checks[2].Text, ac.Checks[2].Level = criterion, code, "Likewise", test, level
	return e
}

func cite(e *scoring.Evaluation, ref scoring.CheckRef, path string, line int) {
	evaltest.Must(e, scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Verdict: scoring.Met, Citations: evaltest.Cite(path, line, "x")}})
}

func top(hints []Hint) string {
	if len(hints) == 0 {
		return ""
	}
	return hints[0].String()
}

func TestTopHintForCode(t *testing.T) {
	x := shop(t)
	for why, c := range map[string][3]string{
		"words of a name":          {"", "An item is added to the cart", "src/cart.ts:14-19"},
		"synonyms":                 {"", "A new cart gets a unique identifier", "src/cart.ts:8-12"},
		"short forms":              {"", "The validation set falls back to the training set", "src/cart.ts:31-34"},
		"the diff surface first":   {"", "The shipping fee is computed", "src/cart.ts:21-24"},
		"new lines first":          {"", "A price is rounded to cents", "src/prices.ts:6-9"},
		"an unchanged neighbour":   {"", "A coupon cannot be redeemed twice", "src/coupon.ts:1-6"},
		"not an inline test":       {"", "The tax is a fifth", "src/tax.rs:1-5"},
		"a Japanese criterion":     {"商品を追加できること", "It happens", "src/cart.ts:14-19"},
		"a Portuguese check":       {"", "É possível adicionar um produto", "src/cart.ts:14-19"},
		"nothing like it anywhere": {"", "Zebras migrate", ""},
	} {
		e := asking(c[0], c[1], "It is so", "")
		e.Baseline.Stories[0].Title = ""
		hints := x.ForCheck(e, "S1.AC1.I1", 50)
		if got := top(hints); got != c[2] {
			t.Errorf("%s: got %s, want %s", why, got, c[2])
		}
		for _, hint := range hints {
			if !strings.HasPrefix(hint.Path, "src/") || strings.Contains(hint.Path, ".test.") || hint.Path == "src/tax.rs" && hint.Last > 5 {
				t.Errorf("%s: %s is not production code", why, hint.Span)
			}
		}
	}
}

func TestTopHintForTests(t *testing.T) {
	x := shop(t)
	for _, c := range []struct {
		text  string
		level scoring.Level
		want  string
	}{
		{"Adding an item is asserted", scoring.Unit, "src/cart.test.ts:12-15"},
		{"Adding an item is asserted", scoring.E2E, "e2e/cart.test.ts:1-4"},
		{"Adding an item is asserted to be refused", scoring.Unit, "src/cart.test.ts:8-10"},
		{"The tax is asserted", scoring.Unit, "src/tax.rs:11-14"},
	} {
		if got := top(x.ForCheck(asking("", "It is so", c.text, c.level), "S1.AC1.T1", 5)); got != c.want {
			t.Errorf("%s (%s): got %s, want %s", c.text, c.level, got, c.want)
		}
	}
}

func TestCitedCodeLeadsToItsTests(t *testing.T) {
	x, e := shop(t), asking("", "Everything is binned", "The outcome is asserted", scoring.Unit)
	const want = "src/cart.test.ts:19-22"
	if top(x.ForCheck(e, "S1.AC1.T1", 5)) == want {
		t.Fatal("the words alone find it, so this shows nothing")
	}
	cite(e, "S1.AC1.I1", "src/cart.ts", 27)
	if got := top(x.ForCheck(e, "S1.AC1.T1", 5)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASiblingsEvidenceRisesAndOnesOwnDoesNot(t *testing.T) {
	const source = "function redeem(order) {\n  coupon(order)\n}\n"
	x, e := indexOf(t, map[string]string{"a.ts": source, "b.ts": source}), asking("", "A coupon applies", "It is so", "")
	cite(e, "S1.AC1.I1", "b.ts", 2)
	if got := top(x.ForCheck(e, "S1.AC1.I1", 5)); got != "a.ts:1-3" {
		t.Errorf("its own verdict made %s the top hint", got)
	}
	cite(e, "S1.AC1.I2", "b.ts", 2)
	if got := top(x.ForCheck(e, "S1.AC1.I1", 5)); got != "b.ts:1-3" {
		t.Errorf("a sibling cites b.ts, yet the top hint is %s", got)
	}
}

func TestLimitsAndManyReaders(t *testing.T) {
	x, e := shop(t), asking("", "The cart", "The cart", "")
	if hints := x.ForCheck(e, "S9.AC1.I1", 5); len(hints) != 0 {
		t.Errorf("an unknown check has hints: %v", hints)
	}
	var readers sync.WaitGroup
	for limit := -1; limit < 4; limit++ {
		readers.Go(func() {
			if hints := x.ForCheck(e, "S1.AC1.I1", limit); len(hints) != max(0, limit) {
				t.Errorf("got %d hints with a limit of %d", len(hints), limit)
			}
		})
	}
	readers.Wait()
}

func TestCategories(t *testing.T) {
	x, rubric := shop(t), scoring.Baseline{Categories: []string{"Gift wrapping"}}.Rubric()
	for id, want := range map[int]string{3: "specs/cart/spec.md:13", 5: "specs/cart/spec.md:8", 9: "specs/cart/spec.md:9", 11: "specs/cart/spec.md:17", 7: ""} {
		if got := top(x.ForCategory(rubric[id-1], 3)); got != want {
			t.Errorf("%s: got %s, want %s", rubric[id-1].Name, got, want)
		}
	}
}

func TestAdditions(t *testing.T) {
	x, e := shop(t), asking("A shopper adds an item to the cart", "The item is in the cart", "It is so", "")
	lines := func() (lines []int) {
		for _, addition := range x.Additions(e) {
			lines = append(lines, addition.First)
		}
		return lines
	}
	if got := lines(); !slices.Equal(got, []int{8, 9, 13}) {
		t.Fatalf("got %v", x.Additions(e))
	}
	if got := x.Additions(e)[0].Text; got != "FR-002: Two simultaneous checkouts MUST NOT both take the last unit in stock." {
		t.Errorf("got %q", got)
	}
	e.Ledger = []scoring.Addition{{ID: "A1", Citations: evaltest.Cite("specs/cart/spec.md", 9, "x")}}
	if got := lines(); !slices.Equal(got, []int{8, 13}) {
		t.Errorf("with line 9 in the ledger, got %v", got)
	}
}

func TestTasks(t *testing.T) {
	var got []string
	for _, task := range shop(t).Tasks() {
		got = append(got, fmt.Sprint(task.Span, " ", task.Text, " ", task.Done))
	}
	want := []string{
		"specs/cart/tasks.md:5 T001 Add items to the cart true", "specs/cart/tasks.md:6 Reserve stock false",
		"specs/cart/tasks.md:8 T2: Charge the card false",
		"specs/cart/plan.md:5 Write the store false", "specs/cart/plan.md:7 Write the routes false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestSearchTermsAreNames(t *testing.T) {
	x := shop(t)
	for _, c := range [][3]string{
		{"", "With FILE_PATH set, the data is persisted", "FILE_PATH"},
		{"", "The status becomes 'in progress'", "in progress"},
		{"", "The user's `--force` flag is obeyed", "--force"},
		{"", "A 409 is returned", "409"},
		{"parent_idを指定する", "It is so", "parent_id"},
		{"", "An item is added", "addItem"},
		{"", "O fluxo segue normalmente", ""},
		{"", "It is so (`Handler.cs:63-69`, Handler.cs:70, `Other.cs`), e.g. in and/or FR-012", ""},
		{"", "An error is returned", ""},
	} {
		got := append(x.SearchTerms(asking(c[0], c[1], "", ""), "S1.AC1.I1"), "")
		if got[0] != c[2] {
			t.Errorf("%s: got %q, want %q first", c[1], got, c[2])
		}
	}
}

func TestUnchangedFilesAreTheNearestFew(t *testing.T) {
	before := map[string]string{"z/near.go": "var a1 int\n", "test/deep/cart_test.go": "var a1 int\n"}
	for i := range targetFiles + 20 {
		before[fmt.Sprintf("a/far/f%d.go", i)] = "var a1 int\n"
	}
	x := must(Build(t.Context(), openChange(t, before, map[string]string{"z/cart.go": "var a1 int\n"}), nil))(t)
	if len(x.documents) != targetFiles || x.documents["z/near.go"] == nil || x.documents["test/deep/cart_test.go"] == nil {
		t.Errorf("indexed %d files; want %d, with the neighbour and the namesake", len(x.documents), targetFiles)
	}
}

func TestBuildCanBeCancelled(t *testing.T) {
	s := openChange(t, nil, map[string]string{"a.go": "package a\n"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ctx, s, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFormsOfAWordMeet(t *testing.T) {
	for _, forms := range []string{
		"create creates created creating creation Create", "id ids IDs ID", "run runs running", "retry retries retried",
		"config configured configuration configuração", "status statuses", "parent_id parentId ParentID PARENT_ID", "ユーザー ユーザ",
	} {
		all := strings.Fields(forms)
		for _, form := range all {
			if nameTerm(form) != nameTerm(all[0]) {
				t.Errorf("%s does not meet %s", form, all[0])
			}
		}
	}
	if nameTerm("author") == nameTerm("authorized") {
		t.Error("an author is taken for authorization")
	}
}

// FuzzPassages shows that hints are short, lie in the file and do not overlap.
func FuzzPassages(f *testing.F) {
	for _, file := range must(txtar.ParseFile("testdata/shop.txtar"))(f).Files {
		f.Add(file.Name, string(file.Data))
	}
	long := strings.Repeat("    // why\n    step(one)\n", 100)
	f.Add("a.go", "func f() {\n"+long+"  if a {\n"+long+"  }\n}\n")
	f.Add("a.test.ts", "describe('a', () => {\n"+long+"  it('b', () => {\n"+long+"  })\n})\n")
	f.Add("A.java", "class A {\n"+strings.Repeat("  // why\n", 90)+"  void f() {}\n"+long+"}\n")
	f.Add("spec.md", "- a\rb\n"+long+"```\n"+long)
	f.Fuzz(func(t *testing.T, name, text string) {
		lines, end := strings.Split(text, "\n"), 0
		readStatements(name, lines)
		for _, p := range newDocument(name, filekind.Of(name), lines).passages {
			if p.first <= end || p.last < p.first || p.last > len(lines) || p.last-p.first >= MaxLines || priorOf(p) <= 0 {
				t.Fatalf("passage %d-%d after line %d, of %d", p.first, p.last, end, len(lines))
			}
			end = p.last
		}
	})
}

func TestAClaimLeadsToTheFileAndTheFunctionThatItNames(t *testing.T) {
	x := shop(t)
	for evidence, want := range map[string]string{"": "src/cart.ts:14-19", "`src/.../prices.ts`.": "src/prices.ts", "see shippingFee": "src/cart.ts:21-24"} {
		e := asking("", "An item counts", "It is so", "")
		evaltest.Must(e, scoring.SetCheck{Ref: "S1.AC1.I1", Judgement: scoring.Judgement{Claim: &scoring.Claim{Verdict: scoring.Met, Evidence: evidence}}})
		if got := top(x.ForCheck(e, "S1.AC1.I1", 5)); !strings.HasPrefix(got, want) {
			t.Errorf("with %q the top hint is %s, want %s", evidence, got, want)
		}
	}
}
