package gates

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// A page is a command with its output. All its text is untrusted.
type page struct {
	title, command string
	facts          []checklist.Detail
	output         string
	live           bool
}

func (p page) equal(other page) bool {
	sameText := p.title == other.title && p.command == other.command && p.output == other.output
	return sameText && slices.Equal(p.facts, other.facts)
}

// A pane follows the end of a page's output. Scrolling back pauses it, so that
// the text stays still however much more is printed.
type pane struct {
	page     page
	size     ui.Size
	rows     []string
	scroller ui.Scroller
	paused   bool
	// lineStarts holds the first row of each line of the output.
	lineStarts []int
	search     *search
}

// screenful is more bytes of output than the largest pane shows. While the pane follows a running
// command it lays out only that much, so that drawing stays quick however much is printed.
const screenful = 48 << 10

func (p *pane) draw(next page, size ui.Size) []string {
	inside := ui.InnerSize(size)
	frozen := p.paused && next.live
	switch {
	case next.title != p.page.title:
		p.page, p.size, p.paused, p.search = next, inside, false, nil
		p.layOut()
	case !frozen && !next.equal(p.page), inside != p.size:
		p.page, p.size = next, inside
		p.layOut()
	}
	rows := slices.Clone(p.scroller.VisibleRows(p.rows, inside.Height))
	for i, row := range rows {
		if p.search != nil && len(p.lineStarts) > 0 && p.scroller.Top()+i >= p.lineStarts[0] {
			rows[i] = p.search.highlight(row)
		}
	}
	box := ui.Box{Title: theme.Bold.Render(ui.Sanitize(p.page.title)), Rows: ui.Indent(rows)}
	switch {
	case !p.page.live:
		box.Corner = theme.Dim.Render(p.scroller.Position())
	case p.paused:
		box.Corner = theme.Warn.Render("paused " + p.scroller.Position())
	default:
		box.Corner = theme.Dim.Render("following")
	}
	return box.Draw(size)
}

func (p *pane) layOut() {
	width, output := p.size.Width-2, p.page.output
	p.rows, p.lineStarts = nil, nil
	if p.page.command != "" {
		p.rows = commandRows("$ ", p.page.command, width)
	}
	for _, fact := range p.page.facts {
		p.rows = append(p.rows, ui.Wrap(fact.Text, width, fact.Style)...)
	}
	if p.page.live && !p.paused {
		output = tail(output, screenful)
	}
	if output != "" {
		p.rows = append(p.rows, theme.Dim.Render(strings.Repeat("─", max(0, width))))
		safe := text.Visible(strings.TrimRight(output, "\n"))
		for line := range strings.SplitSeq(strings.ReplaceAll(safe, "\t", "    "), "\n") {
			p.lineStarts = append(p.lineStarts, len(p.rows))
			p.rows = append(p.rows, hardWrap(line, width)...)
		}
	}
	switch {
	case p.paused:
	case output == "":
		p.scroller.ScrollTo(0)
	default:
		p.scroller.ScrollTo(len(p.rows))
	}
}

// pause holds the text still, and lays out all of a running command's output.
func (p *pane) pause() {
	wasFollowing := !p.paused && p.page.live
	p.paused = true
	if wasFollowing {
		p.layOut()
		p.scroller.ScrollTo(len(p.rows))
	}
}

// showLine scrolls a line of the output to near the top.
func (p *pane) showLine(line int) {
	const above = 2
	if line < len(p.lineStarts) {
		p.scroller.ScrollTo(p.lineStarts[line] - above)
	}
}

// lineInView is the output's line that the judge has searched or scrolled to, or else its first.
func (p *pane) lineInView() int {
	if !p.paused {
		return 0
	}
	first, _ := slices.BinarySearch(p.lineStarts, p.scroller.Top())
	end, _ := slices.BinarySearch(p.lineStarts, p.scroller.Top()+p.size.Height)
	if p.search != nil && p.search.line >= first && p.search.line < end {
		return p.search.line
	}
	return first
}

// scroll goes down, or up for a negative number. At the end it follows again.
func (p *pane) scroll(rows int) {
	p.pause()
	last := max(0, len(p.rows)-p.size.Height)
	p.scroller.ScrollTo(min(min(p.scroller.Top(), last)+rows, last))
	p.paused = p.scroller.Top() < last
}

func (p *pane) keyHandlers() []ui.KeyHandler {
	const all = 1 << 30
	by := func(intent keys.Intent, rows int) ui.KeyHandler {
		return ui.KeyHandler{Intent: intent, Do: func() { p.scroll(rows) }}
	}
	half, bottom := max(1, p.size.Height/2), by(keys.Bottom, all)
	if p.paused && p.page.live {
		bottom.Label = "follow"
	}
	return []ui.KeyHandler{
		by(keys.Down, 1), by(keys.Up, -1),
		by(keys.HalfDown, half), by(keys.HalfUp, -half),
		by(keys.Top, -all), bottom,
	}
}

// commandRows show every character of a command: nothing is cut or squeezed.
func commandRows(prefix, command string, width int) []string {
	var lines []string
	for line := range strings.Lines(command) {
		lines = append(lines, text.Name(line))
	}
	rows := hardWrap(strings.Join(lines, "\n"), width-len(prefix))
	for i, row := range rows {
		rows[i] = theme.Accent.Render(prefix) + theme.Bold.Render(row)
		prefix = strings.Repeat(" ", len(prefix))
	}
	return rows
}

// hardWrap breaks safe text at the width, and keeps its spaces.
func hardWrap(safe string, width int) []string {
	var rows []string
	for line := range strings.SplitSeq(ui.StripEmojiJoiners(safe), "\n") {
		if len(line) <= width {
			rows = append(rows, line)
		} else {
			rows = append(rows, strings.Split(ansi.Hardwrap(line, max(width, 2), true), "\n")...)
		}
	}
	return rows
}

// tail keeps at most so many bytes of the text's end, without splitting a character.
func tail(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[len(s)-most:], "")
}
