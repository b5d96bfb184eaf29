package splitview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/tui/internal/keys"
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

// minWidthToHalve is the least width at which a second box goes beside the code, not under the list.
const minWidthToHalve = 110

// An aside is a second box of code, to compare with that of the code pane.
type aside struct {
	// rows is the height of its content.
	rows int
	draw func(ui.Size) []string
	// isNeeded is set if it must be shown even on a narrow screen.
	isNeeded bool
}

// aside is an entry's old citation, or else the code that it tests. It has no rows if there is neither.
func (v *SplitView) aside(entry Entry) aside {
	if max(0, v.evidenceIndex) < len(entry.OldCitations) {
		before := entry.OldCitations[max(0, v.evidenceIndex)]
		return aside{max(1, len(before.rows())), func(size ui.Size) []string { return drawBefore(before, size) }, true}
	}
	if entry.CitedCode == nil {
		return aside{}
	}
	cited := entry.CitedCode()
	return aside{citedCodeHeight(cited), func(size ui.Size) []string { return v.drawCitedCode(cited, size) }, false}
}

// View draws the list and the code.
func (v *SplitView) View(size ui.Size) []string {
	entry, split := v.entry(v.cursor()), ui.NewSplit(size)
	if v.codePane.WholeScreen && entry.Pane == nil {
		return v.drawWholeScreen(entry, size)
	}
	list, code := split.List, split.Pane
	var beside, under []string
	switch extra := v.aside(entry); {
	case extra.rows == 0, split.Stacked && !extra.isNeeded:
	case split.Stacked || code.Width >= minWidthToHalve:
		beside, code = drawInLeftHalf(extra, code)
	default:
		under = extra.draw(ui.Size{Width: list.Width, Height: min(list.Height/2, extra.rows+2)})
		list.Height -= len(under)
	}
	v.geometry.list, v.geometry.code = list, code
	return split.Join(append(v.drawList(entry, list.Size), under...), v.drawPane(entry, beside))
}

// drawInLeftHalf draws an aside, and returns what is left of the area.
func drawInLeftHalf(extra aside, area ui.Rect) ([]string, ui.Rect) {
	width := area.Width / 2
	area.X += width
	area.Width -= width
	return extra.draw(ui.Size{Width: width, Height: area.Height}), area
}

func (v *SplitView) drawPane(entry Entry, beside []string) []string {
	draw := v.codePane.Draw
	if entry.Pane != nil {
		draw = entry.Pane
	}
	if beside == nil {
		return draw(v.geometry.code.Size)
	}
	return ui.JoinHorizontal(beside, draw(v.geometry.code.Size))
}

// drawWholeScreen keeps one row of the list, so that the judge sees what a verdict would be about.
func (v *SplitView) drawWholeScreen(entry Entry, size ui.Size) []string {
	code := ui.Rect{Y: 1, Size: ui.Size{Width: size.Width, Height: size.Height - 1}}
	var beside []string
	if extra := v.aside(entry); extra.rows > 0 && size.Width >= minWidthToHalve {
		beside, code = drawInLeftHalf(extra, code)
	}
	v.geometry.list, v.geometry.code = ui.Rect{}, code
	back := " " + v.host.KeyFor(keys.WholeScreen) + " list "
	group, _, _ := strings.Cut(entry.Title, " · ")
	name := theme.Bold.Render(ui.Sanitize(group + " " + entry.ID))
	item := " " + entry.Mark.Symbol() + " " + name + " " + ui.Sanitize(entry.Text)
	row := ui.Fit(item, size.Width-ui.Width(back)) + theme.Dim.Render(back)
	return append([]string{row}, v.drawPane(entry, beside)...)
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
