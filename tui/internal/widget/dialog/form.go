package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Form asks for one or more fields. Enter submits it from any of them.
type Form struct {
	Host   ui.Host
	Title  string
	Fields []*Field
	// Below, if set, draws rows under the fields.
	Below func(size ui.Size) []string
	// SubmitLabel is what enter does; "save" if empty.
	SubmitLabel string
	// Submit is called on enter. If it fails, the form stays open and the error is shown.
	Submit func() error
	// OnCancel, if set, is called on esc, so that what was typed can be kept.
	OnCancel func()
	// Shortcuts are further keys. They must not be keys that type a character.
	Shortcuts []Option

	focus int
}

// Key implements [ui.Dialog].
func (f *Form) Key(key tea.KeyMsg) {
	for _, shortcut := range f.Shortcuts {
		if KeyName(key) == shortcut.Key {
			shortcut.Do()
			return
		}
	}
	field := f.Fields[f.focus]
	arrowsMove := len(field.History) == 0
	switch {
	case key.Type == tea.KeyEnter:
		f.Host.CloseDialog()
		if err := f.Submit(); err != nil {
			f.Host.OpenDialog(f)
			f.Host.ShowError(err)
		}
	case key.Type == tea.KeyEsc:
		f.Host.CloseDialog()
		if f.OnCancel != nil {
			f.OnCancel()
		}
	case key.Type == tea.KeyTab, key.Type == tea.KeyDown && arrowsMove:
		f.focus = (f.focus + 1) % len(f.Fields)
	case key.Type == tea.KeyShiftTab, key.Type == tea.KeyUp && arrowsMove:
		f.focus = (f.focus + len(f.Fields) - 1) % len(f.Fields)
	default:
		field.key(key)
	}
}

// Focus puts the cursor in one of the form's fields.
func (f *Form) Focus(field *Field) { f.focus = max(0, slices.Index(f.Fields, field)) }

// View implements [ui.Dialog].
func (f *Form) View(size ui.Size) []string {
	inside := ui.InnerSize(size)
	labelWidth := 0
	for _, field := range f.Fields {
		labelWidth = max(labelWidth, ui.Width(field.label))
	}
	var rows []string
	focusEnd := 0
	for i, field := range f.Fields {
		label := "  " + theme.Dim.Render(ui.Fit(field.label, labelWidth))
		maxRows := 2
		if i == f.focus {
			label = theme.Title.Render("▸ " + ui.Fit(field.label, labelWidth))
			maxRows = 5
		}
		for _, row := range field.rows(inside.Width-labelWidth-5, maxRows, i == f.focus) {
			rows = append(rows, label+"  "+row)
			label = strings.Repeat(" ", labelWidth+2)
		}
		if i == f.focus {
			focusEnd = len(rows)
		}
	}
	if f.Below != nil {
		room := ui.Size{Width: inside.Width - 2, Height: inside.Height - len(rows)}
		rows = append(rows, ui.Indent(f.Below(room))...)
	}
	rows = rows[max(0, focusEnd-inside.Height):]
	return ui.Box{Title: theme.Title.Render(ui.Sanitize(f.Title)), Rows: rows, Focused: true}.DrawCompact(size)
}

// KeyHints implements [ui.Dialog].
func (f *Form) KeyHints() []ui.KeyHint {
	hints := []ui.KeyHint{{Key: "enter", Label: "save"}, {Key: "esc", Label: "cancel"}}
	if f.SubmitLabel != "" {
		hints[0].Label = f.SubmitLabel
	}
	if len(f.Fields) > 1 {
		hints = append(hints, ui.KeyHint{Key: "tab", Label: "next field"})
	}
	switch field := f.Fields[f.focus]; {
	case field.choices != nil:
		hints = append(hints, ui.KeyHint{Key: "← →", Label: "choose"})
	case len(field.History) > 0:
		hints = append(hints, ui.KeyHint{Key: "↑", Label: "reuse an earlier one"})
	}
	return append(hints, keyHintsOf(f.Shortcuts)...)
}

// Drafts keeps what was typed in a field whose form was cancelled, so that esc
// never discards work. The zero value is ready.
type Drafts struct{ texts map[string]string }

// Keep makes a form's first field survive esc. The field starts with the text last kept under the
// name, and its text is kept there if the form is cancelled.
func (d *Drafts) Keep(name string, form *Form) *Form {
	field, cancel := form.Fields[0], form.OnCancel
	if draft := d.texts[name]; draft != "" {
		field.Set(draft)
		delete(d.texts, name)
	}
	form.OnCancel = func() {
		d.Put(name, field.Raw())
		if cancel != nil {
			cancel()
		}
	}
	return form
}

// Put keeps a text under a name; an empty one drops what was kept.
func (d *Drafts) Put(name, text string) {
	if d.texts == nil {
		d.texts = map[string]string{}
	}
	d.texts[name] = text
}
