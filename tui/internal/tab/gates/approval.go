package gates

import (
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// readingTime is how long the commands must have been on the screen, with no
// key pressed, before one can approve them. A key typed ahead comes sooner.
const readingTime = 400 * time.Millisecond

// An approval is the dialog that asks whether commands may run. It accepts a yes
// only after every row of them has been on the screen.
type approval struct {
	host     ui.Host
	preamble string
	commands []gates.Command
	approved func()

	size ui.Size
	rows []string
	// top is the first row in view, and seen counts those that have been.
	top, seen int
	// quietSince is when the last key was pressed or the last new row came into view.
	quietSince time.Time
}

func (a *approval) allSeen() bool { return len(a.rows) > 0 && a.seen == len(a.rows) }

// Key implements [ui.Dialog].
func (a *approval) Key(key tea.KeyMsg) {
	read := a.allSeen() && time.Since(a.quietSince) >= readingTime
	a.quietSince = time.Now()
	approve := a.host.KeyFor(keys.Approve)
	switch dialog.KeyName(key) {
	case "esc":
		a.host.CloseDialog()
		a.host.Notify("nothing was run")
	case approve:
		switch {
		case read:
			a.host.CloseDialog()
			a.approved()
		case len(a.rows) > 0 && !a.allSeen():
			a.host.ShowError(fmt.Errorf("there is more; read on with ↓, then press %s", approve))
		default:
			a.host.ShowError(fmt.Errorf("read the commands first, then press %s again", approve))
		}
	case "down", a.host.KeyFor(keys.Down):
		a.scroll(1)
	case "up", a.host.KeyFor(keys.Up):
		a.scroll(-1)
	case "pgdown", "space", a.host.KeyFor(keys.HalfDown):
		a.scroll(a.size.Height - 1)
	case "pgup", a.host.KeyFor(keys.HalfUp):
		a.scroll(1 - a.size.Height)
	default:
		a.host.Notify("%s approves and runs; esc runs nothing", approve)
	}
}

// Wheel scrolls by the mouse.
func (a *approval) Wheel(turns int) { a.scroll(3 * turns) }

// scroll never skips a row that has not been on the screen.
func (a *approval) scroll(rows int) { a.top = ui.Clamp(a.top+rows, 0, a.seen) }

// View implements [ui.Dialog].
func (a *approval) View(size ui.Size) []string {
	inside := ui.InnerSize(size)
	if inside.Width != a.size.Width {
		a.rows = a.layOut(inside.Width - 2)
		a.top, a.seen = 0, 0
	}
	a.size = inside
	a.top = ui.Clamp(a.top, 0, len(a.rows)-inside.Height)
	end := min(len(a.rows), a.top+inside.Height)
	if end > a.seen {
		a.seen, a.quietSince = end, time.Now()
	}
	box := ui.Box{Title: theme.Title.Render("Run these commands?"), Rows: ui.Indent(a.rows[a.top:end]), Focused: true}
	if end < len(a.rows) {
		box.Status = theme.Warn.Render(fmt.Sprintf("↓ %d more rows", len(a.rows)-end))
	}
	return box.DrawCompact(size)
}

func (a *approval) layOut(width int) []string {
	rows := ui.Wrap(a.preamble, width, theme.Plain)
	for _, command := range a.commands {
		heading := ui.Wrap(fmt.Sprintf("%s, %s:", command.Name, command.Origin()), width, theme.Dim)
		rows = slices.Concat(rows, []string{""}, heading, commandRows("$ ", command.Line, width))
		for _, script := range command.ScriptLines() {
			rows = append(rows, ui.Indent(hardWrap("→ "+script, width-1))...)
		}
	}
	return rows
}

// KeyHints implements [ui.Dialog].
func (a *approval) KeyHints() []ui.KeyHint {
	next := ui.KeyHint{Key: a.host.KeyFor(keys.Approve), Label: "approve and run"}
	if !a.allSeen() {
		next = ui.KeyHint{Key: "↓ space", Label: "read on"}
	}
	return []ui.KeyHint{next, {Key: "esc", Label: "run nothing"}}
}
