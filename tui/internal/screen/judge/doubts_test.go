package judge_test

import (
	"testing"

	"github.com/specjudge/specjudge/tui/internal/uitest/fixture"
)

func TestADoubtIsShownDismissedAndUndone(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("]]]").Sees("doubt: nothing in production code refers to Descale")
	k.Type("m").Sees("doubt on S1.AC1.I1")
	k.Type("8").Sees("Evidence", "1 doubt")
	k.Type("3KW<enter>").Sees("needs a reason").Type("a timer calls it<enter>").Sees("dismissed: a")
	if stored := k.Stored(); len(stored.Doubts()) != 1 || stored.Doubted("S1.AC1.I1") {
		t.Errorf("stored: %v", stored.Doubts())
	}
	k.Type("u").Lacks("dismissed: a").Type("u")
	if stored := k.Stored(); len(stored.Checks)+len(stored.Examinations) > 0 {
		t.Errorf("after undoing both steps, %v and %v are left", stored.Checks, stored.Examinations)
	}
}

func TestRemovedLinesAreCitedInTheBase(t *testing.T) {
	k := fixture.PlainKettle(t)
	k.Type("B").Sees("in the base", "k.Litres = litres").Type("m")
	k.Holds("S1.AC1.I1", "MET [kettle.go:7@base]")
	k.Type("B").Sees("k.Litres += litres").Lacks("in the base")
	k.Type("K<enter>").Sees("in the base")
	k.Type("Jfgone.go<enter>").Sees("B shows the base").Type("BGm")
	k.Holds("S1.AC1.I2", "MET [gone.go:3@base]")
}
