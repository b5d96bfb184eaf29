package reportparse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// An entry is one thing that a table says of one criterion: a verdict, I or T
// as a number, a score, or that an axis has no check.
type entry struct {
	id
	line, table int
	place       place
	axis        Axis
	row         *Row
	figure      Figure
	// isScore marks the figure as the criterion's score.
	isScore bool
	// waiver is set where the row has no check on this axis.
	waiver string
	// text describes the criterion, and rank is its own priority.
	text string
	rank rank
	// guessed is set when nothing says which axis the row is on.
	guessed bool
	// ticked is set when its table has ticks, not the method's words.
	ticked bool
	// addition is set when the row says that it is about one.
	addition bool
}

// storyTotalsHeader marks a table whose I and T are those of whole stories.
var storyTotalsHeader = lazy(`^(ACs|FRs|# ?(AC|FR)s?|story.?score)$`)

// checks reads a table of verdicts, or of I and T for each criterion.
func (w *walker) checks(t *table) bool {
	here := w.here()
	l := newLayout(t, here)
	if len(l.values) == 0 {
		return false
	}
	named := l.values[0].axis != "" || l.values[0].both
	switch {
	case !l.worded && !named && here.topic != noTopic && here.topic != criteriaList:
		return false
	case l.values[0].numbers && l.story != absent && t.column(storyTotalsHeader) != absent:
		return false
	case l.ac == absent && (here.ac == nil || l.story != absent):
		if l.worded && l.story == absent && (named || here.firm) {
			w.doubt(GroupingUnclear, t.line, "the table does not say which AC each check belongs to")
		} else if l.worded && l.story == absent {
			w.hunch(TableSkipped, t.line, "the table has verdicts and names no AC, so they are not counted")
		}
		return false
	case !l.worded && !named && here.axis == "" && l.prefix == "" && here.ac == nil && !t.mostly(l.ac, acLabel.in):
		return false
	}
	if l.rivals {
		w.hunch(VerdictUnreadable, t.line, "the table has several columns of verdicts and does not say which one stands; the last is taken")
	}
	reading := checkTable{walker: w, table: t, layout: l, place: here}
	if l.ac == absent {
		reading.current = here.ac.idCell
	}
	for _, row := range t.rows {
		if len(w.entries) > maxEntries {
			break
		}
		reading.row(row)
	}
	return true
}

type checkTable struct {
	*walker
	table *table
	layout
	place place
	// current names the criteria of the row, and stays for one that names none.
	current   idCell
	storyName string
}

var (
	ditto        = lazy(`^(|["”〃↳└^]|idem|same)$`)
	totalsWord   = lazy(`^(sub)?totals?\b|^(mean|m[ée]dia|average|overall|sum|story|final|Σ)`)
	subtotalName = lazy(`^([IT]( ?[=(]|$)|(sub)?total|mean\b|score\b)`)
	addedWord    = lazy(`\bvalid[ -](e-)?add|\baddition\b|\badi[çc][ãa]o\b|^e-add`)
)

func (c *checkTable) row(row *tableRow) {
	if c.divider(row) || c.isSubtotal(row) {
		return
	}
	c.storyName = cmp.Or(row.at(c.story), c.storyName)
	cell := row.at(c.ac)
	switch ids := readIDs(cell, c.prefix); {
	case c.ac == absent:
		if totalsWord.in(row.at(0)) && !c.hasVerdict(row) {
			return
		}
	case len(ids.ids) > 0:
		c.current = ids
	case ditto.in(cell) && len(c.current.ids) > 0 && c.hasVerdict(row):
		c.current.check, c.current.rest = checkLabel{}, ""
	case totalsWord.in(cell) || !c.hasVerdict(row):
		c.say(saying{line: row.Line, text: row.at(0) + ": " + row.at(c.table.lastFigure(row))})
		return
	case addedWord.in(cell) || addedWord.in(row.at(c.source)):
		c.current = idCell{ids: []id{{label: cell}}, rest: "addition"}
	default:
		c.hunch(GroupingUnclear, row.Line, "the row has a verdict and names no AC, so it is not counted")
		return
	}
	for _, value := range c.values {
		c.value(row, value)
	}
	if score, _ := readShare(row.at(c.score)); score.Known() && len(c.current.ids) == 1 {
		c.enter(row, entry{figure: score, isScore: true})
	}
}

// divider reads a row that only names the story or the criterion of those below.
func (c *checkTable) divider(row *tableRow) bool {
	if strings.Join(row.Cells[min(1, len(row.Cells)):], "") != "" {
		return false
	}
	if ids := readIDs(row.at(0), c.prefix); len(ids.ids) > 0 && readStoryHeading(row.at(0), row.Line) == nil {
		c.current = ids
	} else {
		c.place = c.here().under(row.at(0), row.Line, axisLabelLevel)
	}
	return true
}

// isSubtotal reports whether a row among verdicts has a score where its verdict would be.
func (c *checkTable) isSubtotal(row *tableRow) bool {
	return c.worded && !slices.ContainsFunc(c.values, func(value valueColumn) bool {
		cell := row.at(value.column)
		return value.numbers || !isShare(cell)
	}) && slices.ContainsFunc(row.Cells, func(cell string) bool { return subtotalName.in(plain(cell)) })
}

func (c *checkTable) hasVerdict(row *tableRow) bool {
	for _, value := range c.values {
		if isVerdict(row.at(value.column)) {
			return true
		}
	}
	return false
}

