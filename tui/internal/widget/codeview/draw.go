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

// A renderer draws the lines of one frame.
type renderer struct {
	*View
	tags                         []Tag
	numberWidth, tagWidth, width int
}

// Draw returns the rows in view.
func (v *View) Draw(size ui.Size, tags []Tag) []string {
	v.height = size.Height
	v.drawn = v.drawn[:0]
	v.clipped = nil
	if v.doc == nil {
		return nil
	}
	r := renderer{View: v, numberWidth: max(3, len(strconv.Itoa(len(v.doc.Lines)))), tagWidth: 2}
	if len(v.doc.Lines) == 0 {
		r.width = size.Width - r.gutterWidth()
		return r.withRemoved(ui.Indent(ui.Wrap(v.doc.Placeholder, size.Width-2, theme.Dim)), 1)
	}
	for _, tag := range tags {
		r.tagWidth = ui.Clamp(len(tag.Label), r.tagWidth, 4)
	}
	r.width = max(2, size.Width-r.gutterWidth())
	v.scrollToCursor(r.rowsOf)
	for _, tag := range tags {
		if tag.InBase == v.doc.InBase && tag.Last >= v.top && tag.First < v.top+size.Height {
			r.tags = append(r.tags, tag)
		}
	}
	var rows []string
	for line := v.top; line <= len(v.doc.Lines) && len(rows) < size.Height; line++ {
		rows = append(r.withRemoved(rows, line), r.lineRows(line)...)
		for len(v.drawn) < min(len(rows), size.Height) {
			v.drawn = append(v.drawn, line)
		}
	}
	rows = r.withRemoved(rows, len(v.doc.Lines)+1)
	return rows[:min(len(rows), size.Height)]
}

func (r renderer) gutterWidth() int { return r.numberWidth + r.tagWidth + 5 }

// rowsOf counts the rows that a line takes, with the removed lines above it.
func (r renderer) rowsOf(line int) int {
	rows := r.removedRows(line)
	if line == len(r.doc.Lines) {
		// The cursor cannot pass the last line, so the lines removed after it count as part of it.
		rows += r.removedRows(line + 1)
	}
	if !r.wrapsLine(line) {
		return rows + 1
	}
	return rows + len(r.segments(displayLine(r.doc.Lines[line-1]), true))
}

// removedRows counts the rows for the lines removed above a line. A long removal is cut short, to
// leave room for the line itself.
func (r renderer) removedRows(line int) int {
	if !r.ShowRemoved {
		return 0
	}
	return min(len(r.doc.removedBefore(line)), max(2, r.height-2))
}

// withRemoved appends the lines that were removed above a line.
func (r renderer) withRemoved(rows []string, line int) []string {
	removed, count := r.doc.removedBefore(line), r.removedRows(line)
	gutter := theme.Bad.Render("-") + strings.Repeat(" ", r.gutterWidth()-1)
	for _, old := range removed[:count] {
		old = displayLine(old)
		segment := visibleSegment(old, r.left, r.width)
		rows = append(rows, gutter+theme.Bad.Render(old[segment.from:segment.to]))
	}
	if count > 0 && count < len(removed) && len(rows) <= r.height {
		r.clipped = removed
		hidden := len(removed) - count + 1
		more := fmt.Sprintf("… and %d more removed lines; %s shows them", hidden, r.host.KeyFor(keys.Diff))
		rows[len(rows)-1] = gutter + theme.Dim.Render(more)
	}
	return rows
}

// Clipped returns a function that draws all of a removal that was too long for the view. It returns
// nil if none is in view.
func (v *View) Clipped() func(width int) []string {
	removed := v.clipped
	if !v.ShowRemoved || removed == nil {
		return nil
	}
	return func(width int) []string {
		rows := make([]string, len(removed))
		for i, old := range removed {
			rows[i] = theme.Bad.Render(ui.Truncate("- "+displayLine(old), width))
		}
		return rows
	}
}

