package codeview

import (
	"regexp"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Tag marks cited lines in the gutter.
type Tag struct {
	First, Last int
	Label       string
	// Current is set on the tags of the item being judged.
	Current bool
}

// A View is a window on one document.
type View struct {
	// Pattern, if set, is highlighted.
	Pattern *regexp.Regexp
	// ShowRemoved shows the base's lines where they stood.
	ShowRemoved bool

	host      ui.Host
	doc       *Document
	colouring ui.JobSlot
	// cursor, anchor and top are line numbers; anchor is 0 with no selection.
	cursor, anchor, top int
	// left is how many cells the view is scrolled sideways.
	left int
	// wrapToggled reverses the document's default: prose wraps, and code does not.
	wrapToggled bool
	// target, if set, holds the first and last lines to bring into view when next drawn.
	target [2]int
	// colouredAt is the line around which colouring last started.
	colouredAt int
	height     int
	// drawn holds the line of each row last drawn.
	drawn []int
	// clipped is a removal that was last drawn cut short.
	clipped []string
}

// New makes a view with no document.
func New(host ui.Host) *View { return &View{host: host} }

// Document is nil until one is shown.
func (v *View) Document() *Document { return v.doc }

// Show brings lines of a document into view, with the cursor on the first.
func (v *View) Show(doc *Document, first, last int) {
	isNew := doc != v.doc
	if isNew {
		v.doc = doc
		v.top, v.left = 1, 0
		v.drawn, v.clipped = nil, nil
	}
	v.cursor, v.anchor = v.clamp(first), 0
	v.target = [2]int{v.cursor, v.clamp(last)}
	if isNew {
		v.colour()
	}
	v.recolourIfFar()
}

func (v *View) colour() {
	v.colouredAt = v.cursor
	v.colouring.Replace(nil)
	if !v.doc.coloured && len(v.doc.Lines) > 0 {
		v.colouring.Replace(v.host.StartJob(v.doc.colouring(v.cursor)))
	}
}

// recolourIfFar keeps the lines around the cursor coloured in a file too long to colour whole.
func (v *View) recolourIfFar() {
	away := v.cursor - v.colouredAt
	if len(v.doc.Lines) > maxLinesColoured && max(away, -away) > windowAfter/2 {
		v.colour()
	}
}

// Select selects a range of lines and puts the cursor on the last. If they do not all fit in view,
// the cursor goes on the first.
func (v *View) Select(first, last int) {
	v.anchor, v.cursor = v.clamp(first), v.clamp(last)
	v.target = [2]int{v.anchor, v.cursor}
	if v.cursor-v.anchor >= v.height {
		v.anchor, v.cursor = v.cursor, v.anchor
	}
}

// Deselect drops the selection.
func (v *View) Deselect() { v.anchor = 0 }

// Selecting reports whether there is a selection.
func (v *View) Selecting() bool { return v.anchor > 0 }

// Span is the selection, or else the cursor's line. There is none in an empty view.
func (v *View) Span() (scoring.Span, bool) {
	if v.doc == nil || len(v.doc.Lines) == 0 {
		return scoring.Span{}, false
	}
	span := scoring.Span{Path: v.doc.Path, First: v.cursor, Last: v.cursor}
	if v.Selecting() {
		span.First, span.Last = min(v.anchor, v.cursor), max(v.anchor, v.cursor)
	}
	return span, true
}

// Cursor is the cursor's line.
func (v *View) Cursor() int { return v.cursor }

func (v *View) clamp(line int) int { return ui.Clamp(line, 1, len(v.doc.Lines)) }

func (v *View) moveTo(line int) {
	v.cursor, v.target = v.clamp(line), [2]int{}
	v.recolourIfFar()
}

func (v *View) scroll(lines int) {
	v.top = ui.Clamp(v.top+lines, 1, len(v.doc.Lines)-v.height/2)
	v.moveTo(v.cursor + lines)
}

func (v *View) wraps() bool { return v.doc.Prose != v.wrapToggled }

// KeyHandlers returns the handlers of the keys that move and select.
func (v *View) KeyHandlers() []ui.KeyHandler {
	if v.doc == nil {
		return nil
	}
	const sideStep = 8
	half := max(1, v.height/2)
	return []ui.KeyHandler{
		{Intent: keys.Down, Do: func() { v.moveTo(v.cursor + 1) }},
		{Intent: keys.Up, Do: func() { v.moveTo(v.cursor - 1) }},
		{Intent: keys.HalfDown, Do: func() { v.scroll(half) }},
		{Intent: keys.HalfUp, Do: func() { v.scroll(-half) }},
		{Intent: keys.Top, Do: func() { v.moveTo(1) }},
		{Intent: keys.Bottom, Do: func() { v.moveTo(len(v.doc.Lines)) }},
		{Intent: keys.Left, Do: func() { v.left = max(0, v.left-sideStep) }},
		{Intent: keys.Right, Do: func() { v.left = min(maxLineBytes, v.left+sideStep) }},
		{Intent: keys.Wrap, Do: func() { v.wrapToggled = !v.wrapToggled }},
		{Intent: keys.SelectRange, Label: "range", Do: v.toggleRange},
	}
}

func (v *View) toggleRange() {
	if v.Selecting() {
		v.Deselect()
	} else if len(v.doc.Lines) > 0 {
		v.anchor = v.cursor
	}
}

// Mouse handles an event whose position is relative to the view. A drag may go outside it.
func (v *View) Mouse(mouse ui.Mouse) {
	if len(v.drawn) == 0 {
		return
	}
	row := ui.Clamp(mouse.Y, 0, len(v.drawn)-1)
	switch mouse.Action {
	case ui.Click:
		v.Deselect()
		v.moveTo(v.drawn[row])
	case ui.Drag:
		if !v.Selecting() {
			v.anchor = v.cursor
		}
		v.moveTo(v.drawn[row] + mouse.Y - row)
	default:
		v.scroll(3 * mouse.Wheel())
	}
}

// scrollToCursor scrolls as little as shows the cursor. A span that was jumped to and is not in
// view is put a few lines below the top.
func (v *View) scrollToCursor(rowsOf func(line int) int) {
	// highestTop is the first line from which the line is still in view.
	highestTop := func(line, room int) int {
		room -= rowsOf(line)
		for line > 1 && room >= rowsOf(line-1) {
			line--
			room -= rowsOf(line)
		}
		return line
	}
	if first, last := v.target[0], v.target[1]; first > 0 {
		if needed := highestTop(last, v.height); first < v.top || needed > v.top {
			v.top = min(first, max(needed, highestTop(first, rowsOf(first)+v.height/4)))
		}
		return
	}
	// A margin would move the text under a mouse that clicks near the edge.
	v.top = ui.Clamp(v.top, highestTop(v.cursor, v.height), v.cursor)
}
