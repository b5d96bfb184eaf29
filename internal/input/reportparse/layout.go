package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/scoring"
)

// A layout says which column of a table of checks or criteria holds what.
type layout struct {
	// ac names the criteria; prefix goes before a bare number there.
	ac     int
	prefix string
	values []valueColumn

	// The other columns, each of which may be absent.
	checkID, level, axis, source, story, priority, score int
	// hasVerdictWords is set when the verdicts are MET and UNMET, not ticks.
	hasVerdictWords bool
	// competingVerdicts is set when two columns judge each check, and neither is named the final one.
	competingVerdicts bool
}

// A valueColumn holds verdicts, or else I or T as a number.
type valueColumn struct {
	column int
	// axis is empty if the header does not tell.
	axis Axis
	// both is set on a column that holds I and then T.
	both bool
	// numbers is set when the cells are fractions or decimals rather than verdicts.
	numbers        bool
	level          scoring.Level
	text, evidence int
}

var (
	acHeader       = newPattern(`^(ACs?|FRs?|NFR|CA|RF|REQ)\b\.?( ?(id|#|no\.?|\(.*|/.*))?$`)
	looseACHeader  = newPattern(`^(req|acceptance crit|crit[ée]ri|id$|item$|case$|ACs?\b[^_]*$)`)
	verdictHeader  = newPattern(`^(final )?(verdict|veredi[ct]+o|met\b|status|result(ado)?$|majority|atendido)`)
	iHeader        = newPattern(`^(I|impl\.?|implementation|implementa[çc][ãa]o|implemented\??)([ _-](score|met\??|verdict|checks?|total|frac\w*))*( ?/ ?(total|n))?( ?[(=].*)?$`)
	tHeader        = newPattern(`^(T|tests?|testes?|tested\??|harness)([ _-](score|met\??|verdict|checks?|total|frac\w*))*( ?/ ?(total|n))?( ?[(=].*)?$`)
	bothHeader     = newPattern(`^I ?[/·,&] ?T$`)
	levelNamed     = newPattern(`^(unit|e2e|integration)$`)
	iTextHeader    = newPattern(`^I[- ]checks?\b|^implementation check`)
	tTextHeader    = newPattern(`^T[- ](checks?\b|\w+ check)|^test check`)
	textHeader     = newPattern(`^(check|behavio|requirement|requisito|descri|crit[ée]ri|proposi|assert|verifica|comportamento|what)`)
	checkIDHeader  = newPattern(`^(#|id|check( id| #)?|[IT]-check)$`)
	evidenceHeader = newPattern(`evid[eê]n|file:line|search|busca|oracle|citation|^(where|proof|onde|location)`)
	remarkHeader   = newPattern(`^(notes?|notas?|rationale|basis|details?|reason|coment|comment|observa)`)
	levelHeader    = newPattern(`^(test |required )?` + vocab.Level.Spaced())
	axisHeader     = newPattern(`^(type|kind|axis|tipo|eixo|I ?/ ?T)$`)
	onlyAxisCell   = newPattern(`^[IT]$`)
	earlierHeader  = newPattern(`\b(previous|prev|prior|before|was|old|earlier|anterior|antes)\b`)
	decisiveHeader = newPattern(`^(final|majority|maioria|consensus|after|now|current|atual|depois)\b|^(verdict|veredi[ct]+o)($| \((final|majority|now|current))`)
	sourceHeader   = newPattern(`^(source|fonte|origem)$`)
	storyHeader    = newPattern(`^(user )?(` + vocab.Story.Spaced() + `|US)( id| \(.*)?$`)
	priorityHeader = newPattern(`^(prio|pri\b)`)
	acScoreHeader  = newPattern(`^(AC[ _]?score|AC$|AC ?=|score|nota)`)
)

func isMark(cell string) bool {
	m, _ := readMark(cell)
	return m != unreadable || partWord.matches(cell)
}

func isVerdict(cell string) bool {
	m, _ := readMark(cell)
	return m != unreadable && m != noCheck
}

func hasVerdictWord(cell string) bool {
	_, worded := readMark(cell)
	return worded
}

