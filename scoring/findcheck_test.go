package scoring_test

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestACheckIsFoundByTheSpecsOwnLabels(t *testing.T) {
	checks := []scoring.Check{{ID: "I1", Text: "It boils"}, {ID: "T1", Text: "Boiling is asserted"}}
	ac := func(id scoring.ACID, label string) scoring.AC {
		return scoring.AC{ID: id, Label: label, Text: "It boils", Checks: checks}
	}
	e := &scoring.Evaluation{Baseline: scoring.Baseline{Stories: []scoring.Story{
		{ID: "S1", Label: "US1", ACs: []scoring.AC{ac("AC1", "M1-R6"), ac("AC2", "1.2"), ac("AC3", "Twice")}},
		{ID: "S2", Label: "US7", ACs: []scoring.AC{ac("AC1", "M1-R60"), ac("AC2", "Twice"), ac("AC4", "AC3")}},
	}}}
	for name, want := range map[string]string{
		"m1-r6.i1": "S1.AC1.I1", "M1-R60.T1": "S2.AC1.T1", "1.2.T1": "S1.AC2.T1", "US7.AC1.I1": "S2.AC1.I1",
		"S2.Twice.I1": "S2.AC2.I1", "US1.Twice.I1": "S1.AC3.I1", "AC3.I1": "S1.AC3.I1",
		"Twice.I1": "full name: S1.AC3.I1, S2.AC2.I1", "M1-R6": "full name: S1.AC1.I1, S1.AC1.T1",
		"M1-R6.I9": "unknown check", "": "unknown check",
	} {
		ref, err := e.FindCheck(name)
		if string(ref) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %q, %v; want %s", name, ref, err, want)
		}
	}
}
