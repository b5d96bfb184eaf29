package judge

import (
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/rejudge"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

func TestALaterRoundShowsOldBesideNewAndOneKeyConfirms(t *testing.T) {
	k := plainKettle(t)
	must(t, k.Type("f:15-17<enter>mxbeep<enter>f:12-14<enter>m").Close())
	k.repo.Commit("faster", map[string]string{"kettle.go": "// Moved down.\n" + strings.Replace(kettleAfter, "k.Celsius++", "k.Celsius += 2", 1)})
	k.openNextRound(t)

	k.Sees("round 2", "before kettle.go:15-17", "-  16     k.Celsius++", "k.Celsius += 2", "space confirm MET")
	k.Resize(80, 24).Sees("before kettle.go:15-17", "k.Celsius += 2")
	k.Type("<space>").Sees("UNMET before", "space confirm UNMET").Lacks("before kettle.go").Type("<space>").Sees("Code is done")
	k.holds("S1.AC1.I1", "MET [kettle.go:16-18]")
	k.holds("S1.AC1.I2", "UNMET []")
	k.Type("<tab>").Sees("carried from the round before")
	k.holds("S1.AC2.I1", "MET [kettle.go:13-15]")
}

func TestOverturningAnUnmetPointsOutItsNote(t *testing.T) {
	k := plainKettle(t)
	must(t, k.Type("cnot there<enter>xadd it<enter>").Close())
	k.repo.Commit("fixed", map[string]string{"kettle.go": kettleAfter + "// Done.\n"})
	k.openNextRound(t)
	k.Sees("UNMET before").Type("f:15-17<enter>m").Sees("S1.AC1.I1 is MET now, and keeps its note")
}

func (k *kettle) openNextRound(t *testing.T) {
	round, err := rejudge.Prepare(t.Context(), k.path, k.stored(), rejudge.Request{Head: "HEAD"})
	must(t, err)
	round.Close()
	must(t, evalfile.Create(round.Path, round.Evaluation))
	k.path = round.Path
	k.open()
}

func TestACitationThatOnlyGainedLinesShowsThem(t *testing.T) {
	k := plainKettle(t)
	must(t, k.Type("f:15-17<enter>m").Close())
	k.repo.Commit("slower", map[string]string{"kettle.go": strings.Replace(kettleAfter, "k.Celsius++", "k.Celsius++\n\t\tk.Litres--", 1)})
	k.openNextRound(t)
	k.Sees("   16     k.Celsius++", "+     k.Litres--", "   17 }")
}
