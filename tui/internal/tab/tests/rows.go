package tests

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// entry fills in what all the inventory's items share.
func (t *Tab) entry(row checklist.Row, offers func() []ui.Offer) splitview.Entry {
	return splitview.Entry{Row: row, Title: t.title(), Lead: t.lead(), Previews: true, Offers: offers}
}

// tests are those that the change added.
type tests struct{ *Tab }

func (s tests) Len() int { return len(s.draft().rows) }

func (s tests) Name(i int) scoring.Item { return scoring.Item(s.draft().rows[i].ID) }

func (s tests) Need(i int) splitview.Need { return s.need(s.draft().rows[i].open) }

func (s tests) Entry(i int) splitview.Entry {
	r := s.draft().rows[i]
	shown := checklist.Row{Group: r.heading(), Mark: r.mark(), Text: r.Name, Aside: r.standing(), Details: s.details(r)}
	if r.Count > 1 {
		shown.ID = fmt.Sprint(r.Count, "×")
	}
	if s.picked[r.ID] {
		shown.Mark = checklist.Picked
	}
	entry := s.entry(shown, func() []ui.Offer { return s.offers(r) })
	entry.Footnote = fmt.Sprintf("%s only repeats an e2e · %s is no new test", s.key(keys.Neither), s.key(keys.No))
	if r.Span.Path != "" {
		entry.Evidence = []scoring.Span{r.Span}
	}
	return entry
}

func (t *Tab) key(intent keys.Intent) string { return t.session.Host.Key(intent) }

func (r row) heading() string {
	switch {
	case len(r.citedBy) > 0:
		return "Cited by a check"
	case r.Span.Path == "":
		return "From the imported report"
	case r.Group == "":
		return r.Span.Path
	default:
		// The innermost suite tells neighbours apart; the details have them all.
		suites := strings.Split(r.Group, groupSeparator)
		return path.Base(r.Span.Path) + groupSeparator + suites[len(suites)-1]
	}
}

func (r row) mark() checklist.Mark {
	switch {
	case r.Count == 0:
		return checklist.Neutral
	case r.proposed != "":
		return checklist.Doubtful
	case r.open:
		return checklist.Open
	default:
		return checklist.Good
	}
}

func (r row) standing() string {
	switch {
	case r.Count == 0:
		return "struck out"
	case r.proposed != "":
		return string(r.proposed) + "?"
	case r.Worth != "":
		return "R " + string(r.Worth)
	default:
		return strings.TrimSpace(string(r.Tier) + " " + string(r.Story))
	}
}

func (t *Tab) details(r row) []checklist.Detail {
	return slices.Concat([]checklist.Detail{{Text: cmp.Or(string(r.Level), "a") + " test in " + cmp.Or(r.Group, r.Span.Path, "the report"), Ink: theme.Dim}}, session.Labelled("cited by", joined(r.citedBy)))
}

func joined[T ~string](names []T) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}

const missedItem scoring.Item = "a missed test"

func (t *Tab) addOffer() []ui.Offer {
	return []ui.Offer{{Intent: keys.Add, Label: "add a test", Help: "add the selected lines as a test that was not found", Do: t.whenFound(t.add)}}
}

// missedRow has the code pane even when no test was found.
func (t *Tab) missedRow() splitview.Section {
	return splitview.Single{
		State: func() (scoring.Item, splitview.Need) { return missedItem, splitview.Done },
		Build: func() splitview.Entry {
			advice := "Select its lines, and press " + t.key(keys.Add) + "."
			return t.entry(checklist.Row{Group: "Is a test missing?", Mark: checklist.Offered, Text: advice}, t.addOffer)
		},
	}
}

// older are the changed files' tests that were there before.
type older struct{ *Tab }

func (s older) list() []scoring.OlderTests { return s.draft().evaluation.Inventory.Older }

func (s older) Len() int { return len(s.list()) }

func (s older) Name(i int) scoring.Item { return scoring.Item("older tests of " + s.list()[i].Path) }

func (older) Need(int) splitview.Need { return splitview.Done }

func (s older) Entry(i int) splitview.Entry {
	file := s.list()[i]
	entry := s.entry(checklist.Row{Group: "Older tests, left out of D", Mark: checklist.Neutral, Text: file.Path, Aside: text.Count(file.Count, "test")}, s.addOffer)
	entry.Evidence = []scoring.Span{{Path: file.Path, First: 1, Last: 1}}
	return entry
}
