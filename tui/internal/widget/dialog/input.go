// Package dialog has the windows that cover a screen: a form, a menu, a picker and a pager. Each
// closes itself before it calls back, so a callback may open another.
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
	// given is the value as it was set. The editor replaces its tabs and line breaks.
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

// key edits the text, and reports whether it changed.
func (in *input) key(key tea.KeyMsg) bool {
	if key.Type == tea.KeyRunes {
		// Marked as a paste, so that typed letters such as "up" are not taken for the name of a key.
		key.Paste = true
	}
	before := in.editor.Value()
	in.editor, _ = in.editor.Update(key)
	changed := in.editor.Value() != before
	in.edited = in.edited || changed
	return changed
}

// rows wraps the text, and returns at most maxRows rows, among them the one with the cursor.
func (in *input) rows(width, maxRows int, focused bool) []string {
	var cells []string
	for _, r := range in.editor.Value() + " " {
		cells = append(cells, ui.StripEmojiJoiners(text.Name(string(r))))
	}
	var rows []string
	cursorRow := 0
	for from := 0; from < len(cells); {
		to := from + countFitting(cells[from:], width, maxRows > 1)
		if at := in.editor.Position(); focused && from <= at && at < to {
			cells[at] = theme.Reverse.Render(cells[at])
			cursorRow = len(rows)
		}
		rows = append(rows, strings.Join(cells[from:to], ""))
		from = to
	}
	first := max(0, cursorRow-maxRows+1)
	return rows[first:min(len(rows), first+maxRows)]
}

// countFitting counts the characters that fit on one row. It is always at least one.
func countFitting(cells []string, width int, wholeWords bool) int {
	afterSpace := 0
	for i, cell := range cells {
		width -= ui.Width(cell)
		if width < 0 {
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
