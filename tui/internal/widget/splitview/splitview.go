package splitview

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A Bench holds the cursor of its list. The code's is the browser's, so there
// is no focus to switch.
type Bench struct {
	Sections []Section
	// Focus says which files the tab is about.
	Focus func() codepane.Focus
	// Start is where the code pane opens, unless it is on such a file already.
	Start func() (scoring.Span, bool)
	// Finished, if set, is called when the last open item has been judged.
	Finished func()

	host    ui.Host
	browser *codepane.Browser
	list    checklist.List
	// The cursor is kept by section, so that it stays put when another grows.
	section, index int
	// jumped is the evidence last shown, or -1.
	jumped int
	// place is where the code pane was when the tab was left.
	place    scoring.Span
	geometry geometry
}

// New makes a bench. Give it its sections before it is entered.
func New(host ui.Host, code *codepane.Browser) *Bench { return &Bench{host: host, browser: code} }

func (b *Bench) length() int {
	total := 0
	for _, section := range b.Sections {
		total += section.Len()
	}
	return total
}

// at finds an item of the whole list.
func (b *Bench) at(position int) (section, index int) {
	for section = range b.Sections {
		if position < b.Sections[section].Len() {
			break
		}
		position -= b.Sections[section].Len()
	}
	return section, position
}

func (b *Bench) cursor() int {
	position := min(b.index, b.Sections[b.section].Len())
	for _, section := range b.Sections[:b.section] {
		position += section.Len()
	}
	return ui.Clamp(position, 0, b.length()-1)
}

func (b *Bench) entry(position int) Entry {
	if position >= b.length() {
		return Entry{}
	}
	section, index := b.at(position)
	return b.Sections[section].Entry(index)
}

// Current names the item under the cursor.
func (b *Bench) Current() scoring.Item {
	if b.length() == 0 {
		return ""
	}
	section, index := b.at(b.cursor())
	return b.Sections[section].Name(index)
}

// each visits the items from a position on, round to the one before it, for as
// long as visit says so.
func (b *Bench) each(from int, visit func(position int, section Section, index int) bool) {
	length := b.length()
	if length == 0 {
		return
	}
	section, index := b.at(from % length)
	limit := b.Sections[section].Len()
	for step := range length {
		for index >= limit {
			section, index = (section+1)%len(b.Sections), 0
			limit = b.Sections[section].Len()
		}
		if !visit((from+step)%length, b.Sections[section], index) {
			return
		}
		index++
	}
}

// nextOpen is the first of the neediest items from a position on.
func (b *Bench) nextOpen(from int) (int, bool) {
	best, most := 0, Done
	b.each(from, func(position int, section Section, index int) bool {
		if need := section.Need(index); need > most {
			best, most = position, need
		}
		return most < Doubtful
	})
	return best, most > Done
}

// HasOpen reports whether an item awaits the judge.
func (b *Bench) HasOpen() bool {
	_, open := b.nextOpen(0)
	return open
}

// Enter puts the cursor on the first open item, or else on the first.
func (b *Bench) Enter() {
	position, _ := b.nextOpen(0)
	b.enterAt(position)
}

// Leave notes where the code pane is, for when the tab is entered again.
func (b *Bench) Leave() {
	if b.browser.InFocus() {
		b.place, _ = b.browser.Span()
	}
}

// Reveal enters the tab at an item, if it has it.
func (b *Bench) Reveal(name scoring.Item) bool {
	found := -1
	b.each(b.cursor(), func(position int, section Section, index int) bool {
		if section.Name(index) == name {
			found = position
		}
		return found < 0
	})
	if found >= 0 {
		b.enterAt(found)
	}
	return found >= 0
}

func (b *Bench) enterAt(position int) {
	if b.Focus != nil {
		b.browser.Focus = b.Focus()
	}
	if shown := b.arrive(position); !shown && !b.browser.InFocus() {
		b.showStart()
	}
	b.seekHints()
}

func (b *Bench) showStart() {
	if b.place.Path != "" {
		b.browser.Show(b.place)
	} else if b.Start != nil {
		if start, ok := b.Start(); ok {
			b.browser.Show(start)
		}
	}
}

// Advance goes to the next open item after the cursor.
func (b *Bench) Advance() { b.goOn(b.cursor() + 1) }

// Resume is Advance for when the item under the cursor has left the list.
func (b *Bench) Resume() { b.goOn(b.cursor()) }

func (b *Bench) goOn(from int) {
	if position, open := b.nextOpen(from); open {
		b.moveTo(position)
	} else if b.Finished != nil {
		b.Finished()
	}
}

func (b *Bench) moveTo(position int) {
	b.arrive(position)
	b.seekHints()
}

// arrive reports whether it showed the item's evidence.
func (b *Bench) arrive(position int) bool {
	if b.length() == 0 {
		return false
	}
	b.section, b.index = b.at(ui.Clamp(position, 0, b.length()-1))
	entry := b.entry(b.cursor())
	b.jumped = -1
	shows := len(entry.Evidence) > 0 && (entry.Previews || b.Sections[b.section].Need(b.index) == Done)
	if shows {
		b.jump(entry)
	}
	return shows
}

func (b *Bench) seekHints() {
	var hints codepane.HintFinder
	if entry := b.entry(b.cursor()); entry.Hints != nil {
		hints = entry.Hints()
	}
	b.browser.SetHints(hints)
}

func (b *Bench) jump(entry Entry) {
	b.jumped = (b.jumped + 1) % len(entry.Evidence)
	b.browser.Show(entry.Evidence[b.jumped])
}

func (b *Bench) jumpOn(entry Entry) {
	if len(entry.Evidence) == 0 {
		b.host.Say("this item cites nothing yet")
		return
	}
	b.jump(entry)
	if len(entry.Evidence) > 1 {
		b.host.Say("%s (%d of %d)", entry.Evidence[b.jumped], b.jumped+1, len(entry.Evidence))
	}
}

// Offers are the item's keys, then the code pane's, then the list's.
func (b *Bench) Offers() []ui.Offer {
	entry := b.entry(b.cursor())
	var own, code []ui.Offer
	if entry.Offers != nil {
		own = entry.Offers()
	}
	if entry.Pane == nil {
		code = b.browser.Offers(entry.Searched)
	}
	return slices.Concat(own, code, []ui.Offer{
		{Intent: keys.NextItem, Label: "next", Do: func() { b.moveTo(b.cursor() + 1) }},
		{Intent: keys.PreviousItem, Do: func() { b.moveTo(b.cursor() - 1) }},
		{Intent: keys.Jump, Do: func() { b.jumpOn(entry) }},
		{Intent: keys.Inspect, Do: func() { b.inspect(entry) }},
	})
}

// Refresh shows the evidence of the item that has come under the cursor.
func (b *Bench) Refresh() { b.moveTo(b.cursor()) }
