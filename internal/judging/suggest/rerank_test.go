package suggest

import (
	"fmt"
	"strings"
	"testing"
)

func indexOf(t *testing.T, files map[string]string) *Index {
	return must(Build(t.Context(), openChange(t, map[string]string{"LICENSE": "x"}, files), nil))(t)
}

func TestTheFocusIsTheDecidingLines(t *testing.T) {
	filler := strings.Repeat("  step(order)\n", 15)
	x := indexOf(t, map[string]string{
		"till.ts":      "function pay(order) {\n" + filler + "  if (coupon.expired) throw new Error()\n" + filler + "}\n",
		"till.test.ts": "it('pays', () => {\n" + filler + "  expect(pay(coupon)).toThrow()\n" + filler + "})\n",
	})
	e := asking("", "An expired coupon is refused", "The coupon's refusal is asserted", "")
	for entry := range e.AllChecks() {
		for _, hint := range x.ForCheck(e, entry.Ref, 1) {
			focus := hint.Focus
			isInside := hint.First <= focus.First && focus.Last <= hint.Last && focus.Last-focus.First < MaxFocusLines
			if !isInside || entry.ID != "I2" && (focus.First > 17 || focus.Last < 17) {
				t.Errorf("%s: %s has the focus %v", entry.Ref, hint.Span, focus)
			}
		}
	}
	if top(x.ForCheck(e, "S1.AC1.I1", 1)) != "till.ts:1-33" || top(x.ForCheck(e, "S1.AC1.T1", 1)) != "till.test.ts:1-33" {
		t.Error("the hints are not the whole function and the whole test")
	}
}

func TestWhatTheCriterionsCodeCallsRises(t *testing.T) {
	x := indexOf(t, map[string]string{
		"a.ts": "function alpha(n) {\n  return round(n)\n}\n",
		"b.ts": "function omega(n) {\n  return round(n)\n}\n",
		"c.ts": "function invoice(n) {\n  return omega(n)\n}\n",
	})
	if got := top(x.ForCheck(asking("On an invoice", "It is rounded", "It is so", ""), "S1.AC1.I1", 5)); got != "b.ts:1-3" {
		t.Errorf("the top hint is %s", got)
	}
}

func TestAUseCaseGetsOneHintOfEachFileFirst(t *testing.T) {
	useCase := "The clerk opens the register and enters an absence"
	for i := range 30 {
		useCase += fmt.Sprint(" ", 100+i)
	}
	function := func(name, body string) string { return "function " + name + "() {\n  " + body + "\n}\n" }
	x := indexOf(t, map[string]string{
		"absence.ts": function("enterAbsence", "register(clerk)") + function("openRegister", "absence(clerk)"),
		"staff.ts":   function("staff", "clerk()"),
	})
	hints := x.ForCheck(asking("", useCase, "It is so", ""), "S1.AC1.I1", 5)
	if len(hints) != 3 || hints[0].Path != "absence.ts" || hints[1].Path != "staff.ts" {
		t.Errorf("the hints are %v", hints)
	}
}
