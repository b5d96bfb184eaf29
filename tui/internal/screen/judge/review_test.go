package judge_test

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestALaterRoundShowsOldBesideNewAndOneKeyConfirms(t *testing.T) {
	k := fixture.PlainKettle(t)
	fixture.Must(t, k.Type("f:15-17<enter>mxbeep<tab>Beep<enter>f:12-14<enter>m").Close())
	k.Repo.Commit("faster", map[string]string{"kettle.go": "// Moved down.\n" + strings.Replace(fixture.KettleCode, "k.Celsius++", "k.Celsius += 2", 1)})
	k.OpenNextRound()

	k.Sees("round 2", "before kettle.go:15-17", "-  16     k.Celsius++", "k.Celsius += 2", "space confirm MET")
	k.Resize(80, 24).Sees("before kettle.go:15-17", "k.Celsius += 2")
	k.Type("<space>").Sees("UNMET before", "space confirm UNMET").Lacks("before kettle.go").Type("<space>").Sees("Code is done")
	k.Holds("S1.AC1.I1", "MET [kettle.go:16-18]")
	k.Holds("S1.AC1.I2", "UNMET []")
	k.Type("<tab>").Sees("carried from the round before")
	k.Holds("S1.AC2.I1", "MET [kettle.go:13-15]")
}

func TestOverturningAnUnmetPointsOutItsNote(t *testing.T) {
	k := fixture.PlainKettle(t)
	fixture.Must(t, k.Type("cnot there<enter>xadd it<tab>Heat<enter>").Close())
	k.Repo.Commit("fixed", map[string]string{"kettle.go": fixture.KettleCode + "// Done.\n"})
	k.OpenNextRound()
	k.Sees("UNMET before").Type("f:15-17<enter>m").Sees("S1.AC1.I1 is MET now, and keeps its note")
}

func TestACitationThatOnlyGainedLinesShowsThem(t *testing.T) {
	k := fixture.PlainKettle(t)
	fixture.Must(t, k.Type("f:15-17<enter>m").Close())
	k.Repo.Commit("slower", map[string]string{"kettle.go": strings.Replace(fixture.KettleCode, "k.Celsius++", "k.Celsius++\n\t\tk.Litres--", 1)})
	k.OpenNextRound()
	k.Sees("   16     k.Celsius++", "+     k.Litres--", "   17 }")
}
