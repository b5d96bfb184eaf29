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

// A resultList is the search hits or the hints, as the panel under the code lists them.
type resultList struct {
	title, empty string
	length, at   int
	row          func(i int) (place, detail string)
	pick         func(i int)
}

// results returns what the panel lists now, and false if there is nothing to list.
func (p *Pane) results() (resultList, bool) {
	if p.listsHits {
		return p.hitList(), true
	}
	return p.hintList(), p.hints.find != nil
}

func (p *Pane) hitList() resultList {
	s := &p.search
	list := resultList{
		title:  s.title + " " + p.host.KeyFor(keys.NextHit),
		empty:  "No hits.",
		length: len(s.hits),
		at:     s.at,
		row:    func(i int) (string, string) { return fmt.Sprint(s.hits[i].Path, ":", s.hits[i].Line), s.hits[i].Text },
		pick:   p.showHit,
	}
	if s.running {
		list.empty = "Searching…"
	}
	return list
}

func (p *Pane) hintList() resultList {
	h := &p.hints
	list := resultList{
		title:  "Likely evidence " + p.host.KeyFor(keys.NextHint),
		length: len(h.found),
		at:     h.at,
		row:    func(i int) (string, string) { return h.found[i].String(), p.hintDetail(i) },
		pick:   p.selectHint,
	}
	if h.ready {
		list.empty = "Nothing stands out. Search with " + p.host.KeyFor(keys.Search) + "."
	}
	return list
}

// Draw returns the code pane and, where there is room, a list under it.
func (p *Pane) Draw(size ui.Size) []string {
	const minHeightForPanel, minHeightForTallPanel = 22, 40
	list, listed := p.results()
	p.panel = ui.Rect{Size: ui.Size{Width: size.Width}}
	if listed && size.Height >= minHeightForPanel {
		p.panel.Height = 5
		if size.Height >= minHeightForTallPanel {
			p.panel.Height = 7
		}
	}
	p.panel.Y = size.Height - p.panel.Height
	code := ui.Size{Width: size.Width, Height: p.panel.Y}
	box := p.codeBox(code)
	doubt := p.selectedHintDoubt()
	if doubt != "" {
		box.Status = doubt
	}
	if p.panel.Height > 0 {
		return append(box.Draw(code), p.drawPanel(list)...)
	}
	if listed && list.length > 0 && doubt == "" {
		at := max(0, list.at)
		place, detail := list.row(at)
		position := fmt.Sprintf(" %d/%d ", at+1, list.length)
		box.Status = theme.Accent.Render(ui.Sanitize(list.title)) + theme.Dim.Render(position) +
			ui.Sanitize(place) + " " + theme.Dim.Render(ui.Sanitize(detail))
	}
	return box.Draw(code)
}

func (p *Pane) codeBox(size ui.Size) ui.Box {
	if len(p.files) == 0 {
		advice := fmt.Sprintf("No file is open. Press %s to find one, or %s to search.",
			p.host.KeyFor(keys.FindFile), p.host.KeyFor(keys.Search))
		return ui.Box{Rows: ui.Indent(ui.Wrap(advice, size.Width-4, theme.Dim))}
	}
	f := p.files[0]
	var tags []codeview.Tag
	if p.Tags != nil {
		tags = p.Tags(f.doc.Path)
	}
	box := ui.Box{Rows: p.view.Draw(ui.InnerSize(size), tags)}
	span, ok := p.view.Span()
	if p.view.Selecting() {
		box.Corner = theme.Title.Render(strings.TrimPrefix(span.String(), span.Path+":") + " selected")
	} else if ok {
		box.Corner = theme.Dim.Render(fmt.Sprintf("%d/%d", span.First, len(f.doc.Lines)))
	}
	about := []string{string(f.kind)}
	if f.added > 0 {
		about = append(about, theme.Good.Render(fmt.Sprint("+", f.added)))
	}
	if f.deleted > 0 {
		about = append(about, theme.Bad.Render(fmt.Sprint("−", f.deleted)))
	}
	if f.doc.InBase {
		about = []string{theme.Warn.Render("in the base"), theme.Bad.Render(fmt.Sprint("−", f.added))}
	} else if p.view.ShowRemoved {
		about = append(about, "· diff")
	}
	looksAtRemovals := p.view.ShowRemoved || len(f.doc.Lines) == 0
	if looksAtRemovals && f.deleted > 0 && !f.doc.InBase {
		box.Status = theme.Dim.Render(p.host.KeyFor(keys.ShowBase) + " shows the base, to cite removed lines")
	}
	note := " · " + strings.Join(about, " ")
	room := max(size.Width/2, size.Width-ui.Width(note+box.Corner)-7)
	box.Title = theme.Bold.Render(ui.TruncateLeft(ui.StripEmojiJoiners(text.Name(f.doc.Path)), room)) + note
	return box
}

func (p *Pane) drawPanel(list resultList) []string {
	inside := ui.InnerSize(p.panel.Size)
	box := ui.Box{Title: theme.Accent.Render(ui.Sanitize(list.title))}
	if list.length == 0 {
		box.Rows = []string{" " + theme.Dim.Render(list.empty)}
		return box.Draw(p.panel.Size)
	}
	box.Corner = theme.Dim.Render(fmt.Sprintf("%d/%d", list.at+1, list.length))
	if list.at < 0 {
		box.Corner = theme.Dim.Render(fmt.Sprint(list.length))
	}
	p.panelTop = ui.Clamp(list.at-1, 0, list.length-inside.Height)
	for i := p.panelTop; i < min(list.length, p.panelTop+inside.Height); i++ {
		pointer, style := " ", theme.Plain
		if i == list.at {
			pointer, style = theme.Title.Render("▸"), theme.Bold
		}
		place, detail := list.row(i)
		place = ui.TruncateLeft(ui.Sanitize(place), inside.Width*2/3)
		box.Rows = append(box.Rows, pointer+style.Render(place)+"  "+theme.Dim.Render(ui.Sanitize(detail)))
	}
	return box.Draw(p.panel.Size)
}

// Mouse handles an event whose position is relative to the pane.
func (p *Pane) Mouse(mouse ui.Mouse) {
	inPanel, ok := mouse.Within(p.panel)
	if !ok || mouse.Action != ui.Click {
		mouse.Y--
		p.view.Mouse(mouse)
		return
	}
	list, _ := p.results()
	onBorder := inPanel.Y == 0 || inPanel.Y == p.panel.Height-1
	clicked := p.panelTop + inPanel.Y - 1
	if !onBorder && clicked < list.length {
		list.pick(clicked)
	}
}
