package ui

import (
	"fmt"

	"github.com/specjudge/specjudge/tui/internal/keys"
)

// A Scroller keeps the scroll position in a list of rows.
type Scroller struct {
	top, height, length int
}

// VisibleRows returns the rows in view.
func (s *Scroller) VisibleRows(rows []string, height int) []string {
	s.height, s.length = height, len(rows)
	s.top = Clamp(s.top, 0, s.length-s.height)
	return rows[s.top:min(len(rows), s.top+max(0, height))]
}

// ScrollBy scrolls down, or up for a negative number.
func (s *Scroller) ScrollBy(rows int) { s.top = max(0, s.top+rows) }

// ScrollTo puts a row at the top, as far as the end allows.
func (s *Scroller) ScrollTo(row int) { s.top = max(0, row) }

// Top is the first row in view.
func (s *Scroller) Top() int { return s.top }

// Position says which rows are in view, such as "1–20 of 45". It is empty when all of them are.
func (s *Scroller) Position() string {
	if s.length <= s.height {
		return ""
	}
	return fmt.Sprintf("%d–%d of %d", s.top+1, s.top+s.height, s.length)
}

// KeyHandlers returns the handlers of the scrolling keys.
func (s *Scroller) KeyHandlers() []KeyHandler {
	half := max(1, s.height/2)
	return []KeyHandler{
		{Intent: keys.Down, Do: func() { s.ScrollBy(1) }},
		{Intent: keys.Up, Do: func() { s.ScrollBy(-1) }},
		{Intent: keys.HalfDown, Do: func() { s.ScrollBy(half) }},
		{Intent: keys.HalfUp, Do: func() { s.ScrollBy(-half) }},
		{Intent: keys.Top, Do: func() { s.ScrollTo(0) }},
		{Intent: keys.Bottom, Do: func() { s.ScrollTo(s.length) }},
	}
}
