package inventory

import (
	"slices"
	"strconv"

	"github.com/specjudge/specjudge/scoring"
)

// Actions record the found tests in the evaluation's inventory. There are none if it is up
// to date. An existing entry keeps its id, count, level, tier and value, and only its lines
// are updated. No entry is dropped, since the judge may have added it, and no test is added
// that an entry already covers.
func (f Found) Actions(e *scoring.Evaluation) []scoring.Action {
	entries := e.Inventory.Tests
	if e.Inventory.Taken && slices.ContainsFunc(entries, func(t scoring.Test) bool { return t.Imported }) {
		return nil // a report's own counts stand, and cannot be matched to lines
	}
	matched, unmatched := f.match(entries)
	next, _ := strconv.Atoi(string(e.NextTestID()[1:]))
	var actions []scoring.Action
	for i, test := range f.Tests {
		entry, known := matched[i]
		switch {
		case known && entry.Span != test.Span:
			actions = append(actions, moveEntry(e, entry, test.Span))
		case !known && !slices.ContainsFunc(unmatched[test.Span.Path], test.Span.Overlaps):
			test.ID = scoring.TestID("E" + strconv.Itoa(next))
			next++
			actions = append(actions, scoring.SetTest{Test: test})
		}
	}
	if !e.Inventory.Taken || !slices.Equal(e.Inventory.Older, f.Older) {
		actions = append(actions, scoring.TakeInventory{Taken: true, Older: f.Older})
	}
	return actions
}

// match finds the entry of each test, by the test's place in f.Tests. The
// spans of the entries that are left over are given by path.
func (f Found) match(entries []scoring.Test) (matched map[int]scoring.Test, unmatched map[string][]scoring.Span) {
	matched = map[int]scoring.Test{}
	used := map[scoring.TestID]bool{}
	for _, key := range []func(scoring.Test) string{
		func(t scoring.Test) string { return t.Span.String() + "\n" + t.Name },
		func(t scoring.Test) string { return t.Span.Path + "\n" + t.Group + "\n" + t.Name },
		func(t scoring.Test) string { return t.Span.String() },
		func(t scoring.Test) string { return t.Name },
	} {
		free := map[string][]scoring.Test{}
		for _, entry := range entries {
			if !used[entry.ID] {
				free[key(entry)] = append(free[key(entry)], entry)
			}
		}
		for i, test := range f.Tests {
			if _, known := matched[i]; !known && len(free[key(test)]) > 0 {
				matched[i] = free[key(test)][0]
				free[key(test)] = free[key(test)][1:]
				used[matched[i].ID] = true
			}
		}
	}
	unmatched = map[string][]scoring.Span{}
	for _, entry := range entries {
		if !used[entry.ID] {
			unmatched[entry.Span.Path] = append(unmatched[entry.Span.Path], entry.Span)
		}
	}
	return matched, unmatched
}

// moveEntry gives an entry its new lines. A test counts only once, so if it was valued as
// a robustness test and its new lines are cited for a check, its tier and value are cleared.
func moveEntry(e *scoring.Evaluation, entry scoring.Test, to scoring.Span) scoring.Action {
	entry.Span = to
	if entry.Worth != "" {
		if _, err := e.Clone().Apply(scoring.SetTest{Test: entry}); err != nil {
			entry.Tier, entry.Worth = "", ""
		}
	}
	return scoring.SetTest{Test: entry}
}
