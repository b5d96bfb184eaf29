package spec

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// idPattern matches an AC's id: "AC1", "AC-2.3" or "PAY-01".
const idPattern = `(?i:AC[- ]?\d+(?:[.-]\d+)*[a-z]?)|N?FR\d+|[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+(?:\.\d+)*[a-z]?`

var (
	opensWithID = text.Pattern(`^(\*\*|__)?(` + idPattern + `)(\*\*|__)?(?:\s*[:：.)—–]|\s+-|\s|$)(\*\*|__)?\s*`)
	// opensWithNumber matches the "#1" of Backlog.md, and the "2.1" before an EARS sentence.
	opensWithNumber = text.Pattern(`^(?:(#\d+)|(\d+(?:\.\d+)+)\.?) +(\S+)`)
	opensWithAC     = text.Pattern(`(?i)^[*_]*AC(?:[- ]?\d|-[A-Z]+-\d)`)
	opensGiven      = text.Pattern(`(?i)^[*_]*(?:given|dad[oa]s?)(?:$|[\s*_:,])`)
	opensNextStep   = text.Pattern(`(?i)^[*_]*(?:when|then|and|but|quando|ent(?:ã|a\x{303}?)o|e|mas)` +
		`(?:[*_:,]*(?:$|\s)|[*_]{2})`)
	opensWhen = text.Pattern(`(?i)^[*_]*(?:when|quando)(?:$|[\s*_:,])`)
	thenWord  = text.Pattern(`(?i)\bthen\b|\bent(?:ã|a\x{303}?)o`)
	// onlyIDs matches a table cell that holds a number or ids, and no sentence.
	onlyIDs = text.Pattern(`^(?:[^\pL]*|(?:` + idPattern + `|[A-Z]{1,4}\d+)` +
		`(?:[\s,/;]+(?:` + idPattern + `|[A-Z]{1,4}\d+))*(?: \(.*\))?)$`)
)

// An acCollector collects ACs, each with the lines that belong to it.
type acCollector struct {
	page *page
	// wholeRows keeps ids and every cell, for a list that is not of ACs.
	wholeRows bool
	acs       []AC
	// lines is the text of the open AC, the last one; it is empty if none is.
	lines []string
	// opener is the block that the open AC starts with.
	opener markdown.Block
	// hasThen is set once the open AC has come to its outcome.
	hasThen bool
}

func (g *acCollector) open(block markdown.Block) {
	g.close()
	ac, first := AC{Line: block.Line, Last: block.Last}, block.Text
	if !g.wholeRows {
		ac.Label, first = cutLabel(first)
	}
	g.acs = append(g.acs, ac)
	g.lines = append(g.lines, first)
	g.opener = block
	g.hasThen = thenWord().MatchString(first)
}

// cutLabel takes an id off a line, and leaves its emphasis balanced. Without
// bold or a colon, "UTF-8 is the default" has no id.
func cutLabel(line string) (label, rest string) {
	if m := opensWithNumber().FindStringSubmatch(line); m != nil && (m[1] != "" || isEARSKeyword(m[3])) {
		return m[1] + m[2], line[len(m[0])-len(m[3]):]
	}
	m := opensWithID().FindStringSubmatch(line)
	if m == nil {
		return "", line
	}
	boldBefore, id, boldAfterID, boldAfterColon := m[1], m[2], m[3], m[4]
	isBare := boldBefore == "" && strings.TrimSpace(m[0]) == id
	if isBare && !opensWithAC().MatchString(line) {
		return "", line
	}
	rest = line[len(m[0]):]
	switch {
	case boldAfterID == "" && boldAfterColon == "":
		return id, boldBefore + rest
	case boldBefore == "" || boldAfterID != "":
		return id, boldAfterColon + rest
	default:
		return id, rest
	}
}

func isEARSKeyword(word string) bool {
	return slices.Contains([]string{"WHEN", "IF", "WHILE", "WHERE", "THE"}, strings.ToUpper(word))
}

func (g *acCollector) isOpen() bool { return len(g.lines) > 0 }

