package calibration

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A grid draws a row for each topic and a column for each judge. The columns are
// headed by the judges' names if those fit, and otherwise by letters.
type grid struct {
	names []string
	// headings are the names, shortened to head the columns.
	headings []string
	idWidth  int

	// The remaining fields describe the grid as it was last drawn.
	lettered bool
	// widths are those of the visible columns, which start at firstJudge.
	widths     []int
	firstJudge int
	// topTopic is the first visible topic.
	topTopic int
	// rowTopics holds the topic on each row, or -1 for the header.
	rowTopics []int
}

// statusWidth is the width of the column for a topic's status word.
const statusWidth = 6

func newGrid(names []string, topics []topic) grid {
	const longestID = 18
	g := grid{names: names, headings: shorten(names)}
	for _, t := range topics {
		g.idWidth = ui.Clamp(len(t.name()), g.idWidth, longestID)
	}
	return g
}

func letter(judge int) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return letters[judge%len(letters):][:1]
}

// shorten drops the words that all the names start with: "ana (pass 2)" is "pass 2".
func shorten(names []string) []string {
	shared := 0
	for i, r := range names[0] {
		if !strings.ContainsRune("-_ (", r) || !allExtend(names, names[0][:i+1]) {
			continue
		}
		shared = i + 1
		if r == '(' {
			break
		}
	}
	short := make([]string, len(names))
	for i, name := range names {
		name = name[shared:]
		if !strings.Contains(name, "(") {
			name = strings.TrimSuffix(name, ")")
		}
		short[i] = ui.Sanitize(name)
	}
	return short
}

// allExtend reports whether every name starts with prefix and goes on after it.
func allExtend(names []string, prefix string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return name == prefix || !strings.HasPrefix(name, prefix)
	})
}

// tag labels a judge in the code's gutter with the start of their name or of its last
// word, whichever is unique, or else with their number.
func (g *grid) tag(judge int) string {
	const room = 3
	if g.lettered {
		return letter(judge)
	}
	first := func(name string) string { return string([]rune(name)[:min(utf8.RuneCountInString(name), room)]) }
	last := func(name string) string { return first(name[strings.LastIndexAny(name, "-_. ")+1:]) }
	for _, cut := range []func(string) string{first, last} {
		own := cut(g.headings[judge])
		clashes := func(other string) bool { return other != g.headings[judge] && cut(other) == own }
		if own != "" && !slices.ContainsFunc(g.headings, clashes) {
			return own
		}
	}
	return fmt.Sprint("#", judge+1)
}

// columnsFrom is the cell at which the first judge's column starts.
func (g *grid) columnsFrom() int { return len(" x ") + g.idWidth + 1 + statusWidth }

func (g *grid) layOut(width, judge int) {
	room, total := width-g.columnsFrom(), 0
	g.widths, g.firstJudge = g.widths[:0], 0
	for _, name := range g.headings {
		g.widths = append(g.widths, ui.Width(name)+2)
		total += g.widths[len(g.widths)-1]
	}
	g.lettered = total > room*3/5
	if !g.lettered {
		return
	}
	each := ui.Clamp(room/len(g.names), 1, 2)
	shown := min(len(g.names), room/each)
	g.widths = slices.Repeat([]int{each}, shown)
	g.firstJudge = ui.Clamp(judge-shown/2, 0, len(g.names)-shown)
}

// cells draws one row of the judges' columns, with each cell centred.
func (g *grid) cells(cell func(judge int) string) string {
	var row strings.Builder
	for i, width := range g.widths {
		drawn := cell(g.firstJudge + i)
		row.WriteString(ui.Fit(strings.Repeat(" ", max(0, width-ui.Width(drawn))/2)+drawn, width))
	}
	return row.String()
}

func (g *grid) header(judge int) string {
	return strings.Repeat(" ", g.columnsFrom()) + g.cells(func(i int) string {
		label := letter(i)
		if !g.lettered {
			label = g.headings[i]
		}
		if i == judge {
			return theme.Reverse.Render(label)
		}
		return theme.Accent.Render(label)
	})
}

// rowsOf draws a topic. The current one has its whole wording, and what was decided.
func (g *grid) rowsOf(t topic, current bool, width int) []string {
	const minWordingWidth = 24
	view, pointer, style, statusStyle := t.consensus(), " ", theme.Plain, theme.Dim
	if current {
		pointer, style = theme.Title.Render("▸"), theme.Bold
	}
	if t.pending() {
		statusStyle = theme.Warn
	}
	id := style.Render(ui.Fit(ui.TruncateLeft(ui.Sanitize(string(t.name())), g.idWidth), g.idWidth))
	status := statusStyle.Render(ui.Fit(view.status, statusWidth))
	verdicts := g.cells(func(judge int) string { return t.mark(judge).Symbol() })
	row := pointer + view.mark.Symbol() + " " + id + " " + status + verdicts + " "
	room, indent := width-ui.Width(row), strings.Repeat(" ", ui.Width(row))
	switch {
	case !current && room < minWordingWidth/2:
		return []string{row}
	case !current:
		return []string{row + ui.Sanitize(t.wording())}
	case room < minWordingWidth:
		return slices.Concat([]string{row}, ui.WrapHanging("   ", t.wording(), width-1, style),
			drawDetails("   ", view.remarks, width-1))
	case room < 3*minWordingWidth:
		indent = "   "
	}
	return append(ui.WrapHanging(row, t.wording(), width-1, style), drawDetails(indent, view.remarks, width-1)...)
}

func (g *grid) draw(size ui.Size, topics []topic, at, judge int) []string {
	const minHeightForHeadings = 6
	inside := ui.InnerSize(size)
	g.layOut(inside.Width, judge)
	height := inside.Height - 1
	current := ui.LimitRows(g.rowsOf(topics[at], true, inside.Width), height, inside.Width)
	lines := func(i int) []string {
		rows := current
		if i != at {
			rows = g.rowsOf(topics[i], false, inside.Width)
		}
		startsGroup := i > 0 && topics[i].group() != topics[i-1].group()
		if startsGroup && height >= minHeightForHeadings && len(rows) < height {
			return append([]string{" " + theme.Accent.Render(topics[i].group())}, rows...)
		}
		return rows
	}
	// The next topic stays in view too, where there is room.
	highest, room := at, height-len(lines(at))-1
	for ; highest > 0 && room >= len(lines(highest-1)); highest-- {
		room -= len(lines(highest - 1))
	}
	g.topTopic = ui.Clamp(g.topTopic, highest, max(highest, at-1))
	rows := []string{g.header(judge)}
	g.rowTopics = append(g.rowTopics[:0], -1)
	for i := g.topTopic; i < len(topics) && len(rows) < inside.Height; i++ {
		for _, row := range lines(i) {
			rows = append(rows, row)
			g.rowTopics = append(g.rowTopics, i)
		}
	}
	corner := theme.Dim.Render(fmt.Sprintf("%d/%d", at+1, len(topics)))
	return ui.Box{Title: theme.Bold.Render(topics[g.topTopic].group()), Corner: corner, Rows: rows}.Draw(size)
}

// hitTest finds the topic and the judge at a cell of the box; each is -1 if there is none.
func (g *grid) hitTest(x, y int) (topic, judge int) {
	topic, judge = -1, -1
	if y >= 1 && y <= len(g.rowTopics) {
		topic = g.rowTopics[y-1]
	}
	x -= 1 + g.columnsFrom()
	for i, width := range g.widths {
		if x >= 0 && x < width {
			judge = g.firstJudge + i
		}
		x -= width
	}
	return topic, judge
}
