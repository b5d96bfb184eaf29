package spec

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

const idPattern = `(?i:AC[- ]?\d+(?:[.-]\d+)*[a-z]?)|[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+(?:\.\d+)*[a-z]?`

var (
	opensWithID   = text.Pattern(`^(\*\*|__)?(` + idPattern + `)(\*\*|__)?(?:\s*[:：.)—–]|\s+-|\s|$)(\*\*|__)?\s*`)
	opensWithAC   = text.Pattern(`(?i)^[*_]*AC(?:[- ]?\d|-[A-Z]+-\d)`)
	opensGiven    = text.Pattern(`(?i)^[*_]*(?:given|dad[oa]s?)(?:$|[\s*_:,])`)
	opensNextStep = text.Pattern(`(?i)^[*_]*(?:when|then|and|but|quando|ent(?:ã|a\x{303}?)o|e|mas)(?:[*_:,]*(?:$|\s)|[*_]{2})`)
	opensWhen     = text.Pattern(`(?i)^[*_]*(?:when|quando)(?:$|[\s*_:,])`)
	thenWord      = text.Pattern(`(?i)\bthen\b|\bent(?:ã|a\x{303}?)o`)
	onlyIDs       = text.Pattern(`^(?:[^\pL]*|(?:` + idPattern + `|[A-Z]{1,4}\d+)(?:[\s,/;]+(?:` + idPattern + `|[A-Z]{1,4}\d+))*(?: \(.*\))?)$`)
)

// A gatherer collects ACs, each with the lines that belong to it.
type gatherer struct {
	page *page
	// wholeRows keeps ids and every cell, for a list that is not of ACs.
	wholeRows bool
	acs       []AC
	// lines is the text of the open AC, the last one; it is empty if none is.
	lines  []string
	opener markdown.Block
	// hasThen is set once the open AC has come to its outcome.
	hasThen bool
}

func (g *gatherer) open(block markdown.Block) {
	g.close()
	ac, first := AC{Line: block.Line, Last: block.Last}, block.Text
	if !g.wholeRows {
		ac.Label, first = cutLabel(first)
	}
	g.acs, g.lines, g.opener, g.hasThen = append(g.acs, ac), append(g.lines, first), block, thenWord().MatchString(first)
}

// cutLabel takes an id off a line, and leaves its emphasis balanced. Without
// bold or a colon, "UTF-8 is the default" has no id.
func cutLabel(line string) (label, rest string) {
	m := opensWithID().FindStringSubmatch(line)
	if m == nil || m[1] == "" && strings.TrimSpace(m[0]) == m[2] && !opensWithAC().MatchString(line) {
		return "", line
	}
	if rest = line[len(m[0]):]; m[3]+m[4] == "" {
		return m[2], m[1] + rest
	}
	if m[1] == "" {
		return m[2], m[4] + rest
	}
	if m[3] != "" {
		rest = m[4] + rest
	}
	return m[2], rest
}

func (g *gatherer) isOpen() bool { return len(g.lines) > 0 }

func (g *gatherer) extend(block markdown.Block) {
	g.lines, g.acs[len(g.acs)-1].Last = append(g.lines, g.page.written(block)), block.Last
	g.hasThen = g.hasThen || thenWord().MatchString(block.Text)
}

func (g *gatherer) close() {
	if !g.isOpen() {
		return
	}
	last := &g.acs[len(g.acs)-1]
	if last.Text = strings.TrimSpace(strings.Join(g.lines, "\n")); last.Text == "" {
		g.acs = g.acs[:len(g.acs)-1]
	}
	g.lines = g.lines[:0]
}

func (g *gatherer) done() []AC {
	g.close()
	return g.acs
}

// addListed takes a block of a list of items and table rows.
func (g *gatherer) addListed(block markdown.Block) {
	nested := g.isOpen() && (block.Depth > 0 || block.Indent >= g.opener.Indent+2)
	switch {
	case block.Kind == markdown.Heading, block.Kind == markdown.Rule:
		g.close()
	case nested, g.isOpen() && (block.Kind == markdown.Fence || block.Kind == markdown.Paragraph && block.Tight && !block.Quoted):
		g.extend(block)
	case block.Kind == markdown.Item && block.Depth == 0 && !block.Quoted:
		g.open(block)
	case block.Kind == markdown.TableBlock:
		g.addRows(block.Table)
	default:
		g.close()
	}
}

// addCriterion is addListed where a paragraph may be an AC too.
func (g *gatherer) addCriterion(block markdown.Block) {
	if g.takesBullet(block) {
		g.extend(block)
		return
	}
	if block.Kind != markdown.Paragraph || block.Quoted || g.isOpen() && block.Depth > 0 {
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

// takesBullet reports whether an unindented bullet is only a part of the open AC:
// it stands under a title such as "**AC1: Login**", or is a scenario's next step.
func (g *gatherer) takesBullet(block markdown.Block) bool {
	if !g.isOpen() || block.Kind != markdown.Item || block.Depth > 0 || block.Quoted || !strings.ContainsAny(block.Marker, "-*+") || opensWithAC().MatchString(block.Text) {
		return false
	}
	if _, rest, bold := markdown.BoldLabel(g.opener.Text); g.opener.Kind == markdown.Paragraph && bold && rest == "" && opensWithAC().MatchString(g.opener.Text) {
		return true
	}
	given, when := opensGiven().MatchString(g.opener.Text), opensWhen().MatchString(block.Text)
	if when {
		return given && !g.hasThen
	}
	return opensNextStep().MatchString(block.Text) && (given || opensWhen().MatchString(g.opener.Text) && !modal().MatchString(g.opener.Text))
}

// awaitsSteps reports whether a Given carries on the open AC: one that is only a
// title so far, or whose paragraph has not come to its Then.
func (g *gatherer) awaitsSteps(given markdown.Block) bool {
	if !g.isOpen() || g.hasThen {
		return false
	}
	_, rest, bold := markdown.BoldLabel(g.opener.Text)
	return given.Tight || len(g.lines) == 1 && bold && rest == ""
}

func (g *gatherer) addRows(table *markdown.Table) {
	g.close()
	columns := make([]string, len(table.Header.Cells))
	for i, cell := range table.Header.Cells {
		columns[i] = markdown.Plain(cell)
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
			case len(column) <= len("quando") && (opensGiven().MatchString(column) || opensNextStep().MatchString(column)):
				cells, separator = append(cells, "**"+column+"** "+cell), "\n"
			default:
				cells = append(cells, cell)
			}
		}
		if ac.Text = strings.Join(cells, separator); ac.Text == "" {
			ac.Text = strings.TrimSpace(strings.Join(row.Cells, " "))
		}
		if ac.Text != "" {
			g.acs = append(g.acs, ac)
		}
	}
}
