package reportparse

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
)

// A table is a markdown table whose columns are found by name.
type table struct {
	line   int
	header []string
	rows   []*tableRow
	// context is what the headings above the table say about it.
	context headingContext
}

type tableRow struct {
	markdown.Row
	// text holds the cells without their markup, once they are asked for.
	text []string
}

// noColumn is the column that a table does not have. Its cells are empty.
const noColumn = -1

func newTable(source *markdown.Table) *table {
	t := &table{line: source.Header.Line}
	for _, cell := range source.Header.Cells {
		t.header = append(t.header, plain(cell))
	}
	for _, row := range source.Rows {
		repeated := slices.EqualFunc(row.Cells, source.Header.Cells, strings.EqualFold)
		if !repeated && strings.Trim(strings.Join(row.Cells, ""), ".… ") != "" {
			t.rows = append(t.rows, &tableRow{Row: row, text: make([]string, len(row.Cells))})
		}
	}
	t.joinCounts()
	return t
}

var (
	metHeader   = newPattern(`^(?:[IT](?:-checks?)?[ _])?met$`)
	totalHeader = newPattern(`^(?:[IT](?:-checks?)?[ _])?total$`)
	onlyDigits  = newPattern(`^\d{1,6}$`)
)

// joinCounts reads the columns "I MET" and "I total" as one that holds fractions.
func (t *table) joinCounts() {
	for total := 1; total < len(t.header); total++ {
		met := total - 1
		isPair := metHeader.matches(t.header[met]) && totalHeader.matches(t.header[total])
		if !isPair || !t.mostly(total, onlyDigits.matches) {
			continue
		}
		t.header[total] = ""
		for _, row := range t.rows {
			if onlyDigits.matches(row.plainCell(met)) && onlyDigits.matches(row.plainCell(total)) {
				row.text[met] += "/" + row.plainCell(total)
			}
		}
	}
}

// plainCell is a cell's text without markup, or "" if the row has no such column.
func (r *tableRow) plainCell(column int) string {
	if column < 0 || column >= len(r.text) {
		return ""
	}
	if r.text[column] == "" {
		r.text[column] = plain(r.Cells[column])
	}
	return r.text[column]
}

// findColumn finds the first one whose name matches, trying the patterns in turn.
func (t *table) findColumn(names ...pattern) int {
	for _, name := range names {
		if i := slices.IndexFunc(t.header, name.matches); i >= 0 {
			return i
		}
	}
	return noColumn
}

// sampleRows is how many rows decide what a column holds.
const sampleRows = 64

// count counts the cells at the top of a column that fit.
func (t *table) count(column int, fits func(cell string) bool) (fitting, filled int) {
	for _, row := range t.rows[:min(len(t.rows), sampleRows)] {
		if cell := row.plainCell(column); cell != "" {
			filled++
			if fits(cell) {
				fitting++
			}
		}
	}
	return fitting, filled
}

func (t *table) some(column int, fits func(cell string) bool) bool {
	fitting, _ := t.count(column, fits)
	return fitting > 0
}

func (t *table) all(column int, fits func(cell string) bool) bool {
	fitting, filled := t.count(column, fits)
	return fitting > 0 && fitting == filled
}

// mostly reports whether at least half of a column's filled cells fit.
func (t *table) mostly(column int, fits func(cell string) bool) bool {
	fitting, filled := t.count(column, fits)
	return fitting > 0 && 2*fitting >= filled
}

// findColumnByCells finds the first column whose cells mostly fit.
func (t *table) findColumnByCells(fits func(cell string) bool) int {
	for column := range t.header {
		if t.mostly(column, fits) {
			return column
		}
	}
	return noColumn
}

// maxColumns is far above any real table's width.
const maxColumns = 40

func (w *tolerantReader) readTable(source *markdown.Table) {
	if len(source.Header.Cells) > maxColumns {
		w.tentativeWarning(RowsIncomplete, source.Header.Line,
			"the table has over %d columns, and is not read", maxColumns)
		return
	}
	t := newTable(source)
	t.context = w.context()
	// The first reader that recognizes the table takes it.
	isTakenBy := func(readers ...func(*table) bool) bool {
		return slices.ContainsFunc(readers, func(read func(*table) bool) bool { return read(t) })
	}
	side, isSide := w.side, false
	switch {
	case t.context.topic == recapTopic:
	case isTakenBy(side.readCategories, side.readLedger, side.readJustifications, side.readTiers, side.readGates):
		isSide = true
	case isTakenBy(w.readChecklist):
	case isTakenBy(side.readExtras, side.readTraces):
		isSide = t.findColumn(extraHeader, tracesHeader) != noColumn
	case !isTakenBy(w.readInventory, w.readStoryTable):
		side.readTotals(t)
	}
	w.recordVerdicts(t, isSide)
}

var valueHeader = newPattern(`^(value|valor|score|result|resultado|nota|this|current|now|after|atual|obtained|actual)\b`)

// readTotals passes the rows of any other table on as "name: value".
func (r sideReader) readTotals(t *table) {
	value := t.findColumn(valueHeader)
	for _, row := range t.rows {
		column := value
		if column <= 0 {
			column = t.lastFigure(row)
		}
		r.addProse(proseLine{context: t.context, line: row.Line, text: row.plainCell(0) + ": " + row.plainCell(column)})
	}
	if len(t.rows) == 1 {
		for column, name := range t.header {
			r.addProse(proseLine{
				context: t.context,
				line:    t.rows[0].Line,
				text:    name + ": " + t.rows[0].plainCell(column),
			})
		}
	}
}

var referenceHeader = newPattern(`^(max|m[áa]ximo|threshold|target|meta|Δ|delta|change|gain)`)

// lastFigure is the last column of the row that holds its own score, or else the second.
func (t *table) lastFigure(row *tableRow) int {
	for column := min(len(row.Cells), len(t.header)) - 1; column > 1; column-- {
		figure, _ := readShare(row.plainCell(column))
		if figure.Known() && !earlierHeader.matches(t.header[column]) && !referenceHeader.matches(t.header[column]) {
			return column
		}
	}
	return 1
}
