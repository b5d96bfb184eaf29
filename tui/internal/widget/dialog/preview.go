package dialog

import "github.com/specjudge/specjudge/tui/internal/ui"

// A Previewed is a picker with a pane above it that previews the current row.
type Previewed struct {
	*Picker
	preview func(ui.Size) []string
}

// PickPreviewed is [Pick] with a preview pane. The caller finds out what to draw there by calling
// Current after each event.
func PickPreviewed(host ui.Host, title string, matcher Matcher, preview func(ui.Size) []string) *Previewed {
	p := &Previewed{&Picker{host: host, title: title, matcher: matcher, query: newInput("")}, preview}
	p.match(ui.Background, func() {})
	host.Show(p)
	return p
}

// Current is the label of the row under the cursor, and empty if there is none.
func (p *Previewed) Current() string {
	if len(p.matches) == 0 {
		return ""
	}
	return p.matches[p.cursor].Label
}

// View implements [ui.Dialog].
func (p *Previewed) View(size ui.Size) []string {
	const minPaneHeight = 5
	list := p.Picker.View(ui.Size{Width: size.Width, Height: size.Height - minPaneHeight})
	return append(p.preview(ui.Size{Width: size.Width, Height: size.Height - len(list)}), list...)
}