func (r renderer) lineRows(line int) []string {
	content, wrapped := displayLine(r.doc.Lines[line-1]), r.wrapsLine(line)
	lineStyles := r.stylesOf(line, content)
	emphasis := theme.Plain
	if line == r.cursor {
		emphasis = theme.Bold
	}
	var rows []string
	for i, segment := range r.segments(content, wrapped) {
		row := r.gutter(line, i == 0) + paint(content, lineStyles, segment, emphasis)
		if !wrapped && segment.to < len(content) {
			row += theme.Dim.Render("…")
		}
		rows = append(rows, row)
	}
	return rows
}

func (r renderer) gutter(line int, first bool) string {
	number := ""
	if first {
		number = strconv.Itoa(line)
	}
	number = fmt.Sprintf(" %*s ", r.numberWidth, number)
	pointer := " "
	if span, _ := r.Span(); r.Selecting() && span.First <= line && line <= span.Last {
		number = (theme.Reverse + theme.Accent).Render(number)
		pointer = theme.Accent.Render("┃")
	} else if line == r.cursor {
		number = theme.Reverse.Render(number)
	} else {
		number = theme.Dim.Render(number)
	}
	if r.isMarked(line) {
		pointer = theme.Warn.Render("»")
	}
	if line == r.cursor && first {
		pointer = theme.Title.Render("▸")
	}
	return r.changeSign(line) + number + r.tagAt(line) + pointer + " "
}

func (r renderer) changeSign(line int) string {
	switch hunk, found := r.doc.hunkAt(line); {
	case !found || hunk.NewFirst > line:
		return " "
	case r.doc.InBase && hunk.NewCount == 0:
		return " "
	case r.doc.InBase:
		return theme.Bad.Render("−")
	case hunk.NewCount > 0:
		return theme.Good.Render("+")
	case r.ShowRemoved:
		return " "
	default:
		return theme.Bad.Render("‾")
	}
}

// tagAt draws the gutter's tag for a line. It prefers the current item's tag, and then the one that
// spans the fewest lines.
func (r renderer) tagAt(line int) string {
	var best *Tag
	for i := range r.tags {
		tag := &r.tags[i]
		covers := tag.First <= line && line <= tag.Last
		if covers && (best == nil || tag.outranks(*best)) {
			best = tag
		}
	}
	switch {
	case best == nil:
		return strings.Repeat(" ", r.tagWidth)
	case best.Current:
		return theme.Title.Render(ui.Fit(ui.Sanitize(best.Label), r.tagWidth))
	default:
		return theme.Dim.Render(ui.Fit(ui.Sanitize(best.Label), r.tagWidth))
	}
}

func (t Tag) outranks(other Tag) bool {
	if t.Current || other.Current {
		return t.Current
	}
	byLength := cmp.Compare(t.Last-t.First, other.Last-other.First)
	return cmp.Or(byLength, cmp.Compare(t.Label, other.Label)) < 0
}

// stylesOf returns the style of each byte of a displayed line.
func (r renderer) stylesOf(line int, content string) []styleIndex {
	byByte := make([]styleIndex, len(content))
	fill := func(from, to int, style styleIndex) {
		for i := from; i < min(to, len(byByte)); i++ {
			byByte[i] = style
		}
	}
	if r.doc.colours != nil {
		from := 0
		for _, run := range r.doc.colours[line-1] {
			fill(from, int(run.end), run.style)
			from = int(run.end)
		}
	}
	if r.Pattern != nil {
		for _, hit := range r.Pattern.FindAllStringIndex(content, -1) {
			fill(hit[0], hit[1], hitStyle)
		}
	}
	return byByte
}

func paint(content string, byByte []styleIndex, segment segment, emphasis theme.Style) string {
	var out strings.Builder
	for from := segment.from; from < segment.to; {
		to := from + 1
		for to < segment.to && (byByte[to] == byByte[from] || !utf8.RuneStart(content[to])) {
			to++
		}
		out.WriteString((emphasis + styles[byByte[from]]).Render(content[from:to]))
		from = to
	}
	return out.String()
}
