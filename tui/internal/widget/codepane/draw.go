package codepane

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

// A shortlist is the hints or the hits, as the lower pane shows them.
type shortlist struct {
	title, empty string
	length, at   int
	row          func(i int) (place, detail string)
	pick         func(i int)
}

func (b *Browser) shortlist() (shortlist, bool) {
	if s := &b.search; b.listsHits {
		list := shortlist{title: "/" + s.query.Term + " " + b.host.Key(keys.NextHit), empty: "No hits.", length: len(s.hits), at: s.at, pick: b.showHit}
		list.row = func(i int) (string, string) { return fmt.Sprint(s.hits[i].Path, ":", s.hits[i].Line), s.hits[i].Text }
		if s.running {
			list.empty = "Searching…"
		}
		return list, true
	}
	h := &b.hints
	list := shortlist{title: "Likely evidence " + b.host.Key(keys.NextHint), length: len(h.found), at: h.at, pick: b.selectHint}
	list.row = func(i int) (string, string) { return h.found[i].String(), h.found[i].Name }
	if h.ready {
		list.empty = "Nothing stands out. Search with " + b.host.Key(keys.Search) + "."
	}
	return list, h.find != nil
}

// Draw gives the code pane and, where there is room, a list under it.
func (b *Browser) Draw(size ui.Size) []string {
	const panelFrom, tallFrom = 22, 40
	list, listed := b.shortlist()
	b.panel = ui.Rect{Size: ui.Size{Width: size.Width}}
	if listed && size.Height >= panelFrom {
		b.panel.Height = map[bool]int{false: 5, true: 7}[size.Height >= tallFrom]
	}
	b.panel.Y = size.Height - b.panel.Height
	code := ui.Size{Width: size.Width, Height: b.panel.Y}
	box := b.codeBox(code)
	if b.panel.Height > 0 {
		return append(box.Draw(code), b.drawPanel(list)...)
	}
	if listed && list.length > 0 {
		at := max(0, list.at)
		place, detail := list.row(at)
		box.Status = theme.Accent.Paint(ui.Clean(list.title)) + theme.Dim.Paint(fmt.Sprintf(" %d/%d ", at+1, list.length)) +
			ui.Clean(place) + " " + theme.Dim.Paint(ui.Clean(detail))
	}
	return box.Draw(code)
}

func (b *Browser) codeBox(size ui.Size) ui.Box {
	if len(b.files) == 0 {
		advice := fmt.Sprintf("No file is open. Press %s to find one, or %s to search.", b.host.Key(keys.FindFile), b.host.Key(keys.Search))
		return ui.Box{Rows: ui.Indent(ui.Wrap(advice, size.Width-4, theme.Dim))}
	}
	f := b.files[0]
	var tags []codeview.Tag
	if b.Tags != nil {
		tags = b.Tags(f.doc.Path)
	}
	box := ui.Box{Rows: b.view.Draw(ui.Inside(size), tags)}
	if span, ok := b.view.Span(); b.view.Selecting() {
		box.Corner = theme.Title.Paint(strings.TrimPrefix(span.String(), span.Path+":") + " selected")
	} else if ok {
		box.Corner = theme.Dim.Paint(fmt.Sprintf("%d/%d", span.First, len(f.doc.Lines)))
	}
	about := []string{string(f.kind)}
	if f.added > 0 {
		about = append(about, theme.Good.Paint(fmt.Sprint("+", f.added)))
	}
	if f.deleted > 0 {
		about = append(about, theme.Bad.Paint(fmt.Sprint("−", f.deleted)))
	}
	if b.view.Removed {
		about = append(about, "· diff")
	}
	note := " · " + strings.Join(about, " ")
	room := max(size.Width/2, size.Width-ui.Width(note+box.Corner)-7)
	box.Title = theme.Bold.Paint(ui.CutLeft(ui.Unjoin(text.Name(f.doc.Path)), room)) + note
	return box
}

func (b *Browser) drawPanel(list shortlist) []string {
	inside := ui.Inside(b.panel.Size)
	box := ui.Box{Title: theme.Accent.Paint(ui.Clean(list.title))}
	if list.length == 0 {
		box.Rows = []string{" " + theme.Dim.Paint(list.empty)}
		return box.Draw(b.panel.Size)
	}
	box.Corner = theme.Dim.Paint(fmt.Sprintf("%d/%d", list.at+1, list.length))
	if list.at < 0 {
		box.Corner = theme.Dim.Paint(fmt.Sprint(list.length))
	}
	b.panelTop = ui.Clamp(list.at-1, 0, list.length-inside.Height)
	for i := b.panelTop; i < min(list.length, b.panelTop+inside.Height); i++ {
		pointer, ink := " ", theme.Plain
		if i == list.at {
			pointer, ink = theme.Title.Paint("▸"), theme.Bold
		}
		place, detail := list.row(i)
		box.Rows = append(box.Rows, pointer+ink.Paint(ui.CutLeft(ui.Clean(place), inside.Width*2/3))+"  "+theme.Dim.Paint(ui.Clean(detail)))
	}
	return box.Draw(b.panel.Size)
}

// Mouse takes an event placed from the pane's corner.
func (b *Browser) Mouse(mouse ui.Mouse) {
	inPanel, ok := mouse.Within(b.panel)
	if !ok || mouse.Action != ui.Click {
		mouse.Y--
		b.view.Mouse(mouse)
		return
	}
	if list, _ := b.shortlist(); inPanel.Y > 0 && inPanel.Y < b.panel.Height-1 && b.panelTop+inPanel.Y-1 < list.length {
		list.pick(b.panelTop + inPanel.Y - 1)
	}
}
