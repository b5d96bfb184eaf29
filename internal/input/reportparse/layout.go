package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A layout says which column of a table of checks or criteria holds what.
type layout struct {
	// ac names the criteria; prefix goes before a bare number there.
	ac     int
	prefix string
	values []valueColumn

	checkID, level, axis, source, story, priority, score int
	// worded is set when the verdicts are MET and UNMET, not ticks.
	worded bool
	// rivals is set when two columns judge each check, and neither is named the final one.
	rivals bool
}

// A valueColumn holds verdicts, or else I or T as a number.
type valueColumn struct {
	column int
	// axis is empty if the header does not tell.
	axis Axis
	// both is set on a column that holds I and then T.
	both, numbers  bool
	level          scoring.Level
	text, evidence int
}

var (
	acHeader       = lazy(`^(ACs?|FRs?|NFR|CA|RF|REQ)\b\.?( ?(id|#|no\.?|\(.*|/.*))?$`)
	weakACHeader   = lazy(`^(req|acceptance crit|crit[ée]ri|id$|item$|case$|ACs?\b[^_]*$)`)
	verdictHeader  = lazy(`^(final )?(verdict|veredi[ct]+o|met\b|status|result(ado)?$|majority|atendido)`)
	iHeader        = lazy(`^(I|impl\.?|implementation|implementa[çc][ãa]o|implemented\??)([ _-](score|met\??|verdict|checks?|total|frac\w*))*( ?/ ?(total|n))?( ?[(=].*)?$`)
	tHeader        = lazy(`^(T|tests?|testes?|tested\??|harness)([ _-](score|met\??|verdict|checks?|total|frac\w*))*( ?/ ?(total|n))?( ?[(=].*)?$`)
	bothHeader     = lazy(`^I ?[/·,&] ?T$`)
	levelNamed     = lazy(`^(unit|e2e|integration)$`)
	iTextHeader    = lazy(`^I[- ]checks?\b|^implementation check`)
	tTextHeader    = lazy(`^T[- ](checks?\b|\w+ check)|^test check`)
	textHeader     = lazy(`^(check|behavio|requirement|requisito|descri|crit[ée]ri|proposi|assert|verifica|comportamento|what)`)
	checkIDHeader  = lazy(`^(#|id|check( id| #)?|[IT]-check)$`)
	evidenceHeader = lazy(`evid[eê]n|file:line|search|busca|oracle|citation|^(where|proof|onde|location)`)
	remarkHeader   = lazy(`^(notes?|notas?|rationale|basis|details?|reason|coment|comment|observa)`)
	levelHeader    = lazy(`^(test |required )?(level|n[íi]vel)`)
	axisHeader     = lazy(`^(type|kind|axis|tipo|eixo|I ?/ ?T)$`)
	onlyAxisCell   = lazy(`^[IT]$`)
	earlierHeader  = lazy(`\b(previous|prev|prior|before|was|old|earlier|anterior|antes)\b`)
	decisiveHeader = lazy(`^(final|majority|maioria|consensus|after|now|current|atual|depois)\b|^(verdict|veredi[ct]+o)($| \((final|majority|now|current))`)
	sourceHeader   = lazy(`^(source|fonte|origem)$`)
	storyHeader    = lazy(`^(user )?(story|hist[óo]ria|US)( id| \(.*)?$`)
	priorityHeader = lazy(`^(prio|pri\b)`)
	acScoreHeader  = lazy(`^(AC[ _]?score|AC$|AC ?=|score|nota)`)
)

func isMark(cell string) bool {
	m, _ := readMark(cell)
	return m != unreadable || partWord.in(cell)
}

func isVerdict(cell string) bool {
	m, _ := readMark(cell)
	return m != unreadable && m != noCheck
}

