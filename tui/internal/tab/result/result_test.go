package result_test

import (
	"path/filepath"
	"testing"

	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestTheResultRanksGapsAndJumpsToThem(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("mxbeep<tab>Beep<enter>m6mxassert it<tab><ctrl+u>empty<enter>8").Sees("0.65 Partial", "13/20", "NEEDS_FIXES", "+0.20", "# Evaluation")
	k.Type("<enter>").Sees("[6 Tests", "fix: assert it")
	k.Type("=").Sees("AC1 = 3/5 · I 1/2 + 2/5 · T 1/1 = 7/10 (0.70)", "Final = (3·S1) / 3 = 13/20 (0.65)")
	k.Type("<esc>ww").Sees("Report written")
	if reports, _ := filepath.Glob(filepath.Join(filepath.Dir(k.Path), "*-boil-water-*.md")); len(reports) != 2 {
		t.Errorf("two presses wrote %v", reports)
	}
}

func TestWhatIsStillOpenIsListedAndLeadsToItsTab(t *testing.T) {
	k := fixture.DerivedKettle(t)
	k.Type("m8").Sees("2 I-checks", "10 categories", "the scope list", "2 T-checks", "the test inventory", "4 gates")
	k.TypeUntil("<tab>", "▸○ 4 gates")
	k.Type("<enter>").Sees("[7 Gates")
}

func TestAGapsSeverityCanBeChanged(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("xheat it<tab>Heat<enter>8E").Sees("Severity of S1.AC1.I1").Type("l").Sees("low severity")
	k.Open()
	k.Type("8").Sees("low severity")
}
