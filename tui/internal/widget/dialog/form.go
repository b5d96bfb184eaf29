package dialog

import (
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
	// Verb is what enter does; "save" if empty.
	Verb string
	// Submit may refuse, and then the form stays open with the error shown.
	Submit func() error
	// Cancel, if set, is called on esc, so that what was typed can be kept.
	Cancel func()
	// Shortcuts are further keys, which must not be ones that type.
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
	arrowsMove := len(field.Recall) == 0
	switch {
	case key.Type == tea.KeyEnter:
		f.Host.Dismiss()
		if err := f.Submit(); err != nil {
			f.Host.Show(f)
			f.Host.Refuse(err)
		}
	case key.Type == tea.KeyEsc:
		f.Host.Dismiss()
		if f.Cancel != nil {
			f.Cancel()
		}
	case key.Type == tea.KeyTab, key.Type == tea.KeyDown && arrowsMove:
		f.focus = (f.focus + 1) % len(f.Fields)
	case key.Type == tea.KeyShiftTab, key.Type == tea.KeyUp && arrowsMove:
		f.focus = (f.focus + len(f.Fields) - 1) % len(f.Fields)
	default:
		field.key(key)
	}
}

// View implements [ui.Dialog].
func (f *Form) View(size ui.Size) []string {
	inside := ui.Inside(size)
	labelWidth := 0
	for _, field := range f.Fields {
		labelWidth = max(labelWidth, ui.Width(field.label))
	}
	var rows []string
	focusEnd := 0
	for i, field := range f.Fields {
		label, most := "  "+theme.Dim.Paint(ui.Fit(field.label, labelWidth)), 2
		if i == f.focus {
			label, most = theme.Title.Paint("▸ "+ui.Fit(field.label, labelWidth)), 5
		}
		for _, row := range field.rows(inside.Width-labelWidth-5, most, i == f.focus) {
			rows = append(rows, label+"  "+row)
			label = strings.Repeat(" ", labelWidth+2)
		}
		if i == f.focus {
			focusEnd = len(rows)
		}
	}
	if f.Below != nil {
		rows = append(rows, ui.Indent(f.Below(ui.Size{Width: inside.Width - 2, Height: inside.Height - len(rows)}))...)
	}
	rows = rows[max(0, focusEnd-inside.Height):]
	return ui.Box{Title: theme.Title.Paint(ui.Clean(f.Title)), Rows: rows, Lit: true}.Snug(size)
}

// Legend implements [ui.Dialog].
func (f *Form) Legend() []ui.Legend {
	legends := []ui.Legend{{Key: "enter", Label: "save"}, {Key: "esc", Label: "cancel"}}
	if f.Verb != "" {
		legends[0].Label = f.Verb
	}
	if len(f.Fields) > 1 {
		legends = append(legends, ui.Legend{Key: "tab", Label: "next field"})
	}
	switch field := f.Fields[f.focus]; {
	case field.choices != nil:
		legends = append(legends, ui.Legend{Key: "← →", Label: "choose"})
	case len(field.Recall) > 0:
		legends = append(legends, ui.Legend{Key: "↑", Label: "reuse an earlier one"})
	}
	return append(legends, legendsOf(f.Shortcuts)...)
}

// Drafts keeps what was typed in a field whose form was cancelled, so that esc
// never discards work. The zero value is ready.
type Drafts struct{ texts map[string]string }

// Keep ties a form's first field to a name: it gets back what was left in it
// the last time, and leaves its text there if the form is cancelled again.
func (d *Drafts) Keep(name string, form *Form) *Form {
	field, cancel := form.Fields[0], form.Cancel
	if draft := d.texts[name]; draft != "" {
		field.Set(draft)
		delete(d.texts, name)
	}
	form.Cancel = func() {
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
