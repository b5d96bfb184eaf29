package calibration

import (
	"fmt"
	"testing"
)

func TestEachKappaSaysWhatChanceItAllowsFor(t *testing.T) {
	a := analyse(t, open(t, panel(t, "+-/+", "+-/-")))
	wantContains(t, fmt.Sprint(a.Interpretations()),
		"given how often each judge says MET.", "given how often the whole panel says MET.")
}
