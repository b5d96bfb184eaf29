package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Pager shows text. The keys that move scroll it, and any other closes it.
type Pager struct {
	ui.Scroller
	// PassesKeyOn makes the key that closes the pager also reach the screen. It is for a pager that the
	// user did not ask for.
	PassesKeyOn bool

	host  ui.Host
	title string
	draw  func(width int) []string
	rows  []string
	width int
}

// NewPager makes a pager. It calls draw again only when the width changes.
func NewPager(host ui.Host, title string, draw func(width int) []string) *Pager {
	return &Pager{host: host, title: title, draw: draw}
}

// Key implements [ui.Dialog].
func (p *Pager) Key(tea.KeyMsg) { p.host.CloseDialog() }

// Wheel scrolls by the mouse.
func (p *Pager) Wheel(turns int) { p.ScrollBy(3 * turns) }

// View implements [ui.Dialog].
func (p *Pager) View(size ui.Size) []string {
	inside := ui.InnerSize(size)
	if p.width != inside.Width {
		p.width = inside.Width
		p.rows = p.draw(inside.Width - 2)
	}
	rows := ui.Indent(p.VisibleRows(p.rows, inside.Height))
	title := theme.Title.Render(ui.Sanitize(p.title))
	return ui.Box{Title: title, Corner: p.Position(), Rows: rows, Focused: true}.DrawCompact(size)
}

// KeyHints implements [ui.Dialog].
func (p *Pager) KeyHints() []ui.KeyHint {
	hints := []ui.KeyHint{{Key: "esc", Label: "close"}}
	if p.Position() != "" {
		hints = append(hints, ui.KeyHint{Key: "↑ ↓", Label: "scroll"})
	}
	return hints
}
