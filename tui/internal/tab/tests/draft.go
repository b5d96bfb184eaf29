package tests

import (
	"slices"
	"sync"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/scoring"
)

// A draft is the inventory with the tests that were found. The evaluation gets
// them with the judge's first step here, so that looking writes nothing.
type draft struct {
	evaluation *scoring.Evaluation
	// pending are the actions that the evaluation lacks.
	pending []scoring.Action
	// rows has the cited tests first, since they are confirmed together.
	rows []row
	// open counts the tests that await a tier, each row of a table counted.
	open int
	// mayCountTwice is set when a report's rows for R stand beside tests that were found.
	mayCountTwice bool
	// soFar scores the tests that have one.
	soFar func() scoring.Result
}

type row struct {
	scoring.Test
	citedBy  []scoring.CheckRef
	open     bool
	proposed scoring.Tier
}

func newDraft(stored *scoring.Evaluation, found *inventory.Found) *draft {
	d := &draft{evaluation: stored.Clone()}
	if found != nil {
		for _, action := range found.Actions(stored) {
			// A test that the method refuses must not block the others.
			if _, err := d.evaluation.Apply(action); err == nil {
				d.pending = append(d.pending, action)
			}
		}
	}
	proposed := map[scoring.TestID]scoring.Tier{}
	for _, proposal := range inventory.ProposeTiers(d.evaluation) {
		proposed[proposal.Test.ID] = proposal.Test.Tier
	}
	cited := d.evaluation.CitedTests()
	var uncited []row
	var settled []scoring.Test
	for _, test := range d.evaluation.Inventory.Tests {
		r := row{Test: test, citedBy: cited[test.ID], open: !test.Settled(cited[test.ID]), proposed: proposed[test.ID]}
		if r.open {
			d.open += test.Count
		} else {
			settled = append(settled, test)
		}
		if len(r.citedBy) > 0 {
			d.rows = append(d.rows, r)
		} else {
			uncited = append(uncited, r)
		}
	}
	d.rows = append(d.rows, uncited...)
	d.mayCountTwice = slices.ContainsFunc(d.rows, func(r row) bool { return r.Imported && r.Worth != "" && r.Count > 0 }) &&
		slices.ContainsFunc(d.rows, func(r row) bool { return !r.Imported && r.Worth != "" })
	d.soFar = sync.OnceValue(func() scoring.Result {
		partial := *d.evaluation
		partial.Inventory = scoring.Inventory{Taken: true, Tests: settled}
		return partial.Result()
	})
	return d
}

func (d *draft) where(keep func(row) bool) []row {
	return slices.DeleteFunc(slices.Clone(d.rows), func(r row) bool { return !keep(r) })
}

func (d *draft) proposals() []row { return d.where(func(r row) bool { return r.proposed != "" }) }

// with gives the actions that store the draft with these tests changed. They
// come first, since undo goes to the item of a step's first action.
func (d *draft) with(changed ...scoring.Test) []scoring.Action {
	var actions []scoring.Action
	set := map[scoring.Item]bool{}
	for _, test := range changed {
		actions, set[scoring.Item(test.ID)] = append(actions, scoring.SetTest{Test: test}), true
	}
	for _, action := range d.pending {
		if !set[action.Item()] {
			actions = append(actions, action)
		}
	}
	return actions
}

func countOf(rows []row) int {
	count := 0
	for _, r := range rows {
		count += r.Count
	}
	return count
}

// p0Stories are those that a Necessary test may prove.
func (d *draft) p0Stories() []scoring.Story {
	return slices.DeleteFunc(slices.Clone(d.evaluation.JudgedStories()), func(story scoring.Story) bool { return story.Priority != scoring.P0 })
}
