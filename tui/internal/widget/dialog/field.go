package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Field is one row of a form: a text, or a choice among a few values.
type Field struct {
	// Placeholder is shown while the text is empty.
	Placeholder string
	// History holds texts that the up and down keys put in the field.
	History []string
	// OnChange, if set, is called after each change.
	OnChange func()

	label    string
	input    input
	choices  []string
	chosen   int
	recalled int
}

// TextField makes a field to type in.
func TextField(label, value string) *Field { return &Field{label: label, input: newInput(value)} }

// ChoiceField makes a field that holds one of the values. It starts on value, or on the first if value
// is not among them.
func ChoiceField[T ~string](label string, value T, values ...T) *Field {
	field := &Field{label: label, chosen: max(0, slices.Index(values, value))}
	for _, each := range values {
		field.choices = append(field.choices, string(each))
	}
	return field
}

// Value is the choice, or the text without the space around it.
func (f *Field) Value() string { return strings.TrimSpace(f.Raw()) }

// Raw is the text as typed.
func (f *Field) Raw() string {
	if f.choices != nil {
		return f.choices[f.chosen]
	}
	return f.input.value()
}

// Set replaces the text.
func (f *Field) Set(value string) { f.input.set(value) }

func (f *Field) key(key tea.KeyMsg) {
	before := f.Raw()
	switch {
	case f.choices != nil:
		f.choose(key)
	case key.Type == tea.KeyUp:
		f.recall(1)
	case key.Type == tea.KeyDown:
		f.recall(-1)
	default:
		f.input.key(key)
	}
	if f.Raw() != before && f.OnChange != nil {
		f.OnChange()
	}
}

func (f *Field) recall(step int) {
	f.recalled = ui.Clamp(f.recalled+step, 0, len(f.History))
	if f.recalled > 0 {
		f.Set(f.History[f.recalled-1])
	}
}

// choose steps through the values, or goes to the next that starts with a letter.
func (f *Field) choose(key tea.KeyMsg) {
	count := len(f.choices)
	switch key.Type {
	case tea.KeyRight, tea.KeySpace:
		f.chosen = (f.chosen + 1) % count
	case tea.KeyLeft:
		f.chosen = (f.chosen + count - 1) % count
	case tea.KeyRunes:
		for step := 1; step <= count; step++ {
			next := (f.chosen + step) % count
			if strings.HasPrefix(strings.ToLower(f.choices[next]), strings.ToLower(string(key.Runes))) {
				f.chosen = next
				return
			}
		}
	default:
	}
}

func (f *Field) rows(width, maxRows int, focused bool) []string {
	if f.choices == nil {
		rows := f.input.rows(width, maxRows, focused)
		if f.Raw() == "" {
			rows[0] += theme.Dim.Render(ui.Sanitize(f.Placeholder))
		}
		return rows
	}
	rows := []string{""}
	for i, choice := range f.choices {
		cell := theme.Dim.Render("○ " + ui.Sanitize(choice))
		if i == f.chosen {
			cell = "● " + ui.Sanitize(choice)
			if focused {
				cell = theme.Reverse.Render(cell)
			}
		}
		if last := rows[len(rows)-1]; last != "" && ui.Width(last+cell) > width {
			rows = append(rows, "")
		}
		rows[len(rows)-1] += cell + "  "
	}
	return rows
}