func (g *acCollector) extend(block markdown.Block) {
	g.lines = append(g.lines, g.page.sourceText(block))
	g.acs[len(g.acs)-1].Last = block.Last
	g.hasThen = g.hasThen || thenWord().MatchString(block.Text)
}

// addWhole makes one AC of a heading or a label and all that stands under it.
func (g *acCollector) addWhole(head markdown.Block, body []markdown.Block) {
	g.open(head)
	for _, block := range body {
		if block.Kind != markdown.Rule {
			g.extend(block)
		}
	}
}

func (g *acCollector) close() {
	if !g.isOpen() {
		return
	}
	last := &g.acs[len(g.acs)-1]
	last.Text = strings.TrimSpace(strings.Join(g.lines, "\n"))
	if last.Text == "" {
		g.acs = g.acs[:len(g.acs)-1]
	}
	g.lines = g.lines[:0]
}

func (g *acCollector) done() []AC {
	g.close()
	return g.acs
}

// addListed takes a block of a list of items and table rows.
func (g *acCollector) addListed(block markdown.Block) {
	switch {
	case block.Kind == markdown.Heading, block.Kind == markdown.Rule:
		g.close()
	case g.isOpen() && g.continuesItem(block):
		g.extend(block)
	case isTopLevelItem(block):
		g.open(block)
	case block.Kind == markdown.TableBlock:
		g.addRows(block.Table)
	default:
		g.close()
	}
}

// continuesItem reports a block that is nested in the open AC, or follows it
// as a code fence or a wrapped line.
func (g *acCollector) continuesItem(block markdown.Block) bool {
	nested := block.Depth > 0 || block.Indent >= g.opener.Indent+2
	wrapped := block.Kind == markdown.Paragraph && block.Tight && !block.Quoted
	return nested || wrapped || block.Kind == markdown.Fence
}

func isTopLevelItem(block markdown.Block) bool {
	return block.Kind == markdown.Item && block.Depth == 0 && !block.Quoted
}

// isBoldTitle reports a line that is a bold label and nothing else.
func isBoldTitle(line string) bool {
	_, rest, bold := markdown.BoldLabel(line)
	return bold && rest == ""
}

// addCriterion is addListed where a paragraph may be an AC too.
func (g *acCollector) addCriterion(block markdown.Block) {
	if g.takesBullet(block) {
		g.extend(block)
		return
	}
	nested := g.isOpen() && block.Depth > 0
	if block.Kind != markdown.Paragraph || block.Quoted || nested {
		g.addListed(block)
		return
	}
	given := opensGiven().MatchString(block.Text)
	switch {
	case opensWithAC().MatchString(block.Text), given && !g.awaitsSteps(block):
		g.open(block)
	case g.isOpen() && (given || opensNextStep().MatchString(block.Text)):
		g.extend(block)
	case priorityLine().MatchString(block.Text):
		g.close()
	default:
		g.addListed(block)
	}
}

// addAny is addCriterion where every paragraph counts, quoted or not.
func (g *acCollector) addAny(block markdown.Block) {
	block.Quoted = false
	if g.isOpen() && block.Kind == markdown.Item && leadsAList(g.opener) {
		g.extend(block)
		return
	}
	if block.Kind == markdown.Paragraph && g.isOpen() && opensOwnLine().MatchString(block.Text) {
		g.close()
	}
	g.addCriterion(block)
	if !g.isOpen() && (block.Kind == markdown.Paragraph || block.Kind == markdown.Item) {
		g.open(block)
	}
}

// leadsAList reports a requirement that its list completes: "The diff SHALL show:".
func leadsAList(block markdown.Block) bool {
	return block.Kind == markdown.Paragraph && strings.HasSuffix(block.Text, ":") && modal().MatchString(block.Text)
}

// opensOwnLine matches the id of a requirement that stands on a line, with no bullet: "FR2: …" or "1.2 WHEN".
var opensOwnLine = text.Pattern(`^[*_]*(?:[A-Z]{2,4}-?\d+[*_]*:|\d+\.\d+ [A-Z])`)

