// Package ui defines the interfaces between the screens and the shell, and has helpers for drawing.
//
// Screens are ordinary mutable values, used only on the program's goroutine. They bind no keys
// themselves: they return a handler for each intent that they support, and ask the [Host] for
// everything else.
//
// A view is a list of rows. A styled row may hold colour sequences and is safe to print. Text from
// a user or a repository is untrusted until it has been sanitized.
package ui

import (
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/keys"
)

// A Screen fills the terminal, except for the footer.
type Screen interface {
	// Start is called once, when the screen is first shown.
	Start()
	// KeyHandlers says what the keys do now. A key runs the first handler whose intent it is bound to.
	KeyHandlers() []KeyHandler
	// View draws at most size.Height rows.
	View(size Size) []string
	Mouse(Mouse)
}

// A Closer is a screen with something to finish when it is left, even after a signal or a panic.
// None of its jobs posts a result after that.
type Closer interface{ Close() error }

// A Preparer is a screen that starts work which depends on its size. It is
// told the size after every event, since View may start no job.
type Preparer interface{ Prepare(Size) }

// KeyHandler is what a screen does when the user presses a key that is bound to an intent.
type KeyHandler struct {
	Intent keys.Intent
	// Label, if set, lists the key in the footer.
	Label string
	// Help, if set, replaces the binding's text in this screen's help.
	Help string
	Do   func()
}

// A Dialog covers the bottom of the screen and receives every key.
type Dialog interface {
	Key(tea.KeyMsg)
	// View draws at most size.Height rows.
	View(size Size) []string
	// KeyHints lists the keys for the footer while the dialog is shown.
	KeyHints() []KeyHint
}

// A KeyHint is one key and its meaning in the footer.
type KeyHint struct{ Key, Label string }

// A Host is the shell as a screen sees it.
type Host interface {
	// Notify shows a message until the next key.
	Notify(format string, args ...any)
	// ShowError shows an error until the next key. The error should say what to do next.
	ShowError(err error)
	// OpenDialog opens a dialog, over any that is open.
	OpenDialog(Dialog)
	// CloseDialog closes the top dialog.
	CloseDialog()
	// StartJob runs a job off the program's goroutine.
	StartJob(Job) JobHandle
	// OnTick calls tick about twice a second for as long as the screen is shown.
	OnTick(tick func())
	// Exec hands the terminal to a program.
	Exec(command *exec.Cmd, done func(error))
	// Copy puts text on the terminal's clipboard, and says so.
	Copy(text string)
	// SwitchScreen closes the screen and shows another.
	SwitchScreen(Screen)
	Quit()
	// PrintOnExit prints a line once the app has ended.
	PrintOnExit(line string)
	// KeyFor returns the key that is bound to an intent, for use in a message.
	KeyFor(keys.Intent) string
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

// A Mouse event's position is relative to the top left corner of the view that receives it.
type Mouse struct {
	Action MouseAction
	X, Y   int
}

// Within makes the event's position relative to an area, and reports whether it is inside.
func (m Mouse) Within(area Rect) (Mouse, bool) {
	m.X, m.Y = m.X-area.X, m.Y-area.Y
	inColumns := m.X >= 0 && m.X < area.Width
	inRows := m.Y >= 0 && m.Y < area.Height
	return m, inColumns && inRows
}

// Wheel is -1 for a turn up, 1 for a turn down, and otherwise 0.
func (m Mouse) Wheel() int {
	switch m.Action {
	case WheelUp:
		return -1
	case WheelDown:
		return 1
	default:
		return 0
	}
}
