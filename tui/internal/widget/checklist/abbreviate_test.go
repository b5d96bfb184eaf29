package checklist

import (
	"testing"

	"github.com/specjudge/specjudge/scoring"
)

func TestALongSharedStartIsCut(t *testing.T) {
	const start = "The kettle with the steel base and the glass lid "
	for _, c := range []struct {
		name, text string
		sibling    scoring.Check
		want       string
	}{
		{"long start", start + "beeps", scoring.Check{ID: "I2", Text: start + "glows"}, "…lid beeps"},
		{"short start", "The kettle beeps", scoring.Check{ID: "I2", Text: "The kettle glows"}, "The kettle beeps"},
		{"other kind", start + "beeps", scoring.Check{ID: "T1", Text: start + "glows"}, start + "beeps"},
	} {
		check := scoring.Check{ID: "I1", Text: c.text}
		if got := Abbreviate(scoring.AC{Checks: []scoring.Check{check, c.sibling}}, check); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
