package reportparse

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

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

// tally gives each criterion its I and T: from its rows, or else as stated.
func (b *builder) tally() {
	hasRows := map[Axis]bool{}
	for _, ac := range b.criteria.all {
		rows := TalliesOf(ac.Rows)
		for _, row := range ac.Rows {
			hasRows[row.Axis] = true
		}
		ac.I, ac.T = rows.I, rows.T
		slices.SortStableFunc(ac.Rows, func(a, b *Row) int { return cmp.Compare(a.Axis, b.Axis) })
	}
	if b.Kind = StatedOnly; len(hasRows) > 0 {
		b.Kind = PerCheck
	}
	for _, ac := range b.criteria.all {
		b.takeFigures(ac, Implementation, &ac.I, hasRows)
		b.takeFigures(ac, Tests, &ac.T, hasRows)
		for _, e := range ac.figures {
			if e.isScore {
				b.Stated = append(b.Stated, Statement{Line: e.line, Of: ACScore, AC: ac.AC, Figure: e.figure})
			}
		}
	}
}

func (b *builder) takeFigures(ac *acDraft, axis Axis, share *Figure, hasRows map[Axis]bool) {
	var source *entry
	for _, e := range ac.figures {
		switch {
		case e.axis != axis:
		case !share.Known() && hasRows[axis] && ac.first.table != e.table && e.figure.Counted():
			b.doubt(RowsIncomplete, e.line, "%s is given %s = %s, and has no row for its %s-checks", ac.Label, axis, e.figure.Count(), axis)
		case !share.Known() && hasRows[axis] && ac.first.table != e.table:
			b.hunch(RowsIncomplete, e.line, "%s is given %s = %s, and has no row for its %s-checks", ac.Label, axis, e.figure, axis)
		case !share.Known(), source != nil && !share.Counted() && e.figure.Counted():
			*share, source, b.Kind = e.figure, e, PerAC
		case source != nil && source.table == e.table && share.Counted() && e.figure.Counted() && e.line != source.line:
			*share = share.plus(e.figure)
			b.hunch(GroupingUnclear, e.line, "%s has a second row in this table: they are two parts of it, or two stories", ac.Label)
		case source != nil && source.table == e.table && e.line != source.line:
			b.doubt(GroupingUnclear, e.line, "%s has a second row in this table, and it is not said how they combine", ac.Label)
		default:
			b.Stated = append(b.Stated, Statement{Line: e.line, Of: axis.quantity(), AC: ac.AC, Figure: e.figure})
		}
	}
}
