package reportparse

// This file holds the rule that every table of verdicts is counted, or Final is withheld. The
// readers may pass a table over by its heading. Whatever they pass over is set against what they
// counted, so no heading decides by itself that a verdict does not matter.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A verdictTable is a table that holds verdicts, or I and T, whether or not it was counted.
type verdictTable struct {
	*table
	layout
	// isCertain is false for ticks or numbers with no sign of what they are about. They are
	// taken for verdicts only if a table with the same header is counted.
	isCertain bool
}

func (t verdictTable) headerKey() string { return Key(strings.Join(t.header, "")) }

var testColumn = newPattern(`^T[- ]`)

// recordVerdicts remembers a table that may hold verdicts. isSide is set on one of E, S, R, D or the gates.
func (w *tolerantReader) recordVerdicts(t *table, isSide bool) {
	l := newLayout(t, t.context)
	if len(l.values) == 0 {
		isAboutTests := t.context.axis == Tests && t.context.axisIsExplicit || t.findColumn(testColumn) != noColumn
		if isAboutTests && !isSide {
			w.unreadTestTable = t.line
		}
		return
	}
	namesChecks := t.findColumn(iTextHeader, tTextHeader) != noColumn
	namesACs := l.prefix != "" || t.mostly(l.ac, acLabel.matches)
	isCertain := l.hasVerdictWords || namesChecks && !l.values[0].numbers
	if isCertain || !isSide {
		w.verdictTables = append(w.verdictTables, verdictTable{t, l, isCertain || namesACs})
	}
}

// A likeness says how well a row that was not counted is accounted for by those that were.
type likeness int

const (
	// unaccounted is a verdict that no counted row has.
	unaccounted likeness = iota
	// alike is a verdict that may repeat a counted one.
	alike
	// repeated is a counted check again, by its id or its words, with the same verdict.
	repeated
)

// checkUncounted withholds Final for a verdict that was passed over, unless it repeats a counted one.
func (w *tolerantReader) checkUncounted() {
	if len(w.BlockingWarnings) > 0 || w.Kind == StatedOnly {
		return
	}
	counted := w.countedLines()
	unmet := w.countUnmet()
	countedHeaders := map[string]bool{}
	for _, t := range w.verdictTables {
		if slices.ContainsFunc(t.rows, func(row *tableRow) bool { return counted[row.Line] }) {
			countedHeaders[t.headerKey()] = true
		}
	}
	for _, t := range w.verdictTables {
		if !t.isCertain && !countedHeaders[t.headerKey()] {
			continue
		}
		matcher := rowMatcher{builder: w.builder, verdictTable: t, unmetLeft: unmet, used: map[*Row]bool{}}
		const mayRepeat = "the table has verdicts that are not counted, as they may be repeats"
		switch worst, line := matcher.leastAlike(counted); {
		case worst == unaccounted:
			w.blockingWarning(TableSkipped, line,
				"the table at line %d is not counted, and no counted row has this verdict", t.line)
		case worst == alike && w.StatedFinal == nil:
			w.blockingWarning(TableSkipped, t.line, mayRepeat)
		case worst == alike:
			w.tentativeWarning(TableSkipped, t.line, mayRepeat)
		}
	}
}

// countedLines are the lines of the rows that have their place in the result.
func (w *tolerantReader) countedLines() map[int]bool {
	counted := map[int]bool{}
	for _, ac := range w.criteria.all {
		for _, row := range ac.Rows {
			counted[row.Line] = ac.I.Known() || !ac.story.hasWeight()
		}
	}
	for _, e := range w.entries {
		counted[e.line] = counted[e.line] || e.row == nil
	}
	for row := range w.Rows() {
		counted[row.Line] = true
	}
	return counted
}

// A rowMatcher pairs the rows of one table with counted rows, each at most once.
type rowMatcher struct {
	*builder
	verdictTable
	used map[*Row]bool
	// unmetLeft is how many more UNMET rows that name no criterion may be repeats.
	unmetLeft int
}

// leastAlike finds the uncounted row of the table that is worst accounted for.
func (m *rowMatcher) leastAlike(counted map[int]bool) (worst likeness, line int) {
	worst = repeated
	for _, row := range m.rows {
		if counted[row.Line] {
			continue
		}
		if found := m.likenessOf(row); found < worst {
			worst, line = found, row.Line
		}
	}
	return worst, line
}

