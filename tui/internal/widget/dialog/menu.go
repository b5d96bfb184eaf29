package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// An Option is an answer with its key.
type Option struct {
	Key, Label string
	Do         func()
}

// A Menu asks a question that one key answers. Other keys do nothing, so that
// a key meant for the screen cannot answer it.
type Menu struct {
	Host    ui.Host
	Title   string
	Text    string
	Options []Option
	// OnCancel, if set, is called on esc.
	OnCancel func()
}

// Key implements [ui.Dialog].
func (m *Menu) Key(key tea.KeyMsg) {
	for _, option := range append([]Option{{Key: "esc", Do: m.OnCancel}}, m.Options...) {
		if option.Key != KeyName(key) {
			continue
		}
		m.Host.CloseDialog()
		if option.Do != nil {
			option.Do()
		}
		return
	}
}

// View implements [ui.Dialog].
func (m *Menu) View(size ui.Size) []string {
	inside := ui.InnerSize(size)
	var options []string
	for _, option := range m.Options {
		key := theme.Title.Render(ui.Fit(option.Key, 7))
		options = append(options, ui.WrapHanging(key, option.Label, inside.Width-2, theme.Plain)...)
	}
	var rows []string
	if m.Text != "" {
		question := ui.Wrap(m.Text, inside.Width-2, theme.Plain)
		rows = append(ui.LimitRows(question, inside.Height-len(options)-1, inside.Width-2), "")
	}
	rows = ui.Indent(append(rows, options...))
	return ui.Box{Title: theme.Title.Render(ui.Sanitize(m.Title)), Rows: rows, Focused: true}.DrawCompact(size)
}

// KeyHints implements [ui.Dialog].
func (m *Menu) KeyHints() []ui.KeyHint { return []ui.KeyHint{{Key: "esc", Label: "cancel"}} }

func keyHintsOf(options []Option) []ui.KeyHint {
	hints := make([]ui.KeyHint, len(options))
	for i, option := range options {
		hints[i] = ui.KeyHint{Key: option.Key, Label: option.Label}
	}
	return hints
}
