package reportread

import "github.com/specjudge/specjudge/scoring"

// Tallies count rows by axis, and those of them that are MET.
type Tallies struct{ I, T Figure }

func (t *Tallies) count(row *Row) {
	one := Figure{Total: 1}
	if row.Verdict == scoring.Met {
		one.Met = 1
	}
	if row.Axis == Tests {
		t.T = t.T.plus(one)
	} else {
		t.I = t.I.plus(one)
	}
}

// TalliesOf counts the rows.
func TalliesOf(rows []*Row) Tallies {
	var tallies Tallies
	for _, row := range rows {
		tallies.count(row)
	}
	return tallies
}

// Plus adds the counts. A decimal has none.
func (t Tallies) Plus(other Tallies) Tallies { return Tallies{t.I.plus(other.I), t.T.plus(other.T)} }

// Of is the tally of one axis.
func (t Tallies) Of(axis Axis) Figure {
	if axis == Tests {
		return t.T
	}
	return t.I
}
