package inventory

import (
	"slices"
	"sync"

	"github.com/specjudge/specjudge/scoring"
)

// A Draft is an evaluation's inventory together with the tests that were found. The found tests are
// stored only with the judge's first change to the inventory, so that merely looking writes nothing.
type Draft struct {
	// Evaluation is a copy that holds the found tests.
	Evaluation *scoring.Evaluation
	// Entries has the cited tests first, since they are confirmed together.
	Entries []Entry
	// Open counts the tests that await a tier. Each row of a table test counts.
	Open int
	// PartialResult scores the tests that have a tier, and leaves out the rest.
	PartialResult func() scoring.Result

	found []scoring.Test
	// pending are the actions that would store the found tests.
	pending []scoring.Action
}

// An Entry is a test of a [Draft].
type Entry struct {
	scoring.Test
	CitedBy []scoring.CheckRef
	// Open is set while the test awaits a tier.
	Open bool
	// Proposed is the tier of [ProposeTiers], if there is one.
	Proposed scoring.Tier
}

// NewDraft leaves the stored evaluation as it is. found is nil until the tests have been looked for.
func NewDraft(stored *scoring.Evaluation, found *Found) *Draft {
	d := &Draft{Evaluation: stored.Clone()}
	if found != nil {
		d.found = found.Tests
		for _, action := range found.Actions(stored) {
			// A test that the method refuses must not block the others.
			if _, err := d.Evaluation.Apply(action); err == nil {
				d.pending = append(d.pending, action)
			}
		}
	}
	proposed := map[scoring.TestID]scoring.Tier{}
	for _, proposal := range ProposeTiers(d.Evaluation) {
		proposed[proposal.Test.ID] = proposal.Test.Tier
	}
	cited := d.Evaluation.CitedTests()
	var uncited []Entry
	var settled []scoring.Test
	for _, test := range d.Evaluation.Inventory.Tests {
		citedBy := cited[test.ID]
		entry := Entry{Test: test, CitedBy: citedBy, Open: !test.Settled(citedBy), Proposed: proposed[test.ID]}
		if entry.Open {
			d.Open += test.Count
		} else {
			settled = append(settled, test)
		}
		if entry.IsCited() {
			d.Entries = append(d.Entries, entry)
		} else {
			uncited = append(uncited, entry)
		}
	}
	d.Entries = append(d.Entries, uncited...)
	d.PartialResult = sync.OnceValue(func() scoring.Result {
		partial := *d.Evaluation
		partial.Inventory = scoring.Inventory{Taken: true, Tests: settled}
		return partial.Result()
	})
	return d
}

// IsCited reports whether a check cites the test.
func (e Entry) IsCited() bool { return len(e.CitedBy) > 0 }

// MayAddToR is false for a cited test, since a test counts only once.
// A row of an imported report stays as its author counted it.
func (e Entry) MayAddToR() bool { return !e.IsCited() || e.Imported }

// StruckOut is the test with no count and no tier.
func (e Entry) StruckOut() scoring.Test {
	e.Count, e.Tier, e.Worth, e.Story = 0, "", "", ""
	return e.Test
}

// AsProposed is the test with its proposed tier.
func (e Entry) AsProposed() scoring.Test {
	e.Tier, e.Worth = e.Proposed, ""
	return e.Test
}

// CountTests sums the entries' counts.
func CountTests(entries []Entry) int {
	count := 0
	for _, entry := range entries {
		count += entry.Count
	}
	return count
}

// Filter gives the entries that keep accepts.
func (d *Draft) Filter(keep func(Entry) bool) []Entry {
	return slices.DeleteFunc(slices.Clone(d.Entries), func(e Entry) bool { return !keep(e) })
}

// Proposals are the entries that have a proposed tier.
func (d *Draft) Proposals() []Entry {
	return d.Filter(func(e Entry) bool { return e.Proposed != "" })
}

// ListedAt gives the tests that count already for some of the lines.
func (d *Draft) ListedAt(span scoring.Span) []Entry {
	return d.Filter(func(e Entry) bool { return e.Count > 0 && e.Span.Overlaps(span) })
}

// Complete reports whether the inventory is taken and every test has its tier.
func (d *Draft) Complete() bool { return d.Open == 0 && d.Evaluation.Inventory.Taken }

// MayCountTwice reports whether R holds both rows of an imported report and tests that were found.
// They may be the same tests.
func (d *Draft) MayCountTwice() bool {
	importedInR := func(e Entry) bool { return e.Imported && e.Worth != "" && e.Count > 0 }
	foundInR := func(e Entry) bool { return !e.Imported && e.Worth != "" }
	return slices.ContainsFunc(d.Entries, importedInR) && slices.ContainsFunc(d.Entries, foundInR)
}

// WithTier is the test in a tier, or open again if the tier is empty.
// A test that was struck out gets back the count that it was found with.
func (d *Draft) WithTier(e Entry, tier scoring.Tier, worth scoring.Worth, story scoring.StoryID) scoring.Test {
	e.Tier, e.Worth, e.Story = tier, worth, story
	if e.Count > 0 {
		return e.Test
	}
	e.Count = 1
	if i := slices.IndexFunc(d.found, func(found scoring.Test) bool { return found.Span == e.Span }); i >= 0 {
		e.Count = d.found[i].Count
	}
	return e.Test
}

// Corrected prepares a test that the judge has added or edited. A new test gets the next id,
// and a tier that no longer fits the test is dropped.
func (d *Draft) Corrected(test scoring.Test) scoring.Test {
	if test.ID == "" {
		test.ID = d.Evaluation.NextTestID()
	}
	if !test.Settled(d.Evaluation.CitedTests()[test.ID]) {
		test.Tier, test.Worth = "", ""
	}
	return test
}

// StoriesToProve gives the P0 stories that the tests may prove once they are Necessary. It gives none
// when their citations say so already, unless a test is Necessary now and so is being reassigned.
func (d *Draft) StoriesToProve(entries []Entry) []scoring.Story {
	isOfP0Story := func(ref scoring.CheckRef) bool {
		story, _ := d.Evaluation.Baseline.Story(ref.Requirement().Story())
		return story.Priority == scoring.P0
	}
	needsStory := func(e Entry) bool {
		return e.Tier == scoring.Necessary || !slices.ContainsFunc(e.CitedBy, isOfP0Story)
	}
	if !slices.ContainsFunc(entries, needsStory) {
		return nil
	}
	stories := slices.Clone(d.Evaluation.JudgedStories())
	return slices.DeleteFunc(stories, func(story scoring.Story) bool { return story.Priority != scoring.P0 })
}

// Actions store the draft with these tests changed. The changed tests come first,
// since undo goes to the item of a step's first action.
func (d *Draft) Actions(changed ...scoring.Test) []scoring.Action {
	var actions []scoring.Action
	isChanged := map[scoring.Item]bool{}
	for _, test := range changed {
		actions = append(actions, scoring.SetTest{Test: test})
		isChanged[scoring.Item(test.ID)] = true
	}
	for _, action := range d.pending {
		if !isChanged[action.Item()] {
			actions = append(actions, action)
		}
	}
	return actions
}
