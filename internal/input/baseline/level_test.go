package baseline

import (
	"strings"
	"testing"
)

func TestACheckThatNamesItsLevelKeepsIt(t *testing.T) {
	file := parse(t, "## AC1 — Pay\nI-checks:\n- I1. a\n\nT-checks (unit required for sums; e2e required for pages):\n"+
		"- T1. unit test asserts b\n- T2. An e2e test asserts c\n- T3. the unit price is asserted\n")
	got := shape(file.Baseline)
	for _, want := range []string{"T1unit=", "T2e2e=", "T3e2e="} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
