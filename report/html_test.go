package report

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestScoreBar(t *testing.T) {
	got := string(scoreBar(scoring.Fraction(2, 3)))
	if !strings.Contains(got, `"bar warn"`) || !strings.Contains(got, "width:66.7%") {
		t.Errorf("got %s", got)
	}
	if got := scoreBar(scoring.Score{}); got != "" {
		t.Errorf("an unknown score is drawn: %s", got)
	}
}
