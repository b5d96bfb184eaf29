package splitview

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A SplitView is a checklist beside the code pane. The list and the code each have their own cursor and
// their own keys, so there is no focus to switch between them.
type SplitView struct {
	Sections []Section
	// Focus says which files the tab is about.
	Focus func() codepane.Focus
	// Start is where the code pane opens, unless it is on such a file already.
	Start func() (scoring.Span, bool)
	// OnAllJudged, if set, is called when the last open item has been judged.
	OnAllJudged func()

	host     ui.Host
	codePane *codepane.Pane
	list     checklist.List
	// The cursor is kept by section, so that it stays put when another grows.
	section, index int
	// evidenceIndex says which of the current item's evidence was last shown, and is -1 for none.
	evidenceIndex int
	// savedSpan is where the code pane was when the tab was left.
	savedSpan scoring.Span
	geometry  geometry
}

// New makes a split view. Give it its sections before it is entered.
func New(host ui.Host, code *codepane.Pane) *SplitView { return &SplitView{host: host, codePane: code} }

func (v *SplitView) length() int {
	total := 0
	for _, section := range v.Sections {
		total += section.Len()
	}
	return total
}

// locate turns a position in the whole list into a section and an index within it.
func (v *SplitView) locate(position int) (section, index int) {
	for section = range v.Sections {
		if position < v.Sections[section].Len() {
			break
		}
		position -= v.Sections[section].Len()
	}
	return section, position
}

func (v *SplitView) cursor() int {
	position := min(v.index, v.Sections[v.section].Len())
	for _, section := range v.Sections[:v.section] {
		position += section.Len()
	}
	return ui.Clamp(position, 0, v.length()-1)
}

func (v *SplitView) entry(position int) Entry {
	if position >= v.length() {
		return Entry{}
	}
	section, index := v.locate(position)
	return v.Sections[section].Entry(index)
}

// Current names the item under the cursor.
func (v *SplitView) Current() scoring.Item {
	if v.length() == 0 {
		return ""
	}
	section, index := v.locate(v.cursor())
	return v.Sections[section].Name(index)
}

// walk visits every item, starting at a position and wrapping around, until visit returns false.
func (v *SplitView) walk(from int, visit func(position int, section Section, index int) bool) {
	length := v.length()
	if length == 0 {
		return
	}
	section, index := v.locate(from % length)
	limit := v.Sections[section].Len()
	for step := range length {
		for index >= limit {
			section, index = (section+1)%len(v.Sections), 0
			limit = v.Sections[section].Len()
		}
		if !visit((from+step)%length, v.Sections[section], index) {
			return
		}
		index++
	}
}

// nextOpen finds the next doubtful item from a position on, or else the next open one.
func (v *SplitView) nextOpen(from int) (int, bool) {
	best, bestStatus := 0, Done
	v.walk(from, func(position int, section Section, index int) bool {
		if status := section.Status(index); status > bestStatus {
			best, bestStatus = position, status
		}
		return bestStatus < Doubtful
	})
	return best, bestStatus > Done
}

// HasOpen reports whether an item awaits the judge.
func (v *SplitView) HasOpen() bool {
	_, open := v.nextOpen(0)
	return open
}

// Enter puts the cursor on the first open item, or else on the first.
func (v *SplitView) Enter() {
	position, _ := v.nextOpen(0)
	v.enterAt(position)
}

// Leave notes where the code pane is, for when the tab is entered again.
func (v *SplitView) Leave() {
	if v.codePane.InFocus() {
		v.savedSpan, _ = v.codePane.Span()
	}
}

// Reveal enters the tab at an item, if it has it.
func (v *SplitView) Reveal(name scoring.Item) bool {
	found := -1
	v.walk(v.cursor(), func(position int, section Section, index int) bool {
		if section.Name(index) == name {
			found = position
		}
		return found < 0
	})
	if found >= 0 {
		v.enterAt(found)
	}
	return found >= 0
}

func (v *SplitView) enterAt(position int) {
	if v.Focus != nil {
		v.codePane.Focus = v.Focus()
	}
	shown := v.setCursor(position)
	entry := v.entry(v.cursor())
	switch {
	case shown:
	case entry.Opening != nil && v.savedSpan.Path == "":
		v.showOpening(entry)
	default:
		v.showStart()
	}
	v.updateHints()
}

