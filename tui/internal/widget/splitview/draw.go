package splitview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// geometry is where things were last drawn.
type geometry struct {
	list, code ui.Rect
	// firstRow is the list's first row of items.
	firstRow int
	// dragging is set from a click in the code, so a drag may leave the pane.
	dragging bool
}

// View draws the list and the code.
func (b *Bench) View(size ui.Size) []string {
	const halvesFrom = 110
	entry, split := b.entry(b.cursor()), ui.SplitOf(size)
	list, code := split.List, split.Pane
	var beside, under []string
	if max(0, b.jumped) < len(entry.Before) {
		before := entry.Before[max(0, b.jumped)]
		if split.Stacked || code.Width >= halvesFrom {
			width := code.Width / 2
			beside = drawBefore(before, ui.Size{Width: width, Height: code.Height})
			code.X, code.Width = code.X+width, code.Width-width
		} else {
			under = drawBefore(before, ui.Size{Width: list.Width, Height: min(list.Height/2, len(before.rows())+2)})
			list.Height -= len(under)
		}
	}
	b.geometry.list, b.geometry.code = list, code
	drawPane := b.browser.Draw
	if entry.Pane != nil {
		drawPane = entry.Pane
	}
	pane := drawPane(code.Size)
	if beside != nil {
		pane = ui.Beside(beside, pane)
	}
	return split.Join(append(b.drawList(entry, list.Size), under...), pane)
}

func (b *Bench) drawList(entry Entry, size ui.Size) []string {
	inside := ui.Inside(size)
	var rows []string
	if entry.Lead != "" {
		rows = ui.Indent(ui.Limit(ui.Wrap(entry.Lead, inside.Width-2, theme.Plain), max(1, inside.Height*2/5), inside.Width-2))
		if inside.Height > 12 {
			rows = append(rows, theme.Dim.Paint(strings.Repeat("─", inside.Width)))
		}
	}
	b.geometry.firstRow = len(rows) + 1
	inside.Height -= len(rows)
	length, cursor := b.length(), b.cursor()
	b.list.Named = entry.groupInLead()
	built := map[int]checklist.Row{cursor: entry.Row}
	rows = append(rows, b.list.Draw(inside, length, cursor, func(position int) checklist.Row {
		row, ok := built[position]
		if !ok {
			row = b.entry(position).Row
			built[position] = row
		}
		return row
	})...)
	corner := theme.Dim.Paint(fmt.Sprintf("%d/%d", min(cursor+1, length), length))
	return ui.Box{Title: theme.Bold.Paint(ui.Clean(entry.Title)), Corner: corner, Status: theme.Dim.Paint(ui.Clean(entry.Footnote)), Rows: rows}.Draw(size)
}

func (b *Bench) inspect(entry Entry) {
	b.host.Show(dialog.NewPager(b.host, entry.Title, func(width int) []string {
		var rows []string
		if entry.Lead != "" {
			rows = append(ui.Wrap(entry.Lead, width, theme.Plain), "")
		}
		rows = append(rows, ui.Hang(entry.Mark.Sign()+" ", entry.ID+" "+entry.Text, width, theme.Bold)...)
		for _, detail := range entry.Details {
			rows = append(rows, ui.Hang("  ", detail.Text, width, detail.Ink)...)
		}
		for _, before := range entry.Before {
			heading := []string{"", theme.Warn.Paint("before") + " " + ui.Clean(before.String())}
			rows = slices.Concat(rows, heading, before.rows())
		}
		return rows
	}))
}

// Mouse takes an event placed from the bench's corner.
func (b *Bench) Mouse(mouse ui.Mouse) {
	inCode, overCode := mouse.Within(b.geometry.code)
	if mouse.Action == ui.Click {
		b.geometry.dragging = overCode
	}
	if mouse.Action == ui.Drag {
		overCode = b.geometry.dragging
	}
	inList, overList := mouse.Within(b.geometry.list)
	switch {
	case overCode:
		if b.entry(b.cursor()).Pane == nil {
			b.browser.Mouse(inCode)
		}
	case overList && mouse.Wheel() != 0:
		b.moveTo(b.cursor() + mouse.Wheel())
	case overList && mouse.Action == ui.Click:
		if position, found := b.list.At(inList.Y - b.geometry.firstRow); found {
			b.moveTo(position)
		}
	}
}
