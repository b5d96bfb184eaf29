package tests_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestBreakingTheCode(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("it needs python3, whose tests start fastest")
	}
	k := fixture.NewKettle(t, workspace.Request{}, map[string]string{
		"heat.py": "def temperature():\n    spare = 1\n    return 100\n",
		"test_heat.py": "import unittest, heat\n\nclass Heat(unittest.TestCase):\n    def test_it(self):\n" +
			"        self.assertEqual(heat.temperature(), 100)\n",
	})
	const ref = "S1.AC1.T1"
	want := func(outcome scoring.MutationOutcome) {
		t.Helper()
		if got, _ := k.Stored().CurrentMutation(ref); got.Outcome != outcome {
			t.Fatalf("the file has %+v, want %q:\n%s", got, outcome, k.Screen())
		}
	}
	k.Type("3fheat.py:3<enter>m6T").Sees("Run these commands?", "specjudge_unittest")
	want("")
	time.Sleep(450 * time.Millisecond)
	k.Type("Y").Sees("first hints").Type("]").Sees("noticed a change")
	k.Type("m<shift+tab>").Sees("stale").Type("T").Lacks("Run these commands?").Sees("100 → 101")
	want(scoring.MutationCaught)
	k.Type("A").Sees("101 != 100").Type("<ctrl+t>").Sees("this is a test")
	k.Type("fheat.py:2<enter><ctrl+t>0<enter>").Sees("1 → 10")
	want(scoring.MutationMissed)
}
