package codeview

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A painter draws the lines of one frame.
type painter struct {
	*View
	tags                         []Tag
	numberWidth, tagWidth, width int
}

// Draw gives the rows in view.
func (v *View) Draw(size ui.Size, tags []Tag) []string {
	v.height, v.drawn, v.clipped = size.Height, v.drawn[:0], nil
	if v.doc == nil {
		return nil
	}
	p := painter{View: v, numberWidth: max(3, len(strconv.Itoa(len(v.doc.Lines)))), tagWidth: 2}
	if len(v.doc.Lines) == 0 {
		p.width = size.Width - p.gutterWidth()
		return p.withRemoved(ui.Indent(ui.Wrap(v.doc.Instead, size.Width-2, theme.Dim)), 1)
	}
	for _, tag := range tags {
		p.tagWidth = ui.Clamp(len(tag.Label), p.tagWidth, 4)
	}
	p.width = max(2, size.Width-p.gutterWidth())
	v.place(p.rowsOf)
	for _, tag := range tags {
		if tag.Last >= v.top && tag.First < v.top+size.Height {
			p.tags = append(p.tags, tag)
		}
	}
	var rows []string
	for line := v.top; line <= len(v.doc.Lines) && len(rows) < size.Height; line++ {
		rows = append(p.withRemoved(rows, line), p.lineRows(line)...)
		for len(v.drawn) < min(len(rows), size.Height) {
			v.drawn = append(v.drawn, line)
		}
	}
	rows = p.withRemoved(rows, len(v.doc.Lines)+1)
	return rows[:min(len(rows), size.Height)]
}

func (p painter) gutterWidth() int { return p.numberWidth + p.tagWidth + 5 }

func (p painter) rowsOf(line int) int {
	rows := p.removedRows(line)
	if line == len(p.doc.Lines) {
		// No cursor can bring what stood after the last line into view.
		rows += p.removedRows(line + 1)
	}
	if !p.wrapsLine(line) {
		return rows + 1
	}
	return rows + len(p.pieces(shown(p.doc.Lines[line-1]), true))
}

// removedRows leaves room for the line itself under a long removal.
func (p painter) removedRows(line int) int {
	if !p.Removed {
		return 0
	}
	return min(len(p.doc.removedBefore(line)), max(2, p.height-2))
}

// withRemoved adds the rows of what stood above a line.
func (p painter) withRemoved(rows []string, line int) []string {
	removed, count := p.doc.removedBefore(line), p.removedRows(line)
	gutter := theme.Bad.Paint("-") + strings.Repeat(" ", p.gutterWidth()-1)
	for _, old := range removed[:count] {
		old = shown(old)
		piece := window(old, p.left, p.width)
		rows = append(rows, gutter+theme.Bad.Paint(old[piece.from:piece.to]))
	}
	if count > 0 && count < len(removed) && len(rows) <= p.height {
		p.clipped = removed
		rows[len(rows)-1] = gutter + theme.Dim.Paint(fmt.Sprintf("… and %d more removed lines; %s shows them", len(removed)-count+1, p.host.Key(keys.Diff)))
	}
	return rows
}

// Clipped draws the whole of a removal that is in view and too long for it. It
// is nil when there is none.
func (v *View) Clipped() func(width int) []string {
	removed := v.clipped
	if !v.Removed || removed == nil {
		return nil
	}
	return func(width int) []string {
		rows := make([]string, len(removed))
		for i, old := range removed {
			rows[i] = theme.Bad.Paint(ui.Cut("- "+shown(old), width))
		}
		return rows
	}
}

func (p painter) lineRows(line int) []string {
	content, wrapped := shown(p.doc.Lines[line-1]), p.wrapsLine(line)
	lineInks := p.inksOf(line, content)
	emphasis := theme.Plain
	if line == p.cursor {
		emphasis = theme.Bold
	}
	var rows []string
	for i, piece := range p.pieces(content, wrapped) {
		row := p.gutter(line, i == 0) + paint(content, lineInks, piece, emphasis)
		if !wrapped && piece.to < len(content) {
			row += theme.Dim.Paint("…")
		}
		rows = append(rows, row)
	}
	return rows
}

func (p painter) gutter(line int, first bool) string {
	number := ""
	if first {
		number = strconv.Itoa(line)
	}
	number = fmt.Sprintf(" %*s ", p.numberWidth, number)
	pointer := " "
	if span, _ := p.Span(); p.Selecting() && span.First <= line && line <= span.Last {
		number, pointer = (theme.Reverse + theme.Accent).Paint(number), theme.Accent.Paint("┃")
	} else if line == p.cursor {
		number = theme.Reverse.Paint(number)
	} else {
		number = theme.Dim.Paint(number)
	}
	if line == p.cursor && first {
		pointer = theme.Title.Paint("▸")
	}
	return p.changeSign(line) + number + p.tagAt(line) + pointer + " "
}

func (p painter) changeSign(line int) string {
	switch hunk, found := p.doc.hunkAt(line); {
	case !found || hunk.NewFirst > line:
		return " "
	case hunk.NewCount > 0:
		return theme.Good.Paint("+")
	case p.Removed:
		return " "
	default:
		return theme.Bad.Paint("‾")
	}
}

// tagAt prefers the current item's tag, and then the tightest.
func (p painter) tagAt(line int) string {
	var best *Tag
	for i := range p.tags {
		tag := &p.tags[i]
		if tag.First > line || tag.Last < line || best != nil && best.Current && !tag.Current {
			continue
		}
		if best == nil || tag.Current || cmp.Or((tag.Last-tag.First)-(best.Last-best.First), cmp.Compare(tag.Label, best.Label)) < 0 {
			best = tag
		}
	}
	switch {
	case best == nil:
		return strings.Repeat(" ", p.tagWidth)
	case best.Current:
		return theme.Title.Paint(ui.Fit(ui.Clean(best.Label), p.tagWidth))
	default:
		return theme.Dim.Paint(ui.Fit(ui.Clean(best.Label), p.tagWidth))
	}
}

// inksOf gives each byte of a shown line its ink.
func (p painter) inksOf(line int, content string) []inkIndex {
	byByte := make([]inkIndex, len(content))
	fill := func(from, to int, ink inkIndex) {
		for i := from; i < min(to, len(byByte)); i++ {
			byByte[i] = ink
		}
	}
	if p.doc.colours != nil {
		from := 0
		for _, run := range p.doc.colours[line-1] {
			fill(from, int(run.end), run.ink)
			from = int(run.end)
		}
	}
	if p.Pattern != nil {
		for _, hit := range p.Pattern.FindAllStringIndex(content, -1) {
			fill(hit[0], hit[1], hitInk)
		}
	}
	return byByte
}

func paint(content string, byByte []inkIndex, piece piece, emphasis theme.Ink) string {
	var out strings.Builder
	for from := piece.from; from < piece.to; {
		to := from + 1
		for to < piece.to && (byByte[to] == byByte[from] || !utf8.RuneStart(content[to])) {
			to++
		}
		out.WriteString((emphasis + inks[byByte[from]]).Paint(content[from:to]))
		from = to
	}
	return out.String()
}
