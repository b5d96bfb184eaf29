package tests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

func (t *Tab) keyHandlers(r inventory.Entry) []ui.KeyHandler {
	// A key marks the picked tests, or else this one.
	onTargets := func(mark func([]inventory.Entry)) func() {
		return t.afterTestsFound(func() { mark(t.targets(r.ID)) })
	}
	as := func(tier scoring.Tier, worth scoring.Worth) func() {
		return onTargets(func(rows []inventory.Entry) { t.setTier(rows, tier, worth, "") })
	}
	accept := ui.KeyHandler{Intent: keys.MarkMet, Help: "confirm the proposed tier of a cited test",
		Do: onTargets(t.accept)}
	if r.Proposed != "" {
		accept.Label = "confirm"
	}
	handlers := []ui.KeyHandler{
		accept,
		{Intent: keys.Necessary, Label: "Necessary", Do: onTargets(t.markNecessary)},
		{Intent: keys.Secondary, Label: "Secondary", Do: as(scoring.Secondary, "")},
		{Intent: keys.HighWorth, Label: "High", Do: as(scoring.NiceToHave, scoring.HighWorth)},
		{Intent: keys.MedWorth, Label: "Med", Do: as(scoring.NiceToHave, scoring.MedWorth)},
		{Intent: keys.LowWorth, Label: "Low", Do: as(scoring.NiceToHave, scoring.LowWorth)},
		{
			Intent: keys.PickGroup, Label: "group", Do: t.afterTestsFound(func() { t.widenPick(r) }),
			Help: "pick the test's group; again for the one around it, its file, all, none",
		},
		{Intent: keys.PickFile, Label: "file", Do: t.afterTestsFound(func() { t.pickFile(r) })},
		{Intent: keys.Pick, Label: "pick", Help: "pick the test, to mark many at once", Do: func() { t.pick(r.ID) }},
		{
			Intent: keys.Edit, Label: "count", Do: t.afterTestsFound(func() { t.edit(r.Test) }),
			Help: "correct the count, the name or the level",
		},
		{
			Intent: keys.MarkNeither, Do: as(scoring.NiceToHave, ""),
			Help: "Nice-to-have that only repeats an e2e: adds nothing to R",
		},
		{Intent: keys.MarkUnmet, Help: "strike out what is no test, or no new one", Do: onTargets(t.strikeOut)},
		{Intent: keys.Reopen, Help: "reopen the test", Do: onTargets(t.reopen)},
	}
	if len(t.picked) > 0 {
		dropPick := ui.KeyHandler{Intent: keys.Cancel, Help: "drop the pick", Do: func() { clear(t.picked) }}
		handlers = append(handlers, dropPick)
	}
	return append(handlers, t.addTestKey()...)
}

// targets are the picked tests or, with none, the ones named.
func (t *Tab) targets(otherwise ...scoring.TestID) []inventory.Entry {
	if picked := t.draft().Filter(func(r inventory.Entry) bool { return t.picked[r.ID] }); len(picked) > 0 {
		return picked
	}
	return t.draft().Filter(func(r inventory.Entry) bool { return slices.Contains(otherwise, r.ID) })
}

func (t *Tab) position(item scoring.Item) int {
	return slices.IndexFunc(t.draft().Entries, func(r inventory.Entry) bool { return scoring.Item(r.ID) == item })
}

// stepFrom moves to the test after a position, or from -1 to the first. With no tests, it moves to the missed row.
func (t *Tab) stepFrom(position int) {
	if rows := t.draft().Entries; position+1 < len(rows) {
		t.Tab.Reveal(scoring.Item(rows[position+1].ID))
	} else if position < 0 {
		t.Tab.Reveal(missedItem)
	}
}

// change alters each of the tests, as one step for undo.
func (t *Tab) change(rows []inventory.Entry, outcome string, then func(), alter func(inventory.Entry) scoring.Test) {
	changed := make([]scoring.Test, len(rows))
	for i, r := range rows {
		changed[i] = alter(r)
	}
	label := text.Count(max(inventory.CountTests(rows), len(rows)), "test") + " " + outcome
	t.session.Apply(label, func() {
		clear(t.picked)
		t.session.Host.Notify("%s", label)
		then()
	}, t.draft().Actions(changed...)...)
}

