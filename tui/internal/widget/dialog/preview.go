package dialog

import "github.com/specjudge/specjudge/tui/internal/ui"

// A PreviewPicker is a picker with a pane above it that previews the current row.
type PreviewPicker struct {
	*Picker
	preview func(ui.Size) []string
}

// PickWithPreview is [Pick] with a preview pane. The caller finds out what to draw there by calling
// Current after each event.
func PickWithPreview(host ui.Host, title string, matcher Matcher, preview func(ui.Size) []string) *PreviewPicker {
	p := &PreviewPicker{&Picker{host: host, title: title, matcher: matcher, query: newInput("")}, preview}
	p.match(ui.Background, func() {})
	host.OpenDialog(p)
	return p
}

// Current is the label of the row under the cursor, and empty if there is none.
func (p *PreviewPicker) Current() string {
	if len(p.matches) == 0 {
		return ""
	}
	return p.matches[p.cursor].Label
}

// View implements [ui.Dialog].
func (p *PreviewPicker) View(size ui.Size) []string {
	const minPaneHeight = 5
	list := p.Picker.View(ui.Size{Width: size.Width, Height: size.Height - minPaneHeight})
	return append(p.preview(ui.Size{Width: size.Width, Height: size.Height - len(list)}), list...)
}
