package calibration

import (
	"strings"
	"testing"
)

func TestAJudgeWhoMarkedFewChecksGetsNoMisleadingKappa(t *testing.T) {
	model := strings.Repeat("+", 83) + "-------/"
	person := strings.Repeat("?", 74) + strings.Repeat("+", 8) + "--------/"
	a := analyse(t, open(t, panel(t, model, person)))
	for _, figure := range a.Interpretations() {
		if strings.HasPrefix(figure.Value, "-") || strings.Contains(figure.Text, "chance") && strings.HasPrefix(figure.Text, "No") {
			t.Errorf("15 of 16 agree, and %s is %s: %s", figure.Name, figure.Value, figure.Text)
		}
		if figure.Name == "Fleiss' kappa" && !strings.HasPrefix(figure.Value, "0.87 ") {
			t.Errorf("over the shared checks, Fleiss' kappa is not %s", figure.Value)
		}
	}
}
