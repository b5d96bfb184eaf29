// Package ui is what screens and the shell agree on, and the means of drawing.
//
// Screens are ordinary mutable values, touched only on the program's goroutine.
// They own no bindings: they offer intents, and ask the [Host] for all else.
package ui

import (
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/keys"
)

// A Screen fills the terminal, but for the last row.
type Screen interface {
	// Start is called once, when the screen is first shown.
	Start()
	// Offers are what the keys do now. The first with a key's intent gets it.
	Offers() []Offer
	// View draws at most size.Height rows.
	View(size Size) []string
	Mouse(Mouse)
}

// A Closer is a screen with something to finish when it is left, even on a
// signal or a panic. No job of its own reports back after that.
type Closer interface{ Close() error }

// A Preparer is a screen that starts work which depends on its size. It is
// told the size after every event, since View may start no job.
type Preparer interface{ Prepare(Size) }

// An Offer is one thing that the user can do now.
type Offer struct {
	Intent keys.Intent
	// Label puts the offer in the footer.
	Label string
	// Help, if set, replaces the binding's text in this screen's help.
	Help string
	Do   func()
}

// A Dialog lies over the foot of the screen and takes every key.
type Dialog interface {
	Key(tea.KeyMsg)
	// View draws at most size.Height rows.
	View(size Size) []string
	// Legend is the footer while the dialog is shown.
	Legend() []Legend
}

// A Legend is one key and its meaning in the footer.
type Legend struct{ Key, Label string }

// A Host is the shell as a screen sees it.
type Host interface {
	// Say shows a message until the next key.
	Say(format string, args ...any)
	// Refuse is Say for what went wrong. The error says what to do next.
	Refuse(err error)
	// Show opens a dialog, over any that is open; Dismiss closes the top one.
	Show(Dialog)
	Dismiss()
	// Start runs a job off the program's goroutine.
	Start(Job) Running
	// Every calls tick about twice a second for as long as the screen is shown.
	Every(tick func())
	// Exec hands the terminal to a program.
	Exec(command *exec.Cmd, done func(error))
	// Copy puts text on the terminal's clipboard.
	Copy(text string)
	// Switch closes the screen and shows another.
	Switch(Screen)
	Quit()
	// Farewell leaves a line on the terminal once the app has ended.
	Farewell(line string)
	// Key is the key that the user has for an intent.
	Key(keys.Intent) string
}

// A Size is in cells.
type Size struct{ Width, Height int }

// A Rect is an area of the screen.
type Rect struct {
	X, Y int
	Size
}

// A MouseAction is what the mouse did.
type MouseAction int

// The actions of the mouse.
const (
	Click MouseAction = iota
	Drag
	WheelUp
	WheelDown
)

// A Mouse event is placed from the top left corner of whatever receives it.
type Mouse struct {
	Action MouseAction
	X, Y   int
}

// Within moves the event into an area, and reports whether it fell there.
func (m Mouse) Within(area Rect) (Mouse, bool) {
	m.X, m.Y = m.X-area.X, m.Y-area.Y
	return m, m.X >= 0 && m.X < area.Width && m.Y >= 0 && m.Y < area.Height
}

// Wheel is -1 for a turn up, 1 for a turn down, and otherwise 0.
func (m Mouse) Wheel() int {
	return map[MouseAction]int{WheelUp: -1, WheelDown: 1}[m.Action]
}
