package reportparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// An entry is one fact that a table gives about one criterion: a check's verdict,
// I or T as a number, the criterion's score, or a waiver.
type entry struct {
	id
	// line is the row's line, and table the line of its table's header.
	line, table int
	context     headingContext
	axis        Axis
	row         *Row
	figure      Figure
	// isScore marks the figure as the criterion's score.
	isScore bool
	// waiver is set where the row has no check on this axis.
	waiver string
	// text describes the criterion, and weighting is its own priority.
	text      string
	weighting weighting
	// axisGuessed is set when nothing says which axis the row is on.
	axisGuessed bool
	// ticked is set when its table has ticks, not the method's words.
	ticked bool
	// addition is set when the row says that it is about one.
	addition bool
}

// storyTotalsHeader marks a table whose I and T are those of whole stories.
var storyTotalsHeader = newPattern(`^(ACs|FRs|# ?(AC|FR)s?|story.?score)$`)

// readChecklist reads a table of verdicts, or of I and T for each criterion.
func (w *tolerantReader) readChecklist(t *table) bool {
	l := newLayout(t, t.context)
	if len(l.values) == 0 || !w.isChecklist(t, l) {
		return false
	}
	if l.competingVerdicts {
		w.tentativeWarning(VerdictUnreadable, t.line,
			"the table has several columns of verdicts and does not say which one stands; the last is taken")
	}
	checklist := checklistReader{tolerantReader: w, table: t, layout: l, sectionContext: t.context}
	if l.ac == noColumn {
		checklist.current = t.context.ac.idCell
	}
	for _, row := range t.rows {
		if len(w.entries) > maxEntries {
			break
		}
		checklist.readRow(row)
	}
	return true
}

// isChecklist decides whether a table with verdicts or numbers is about criteria.
// It warns about verdicts that belong to no criterion.
func (w *tolerantReader) isChecklist(t *table, l layout) bool {
	here := t.context
	namesAxis := l.values[0].axis != "" || l.values[0].both
	onlyTicks := !l.hasVerdictWords && !namesAxis
	switch {
	case onlyTicks && here.topic != noTopic && here.topic != criteriaTopic:
		return false
	case l.values[0].numbers && l.story != noColumn && t.findColumn(storyTotalsHeader) != noColumn:
		return false
	case l.ac == noColumn && l.story != noColumn:
		return false
	case l.ac == noColumn && here.ac == nil:
		if l.hasVerdictWords && (namesAxis || here.axisIsExplicit) {
			w.blockingWarning(GroupingUnclear, t.line, "the table does not say which AC each check belongs to")
		}
		return false
	}
	hasContext := here.axis != "" || here.ac != nil || l.prefix != ""
	return !onlyTicks || hasContext || t.mostly(l.ac, acLabel.matches)
}

// A checklistReader reads the rows of one checklist.
type checklistReader struct {
	*tolerantReader
	table *table
	layout
	sectionContext headingContext
	// current holds the criteria of the row. A row that names none continues the one above.
	current   idCell
	storyName string
}

var (
	ditto        = newPattern(`^(|["”〃↳└^]|idem|same)$`)
	totalsWord   = newPattern(`^(sub)?totals?\b|^(mean|m[ée]dia|average|overall|sum|story|final|Σ)`)
	subtotalName = newPattern(`^([IT]( ?[=(]|$)|(sub)?total|mean\b|score\b)`)
	addedWord    = newPattern(`\bvalid[ -](e-)?add|\baddition\b|\badi[çc][ãa]o\b|^e-add`)
)

func (c *checklistReader) readRow(row *tableRow) {
	if c.readDivider(row) || c.isSubtotal(row) {
		return
	}
	c.storyName = cmp.Or(row.plainCell(c.story), c.storyName)
	cell := row.plainCell(c.ac)
	switch ids := readIDs(cell, c.prefix); {
	case c.ac == noColumn:
		if totalsWord.matches(row.plainCell(0)) && !c.hasVerdict(row) {
			return
		}
	case len(ids.ids) > 0:
		c.current = ids
	case ditto.matches(cell) && len(c.current.ids) > 0 && c.hasVerdict(row):
		c.current.check, c.current.rest = checkLabel{}, ""
	case totalsWord.matches(cell) || !c.hasVerdict(row):
		c.addProseHere(proseLine{
			line: row.Line,
			text: row.plainCell(0) + ": " + row.plainCell(c.table.lastFigure(row)),
		})
		return
	case addedWord.matches(cell) || addedWord.matches(row.plainCell(c.source)):
		c.current = idCell{ids: []id{{label: cell}}, rest: "addition"}
	default:
		c.tentativeWarning(GroupingUnclear, row.Line, "the row has a verdict and names no AC, so it is not counted")
		return
	}
	for _, value := range c.values {
		c.readValue(row, value)
	}
	if score, _ := readShare(row.plainCell(c.score)); score.Known() && len(c.current.ids) == 1 {
		c.addEntry(row, entry{figure: score, isScore: true})
	}
}

