package tests

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/inventory"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
)

// groupSeparator separates the suites around a test, outermost first.
const groupSeparator = " › "

func (t *Tab) pick(id scoring.TestID) {
	if t.picked[id] {
		delete(t.picked, id)
	} else {
		t.picked[id] = true
	}
	t.stepFrom(t.position(scoring.Item(id)))
}

// A pickLevel is a set of tests that one key press picks: a suite, a file or all.
type pickLevel struct {
	name   string
	within func(inventory.Entry) bool
}

// pickLevels run from a test's own group out to the whole change.
func pickLevels(here inventory.Entry) []pickLevel {
	var all []pickLevel
	suites := strings.Split(here.Group, groupSeparator)
	for depth, suite := range slices.Backward(suites) {
		prefix := strings.Join(suites[:depth+1], groupSeparator) + groupSeparator
		if suite != "" {
			all = append(all, pickLevel{suite, func(r inventory.Entry) bool {
				return r.Span.Path == here.Span.Path && strings.HasPrefix(r.Group+groupSeparator, prefix)
			}})
		}
	}
	return append(all,
		pickLevel{here.Span.Path, func(r inventory.Entry) bool { return r.Span.Path == here.Span.Path }},
		pickLevel{"all files", func(inventory.Entry) bool { return true }})
}

// widenPick picks the next wider level around a test. After the widest it clears the pick.
func (t *Tab) widenPick(here inventory.Entry) {
	for _, level := range pickLevels(here) {
		if t.pickWithin(here, level.within) {
			t.session.Host.Notify("%s picked, of %s; %s widens that", t.pickedCount(), level.name, t.key(keys.PickGroup))
			return
		}
	}
	clear(t.picked)
	t.session.Host.Notify("none is picked")
}

func (t *Tab) pickedCount() string { return text.Count(inventory.CountTests(t.targets()), "test") }

func (t *Tab) pickFile(here inventory.Entry) {
	t.pickWithin(here, func(r inventory.Entry) bool { return r.Span.Path == here.Span.Path })
	t.session.Host.Notify("%s picked, of %s", t.pickedCount(), here.Span.Path)
}

// pickWithin picks only tests with the same tier as this one, and cited if it is cited. A key that marks them
// then neither overwrites another tier nor puts a cited test in R. It reports whether the pick grew.
func (t *Tab) pickWithin(here inventory.Entry, within func(inventory.Entry) bool) bool {
	before, tier := len(t.picked), tierLabel(here)
	for _, r := range t.draft().Entries {
		if within(r) && tierLabel(r) == tier && r.IsCited() == here.IsCited() {
			t.picked[r.ID] = true
		}
	}
	return len(t.picked) > before
}
