package tests

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
)

// groupSeparator parts the suites around a test, outermost first.
const groupSeparator = " › "

func (t *Tab) pick(id scoring.TestID) {
	if t.picked[id] {
		delete(t.picked, id)
	} else {
		t.picked[id] = true
	}
	t.stepFrom(t.position(scoring.Item(id)))
}

// A reach is the tests that one press picks.
type reach struct {
	name   string
	within func(row) bool
}

// reaches run from a test's own group out to the whole change.
func reaches(here row) []reach {
	var all []reach
	suites := strings.Split(here.Group, groupSeparator)
	for depth, suite := range slices.Backward(suites) {
		prefix := strings.Join(suites[:depth+1], groupSeparator) + groupSeparator
		if suite != "" {
			all = append(all, reach{suite, func(r row) bool {
				return r.Span.Path == here.Span.Path && strings.HasPrefix(r.Group+groupSeparator, prefix)
			}})
		}
	}
	return append(all,
		reach{here.Span.Path, func(r row) bool { return r.Span.Path == here.Span.Path }},
		reach{"all files", func(row) bool { return true }})
}

// pickAround widens the pick, and from the widest goes back to none. It takes
// only tests that stand as this one does, so that it neither overwrites a tier
// unasked nor puts a cited test in R.
func (t *Tab) pickAround(here row) {
	for _, next := range reaches(here) {
		if t.pickWithin(here, next.within) {
			t.session.Host.Say("%s picked, of %s; %s widens that", text.Count(countOf(t.targets()), "test"), next.name, t.key(keys.PickGroup))
			return
		}
	}
	clear(t.picked)
	t.session.Host.Say("none is picked")
}

func (t *Tab) pickFile(here row) {
	t.pickWithin(here, func(r row) bool { return r.Span.Path == here.Span.Path })
	t.session.Host.Say("%s picked, of %s", text.Count(countOf(t.targets()), "test"), here.Span.Path)
}

// pickWithin reports whether it picked any that was not picked before.
func (t *Tab) pickWithin(here row, within func(row) bool) bool {
	before, standing := len(t.picked), here.standing()
	for _, r := range t.draft().rows {
		if within(r) && r.standing() == standing && (len(r.citedBy) > 0) == (len(here.citedBy) > 0) {
			t.picked[r.ID] = true
		}
	}
	return len(t.picked) > before
}
