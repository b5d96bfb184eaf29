// Package setup is the Setup tab: what is judged, against which spec, and by
// whom. A [Form] asks before there is an evaluation; a [Tab] is inside one.
package setup

import (
	"cmp"

	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// A fact is one row of a table. One with no label is an action.
type fact struct {
	label, value string
	doubtful     bool
	// verb is what enter does; "change" if empty.
	verb string
	do   func()
	pane pane
}

// A pane says more of the row under the cursor.
type pane struct {
	title string
	rows  func(width int) []string
}

func textPane(title string, paragraphs ...string) pane {
	return pane{title, func(width int) (rows []string) {
		for _, paragraph := range paragraphs {
			rows = append(rows, ui.Wrap(paragraph, width, theme.Plain)...)
		}
		return rows
	}}
}

func (p pane) draw(scroller *ui.Scroller, size ui.Size) []string {
	inside := ui.InnerSize(size)
	rows := ui.Indent(scroller.VisibleRows(p.rows(inside.Width-2), inside.Height))
	return ui.Box{
		Title:  theme.Bold.Render(ui.Sanitize(p.title)),
		Corner: theme.Dim.Render(scroller.Position()),
		Rows:   rows,
	}.Draw(size)
}

// A table is facts in two columns, above a pane. They take the whole width, so
// that all are in view when the judge confirms them.
type table struct {
	facts       func() []fact
	cursor, top int
	// height is that of the facts' box, as last drawn.
	height   int
	scroller ui.Scroller
}

func (s *table) moveTo(row int) {
	s.cursor = ui.Clamp(row, 0, len(s.facts())-1)
	s.scroller.ScrollTo(0)
}

// KeyHandlers are the keys of the rows and of the pane.
func (s *table) KeyHandlers() []ui.KeyHandler {
	const page = 8
	facts := s.facts()
	current := facts[s.cursor]
	by := func(rows int) func() { return func() { s.moveTo((s.cursor + rows + len(facts)) % len(facts)) } }
	scroll := ""
	if s.scroller.Position() != "" {
		scroll = "scroll"
	}
	handlers := []ui.KeyHandler{
		{Intent: keys.Proceed, Label: cmp.Or(current.verb, "change"), Do: current.do},
		{Intent: keys.Down, Label: "down", Do: by(1)},
		{Intent: keys.Up, Label: "up", Do: by(-1)},
		{Intent: keys.NextItem, Do: by(1)},
		{Intent: keys.PreviousItem, Do: by(-1)},
		{Intent: keys.Top, Do: func() { s.moveTo(0) }},
		{Intent: keys.Bottom, Do: func() { s.moveTo(len(facts)) }},
		{Intent: keys.HalfDown, Label: scroll, Do: func() { s.scroller.ScrollBy(page) }},
		{Intent: keys.HalfUp, Do: func() { s.scroller.ScrollBy(-page) }},
	}
	if current.do == nil {
		return handlers[1:]
	}
	return handlers
}

// View draws the facts and the pane.
func (s *table) View(size ui.Size) []string {
	const labelWidth, minPaneHeight = 13, 4
	facts := s.facts()
	s.height = min(len(facts)+2, size.Height-minPaneHeight)
	shown := max(1, s.height-2)
	s.top = min(ui.Clamp(s.top, s.cursor-shown+1, s.cursor), max(0, len(facts)-shown))
	var rows []string
	for i, f := range facts[s.top:] {
		pointer, style, mark := " ", theme.Plain, checklist.Plain
		if s.top+i == s.cursor {
			pointer, style = theme.Title.Render("▸"), theme.Bold
		}
		if f.doubtful {
			mark = checklist.Doubtful
		}
		label := theme.Dim.Render(ui.Fit(f.label, labelWidth))
		if f.label == "" {
			label, style = "", style+theme.Accent
		}
		value := f.value[:min(len(f.value), 8*size.Width)] // A huge value is cut before it costs time.
		rows = append(rows, pointer+mark.Symbol()+" "+label+style.Render(ui.Sanitize(value)))
	}
	box := ui.Box{Rows: rows}.Draw(ui.Size{Width: size.Width, Height: s.height})
	paneSize := ui.Size{Width: size.Width, Height: size.Height - s.height}
	return append(box, facts[s.cursor].pane.draw(&s.scroller, paneSize)...)
}

// Mouse takes an event whose position is relative to the table's top left corner.
func (s *table) Mouse(mouse ui.Mouse) {
	switch {
	case mouse.Y >= s.height:
		s.scroller.ScrollBy(3 * mouse.Wheel())
	case mouse.Wheel() != 0:
		s.moveTo(s.cursor + mouse.Wheel())
	case mouse.Action == ui.Click && mouse.Y > 0 && mouse.Y < s.height-1:
		s.moveTo(s.top + mouse.Y - 1)
	}
}
