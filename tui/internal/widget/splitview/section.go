// Package splitview shows a checklist beside the code pane. Every tab that judges something is a
// split view with sections of its own.
package splitview

import (
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A Status says whether an item awaits the judge.
type Status int

// The statuses. Doubtful items are visited before other open ones.
const (
	Done Status = iota
	Open
	Doubtful
)

// A Section is a run of items in the list. Entry is called only for the items in view. The other
// methods are called for every item, so they must be cheap.
type Section interface {
	Len() int
	Name(i int) scoring.Item
	Status(i int) Status
	Entry(i int) Entry
}

// An Entry is an item as the split view shows it.
type Entry struct {
	checklist.Row
	// Title is the list's title while the cursor is on this item.
	Title string
	// Intro is shown above the list while the cursor is on this item.
	Intro string
	// Footnote is shown in the list's bottom border.
	Footnote string
	// Evidence is what enter jumps through.
	Evidence []scoring.Span
	// ShowsEvidence shows the evidence on arrival even though the item is open.
	ShowsEvidence bool
	// OldCitations holds the lines as they were in an earlier round, to show beside the code. Each
	// belongs to the evidence with the same index.
	OldCitations []OldCitation
	// CitedCode, if set, returns the code that the item's evidence is a test of.
	CitedCode func() []CitedCode
	// Pane, if set, is drawn in place of the code.
	Pane func(ui.Size) []string

	// KeyHandlers, if set, returns the handlers of the item's own keys.
	KeyHandlers func() []ui.KeyHandler
	// Hints, if set, says how to find the item's likely evidence.
	Hints func() codepane.HintFinder
	// Opening, if set, says how to find where to start reading. The code pane goes there when the tab
	// is first entered, and on arrival at an item that should show evidence and has none.
	Opening func() codepane.HintFinder
	// OnSearch, if set, receives each search that is run while the cursor is on the item.
	OnSearch func(scoring.Search)
}

// groupInLead returns the entry's group if the text above the list repeats it, so that its heading
// can be left out. Such a group reads "name · start of the text".
func (e Entry) groupInLead() string {
	if _, words, found := strings.Cut(e.Group, " · "); found && strings.HasPrefix(e.Intro, words) {
		return e.Group
	}
	return ""
}

// OldCitation is a citation of an earlier version, with the text that is cited now.
type OldCitation struct {
	scoring.Citation
	Now string
}

// Spans are the places of citations.
func Spans(citations []scoring.Citation) []scoring.Span {
	spans := make([]scoring.Span, len(citations))
	for i, citation := range citations {
		spans[i] = citation.Span
	}
	return spans
}

// SingleItem is a section of at most one item. It is empty while State returns no name.
type SingleItem struct {
	State func() (scoring.Item, Status)
	Build func() Entry
}

// Len implements [Section].
func (s SingleItem) Len() int { return min(1, len(s.Name(0))) }

// Name implements [Section].
func (s SingleItem) Name(int) scoring.Item {
	name, _ := s.State()
	return name
}

// Status implements [Section].
func (s SingleItem) Status(int) Status {
	_, need := s.State()
	return need
}

// Entry implements [Section].
func (s SingleItem) Entry(int) Entry { return s.Build() }
