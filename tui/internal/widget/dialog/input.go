// Package dialog holds what lies over a screen: a form, a menu, a picker and a
// pager. Each closes itself before it calls back, so a callback may open another.
package dialog

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// KeyName is a key as the table of bindings spells it.
func KeyName(key tea.KeyMsg) string {
	if key.Type == tea.KeySpace {
		return "space"
	}
	return key.String()
}

// An input is a line of text being edited. It is drawn here because bubbles
// counts characters where it should count cells, and cannot wrap.
type input struct {
	editor textinput.Model
	// given is the value as it was set, which the editor may have flattened.
	given  string
	edited bool
}

func newInput(value string) input {
	in := input{editor: textinput.New()}
	in.editor.Cursor.SetMode(cursor.CursorStatic)
	in.editor.KeyMap.Paste.SetEnabled(false)
	in.editor.Focus()
	in.set(value)
	return in
}

func (in *input) set(value string) {
	in.given, in.edited = value, false
	in.editor.SetValue(value)
	in.editor.CursorEnd()
}

func (in *input) value() string {
	if !in.edited {
		return in.given
	}
	return in.editor.Value()
}

// key reports whether the text changed.
func (in *input) key(key tea.KeyMsg) bool {
	if key.Type == tea.KeyRunes {
		// As a paste, so that no letters are taken for the name of a key.
		key.Paste = true
	}
	before := in.editor.Value()
	in.editor, _ = in.editor.Update(key)
	changed := in.editor.Value() != before
	in.edited = in.edited || changed
	return changed
}

// rows wraps the text, and keeps the cursor among the rows that it gives.
func (in *input) rows(width, most int, focused bool) []string {
	var cells []string
	for _, r := range in.editor.Value() + " " {
		cells = append(cells, ui.Unjoin(text.Name(string(r))))
	}
	var rows []string
	cursorRow := 0
	for from := 0; from < len(cells); {
		to := from + fitting(cells[from:], width, most > 1)
		if at := in.editor.Position(); focused && from <= at && at < to {
			cells[at], cursorRow = theme.Reverse.Paint(cells[at]), len(rows)
		}
		rows, from = append(rows, strings.Join(cells[from:to], "")), to
	}
	first := max(0, cursorRow-most+1)
	return rows[first:min(len(rows), first+most)]
}

// fitting counts the cells that go on one row, which are at least one.
func fitting(cells []string, width int, wholeWords bool) int {
	afterSpace := 0
	for i, cell := range cells {
		if width -= ui.Width(cell); width < 0 {
			if wholeWords && afterSpace > i/2 {
				return afterSpace
			}
			return max(1, i)
		}
		if cell == " " {
			afterSpace = i + 1
		}
	}
	return len(cells)
}
