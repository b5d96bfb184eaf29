// Package splitview is one checklist beside one code pane. Every tab that judges
// something is a bench with its own sections.
package splitview

import (
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A Need says whether an item awaits the judge.
type Need int

// The needs. Doubtful items are visited before other open ones.
const (
	Done Need = iota
	Open
	Doubtful
)

// A Section is a run of items. Name and Need are asked of every item, so they
// must be cheap; Entry is asked only of those in view.
type Section interface {
	Len() int
	Name(i int) scoring.Item
	Need(i int) Need
	Entry(i int) Entry
}

// An Entry is an item as the bench shows it.
type Entry struct {
	checklist.Row
	// Title names the list while the cursor is here, and Lead stands above it.
	Title, Lead string
	// Footnote stands in the list's bottom border.
	Footnote string
	// Evidence is what enter jumps through.
	Evidence []scoring.Span
	// Previews shows the evidence on arrival even though the item is open.
	Previews bool
	// Before holds the lines as they were, to show beside the code. Each goes
	// with the evidence of the same index.
	Before []Before
	// Pane, if set, is drawn in place of the code.
	Pane func(ui.Size) []string

	// The rest may be nil.
	Offers   func() []ui.Offer
	Hints    func() codepane.HintFinder
	Searched func(scoring.Search)
}

// groupInLead is the entry's group if that reads "name · the lead", or else empty.
func (e Entry) groupInLead() string {
	if _, words, found := strings.Cut(e.Group, " · "); found && strings.HasPrefix(e.Lead, words) {
		return e.Group
	}
	return ""
}

// Before is a citation of an earlier version, with the text that is cited now.
type Before struct {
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

// Single is a section of one item, which is there for as long as it has a name.
type Single struct {
	State func() (scoring.Item, Need)
	Build func() Entry
}

// Len implements [Section].
func (s Single) Len() int { return min(1, len(s.Name(0))) }

// Name implements [Section].
func (s Single) Name(int) scoring.Item {
	name, _ := s.State()
	return name
}

// Need implements [Section].
func (s Single) Need(int) Need {
	_, need := s.State()
	return need
}

// Entry implements [Section].
func (s Single) Entry(int) Entry { return s.Build() }