func isShare(cell string) bool {
	first, _, _ := strings.Cut(cell, " · ")
	_, ok := readShare(first)
	return ok
}

func isFraction(cell string) bool {
	figure, _ := readShare(cell)
	return figure.Counted() || figure.Digits > 0
}

// newLayout has no value columns if the table holds no verdicts and no I or T.
func newLayout(t *table, here headingContext) layout {
	l := layout{
		level: t.findColumn(levelHeader), axis: t.findColumn(axisHeader), source: t.findColumn(sourceHeader),
		story: t.findColumn(storyHeader), priority: t.findColumn(priorityHeader), score: noColumn, checkID: noColumn,
	}
	l.findValues(t)
	if len(l.values) == 0 {
		return l
	}
	if l.axis == noColumn {
		l.axis = t.findColumnByCells(onlyAxisCell.matches)
	}
	l.findAC(t, here)
	for column, name := range t.header {
		switch {
		case column == l.ac || l.isValue(column):
		case acScoreHeader.matches(name) && t.mostly(column, isShare):
			l.score = column
		case checkIDHeader.matches(name) && t.mostly(column, isOnlyCheckID):
			l.checkID = column
		}
	}
	for i := range l.values {
		l.findTextColumns(t, &l.values[i])
	}
	return l
}

func isOnlyCheckID(cell string) bool {
	check, rest := cutCheckLabel(cell)
	return check.label != "" && rest == ""
}

func (l *layout) isValue(column int) bool {
	return slices.ContainsFunc(l.values, func(v valueColumn) bool { return v.column == column })
}

// isCheckTextHeader reports whether a column is headed "I-check" or "T-check".
func isCheckTextHeader(name string) bool {
	return iTextHeader.matches(name) || tTextHeader.matches(name)
}

// findValues finds the columns that hold verdicts, I or T.
func (l *layout) findValues(t *table) {
	// general are headed "Verdict" or the like, and unnamed are known only by their cells.
	var general, unnamed []valueColumn
	isChecklist := t.findColumn(iTextHeader, tTextHeader) != noColumn
	for column, name := range t.header {
		value := valueColumn{column: column, both: bothHeader.matches(name)}
		switch {
		case earlierHeader.matches(name), isCheckTextHeader(name) && t.all(column, onlyDigits.matches):
			continue
		case iHeader.matches(name):
			value.axis = Implementation
		case tHeader.matches(name):
			value.axis = Tests
		case levelNamed.matches(name):
			value.axis, value.level = Tests, readLevel(name)
		case verdictHeader.matches(name):
			// A checklist in words that are not known is read as open, never skipped.
			hasVerdicts := t.some(column, hasVerdictWord) || t.mostly(column, isMark)
			if hasVerdicts || (isChecklist && !t.some(column, isFraction)) {
				general = append(general, value)
			}
			continue
		case !value.both:
			if t.mostly(column, func(cell string) bool { return hasVerdictWord(cell) && isBareMark(cell) }) {
				unnamed = append(unnamed, value)
			}
			continue
		}
		if !t.mostly(column, func(cell string) bool { return isShare(cell) || isMark(cell) }) {
			continue
		}
		value.numbers = t.some(column, isShare)
		// "No retry happens" opens a check's text, and is no verdict.
		isText := isCheckTextHeader(name) && !value.numbers && !t.mostly(column, isBareMark)
		if !isText && (value.level == "" || !value.numbers) {
			l.values = append(l.values, value)
		}
	}
	if len(general)+len(l.values) == 0 {
		general = unnamed
	}
	l.addGeneral(t, general)
	l.hasVerdictWords = slices.ContainsFunc(l.values, func(v valueColumn) bool {
		return t.some(v.column, hasVerdictWord)
	})
}

// isBareMark tells a verdict from a sentence that opens with a word such as "no".
func isBareMark(cell string) bool {
	return isMark(cell) && (hasVerdictWord(cell) || len(strings.Fields(cell)) == 1 || !isVerdict(cell))
}

