package tests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

func (t *Tab) offers(r row) []ui.Offer {
	// A key marks the picked tests, or else this one.
	on := func(mark func([]row)) func() {
		return t.whenFound(func() { mark(t.targets(r.ID)) })
	}
	as := func(tier scoring.Tier, worth scoring.Worth) func() {
		return on(func(rows []row) { t.tier(rows, tier, worth, "") })
	}
	accept := ui.Offer{Intent: keys.Yes, Help: "confirm the proposed tier of a cited test", Do: on(t.accept)}
	if r.proposed != "" {
		accept.Label = "confirm"
	}
	offers := []ui.Offer{
		accept,
		{Intent: keys.Necessary, Label: "Necessary", Do: on(t.markNecessary)},
		{Intent: keys.Secondary, Label: "Secondary", Do: as(scoring.Secondary, "")},
		{Intent: keys.HighWorth, Label: "High", Do: as(scoring.NiceToHave, scoring.HighWorth)},
		{Intent: keys.MedWorth, Label: "Med", Do: as(scoring.NiceToHave, scoring.MedWorth)},
		{Intent: keys.LowWorth, Label: "Low", Do: as(scoring.NiceToHave, scoring.LowWorth)},
		{Intent: keys.PickGroup, Label: "group", Help: "pick the test's group; again for the one around it, its file, all, none", Do: t.whenFound(func() { t.pickAround(r) })},
		{Intent: keys.PickFile, Label: "file", Do: t.whenFound(func() { t.pickFile(r) })},
		{Intent: keys.Pick, Label: "pick", Help: "pick the test, to mark many at once", Do: func() { t.pick(r.ID) }},
		{Intent: keys.Edit, Label: "count", Help: "correct the count, the name or the level", Do: t.whenFound(func() { t.edit(r.Test) })},
		{Intent: keys.Neither, Help: "Nice-to-have that only repeats an e2e: adds nothing to R", Do: as(scoring.NiceToHave, "")},
		{Intent: keys.No, Help: "strike out what is no test, or no new one", Do: on(t.strikeOut)},
		{Intent: keys.Reopen, Help: "reopen the test", Do: on(t.reopen)},
	}
	if len(t.picked) > 0 {
		offers = append(offers, ui.Offer{Intent: keys.Cancel, Help: "drop the pick", Do: func() { clear(t.picked) }})
	}
	return append(offers, t.addOffer()...)
}

// targets are the picked tests or, with none, the ones named.
func (t *Tab) targets(otherwise ...scoring.TestID) []row {
	if picked := t.draft().where(func(r row) bool { return t.picked[r.ID] }); len(picked) > 0 {
		return picked
	}
	return t.draft().where(func(r row) bool { return slices.Contains(otherwise, r.ID) })
}

func (t *Tab) position(item scoring.Item) int {
	return slices.IndexFunc(t.draft().rows, func(r row) bool { return scoring.Item(r.ID) == item })
}

// stepFrom goes to the row after a test's position.
func (t *Tab) stepFrom(position int) {
	if rows := t.draft().rows; position+1 < len(rows) {
		t.Tab.Reveal(scoring.Item(rows[position+1].ID))
	} else if position < 0 {
		t.Tab.Reveal(missedItem)
	}
}

// change takes one step that alters each of the tests.
func (t *Tab) change(rows []row, outcome string, then func(), alter func(row) scoring.Test) {
	changed := make([]scoring.Test, len(rows))
	for i, r := range rows {
		changed[i] = alter(r)
	}
	label := text.Count(max(countOf(rows), len(rows)), "test") + " " + outcome
	t.session.Do(label, func() {
		clear(t.picked)
		t.session.Host.Say("%s", label)
		then()
	}, t.draft().with(changed...)...)
}

// goOn stays in the inventory for as long as it has an open test.
func (t *Tab) goOn() {
	rows, from := t.draft().rows, t.position(t.Current())+1
	for step := range rows {
		if r := rows[(from+step)%len(rows)]; r.open {
			t.Tab.Reveal(scoring.Item(r.ID))
			return
		}
	}
	t.Tab.Reveal(summaryItem())
	if !t.HasOpen() {
		t.session.Finished()
	}
}

