package baseline

import (
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/markdown"
	"github.com/specjudge/specjudge/internal/text"
)

var (
	statedCount = text.Pattern(`^\**(\d+)\**(?::\**|$|\s*[—–-] )\s*`)
	partMark    = text.Pattern(`(?:^|\s)\((?:[a-z]|\d+)\)\s|<br ?/?>|(?:^|[;.] )[IT]\d+[.:] `)
)

// columns are found by name, and are -1 when missing.
type columns struct{ i, t, text, level, priority int }

func findColumns(header markdown.Row) columns {
	c := columns{-1, -1, -1, -1, -1}
	for n, cell := range header.Cells {
		switch name := sectionName(cell); {
		case name == "t" || hasAnyPrefix(name, "t check", "test"):
			c.t = n
		case name == "i" || hasAnyPrefix(name, "i check", "implementation", "check") && !strings.HasSuffix(name, " id"):
			c.i = n
		case hasAnyPrefix(name, "level", "nível"):
			c.level = n
		case hasAnyPrefix(name, "priori"):
			c.priority = n
		case n > 0 && name != "" && !strings.Contains(name, "line") && c.text < 0:
			c.text = n
		}
	}
	return c
}

// table reads rows that are ACs with their checks in cells, and rows that are
// single checks.
func (r *foreignReader) table(table *markdown.Table) {
	c := findColumns(table.Header)
	for _, row := range table.Rows {
		at := markdown.Block{Line: row.Line}
		label := foreignAC().FindString(markdown.Plain(row.Cell(0)))
		idColumn, id := checkIDIn(row)
		written := c
		if id == nil && c.i < 0 && c.t < 0 {
			for n, cell := range row.Cells {
				if strings.Contains(cell, "(a)") && statedCount().MatchString(cell) {
					written.i = n
				}
			}
		}
		if id == nil && written.i < 0 && written.t < 0 {
			continue
		}
		if label != "" && idColumn != 0 {
			r.openAC(label, row.Cell(c.text), row.Line)
			if p := r.statedPriority(row.Line, row.Cell(c.priority)); p.Priority != "" {
				r.ac.priority = p
			}
		}
		if r.ac == nil {
			continue
		}
		r.level = onlyLevel(row.Cell(c.level))
		if id != nil {
			r.addCheck(strings.ToUpper(id[1]), id[2], checkText(row, c, idColumn, id[0]), at)
			continue
		}
		r.cell("I", row.Cell(written.i), row.Cell(c.text), at)
		r.cell("T", row.Cell(written.t), row.Cell(c.text), at)
	}
	r.item.finish()
	r.level = ""
}

func checkIDIn(row markdown.Row) (int, []string) {
	for n := range 2 {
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
func (r *foreignReader) cell(kind, cell, acText string, at markdown.Block) {
	stated := -1
	if m := statedCount().FindStringSubmatch(cell); m != nil {
		stated, _ = strconv.Atoi(m[1])
		cell = cell[len(m[0]):]
	}
	parts := enumerated(cell)
	if stated > 1 && len(parts) == 1 {
		parts = strings.Split(cell, "; ")
	}
	if stated == 1 && len(parts) == 0 {
		parts = []string{acText}
	}
	if stated >= 0 && stated != len(parts) {
		r.file.unread(at.Line, "the cell counts %s and lists %d; list each, as in (a) …; (b) …", text.Count(stated, kind+"-check"), len(parts))
	}
	for _, part := range parts {
		r.addCheck(kind, "", part, at)
	}
}

func enumerated(cell string) []string {
	var parts []string
	for _, part := range partMark().Split(cell, -1) {
		if part = strings.Trim(part, " ;,"); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
