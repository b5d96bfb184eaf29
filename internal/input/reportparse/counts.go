package reportparse

import (
	"cmp"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// CheckCounts count rows by axis, and those of them that are MET.
type CheckCounts struct{ I, T Figure }

func (t *CheckCounts) count(row *Row) {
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

// CountChecks counts the rows.
func CountChecks(rows []*Row) CheckCounts {
	var counts CheckCounts
	for _, row := range rows {
		counts.count(row)
	}
	return counts
}

// Plus adds the counts. A decimal has none.
func (t CheckCounts) Plus(other CheckCounts) CheckCounts {
	return CheckCounts{t.I.plus(other.I), t.T.plus(other.T)}
}

// Of is the count of one axis.
func (t CheckCounts) Of(axis Axis) Figure {
	if axis == Tests {
		return t.T
	}
	return t.I
}

// countChecks gives each criterion its I and T: from its rows, or else as stated.
func (b *builder) countChecks() {
	hasRows := map[Axis]bool{}
	for _, ac := range b.criteria.all {
		rows := CountChecks(ac.Rows)
		for _, row := range ac.Rows {
			hasRows[row.Axis] = true
		}
		ac.I, ac.T = rows.I, rows.T
		slices.SortStableFunc(ac.Rows, func(a, b *Row) int { return cmp.Compare(a.Axis, b.Axis) })
	}
	b.Kind = StatedOnly
	if len(hasRows) > 0 {
		b.Kind = PerCheck
	}
	for _, ac := range b.criteria.all {
		b.takeFigures(ac, Implementation, &ac.I, hasRows)
		b.takeFigures(ac, Tests, &ac.T, hasRows)
		for _, e := range ac.figures {
			if e.isScore {
				b.Statements = append(b.Statements, Statement{
					Line:     e.line,
					Quantity: ACScore,
					AC:       ac.AC,
					Figure:   e.figure,
				})
			}
		}
	}
}

// takeFigures fills in a share that has no rows from the figures that tables
// state for it. Any further figure becomes a statement to be audited.
func (b *builder) takeFigures(ac *acDraft, axis Axis, share *Figure, hasRows map[Axis]bool) {
	const noRows = "%s is given %s = %s, and has no row for its %s-checks"
	var source *entry
	for _, e := range ac.figures {
		if e.axis != axis {
			continue
		}
		rowsMissing := !share.Known() && hasRows[axis] && ac.first.table != e.table
		moreExact := source != nil && !share.Counted() && e.figure.Counted()
		secondRow := source != nil && source.table == e.table && e.line != source.line
		switch {
		case rowsMissing && e.figure.Counted():
			b.blockingWarning(RowsIncomplete, e.line, noRows, ac.Label, axis, e.figure.Count(), axis)
		case rowsMissing:
			b.tentativeWarning(RowsIncomplete, e.line, noRows, ac.Label, axis, e.figure, axis)
		case !share.Known(), moreExact:
			*share = e.figure
			source = e
			b.Kind = PerAC
		case secondRow && share.Counted() && e.figure.Counted():
			*share = share.plus(e.figure)
			b.tentativeWarning(GroupingUnclear, e.line,
				"%s has a second row in this table: they are two parts of it, or two stories", ac.Label)
		case secondRow:
			b.blockingWarning(GroupingUnclear, e.line,
				"%s has a second row in this table, and it is not said how they combine", ac.Label)
		default:
			b.Statements = append(b.Statements, Statement{
				Line:     e.line,
				Quantity: axis.quantity(),
				AC:       ac.AC,
				Figure:   e.figure,
			})
		}
	}
}