// takesBullet reports whether an unindented bullet is only a part of the open AC:
// it stands under a title such as "**AC1: Login**", or is a scenario's next step.
func (g *acCollector) takesBullet(block markdown.Block) bool {
	isBullet := isTopLevelItem(block) && strings.ContainsAny(block.Marker, "-*+")
	if !g.isOpen() || !isBullet || opensWithAC().MatchString(block.Text) {
		return false
	}
	first := g.opener.Text
	if g.opener.Kind == markdown.Paragraph && isBoldTitle(first) && opensWithAC().MatchString(first) {
		return true
	}
	afterGiven := opensGiven().MatchString(first)
	if opensWhen().MatchString(block.Text) {
		return afterGiven && !g.hasThen
	}
	// "WHEN x, the system SHALL y" is complete, and has no further step.
	afterWhen := opensWhen().MatchString(first) && !modal().MatchString(first)
	return opensNextStep().MatchString(block.Text) && (afterGiven || afterWhen)
}

// awaitsSteps reports whether a Given carries on the open AC: one that is only a
// title so far, or whose paragraph has not come to its Then.
func (g *acCollector) awaitsSteps(given markdown.Block) bool {
	if !g.isOpen() || g.hasThen {
		return false
	}
	return given.Tight || len(g.lines) == 1 && isBoldTitle(g.opener.Text)
}

// isStepColumn reports a column that is headed by a bare Given, When or Then.
func isStepColumn(name string) bool {
	const longestKeyword = len("quando")
	return len(name) <= longestKeyword && (opensGiven().MatchString(name) || opensNextStep().MatchString(name))
}

// addRows makes an AC of each row of a table.
func (g *acCollector) addRows(table *markdown.Table) {
	g.close()
	columns := make([]string, len(table.Header.Cells))
	for i, cell := range table.Header.Cells {
		columns[i] = markdown.Plain(cell)
	}
	if slices.ContainsFunc(columns, inputColumn().MatchString) && isTableOfCases(table) {
		g.addCases(columns, table.Rows)
		return
	}
	header := markdown.Row{Cells: columns}
	for _, row := range table.Rows {
		ac := AC{Line: row.Line, Last: row.Line}
		var cells []string
		separator := " — "
		for i, cell := range row.Cells {
			plain, column := markdown.Plain(cell), header.Cell(i)
			switch {
			case cell == "":
			case g.wholeRows:
				cells = append(cells, cell)
			case onlyIDs().MatchString(plain):
				if i == 0 && strings.ContainsAny(plain, "0123456789") {
					ac.Label = plain
				}
			case isStepColumn(column):
				cells = append(cells, "**"+column+"** "+cell)
				separator = "\n"
			default:
				cells = append(cells, cell)
			}
		}
		ac.Text = strings.Join(cells, separator)
		if ac.Text == "" {
			ac.Text = strings.TrimSpace(strings.Join(row.Cells, " "))
		}
		if ac.Text != "" {
			g.acs = append(g.acs, ac)
		}
	}
}

var (
	inputColumn = text.Pattern(`(?i)^input\b`)
	emptyCell   = text.Pattern(`(?i)^(?:n/?a|none|[—–-]*)\.?$`)
)

// addCases makes a scenario of each row that has an input and what is expected of it.
// The columns before the input name the case.
func (g *acCollector) addCases(columns []string, rows []markdown.Row) {
	input := slices.IndexFunc(columns, inputColumn().MatchString)
	for _, row := range rows {
		var names []string
		steps := []string{"**Given** " + row.Cell(input)}
		for i, cell := range row.Cells {
			switch {
			case i == input, emptyCell().MatchString(markdown.Plain(cell)):
			case i < input:
				names = append(names, markdown.Plain(cell))
			case len(steps) == 1:
				steps = append(steps, "**Then** "+cell)
			default:
				steps = append(steps, "**And** "+cell)
			}
		}
		label := strings.Join(names, " ")
		g.acs = append(g.acs, AC{Label: label, Text: strings.Join(steps, "\n"), Line: row.Line, Last: row.Line})
	}
}