func (m *rowMatcher) likenessOf(row *tableRow) likeness {
	named := readIDs(row.plainCell(m.ac), m.prefix)
	if m.ac == noColumn && m.context.ac != nil {
		named = m.context.ac.idCell
	}
	ac := m.criterionNamed(named)
	worst := repeated
	for _, value := range m.values {
		cell := row.plainCell(value.column)
		mark, _ := readMark(cell)
		switch {
		case value.numbers && isShare(cell) && len(named.ids) > 0:
			worst = min(worst, likenessOfShare(ac, value.axis))
		case mark == unreadable && cell != "" && ac == nil:
			// A verdict that cannot be read may be a failure.
			worst = min(worst, m.pairAnywhere(scoring.Unmet, named))
		case mark.verdict() == scoring.Open:
		case ac != nil:
			worst = min(worst, m.pairWithinAC(ac, row, value, named.check))
		default:
			worst = min(worst, m.pairAnywhere(mark.verdict(), named))
		}
	}
	return worst
}

// criterionNamed finds the one counted criterion that a cell names, or gives nil.
func (m *rowMatcher) criterionNamed(named idCell) *AC {
	if len(named.ids) != 1 {
		return nil
	}
	story := m.stories.byHeading[m.context.story]
	if name := named.ids[0].story; name != "" {
		story = m.stories.find(name, name)
	}
	if ac, _ := m.criteria.find(named.ids[0], story, nil, false); ac != nil && ac.I.Known() {
		return ac.AC
	}
	return nil
}

// likenessOfShare is for I or T as a number, which may be an earlier one of a counted criterion.
func likenessOfShare(ac *AC, axis Axis) likeness {
	if ac == nil || axis == Tests && !ac.T.Known() {
		return alike
	}
	return repeated
}

func (m *rowMatcher) pairWithinAC(ac *AC, row *tableRow, value valueColumn, inIDCell checkLabel) likeness {
	mark, _ := readMark(row.plainCell(value.column))
	inText, words := cutCheckLabel(row.plainCell(value.text))
	inColumn, _ := cutCheckLabel(row.plainCell(m.checkID))
	label := cmp.Or(inColumn, inText, inIDCell)
	axis := cmp.Or(value.axis, label.axis)
	if len(ac.Rows) == 0 {
		return likenessOfSummary(ac, mark.verdict())
	}
	fits := func(counted *Row) bool {
		return !m.used[counted] && counted.Verdict == mark.verdict() && cmp.Or(axis, counted.Axis) == counted.Axis
	}
	same := func(counted *Row) bool {
		sameWords := words != "" && Key(words) == Key(counted.Text)
		return fits(counted) && (sameWords || label.label != "" && Key(label.label) == Key(counted.Label))
	}
	switch {
	case m.take(ac.Rows, same):
		return repeated
	case m.take(ac.Rows, fits):
		return alike
	default:
		return unaccounted
	}
}

// likenessOfSummary is for a criterion that has I and T, and no rows.
func likenessOfSummary(ac *AC, verdict scoring.Verdict) likeness {
	if verdict == scoring.Unmet && ac.Score().Compare(scoring.Fraction(1, 1)) == 0 {
		return unaccounted
	}
	return alike
}

// pairAnywhere is for a row that names no one counted criterion.
func (m *rowMatcher) pairAnywhere(verdict scoring.Verdict, named idCell) likeness {
	if verdict == scoring.Met {
		return alike
	}
	m.unmetLeft--
	namesAC := len(named.ids) == 1 && (m.prefix != "" || acLabel.matches(named.ids[0].label))
	if m.unmetLeft < 0 || namesAC && len(m.criteria.candidates(named.ids[0], false)) == 0 {
		return unaccounted
	}
	return alike
}

// countUnmet counts the checks that are not met. A share that is below 1 and has no count stands for one.
func (b *builder) countUnmet() int {
	count := 0
	for ac := range b.ACs() {
		for _, share := range []Figure{ac.I, ac.T} {
			if share.Known() && share.Score().Compare(scoring.Fraction(1, 1)) < 0 {
				count += max(share.Total-share.Met, 1)
			}
		}
	}
	return count
}

func (m *rowMatcher) take(rows []*Row, fits func(*Row) bool) bool {
	at := slices.IndexFunc(rows, fits)
	if at >= 0 {
		m.used[rows[at]] = true
	}
	return at >= 0
}