func (v *SplitView) showOpening(entry Entry) {
	if v.codePane.IsEmpty() {
		// The first hints take a moment, and there should be code to read meanwhile.
		v.showStart()
	}
	v.codePane.ShowFirstHint(entry.Opening(), v.showStart)
}

func (v *SplitView) showStart() {
	if v.codePane.InFocus() {
		return
	}
	if v.savedSpan.Path != "" {
		v.codePane.Show(v.savedSpan)
	} else if v.Start != nil {
		if start, ok := v.Start(); ok {
			v.codePane.Show(start)
		}
	}
}

// Advance goes to the next open item after the cursor.
func (v *SplitView) Advance() { v.moveToOpen(v.cursor() + 1) }

// Resume is Advance for when the item under the cursor has left the list.
func (v *SplitView) Resume() { v.moveToOpen(v.cursor()) }

func (v *SplitView) moveToOpen(from int) {
	if position, open := v.nextOpen(from); open {
		v.moveTo(position)
	} else if v.OnAllJudged != nil {
		v.OnAllJudged()
	}
}

func (v *SplitView) moveTo(position int) {
	v.setCursor(position)
	v.updateHints()
}

// setCursor moves the cursor. It shows the item's evidence if the item is judged or asks for that,
// and reports whether it did.
func (v *SplitView) setCursor(position int) bool {
	if v.length() == 0 {
		return false
	}
	v.section, v.index = v.locate(ui.Clamp(position, 0, v.length()-1))
	entry := v.entry(v.cursor())
	v.evidenceIndex = -1
	isDone := v.Sections[v.section].Status(v.index) == Done
	switch {
	case len(entry.Evidence) > 0 && (entry.ShowsEvidence || isDone):
		v.showNextEvidence(entry)
	case entry.ShowsEvidence && !isDone && entry.Opening != nil:
		v.showOpening(entry)
	default:
		return false
	}
	return true
}

func (v *SplitView) updateHints() {
	var hints codepane.HintFinder
	if entry := v.entry(v.cursor()); entry.Hints != nil {
		hints = entry.Hints()
	}
	v.codePane.SetHints(hints)
}

func (v *SplitView) showNextEvidence(entry Entry) {
	v.evidenceIndex = (v.evidenceIndex + 1) % len(entry.Evidence)
	v.codePane.Show(entry.Evidence[v.evidenceIndex])
}

func (v *SplitView) cycleEvidence(entry Entry) {
	if len(entry.Evidence) == 0 {
		v.host.Notify("this item cites nothing yet")
		return
	}
	v.showNextEvidence(entry)
	if len(entry.Evidence) > 1 {
		v.host.Notify("%s (%d of %d)", entry.Evidence[v.evidenceIndex], v.evidenceIndex+1, len(entry.Evidence))
	}
}

// KeyHandlers returns the handlers of the item's keys, then the code pane's, then the list's.
func (v *SplitView) KeyHandlers() []ui.KeyHandler {
	entry := v.entry(v.cursor())
	var own, code []ui.KeyHandler
	if entry.KeyHandlers != nil {
		own = entry.KeyHandlers()
	}
	if entry.Pane == nil {
		toggle := func() { v.codePane.WholeScreen = !v.codePane.WholeScreen }
		code = append(v.codePane.KeyHandlers(entry.OnSearch), ui.KeyHandler{Intent: keys.WholeScreen, Do: toggle})
	}
	if entry.CitedCode != nil {
		show := func() { v.showCitedCode(entry.CitedCode()) }
		own = append(own, ui.KeyHandler{Intent: keys.CitedCode, Label: "its code", Do: show})
	}
	return slices.Concat(own, code, []ui.KeyHandler{
		{Intent: keys.NextItem, Label: "next", Do: func() { v.moveTo(v.cursor() + 1) }},
		{Intent: keys.PreviousItem, Do: func() { v.moveTo(v.cursor() - 1) }},
		{Intent: keys.Jump, Do: func() { v.cycleEvidence(entry) }},
		{Intent: keys.Inspect, Do: func() { v.inspect(entry) }},
	})
}

// Refresh shows the evidence of the item that has come under the cursor.
func (v *SplitView) Refresh() { v.moveTo(v.cursor()) }
