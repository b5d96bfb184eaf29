package tests

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// entry fills in the title and introduction that all the inventory's items share.
func (t *Tab) entry(row checklist.Row, keyHandlers func() []ui.KeyHandler) splitview.Entry {
	return splitview.Entry{Row: row, Title: t.title(), Intro: t.intro(), ShowsEvidence: true, KeyHandlers: keyHandlers}
}

// addedTests is the section that lists the tests which the change added.
type addedTests struct{ *Tab }

func (s addedTests) Len() int { return len(s.draft().Entries) }

func (s addedTests) Name(i int) scoring.Item { return scoring.Item(s.draft().Entries[i].ID) }

func (s addedTests) Status(i int) splitview.Status { return s.status(s.draft().Entries[i].Open) }

func (s addedTests) Entry(i int) splitview.Entry {
	r := s.draft().Entries[i]
	shown := checklist.Row{
		Group: headingOf(r), Mark: markOf(r), Text: r.Name, RightText: tierLabel(r), Details: detailsOf(r),
	}
	if r.Count > 1 {
		shown.ID = fmt.Sprint(r.Count, "×")
	}
	if s.picked[r.ID] {
		shown.Mark = checklist.Picked
	}
	entry := s.entry(shown, func() []ui.KeyHandler { return s.keyHandlers(r) })
	entry.Footnote = fmt.Sprintf("%s only repeats an e2e · %s is no new test", s.key(keys.MarkNeither),
		s.key(keys.MarkUnmet))
	if r.Span.Path != "" {
		entry.Evidence = []scoring.Span{r.Span}
	}
	return entry
}

func (t *Tab) key(intent keys.Intent) string { return t.session.Host.KeyFor(intent) }

func headingOf(r inventory.Entry) string {
	switch {
	case r.IsCited():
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

func markOf(r inventory.Entry) checklist.Mark {
	switch {
	case r.Count == 0:
		return checklist.Neutral
	case r.Proposed != "":
		return checklist.Doubtful
	case r.Open:
		return checklist.Open
	default:
		return checklist.Good
	}
}

func tierLabel(r inventory.Entry) string {
	switch {
	case r.Count == 0:
		return "struck out"
	case r.Proposed != "":
		return string(r.Proposed) + "?"
	case r.Worth != "":
		return "R " + string(r.Worth)
	default:
		return strings.TrimSpace(string(r.Tier) + " " + string(r.Story))
	}
}

func detailsOf(r inventory.Entry) []checklist.Detail {
	about := cmp.Or(string(r.Level), "a") + " test in " + cmp.Or(r.Group, r.Span.Path, "the report")
	details := []checklist.Detail{{Text: about, Style: theme.Dim}}
	return append(details, session.LabelledDetail("cited by", joinNames(r.CitedBy))...)
}

func joinNames[T ~string](names []T) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}

const missedItem scoring.Item = "a missed test"

func (t *Tab) addTestKey() []ui.KeyHandler {
	return []ui.KeyHandler{{
		Intent: keys.Add, Label: "add a test", Help: "add the selected lines as a test that was not found",
		Do: t.afterTestsFound(t.add),
	}}
}

// missedRow is where the judge adds a test. It keeps the code pane in reach even when none was found.
func (t *Tab) missedRow() splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) { return missedItem, splitview.Done },
		Build: func() splitview.Entry {
			advice := "Select its lines, and press " + t.key(keys.Add) + "."
			row := checklist.Row{Group: "Is a test missing?", Mark: checklist.Suggested, Text: advice}
			return t.entry(row, t.addTestKey)
		},
	}
}

// olderTests is the section that counts, for each changed file, the tests that were there before.
type olderTests struct{ *Tab }

func (s olderTests) list() []scoring.OlderTests { return s.draft().Evaluation.Inventory.Older }

func (s olderTests) Len() int { return len(s.list()) }

func (s olderTests) Name(i int) scoring.Item {
	return scoring.Item("older tests of " + s.list()[i].Path)
}

func (olderTests) Status(int) splitview.Status { return splitview.Done }

func (s olderTests) Entry(i int) splitview.Entry {
	file := s.list()[i]
	entry := s.entry(checklist.Row{
		Group: "Older tests, left out of D", Mark: checklist.Neutral,
		Text: file.Path, RightText: text.Count(file.Count, "test"),
	}, s.addTestKey)
	entry.Evidence = []scoring.Span{{Path: file.Path, First: 1, Last: 1}}
	return entry
}