func (t *Tab) tier(rows []row, tier scoring.Tier, worth scoring.Worth, story scoring.StoryID) {
	for _, r := range rows {
		if worth != "" && len(r.citedBy) > 0 && !r.Imported {
			t.session.Host.Refuse(fmt.Errorf("%s cites %q, and a test counts once, so it cannot add to R; press %s, %s or %s",
				r.citedBy[0], r.Name, t.key(keys.Necessary), t.key(keys.Secondary), t.key(keys.Neither)))
			return
		}
	}
	then := t.goOn
	if !slices.ContainsFunc(rows, func(r row) bool { return r.open }) {
		then = func() {} // A correction stays in view.
	}
	t.change(rows, strings.TrimSpace(fmt.Sprintf("%s %s%s", tier, worth, story)), then, func(r row) scoring.Test {
		r.Tier, r.Worth, r.Story, r.Count = tier, worth, story, t.restoredCount(r)
		return r.Test
	})
}

// markNecessary asks which story the tests prove, unless that is plain.
func (t *Tab) markNecessary(rows []row) {
	stories := t.draft().p0Stories()
	plain := !slices.ContainsFunc(rows, func(r row) bool {
		return r.Tier == scoring.Necessary || !slices.ContainsFunc(r.citedBy, func(ref scoring.CheckRef) bool {
			story, _ := t.session.Evaluation().Baseline.Story(ref.Requirement().Story())
			return story.Priority == scoring.P0
		})
	})
	switch {
	case plain || len(stories) == 0:
		t.tier(rows, scoring.Necessary, "", "")
	case len(stories) == 1:
		t.tier(rows, scoring.Necessary, "", stories[0].ID)
	default:
		var matches []dialog.Match
		for _, story := range stories {
			matches = append(matches, dialog.Match{Label: string(story.ID), Detail: story.Title, Pick: func() { t.tier(rows, scoring.Necessary, "", story.ID) }})
		}
		dialog.Pick(t.session.Host, "Which P0 story does it prove?", dialog.Among(matches))
	}
}

func (t *Tab) accept(rows []row) {
	if rows = slices.DeleteFunc(rows, func(r row) bool { return r.proposed == "" }); len(rows) == 0 {
		t.session.Host.Say("no tier is proposed here; press %s for Necessary, %s for Secondary, or %s, %s or %s for its value in R",
			t.key(keys.Necessary), t.key(keys.Secondary), t.key(keys.HighWorth), t.key(keys.MedWorth), t.key(keys.LowWorth))
		return
	}
	t.change(rows, "tiered as proposed", t.goOn, func(r row) scoring.Test {
		r.Tier, r.Worth = r.proposed, ""
		return r.Test
	})
}

func (t *Tab) confirmAll() {
	switch d := t.draft(); {
	case len(d.proposals()) > 0:
		t.accept(d.proposals())
	case d.open > 0 || t.known():
		t.goOn()
	case t.found == nil:
		t.session.Host.Refuse(fmt.Errorf("the added tests could not be looked for: %w", t.failure))
	default:
		t.session.Do("inventory taken", t.goOn, d.with()...)
	}
}

func (t *Tab) strikeOut(rows []row) {
	t.change(rows, "struck out", t.goOn, func(r row) scoring.Test {
		r.Count, r.Tier, r.Worth, r.Story = 0, "", "", ""
		return r.Test
	})
}

// restoredCount gives a test that was struck out the count that it was found with.
func (t *Tab) restoredCount(r row) int {
	if r.Count == 0 && t.found != nil {
		if i := slices.IndexFunc(t.found.Tests, func(found scoring.Test) bool { return found.Span == r.Span }); i >= 0 {
			return t.found.Tests[i].Count
		}
	}
	return max(r.Count, 1)
}

func (t *Tab) reopen(rows []row) {
	switch {
	case slices.ContainsFunc(rows, func(r row) bool { return r.Imported }):
		t.session.Host.Refuse(fmt.Errorf("a report's row cannot be open; give it another tier, or strike it out with %s", t.key(keys.No)))
	case !slices.ContainsFunc(rows, func(r row) bool { return !r.open }):
		t.session.Host.Say("it is open already; %s strikes it out", t.key(keys.No))
	default:
		t.change(rows, "reopened", func() {}, func(r row) scoring.Test {
			r.Count, r.Tier, r.Worth, r.Story = t.restoredCount(r), "", "", ""
			return r.Test
		})
	}
}