// readDivider reads a row that only names the story or the criterion of those below.
func (c *checklistReader) readDivider(row *tableRow) bool {
	if strings.Join(row.Cells[min(1, len(row.Cells)):], "") != "" {
		return false
	}
	ids := readIDs(row.plainCell(0), c.prefix)
	if len(ids.ids) > 0 && readStoryHeading(row.plainCell(0), row.Line) == nil {
		c.current = ids
	} else {
		c.sectionContext = c.context().under(row.plainCell(0), row.Line, axisLabelLevel)
	}
	return true
}

// isSubtotal reports whether a row among verdicts has a score where its verdict would be.
func (c *checklistReader) isSubtotal(row *tableRow) bool {
	if !c.hasVerdictWords {
		return false
	}
	for _, value := range c.values {
		if value.numbers || !isShare(row.plainCell(value.column)) {
			return false
		}
	}
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return subtotalName.matches(plain(cell)) })
}

func (c *checklistReader) hasVerdict(row *tableRow) bool {
	for _, value := range c.values {
		if isVerdict(row.plainCell(value.column)) {
			return true
		}
	}
	return false
}

// addEntry records a copy of the entry for each criterion that the row names.
func (c *checklistReader) addEntry(row *tableRow, e entry) {
	e.line, e.table = row.Line, c.table.line
	e.context = c.sectionContext
	inBrackets := readWeighting(openingBracket().FindString(c.current.rest))
	e.weighting = readWeighting(row.plainCell(c.priority)).or(inBrackets)
	e.addition = addedWord.matches(c.current.rest) || addedWord.matches(row.plainCell(c.source))
	if c.ac == noColumn {
		e.text = c.current.rest
		e.weighting = e.weighting.or(c.sectionContext.ac.weighting)
	}
	for _, named := range c.current.ids {
		e.id = named
		e.story = cmp.Or(e.story, c.storyName)
		if e.row != nil {
			e.row = new(*e.row)
			c.rowCount++
			c.lastTable.count(e.row)
		}
		c.entries = append(c.entries, e)
	}
}

var bothLink = newPattern(` ?[·;] ?|, | / `)

func (c *checklistReader) readValue(row *tableRow, value valueColumn) {
	cell := row.plainCell(value.column)
	if !value.both {
		c.readCell(row, value, cell)
		return
	}
	parts := append(bothLink().Split(cell, 2), "")
	value.axis = Implementation
	c.readCell(row, value, parts[0])
	value.axis = Tests
	c.readCell(row, value, parts[1])
}

func (c *checklistReader) readCell(row *tableRow, value valueColumn, cell string) {
	marks := readMarks(cell)
	m := marks[0]
	if figure, isNumber := readShare(cell); isNumber && value.numbers {
		c.addEntry(row, entry{
			axis:   value.axis,
			figure: figure,
			text:   cmp.Or(c.current.rest, row.plainCell(value.text)),
		})
		return
	}
	if cell == "" && (value.numbers || len(c.values) > 1) {
		return
	}
	check, guessed := c.describeCheck(row, value)
	switch {
	case m == noCheck:
		reason := cmp.Or(trimPunctuation(markdown.PlainWithCode(row.Cell(value.evidence))), trimPunctuation(cell),
			"n/a")
		if len(c.values) > 1 {
			reason = cmp.Or(trimPunctuation(cell), "n/a")
		}
		c.addEntry(row, entry{axis: check.Axis, waiver: reason})
		return
	case value.numbers && m == unreadable:
		c.blockingWarning(RowsIncomplete, row.Line, "%q is no fraction and no score from 0 to 1", cell)
		return
	case value.numbers && !isBareMark(cell), value.numbers && m == unscored:
		return
	case m == unreadable:
		c.note(VerdictUnreadable, row.Line, "%q is neither MET nor UNMET, so the check is open", cell)
	}
	check.Evidence = c.cells.evidence(c.evidenceCell(row, value))
	if remark := c.table.findColumn(remarkHeader); remark != value.evidence && remark != value.text {
		check.Note = trimPunctuation(markdown.PlainWithCode(row.Cell(remark)))
	}
	switch several := len(c.current.ids) > 1; {
	case several && slices.Min(marks) != slices.Max(marks):
		c.blockingWarning(GroupingUnclear, row.Line,
			"the row has several ACs and several verdicts, and does not say which is whose")
	case several, len(marks) == 1:
		marks = slices.Repeat(marks[:1], max(check.count, 1))
	}
	if len(marks) > 1 {
		check.Label = ""
	}
	for _, m := range marks {
		check.Verdict, check.NotRun = m.verdict(), m == notRun
		c.addEntry(row, entry{axis: check.Axis, row: &check.Row, axisGuessed: guessed, ticked: !c.hasVerdictWords})
	}
}