// addGeneral adds the columns headed "Verdict", unless they only sum up the row.
func (l *layout) addGeneral(t *table, general []valueColumn) {
	hasText := t.findColumn(iTextHeader, tTextHeader) != noColumn
	for _, value := range l.values {
		hasText = hasText && !isCheckTextHeader(t.header[value.column])
		_, filled := t.count(value.column, isMark)
		if !value.numbers || (!hasText && filled == min(len(t.rows), sampleRows)) {
			return
		}
	}
	var chosen []valueColumn
	for _, value := range general {
		value.axis = axisOfVerdicts(t, value.column)
		// Of several verdicts on one check the final one stands, or else the last in the method's words.
		switch n := len(chosen); {
		case n == 0 || chosen[n-1].axis != value.axis:
			chosen = append(chosen, value)
		case decisiveHeader.matches(t.header[value.column]) && t.some(value.column, hasVerdictWord):
			chosen[n-1], l.competingVerdicts = value, false
		case t.some(value.column, hasVerdictWord) && !decisiveHeader.matches(t.header[chosen[n-1].column]):
			chosen[n-1], l.competingVerdicts = value, t.some(chosen[n-1].column, hasVerdictWord)
		}
	}
	l.values = append(chosen, l.values...)
}

// axisOfVerdicts takes a verdict column's axis from the nearest column of check
// texts on its left, or else from any such column.
func axisOfVerdicts(t *table, column int) Axis {
	for _, name := range slices.Backward(t.header[:column]) {
		switch {
		case iTextHeader.matches(name):
			return Implementation
		case tTextHeader.matches(name):
			return Tests
		}
	}
	switch {
	case t.findColumn(iTextHeader) != noColumn:
		return Implementation
	case t.findColumn(tTextHeader) != noColumn:
		return Tests
	default:
		return ""
	}
}

// findAC finds the column that names the criteria.
func (l *layout) findAC(t *table, here headingContext) {
	l.ac = l.idColumn(t, acHeader.matches, true)
	if l.ac != noColumn {
		name := acHeader.find(t.header[l.ac])[1]
		l.prefix = strings.TrimSuffix(strings.ToUpper(name), "S")
		return
	}
	l.ac = l.idColumn(t, looseACHeader.matches, here.ac == nil)
	if l.ac != noColumn || here.underOwnACHeading() {
		return
	}
	mayHoldIDs := func(name string) bool {
		return !evidenceHeader.matches(name) && !priorityHeader.matches(name) && !levelHeader.matches(name)
	}
	l.ac = l.idColumn(t, mayHoldIDs, false)
}

// idColumn finds the first column with a wanted name whose cells are mostly ids of criteria.
func (l *layout) idColumn(t *table, wanted func(name string) bool, allowNumbers bool) int {
	isID := func(cell string) bool {
		ids := readIDs(cell, "").ids
		if len(ids) == 0 || checkID.matches(cell) {
			return false
		}
		return allowNumbers || !lacksPrefix(ids[0].label)
	}
	for column, name := range t.header {
		if !wanted(name) || l.isValue(column) || column == l.story {
			continue
		}
		if t.mostly(column, isID) && !t.mostly(column, isDecimal) {
			return column
		}
	}
	return noColumn
}

var decimalCell = newPattern(`^[01][.,]\d\d+$`)

// isDecimal tells a score under "AC" from an id such as 1.2.
func isDecimal(cell string) bool { return decimalCell.matches(cell) }

// findTextColumns finds the columns of a value's text and evidence.
func (l *layout) findTextColumns(t *table, value *valueColumn) {
	free := func(from int, names ...pattern) int {
		for _, name := range names {
			for offset := range t.header {
				column := (from + offset) % len(t.header)
				taken := column == l.ac || column == l.checkID || l.isValue(column)
				if !taken && name.matches(t.header[column]) {
					return column
				}
			}
		}
		return noColumn
	}
	axisText := iTextHeader
	if value.axis == Tests {
		axisText = tTextHeader
	}
	value.text = free(0, axisText, textHeader)
	value.evidence = free(value.column, evidenceHeader, remarkHeader)
}