// advance moves to the next open test, wrapping around, or to the summary when there is none.
func (t *Tab) advance() {
	rows, from := t.draft().Entries, t.position(t.Current())+1
	for step := range rows {
		if r := rows[(from+step)%len(rows)]; r.Open {
			t.Tab.Reveal(scoring.Item(r.ID))
			return
		}
	}
	t.Tab.Reveal(summaryItem())
	if !t.HasOpen() {
		t.session.OnTabDone()
	}
}

func (t *Tab) setTier(rows []inventory.Entry, tier scoring.Tier, worth scoring.Worth, story scoring.StoryID) {
	for _, r := range rows {
		if worth != "" && !r.MayAddToR() {
			t.session.Host.ShowError(fmt.Errorf(
				"%s cites %q, and a test counts once, so it cannot add to R; press %s, %s or %s",
				r.CitedBy[0], r.Name, t.key(keys.Necessary), t.key(keys.Secondary), t.key(keys.MarkNeither)))
			return
		}
	}
	then := t.advance
	if !slices.ContainsFunc(rows, func(r inventory.Entry) bool { return r.Open }) {
		then = func() {} // A correction stays in view.
	}
	outcome := strings.TrimSpace(fmt.Sprintf("%s %s%s", tier, worth, story))
	t.change(rows, outcome, then, func(r inventory.Entry) scoring.Test {
		return t.draft().WithTier(r, tier, worth, story)
	})
}

// markNecessary asks which story the tests prove, if there is a choice.
func (t *Tab) markNecessary(rows []inventory.Entry) {
	mark := func(story scoring.StoryID) { t.setTier(rows, scoring.Necessary, "", story) }
	stories := t.draft().StoriesToProve(rows)
	switch len(stories) {
	case 0:
		mark("")
	case 1:
		mark(stories[0].ID)
	default:
		var matches []dialog.Match
		for _, story := range stories {
			match := dialog.Match{Label: string(story.ID), Detail: story.Title, Pick: func() { mark(story.ID) }}
			matches = append(matches, match)
		}
		dialog.Pick(t.session.Host, "Which P0 story does it prove?", dialog.MatchList(matches))
	}
}

// accept gives the tests their proposed tiers, and skips those that have none.
func (t *Tab) accept(rows []inventory.Entry) {
	rows = slices.DeleteFunc(rows, func(r inventory.Entry) bool { return r.Proposed == "" })
	if len(rows) == 0 {
		t.session.Host.Notify(
			"no tier is proposed here; press %s for Necessary, %s for Secondary, or %s, %s or %s for its value in R",
			t.key(keys.Necessary), t.key(keys.Secondary),
			t.key(keys.HighWorth), t.key(keys.MedWorth), t.key(keys.LowWorth))
		return
	}
	t.change(rows, "tiered as proposed", t.advance, inventory.Entry.AsProposed)
}

func (t *Tab) confirmAll() {
	switch d := t.draft(); {
	case len(d.Proposals()) > 0:
		t.accept(d.Proposals())
	case d.Open > 0 || t.distributionKnown():
		t.advance()
	case t.found == nil:
		t.session.Host.ShowError(fmt.Errorf("the added tests could not be looked for: %w", t.searchErr))
	default:
		t.session.Apply("inventory taken", t.advance, d.Actions()...)
	}
}

func (t *Tab) strikeOut(rows []inventory.Entry) {
	t.change(rows, "struck out", t.advance, inventory.Entry.StruckOut)
}

func (t *Tab) reopen(rows []inventory.Entry) {
	switch {
	case slices.ContainsFunc(rows, func(r inventory.Entry) bool { return r.Imported }):
		t.session.Host.ShowError(fmt.Errorf(
			"a report's row cannot be open; give it another tier, or strike it out with %s", t.key(keys.MarkUnmet)))
	case !slices.ContainsFunc(rows, func(r inventory.Entry) bool { return !r.Open }):
		t.session.Host.Notify("it is open already; %s strikes it out", t.key(keys.MarkUnmet))
	default:
		t.change(rows, "reopened", func() {}, func(r inventory.Entry) scoring.Test {
			return t.draft().WithTier(r, "", "", "")
		})
	}
}
