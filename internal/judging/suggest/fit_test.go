package suggest

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

// In each case a.* wins a tie, so b.* is first only through the signal that is named.
func TestSignalsBreakATie(t *testing.T) {
	function := func(name, body string) string { return "function " + name + "(order) {\n  " + body + "\n}\n" }
	test := func(title string) string { return "it('" + title + "', () => {\n  expect(coupon()).toBe(1)\n})\n" }
	for why, c := range map[string]struct {
		ref   scoring.CheckRef
		check string
		files map[string]string
	}{
		"a view for what is seen": {"S1.AC1.I1", "The coupon is displayed",
			map[string]string{"a.ts": function("one", "coupon()"), "b.tsx": function("two", "coupon()")}},
		"no view for the rest": {"S1.AC1.I1", "The coupon is counted",
			map[string]string{"a.tsx": function("one", "coupon()"), "b.ts": function("two", "coupon()")}},
		"a guard for a failure": {"S1.AC1.I1", "A coupon gives 409",
			map[string]string{"a.ts": function("one", "yield coupon()"), "b.ts": function("two", "throw coupon()")}},
		"scaffolding last": {"S1.AC1.I1", "The coupon is counted",
			map[string]string{"a/migrations/a.ts": function("one", "coupon()"), "b/billing/b.ts": function("two", "coupon()")}},
		"a translation before a synonym": {"S1.AC1.I1", "It is deleted",
			map[string]string{"a.ts": function("one", "purge()"), "b.ts": function("two", "excluir()")}},
		"an irregular form": {"S1.AC1.I1", "It is paid",
			map[string]string{"a.ts": function("one", "coupon()"), "b.ts": function("two", "payment()")}},
		"an idiom": {"S1.AC1.I1", "The oldest leads",
			map[string]string{"a.ts": function("one", "coupon()"), "b.ts": function("two", "orderBy()")}},
		"a time's usual name": {"S1.AC1.I1", "It has its creation time",
			map[string]string{"a.ts": function("one", "createdBy()"), "b.ts": function("two", "createdAt()")}},
		"an absence for an absence": {"S1.AC1.T1", "A coupon never applies",
			map[string]string{"a.test.ts": test("large coupon"), "b.test.ts": test("nothing coupon")}},
	} {
		x := must(Build(t.Context(), openChange(t, map[string]string{"LICENSE": "x"}, c.files), nil))(t)
		if got := top(x.ForCheck(asking("", c.check, c.check, scoring.Unit), c.ref, 5)); !strings.HasPrefix(got, "b") {
			t.Errorf("%s: the top hint is %q", why, got)
		}
	}
}

func TestOverloadsAreOneHintAndOtherNeighboursAreNot(t *testing.T) {
	method := func(head string) string { return "  void " + head + " {\n    coupon.apply();\n  }\n\n" }
	source := "class Till {\n" + method("redeem(int n)") + method("redeem(String s)") + method("refund(int n)") + "}\n"
	x := must(Build(t.Context(), openChange(t, map[string]string{"LICENSE": "x"}, map[string]string{"Till.java": source}), nil))(t)
	e := asking("", "A coupon is redeemed", "It is so", "")
	hints := x.ForCheck(e, "S1.AC1.I1", 5)
	if len(hints) != 2 || hints[0].String() != "Till.java:2-8" || hints[1].String() != "Till.java:10-12" {
		t.Errorf("got %v", hints)
	}
	if first := x.ForCheck(e, "S1.AC1.I1", 1); first[0] != hints[0] {
		t.Errorf("the limit changed the top hint to %v", first[0])
	}
}
