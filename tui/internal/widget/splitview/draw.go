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

// geometry records where things were last drawn, for the mouse.
type geometry struct {
	list, code ui.Rect
	// firstRow is the list's first row of items.
	firstRow int
	// dragging is set from a click in the code, so a drag may leave the pane.
	dragging bool
}

// View draws the list and the code.
func (v *SplitView) View(size ui.Size) []string {
	const minWidthToHalve = 110
	entry, split := v.entry(v.cursor()), ui.NewSplit(size)
	list, code := split.List, split.Pane
	var beside, under []string
	if max(0, v.evidenceIndex) < len(entry.OldCitations) {
		before := entry.OldCitations[max(0, v.evidenceIndex)]
		if split.Stacked || code.Width >= minWidthToHalve {
			width := code.Width / 2
			beside = drawBefore(before, ui.Size{Width: width, Height: code.Height})
			code.X += width
			code.Width -= width
		} else {
			under = drawBefore(before, ui.Size{Width: list.Width, Height: min(list.Height/2, len(before.rows())+2)})
			list.Height -= len(under)
		}
	}
	v.geometry.list, v.geometry.code = list, code
	drawPane := v.codePane.Draw
	if entry.Pane != nil {
		drawPane = entry.Pane
	}
	pane := drawPane(code.Size)
	if beside != nil {
		pane = ui.JoinHorizontal(beside, pane)
	}
	return split.Join(append(v.drawList(entry, list.Size), under...), pane)
}

func (v *SplitView) drawList(entry Entry, size ui.Size) []string {
	inside := ui.InnerSize(size)
	var rows []string
	if entry.Intro != "" {
		intro := ui.Wrap(entry.Intro, inside.Width-2, theme.Plain)
		rows = ui.Indent(ui.LimitRows(intro, max(1, inside.Height*2/5), inside.Width-2))
		if inside.Height > 12 {
			rows = append(rows, theme.Dim.Render(strings.Repeat("─", inside.Width)))
		}
	}
	v.geometry.firstRow = len(rows) + 1
	inside.Height -= len(rows)
	length, cursor := v.length(), v.cursor()
	v.list.Named = entry.groupInLead()
	built := map[int]checklist.Row{cursor: entry.Row}
	rows = append(rows, v.list.Draw(inside, length, cursor, func(position int) checklist.Row {
		row, ok := built[position]
		if !ok {
			row = v.entry(position).Row
			built[position] = row
		}
		return row
	})...)
	corner := theme.Dim.Render(fmt.Sprintf("%d/%d", min(cursor+1, length), length))
	return ui.Box{
		Title:  theme.Bold.Render(ui.Sanitize(entry.Title)),
		Corner: corner,
		Status: theme.Dim.Render(ui.Sanitize(entry.Footnote)),
		Rows:   rows,
	}.Draw(size)
}

// inspect shows an item in full, in a pager.
func (v *SplitView) inspect(entry Entry) {
	v.host.OpenDialog(dialog.NewPager(v.host, entry.Title, func(width int) []string {
		var rows []string
		if entry.Intro != "" {
			rows = append(ui.Wrap(entry.Intro, width, theme.Plain), "")
		}
		rows = append(rows, ui.WrapHanging(entry.Mark.Symbol()+" ", entry.ID+" "+entry.Text, width, theme.Bold)...)
		for _, detail := range entry.Details {
			rows = append(rows, ui.WrapHanging("  ", detail.Text, width, detail.Style)...)
		}
		for _, before := range entry.OldCitations {
			heading := []string{"", theme.Warn.Render("before") + " " + ui.Sanitize(before.String())}
			rows = slices.Concat(rows, heading, before.rows())
		}
		return rows
	}))
}

// Mouse handles an event whose position is relative to the split view.
func (v *SplitView) Mouse(mouse ui.Mouse) {
	inCode, overCode := mouse.Within(v.geometry.code)
	if mouse.Action == ui.Click {
		v.geometry.dragging = overCode
	}
	if mouse.Action == ui.Drag {
		overCode = v.geometry.dragging
	}
	inList, overList := mouse.Within(v.geometry.list)
	switch {
	case overCode:
		if v.entry(v.cursor()).Pane == nil {
			v.codePane.Mouse(inCode)
		}
	case overList && mouse.Wheel() != 0:
		v.moveTo(v.cursor() + mouse.Wheel())
	case overList && mouse.Action == ui.Click:
		if position, found := v.list.At(inList.Y - v.geometry.firstRow); found {
			v.moveTo(position)
		}
	}
}