// evidenceCell also takes what a bare pipe split off the last column, and for a
// table with no such column, whatever follows the verdict.
func (c *checklistReader) evidenceCell(row *tableRow, value valueColumn) string {
	switch {
	case value.evidence == noColumn:
		_, after, _ := strings.Cut(row.Cell(value.column), " ")
		return strings.Join(append([]string{after}, row.Cells[min(value.column+1, len(row.Cells)):]...), " ")
	case value.evidence == len(c.table.header)-1 && len(row.Cells) > len(c.table.header):
		return strings.Join(row.Cells[value.evidence:], "|")
	default:
		return row.Cell(value.evidence)
	}
}

// A describedCheck is a row without its verdict. It stands for count checks, as "I3-I6" does.
type describedCheck struct {
	Row
	count int
}

var (
	openingBracket = newPattern(`^[(\[][^)\]]{0,40}[)\]]`)
	// levelOpening is where a check's text may name its level: "(unit) …", "unit test asserts …".
	levelOpening = newPattern(`^[(\[][^)\]]{0,40}[)\]]|^(?:an? |the )?\S+ tests?\b`)
	axisCell     = newPattern(`^(?:(I|impl\w*)|T|test\w*)(?:$|[ (-])`)
	// axisTag opens a check's text: "T: …", "[I] …", "T-a …".
	axisTag = newPattern(`^[(\[]?(?:(I|impl\w*)|T|test)(?:[)\]:]|-[a-z]\b| [—–-] | \()`)
)

// readAxis takes a pattern whose first group means an I-check.
func readAxis(form pattern, s string) Axis {
	switch groups := form.find(s); {
	case groups == nil:
		return ""
	case groups[1] != "":
		return Implementation
	default:
		return Tests
	}
}

// describeCheck reads all of a check but its verdict and evidence.
func (c *checklistReader) describeCheck(row *tableRow, value valueColumn) (check describedCheck, guessed bool) {
	label, words := cutCheckLabel(row.plainCell(value.text))
	if inner := readIDs(words, ""); label.label == "" && inner.check.label != "" {
		label, words = inner.check, inner.rest
	}
	if own, _ := cutCheckLabel(row.plainCell(c.checkID)); own.label != "" {
		label = own
	}
	if c.ac != noColumn {
		label = cmp.Or(label, c.current.check)
		words = cmp.Or(words, c.current.rest)
	}
	check.Row = Row{Line: row.Line, Text: words, Label: label.label}
	check.count = label.count
	check.Level = cmp.Or(value.level, readLevel(row.plainCell(c.level)), readLevel(levelOpening().FindString(words)))

	inAxisColumn := readAxis(axisCell, row.plainCell(c.axis))
	check.Axis = cmp.Or(value.axis, inAxisColumn, label.axis, c.sectionContext.axis, readAxis(axisTag, words))
	if check.Axis == "" && check.Level != "" {
		check.Axis = Tests
	}
	guessed = check.Axis == "" || c.sectionContext.topic == resultTopic
	check.Axis = cmp.Or(check.Axis, Implementation)
	if check.Axis == Implementation {
		check.Level = ""
	}
	if label.axis != check.Axis {
		check.Label = ""
	}
	return check, guessed
}
