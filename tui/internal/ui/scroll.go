package ui

import (
	"fmt"

	"github.com/specjudge/specjudge/tui/internal/keys"
)

// A Scroller keeps the scroll position in a list of rows.
type Scroller struct {
	top, height, length int
}

// Window returns the rows in view.
func (s *Scroller) Window(rows []string, height int) []string {
	s.height, s.length = height, len(rows)
	s.top = Clamp(s.top, 0, s.length-s.height)
	return rows[s.top:min(len(rows), s.top+max(0, height))]
}

// By scrolls down, or up for a negative number.
func (s *Scroller) By(rows int) { s.top = max(0, s.top+rows) }

// To puts a row at the top, as far as the end allows.
func (s *Scroller) To(row int) { s.top = max(0, row) }

// Top is the first row in view.
func (s *Scroller) Top() int { return s.top }

// Position says which rows are in view, such as "1–20 of 45". It is empty when all of them are.
func (s *Scroller) Position() string {
	if s.length <= s.height {
		return ""
	}
	return fmt.Sprintf("%d–%d of %d", s.top+1, s.top+s.height, s.length)
}

// Offers returns the handlers of the scrolling keys.
func (s *Scroller) Offers() []Offer {
	half := max(1, s.height/2)
	return []Offer{
		{Intent: keys.Down, Do: func() { s.By(1) }},
		{Intent: keys.Up, Do: func() { s.By(-1) }},
		{Intent: keys.HalfDown, Do: func() { s.By(half) }},
		{Intent: keys.HalfUp, Do: func() { s.By(-half) }},
		{Intent: keys.Top, Do: func() { s.To(0) }},
		{Intent: keys.Bottom, Do: func() { s.To(s.length) }},
	}
}
