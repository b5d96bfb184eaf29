package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

var (
	// statedCount matches the number of checks that opens a cell.
	statedCount = text.Pattern(`^\**(\d+)\**(?::\**|$|\s*[—–-] )\s*`)
	boldAnd     = text.Pattern(`,? \*\*(?i:and)\*\* `)
	partMark    = text.Pattern(`(?i)(?:^|\s)\((?:[a-z]|\d+)\)\s|<br ?/?>|(?:^|[;.] )[IT]\d+[.:] `)
)

// columns holds the index of each column of a table, found by its name, or -1.
// i and t are those of the I-checks and the T-checks.
type columns struct {
	ac, i, t, text, level, priority int
	// totals is set for a table that only counts the checks of each story.
	totals bool
}

func findColumns(header markdown.Row) columns {
	c := columns{i: -1, t: -1, text: -1, level: -1, priority: -1}
	for n, cell := range header.Cells {
		switch name := sectionName(cell); {
		case n == 0 && slices.Contains([]string{"story", "história", "epic", "épico", "spec"}, name),
			name == "acs" && n > 0:
			c.totals = true
		case n == 1 && c.totals && (name == "ac" || name == "ac id"):
			c.ac, c.totals = n, false
		case name == "t" || hasAnyPrefix(name, "t check", "test"):
			c.t = n
		case name == "i",
			hasAnyPrefix(name, "i check", "implementation", "check") && !strings.HasSuffix(name, " id"):
			c.i = n
		case vocab.Level.Opens(name):
			c.level = n
		case hasAnyPrefix(name, "priori"):
			c.priority = n
		case n > 0 && c.text < 0 && mayHoldText(name):
			c.text = n
		}
	}
	return c
}

func mayHoldText(column string) bool { return column != "" && !strings.Contains(column, "line") }

// table reads rows that are ACs with their checks in cells, and rows that are
// single checks.
func (r *foreignReader) table(table *markdown.Table) {
	c := findColumns(table.Header)
	if c.totals {
		return
	}
	for _, row := range table.Rows {
		if c.ac > 0 {
			r.storyOfRow(row)
		}
		r.row(row, c)
	}
	r.item.finish()
	r.level = ""
}

func (r *foreignReader) row(row markdown.Row, c columns) {
	idColumn, id := checkIDIn(row, c.ac)
	if id == nil && c.i < 0 && c.t < 0 {
		c.i = slices.IndexFunc(row.Cells, func(cell string) bool {
			return strings.Contains(strings.ToLower(cell), "(a)") && statedCount().MatchString(cell)
		})
		if c.i < 0 {
			return
		}
	}
	if label := foreignAC().FindString(markdown.Plain(row.Cell(c.ac))); label != "" && idColumn != c.ac {
		r.openAC(label, row.Cell(c.text), row.Line, paragraphLevel)
		r.ac.priority = cmp.Or(r.statedPriority(row.Line, row.Cell(c.priority)), r.ac.priority)
	}
	if r.ac == nil && id != nil && r.untitled != nil {
		r.openUntitled()
	}
	if r.ac == nil {
		return
	}
	at := markdown.Block{Line: row.Line}
	r.level = highestLevel(row.Cell(c.level))
	if id != nil {
		r.addCheck(kindOf(id[1]), id[2], checkText(row, c, idColumn, id[0]), at)
		return
	}
	r.cell(implementationKind, row.Cell(c.i), row.Cell(c.text), at)
	r.cell(testKind, row.Cell(c.t), row.Cell(c.text), at)
}

// storyOfRow goes to the story that a row's first cell names, if it names one.
func (r *foreignReader) storyOfRow(row markdown.Row) {
	if name := markdown.Plain(row.Cell(0)); name != "" {
		r.item.finish()
		r.openStory(markdown.Block{Line: row.Line}, cmp.Or(foreignAC().FindString(name), name), name)
	}
}

// checkIDIn looks for a check's id in the given column and the next. It gives the
// column and the groups of foreignCheck, or -1 and nil.
func checkIDIn(row markdown.Row, from int) (int, []string) {
	for n := from; n < from+2; n++ {
		if id := foreignCheck().FindStringSubmatch(markdown.PlainWithCode(row.Cell(n))); id != nil {
			return n, id
		}
	}
	return -1, nil
}

func checkText(row markdown.Row, c columns, idColumn int, id string) string {
	if rest := strings.TrimPrefix(markdown.PlainWithCode(row.Cell(idColumn)), id); rest != "" {
		return rest
	}
	for _, n := range []int{c.i, c.t, c.text} {
		if n > idColumn && row.Cell(n) != "" {
			return row.Cell(n)
		}
	}
	return row.Cell(idColumn + 1)
}

// cell adds the checks of "**2**: (a) empty; (b) too long". A bare 1 is the AC
// itself.
func (r *foreignReader) cell(kind checkKind, cell, acText string, at markdown.Block) {
	stated := -1
	if m := statedCount().FindStringSubmatch(cell); m != nil {
		stated, _ = strconv.Atoi(m[1])
		cell = cell[len(m[0]):]
	}
	parts := enumerated(cell)
	if stated > 1 && len(parts) == 1 {
		parts = strings.Split(cell, "; ")
	}
	if len(parts) < min(stated, 2) && stated <= maxUnlisted {
		parts = unlisted(stated, acText, cell)
	}
	if stated >= 0 && stated != len(parts) {
		r.file.addUnreadable(at.Line, "the cell counts %s and lists %d; list each, as in (a) …; (b) …",
			text.Count(stated, string(kind)+"-check"), len(parts))
	}
	for _, part := range parts {
		r.addCheck(kind, "", part, at)
	}
}

// maxUnlisted keeps a total, or a line number, from being read as a count.
const maxUnlisted = 20

// unlisted words checks that a cell only counts, as in "3: one per field". The
// count is what was frozen, so it stands.
func unlisted(count int, acText, rule string) []string {
	if count == 1 {
		return []string{acText}
	}
	if parts := boldAnd().Split(acText, -1); len(parts) == count && rule == "" {
		return parts
	}
	if rule != "" {
		rule = " (" + rule + ")"
	}
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf("Part %d of %d%s: %s", i+1, count, rule, acText)
	}
	return parts
}

// enumerated splits "(a) empty; (b) too long" into its parts.
func enumerated(cell string) []string {
	var parts []string
	for _, part := range partMark().Split(cell, -1) {
		part = strings.Trim(part, " ;,")
		if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