func isWorded(cell string) bool {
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
func newLayout(t *table, here place) layout {
	l := layout{
		level: t.column(levelHeader), axis: t.column(axisHeader), source: t.column(sourceHeader),
		story: t.column(storyHeader), priority: t.column(priorityHeader), score: absent, checkID: absent,
	}
	l.findValues(t)
	if len(l.values) == 0 {
		return l
	}
	if l.axis == absent {
		l.axis = t.holding(onlyAxisCell.in)
	}
	l.findAC(t, here)
	for column, name := range t.header {
		switch {
		case column == l.ac || l.isValue(column):
		case acScoreHeader.in(name) && t.mostly(column, isShare):
			l.score = column
		case checkIDHeader.in(name) && t.mostly(column, isOnlyCheckID):
			l.checkID = column
		}
	}
	for i := range l.values {
		l.describe(t, &l.values[i])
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

func (l *layout) findValues(t *table) {
	var general, unnamed []valueColumn
	isChecklist := t.column(iTextHeader, tTextHeader) != absent
	for column, name := range t.header {
		value := valueColumn{column: column, both: bothHeader.in(name)}
		switch {
		case earlierHeader.in(name), (iTextHeader.in(name) || tTextHeader.in(name)) && t.all(column, onlyDigits.in):
			continue
		case iHeader.in(name):
			value.axis = Implementation
		case tHeader.in(name):
			value.axis = Tests
		case levelNamed.in(name):
			value.axis, value.level = Tests, readLevel(name)
		case verdictHeader.in(name):
			// A checklist in words that are not known is read as open, never skipped.
			if t.some(column, isWorded) || t.mostly(column, isMark) || isChecklist && !t.some(column, isFraction) {
				general = append(general, value)
			}
			continue
		case !value.both:
			if t.mostly(column, func(cell string) bool { return isWorded(cell) && isBareMark(cell) }) {
				unnamed = append(unnamed, value)
			}
			continue
		}
		if !t.mostly(column, func(cell string) bool { return isShare(cell) || isMark(cell) }) {
			continue
		}
		value.numbers = t.some(column, isShare)
		// "No retry happens" opens a check's text, and is no verdict.
		isText := (iTextHeader.in(name) || tTextHeader.in(name)) && !value.numbers && !t.mostly(column, isBareMark)
		if !isText && (value.level == "" || !value.numbers) {
			l.values = append(l.values, value)
		}
	}
	if len(general)+len(l.values) == 0 {
		general = unnamed
	}
	l.addGeneral(t, general)
	l.worded = slices.ContainsFunc(l.values, func(v valueColumn) bool { return t.some(v.column, isWorded) })
}

func isBareMark(cell string) bool {
	return isMark(cell) && (isWorded(cell) || len(strings.Fields(cell)) == 1 || !isVerdict(cell))
}

// addGeneral adds the columns headed "Verdict", unless they only sum up the row.
func (l *layout) addGeneral(t *table, general []valueColumn) {
	hasText := t.column(iTextHeader, tTextHeader) != absent
	for _, value := range l.values {
		hasText = hasText && !iTextHeader.in(t.header[value.column]) && !tTextHeader.in(t.header[value.column])
		if _, filled := t.count(value.column, isMark); !value.numbers || !hasText && filled == min(len(t.rows), sample) {
			return
		}
	}
	var chosen []valueColumn
	for _, value := range general {
		for _, name := range t.header[:value.column] {
			if iTextHeader.in(name) {
				value.axis = Implementation
			} else if tTextHeader.in(name) {
				value.axis = Tests
			}
		}
		if value.axis == "" && t.column(iTextHeader) != absent {
			value.axis = Implementation
		} else if value.axis == "" && t.column(tTextHeader) != absent {
			value.axis = Tests
		}
		// Of several verdicts on one check the final one stands, or else the last in the method's words.
		switch n := len(chosen); {
		case n == 0 || chosen[n-1].axis != value.axis:
			chosen = append(chosen, value)
		case decisiveHeader.in(t.header[value.column]) && t.some(value.column, isWorded):
			chosen[n-1], l.rivals = value, false
		case t.some(value.column, isWorded) && !decisiveHeader.in(t.header[chosen[n-1].column]):
			chosen[n-1], l.rivals = value, t.some(chosen[n-1].column, isWorded)
		}
	}
	l.values = append(chosen, l.values...)
}

func (l *layout) findAC(t *table, here place) {
	l.ac = absent
	names := func(bare bool) func(string) bool {
		return func(cell string) bool {
			ids := readIDs(cell, "").ids
			return len(ids) > 0 && !checkID.in(cell) && (bare || !isBare(ids[0].label))
		}
	}
	find := func(wanted func(name string) bool, fits func(string) bool) bool {
		for column, name := range t.header {
			if wanted(name) && !l.isValue(column) && column != l.story && t.mostly(column, fits) && !t.mostly(column, isDecimal) {
				l.ac = column
				return true
			}
		}
		return false
	}
	switch {
	case find(acHeader.in, names(true)):
		l.prefix = strings.ToUpper(acHeader.find(t.header[l.ac])[1])
		l.prefix = strings.TrimSuffix(l.prefix, "S")
	case find(weakACHeader.in, names(here.ac == nil)):
	case here.ac != nil && (here.story == nil || here.story.line != here.ac.line):
	default:
		find(func(name string) bool {
			return !evidenceHeader.in(name) && !priorityHeader.in(name) && !levelHeader.in(name)
		}, names(false))
	}
}

var decimalCell = lazy(`^[01][.,]\d\d+$`)

// isDecimal tells a score under "AC" from an id such as 1.2.
func isDecimal(cell string) bool { return decimalCell.in(cell) }

// describe finds the columns of a value's text and evidence.
func (l *layout) describe(t *table, value *valueColumn) {
	free := func(from int, names ...pattern) int {
		for _, name := range names {
			for offset := range t.header {
				column := (from + offset) % len(t.header)
				if name.in(t.header[column]) && column != l.ac && column != l.checkID && !l.isValue(column) {
					return column
				}
			}
		}
		return absent
	}
	own := iTextHeader
	if value.axis == Tests {
		own = tTextHeader
	}
	value.text, value.evidence = free(0, own, textHeader), free(value.column, evidenceHeader, remarkHeader)
}
