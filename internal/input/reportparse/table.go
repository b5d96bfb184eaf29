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
	// place is what the headings above the table say about it.
	place place
}

type tableRow struct {
	markdown.Row
	// text holds the cells without their markup, once they are asked for.
	text []string
}

// absent is the column that a table does not have. Its cells are empty.
const absent = -1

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
	metHeader   = lazy(`^(?:[IT](?:-checks?)?[ _])?met$`)
	totalHeader = lazy(`^(?:[IT](?:-checks?)?[ _])?total$`)
	onlyDigits  = lazy(`^\d{1,6}$`)
)

// joinCounts reads the columns "I MET" and "I total" as one that holds fractions.
func (t *table) joinCounts() {
	for total := 1; total < len(t.header); total++ {
		met := total - 1
		if !metHeader.in(t.header[met]) || !totalHeader.in(t.header[total]) || !t.mostly(total, onlyDigits.in) {
			continue
		}
		t.header[total] = ""
		for _, row := range t.rows {
			if onlyDigits.in(row.at(met)) && onlyDigits.in(row.at(total)) {
				row.text[met] += "/" + row.at(total)
			}
		}
	}
}

func (r *tableRow) at(column int) string {
	if column < 0 || column >= len(r.text) {
		return ""
	}
	if r.text[column] == "" {
		r.text[column] = plain(r.Cells[column])
	}
	return r.text[column]
}

// column finds the first one whose name matches, trying the patterns in turn.
func (t *table) column(names ...pattern) int {
	for _, name := range names {
		if i := slices.IndexFunc(t.header, name.in); i >= 0 {
			return i
		}
	}
	return absent
}

// sample is how many rows decide what a column holds.
const sample = 64

// count counts the cells at the top of a column that fit.
func (t *table) count(column int, fits func(cell string) bool) (fitting, filled int) {
	for _, row := range t.rows[:min(len(t.rows), sample)] {
		if cell := row.at(column); cell != "" {
			if filled++; fits(cell) {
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

// holding finds the first column whose cells mostly fit.
func (t *table) holding(fits func(cell string) bool) int {
	for column := range t.header {
		if t.mostly(column, fits) {
			return column
		}
	}
	return absent
}

// maxColumns is far above any real table's width.
const maxColumns = 40

func (w *walker) table(source *markdown.Table) {
	if len(source.Header.Cells) > maxColumns {
		w.note(TableSkipped, source.Header.Line, "the table has over %d columns, and is not read", maxColumns)
		return
	}
	t := newTable(source)
	t.place = w.here()
	if t.place.topic == aside {
		return
	}
	// The first reader that recognizes the table takes it.
	readers := []func(*table) bool{
		w.side.categories, w.side.ledger, w.side.justifications, w.side.tiers, w.side.gates,
		w.checks, w.side.extras, w.side.traces, w.inventory, w.storyTable,
	}
	for _, read := range readers {
		if read(t) {
			return
		}
	}
	w.side.totals(t)
}

var valueHeader = lazy(`^(value|valor|score|result|resultado|nota|this|current|now|after|atual|obtained|actual)\b`)

// totals passes the rows of any other table on as "name: value".
func (r sideReader) totals(t *table) {
	value := t.column(valueHeader)
	for _, row := range t.rows {
		column := value
		if column <= 0 {
			column = t.lastFigure(row)
		}
		r.addProse(saying{place: t.place, line: row.Line, text: row.at(0) + ": " + row.at(column)})
	}
	if len(t.rows) == 1 {
		for column, name := range t.header {
			r.addProse(saying{place: t.place, line: t.rows[0].Line, text: name + ": " + t.rows[0].at(column)})
		}
	}
}

var yardstickHeader = lazy(`^(max|m[áa]ximo|threshold|target|meta|Δ|delta|change|gain)`)

// lastFigure is the last column of the row that holds its own score, or else the second.
func (t *table) lastFigure(row *tableRow) int {
	for column := min(len(row.Cells), len(t.header)) - 1; column > 1; column-- {
		if figure, _ := readShare(row.at(column)); figure.Known() && !earlierHeader.in(t.header[column]) && !yardstickHeader.in(t.header[column]) {
			return column
		}
	}
	return 1
}
