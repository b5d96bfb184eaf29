package codeview

import (
	"cmp"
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
	// InBase is set when the lines are the base's.
	InBase bool
}

// A View is a window on one document.
type View struct {
	// Pattern, if set, is highlighted.
	Pattern *regexp.Regexp
	// ShowRemoved shows the base's lines where they stood.
	ShowRemoved bool

	// Marked lines are pointed out in the gutter, if they are in the document.
	Marked scoring.Span

	host      ui.Host
	doc       *Document
	colouring ui.JobSlot
	// cursor, anchor and top are line numbers; anchor is 0 with no selection.
	cursor, anchor, top int
	// held is the other end of a selection that stays still, and 0 while that end follows the cursor.
	held int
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
	v.cursor = v.clamp(first)
	v.Deselect()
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

// Select selects a range of lines, which stays still when the cursor moves. The cursor goes on the
// last line or, if they do not all fit in view, on the first.
func (v *View) Select(first, last int) {
	v.anchor, v.held = v.clamp(first), v.clamp(last)
	v.target, v.cursor = [2]int{v.anchor, v.held}, v.held
	if v.held-v.anchor >= v.height {
		v.cursor = v.anchor
	}
}

// Mark points out lines, puts the cursor on the first, and brings them into view with as much as
// fits of what was last shown.
func (v *View) Mark(lines scoring.Span) {
	v.Marked = lines
	if v.hasMarks() {
		v.cursor = v.clamp(lines.First)
	}
}

func (v *View) hasMarks() bool {
	return v.Marked.First > 0 && v.Marked.Path == v.doc.Path && !v.doc.InBase
}

func (v *View) isMarked(line int) bool {
	return v.hasMarks() && v.Marked.First <= line && line <= v.Marked.Last
}

// Deselect drops the selection.
func (v *View) Deselect() { v.anchor, v.held = 0, 0 }

// end is the end of the selection that is not its anchor.
func (v *View) end() int { return cmp.Or(v.held, v.cursor) }

// Selecting reports whether there is a selection.
func (v *View) Selecting() bool { return v.anchor > 0 }

// Span is the selection, or else the cursor's line. There is none in an empty view.
func (v *View) Span() (scoring.Span, bool) {
	if v.doc == nil || len(v.doc.Lines) == 0 {
		return scoring.Span{}, false
	}
	span := scoring.Span{Path: v.doc.Path, First: v.cursor, Last: v.cursor, Base: v.doc.InBase}
	if v.Selecting() {
		span.First, span.Last = min(v.anchor, v.end()), max(v.anchor, v.end())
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

// toggleRange starts or drops a range that follows the cursor. On the marked lines of a selection,
// the range starts as those lines.
func (v *View) toggleRange() {
	follows := v.Selecting() && v.held == 0
	narrows := v.Selecting() && v.isMarked(v.cursor)
	v.Deselect()
	switch {
	case follows, len(v.doc.Lines) == 0:
	case narrows:
		v.anchor = v.clamp(v.Marked.First)
		v.moveTo(v.Marked.Last)
	default:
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
		v.held = 0
		v.moveTo(v.drawn[row] + mouse.Y - row)
	default:
		if v.Selecting() {
			v.held = v.end()
		}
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
		if v.isMarked(v.cursor) {
			v.top = min(v.cursor, max(v.top, highestTop(v.clamp(v.Marked.Last), v.height)))
		}
		return
	}
	// A margin would move the text under a mouse that clicks near the edge.
	v.top = ui.Clamp(v.top, highestTop(v.cursor, v.height), v.cursor)
}