func (c *checkTable) enter(row *tableRow, e entry) {
	e.line, e.table, e.place, e.rank = row.Line, c.table.line, c.place, readRank(row.at(c.priority))
	e.rank = e.rank.or(readRank(strings.Join(openingBracket.find(c.current.rest), "")))
	e.addition = addedWord.in(c.current.rest) || addedWord.in(row.at(c.source))
	if c.ac == absent {
		e.text, e.rank = c.current.rest, e.rank.or(c.place.ac.rank)
	}
	for _, e.id = range c.current.ids {
		if e.story = cmp.Or(e.story, c.storyName); e.row != nil {
			e.row = new(*e.row)
			c.rowCount++
			c.lastTable.count(e.row)
		}
		c.entries = append(c.entries, e)
	}
}

var bothLink = lazy(` ?[·;] ?|, | / `)

func (c *checkTable) value(row *tableRow, value valueColumn) {
	cell := row.at(value.column)
	if !value.both {
		c.cell(row, value, cell)
		return
	}
	parts := append(bothLink().Split(cell, 2), "")
	value.axis = Implementation
	c.cell(row, value, parts[0])
	value.axis = Tests
	c.cell(row, value, parts[1])
}

func (c *checkTable) cell(row *tableRow, value valueColumn, cell string) {
	marks := readMarks(cell)
	m := marks[0]
	if figure, isNumber := readShare(cell); isNumber && value.numbers {
		c.enter(row, entry{axis: value.axis, figure: figure, text: cmp.Or(c.current.rest, row.at(value.text))})
		return
	}
	if cell == "" && (value.numbers || len(c.values) > 1) {
		return
	}
	check, guessed := c.describeCheck(row, value)
	switch {
	case m == noCheck:
		reason := cmp.Or(trimMarks(markdown.PlainWithCode(row.Cell(value.evidence))), trimMarks(cell), "n/a")
		if len(c.values) > 1 {
			reason = cmp.Or(trimMarks(cell), "n/a")
		}
		c.enter(row, entry{axis: check.Axis, waiver: reason})
		return
	case value.numbers && m == unreadable:
		c.doubt(RowsIncomplete, row.Line, "%q is no fraction and no score from 0 to 1", cell)
		return
	case value.numbers && !isBareMark(cell), value.numbers && m == unscored:
		return
	case m == unreadable:
		c.note(VerdictUnreadable, row.Line, "%q is neither MET nor UNMET, so the check is open", cell)
	}
	check.Evidence = c.cells.evidence(c.evidenceCell(row, value))
	switch several := len(c.current.ids) > 1; {
	case several && slices.Min(marks) != slices.Max(marks):
		c.doubt(GroupingUnclear, row.Line, "the row has several ACs and several verdicts, and does not say which is whose")
	case several, len(marks) == 1:
		marks = slices.Repeat(marks[:1], max(check.count, 1))
	}
	if len(marks) > 1 {
		check.Label = ""
	}
	for _, m := range marks {
		check.Verdict, check.NotRun = m.verdict(), m == notRun
		c.enter(row, entry{axis: check.Axis, row: &check.Row, guessed: guessed, ticked: !c.worded})
	}
}

// evidenceCell also takes what a bare pipe split off the last column, and for a
// table with no such column, whatever follows the verdict.
func (c *checkTable) evidenceCell(row *tableRow, value valueColumn) string {
	switch {
	case value.evidence == absent:
		_, after, _ := strings.Cut(row.Cell(value.column), " ")
		return strings.Join(append([]string{after}, row.Cells[min(value.column+1, len(row.Cells)):]...), " ")
	case value.evidence == len(c.table.header)-1 && len(row.Cells) > len(c.table.header):
		return strings.Join(row.Cells[value.evidence:], "|")
	default:
		return row.Cell(value.evidence)
	}
}

type describedCheck struct {
	Row
	count int
}

var (
	openingBracket = lazy(`^[(\[][^)\]]{0,40}[)\]]`)
	axisCell       = lazy(`^(?:(I|impl\w*)|T|test\w*)(?:$|[ (-])`)
	// axisTag opens a check's text: "T: …", "[I] …", "T-a …".
	axisTag = lazy(`^[(\[]?(?:(I|impl\w*)|T|test)(?:[)\]:]|-[a-z]\b| [—–-] | \()`)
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
func (c *checkTable) describeCheck(row *tableRow, value valueColumn) (check describedCheck, guessed bool) {
	label, words := cutCheckLabel(row.at(value.text))
	if inner := readIDs(words, ""); label.label == "" && inner.check.label != "" {
		label, words = inner.check, inner.rest
	}
	if own, _ := cutCheckLabel(row.at(c.checkID)); own.label != "" {
		label = own
	}
	if c.ac != absent {
		label, words = cmp.Or(label, c.current.check), cmp.Or(words, c.current.rest)
	}
	check.Line, check.Text, check.Label, check.count = row.Line, words, label.label, label.count
	check.Level = cmp.Or(value.level, readLevel(row.at(c.level)), readLevel(strings.Join(openingBracket.find(words), "")))

	check.Axis = cmp.Or(value.axis, readAxis(axisCell, row.at(c.axis)), label.axis, c.place.axis, readAxis(axisTag, words))
	if check.Axis == "" && check.Level != "" {
		check.Axis = Tests
	}
	guessed = check.Axis == "" || c.place.topic == resultPart
	if check.Axis = cmp.Or(check.Axis, Implementation); check.Axis == Implementation {
		check.Level = ""
	}
	if label.axis != check.Axis {
		check.Label = ""
	}
	return check, guessed
}
