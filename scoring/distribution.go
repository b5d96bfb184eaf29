package scoring

import (
	"cmp"
	"slices"
)

// Distribution is D: the added tests by tier.
type Distribution struct {
	// Known is false until the inventory is taken and every test has a tier.
	Known bool
	// Open counts the tests that have no tier yet.
	Open                       int
	Necessary, Secondary, Nice int
	// Unproven are the P0 stories with no Necessary test.
	Unproven []StoryID
}

// Total is the number of tests that have a tier.
func (d Distribution) Total() int { return d.Necessary + d.Secondary + d.Nice }

// Percents gives the tiers' whole shares, which sum to 100 by largest
// remainder; the higher tier wins a tie. With no tests all are 0.
func (d Distribution) Percents() (necessary, secondary, nice int) {
	total := d.Total()
	if total == 0 {
		return 0, 0, 0
	}
	counts := [3]int{d.Necessary, d.Secondary, d.Nice}
	var shares [3]int
	left := 100
	for i, count := range counts {
		shares[i] = count * 100 / total
		left -= shares[i]
	}
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(counts[b]*100%total, counts[a]*100%total) })
	for _, i := range order[:left] {
		shares[i]++
	}
	return shares[0], shares[1], shares[2]
}

// Shape describes the distribution in a few words.
func (d Distribution) Shape() string {
	necessary, secondary, nice := d.Percents()
	switch {
	case d.Total() == 0:
		return "no tests added"
	case d.Necessary == 0:
		return "hollow / no test of a primary path"
	case d.Nice == 0 && d.Secondary == 0:
		// A test of a failure that the spec asks for is Secondary, and is defensive too.
		return "fragile / no defensive tests"
	case nice >= 40 && nice > necessary:
		return "top-light / robustness-heavy"
	case necessary >= 60:
		return "top-heavy / mostly primary paths"
	case secondary >= 60:
		return "middle-heavy / mostly secondary cases"
	default:
		return "balanced"
	}
}

// CitedTests maps each test of the inventory to the MET T-checks of the
// sanctioned set that cite it. A test that none cites is left out.
func (e *Evaluation) CitedTests() map[TestID][]CheckRef {
	cited := map[TestID][]CheckRef{}
	if len(e.Inventory.Tests) == 0 {
		return cited
	}
	byPath := map[string][]*Test{}
	for i := range e.Inventory.Tests {
		test := &e.Inventory.Tests[i]
		byPath[test.Span.Path] = append(byPath[test.Span.Path], test)
	}
	for entry := range e.AllChecks() {
		if !entry.Sanctioned || !entry.ID.IsTest() || entry.Judgement.Verdict != Met {
			continue
		}
		for _, citation := range entry.Judgement.Citations {
			for _, test := range byPath[citation.Path] {
				if test.Span.Overlaps(citation.Span) && !slices.Contains(cited[test.ID], entry.Ref) {
					cited[test.ID] = append(cited[test.ID], entry.Ref)
				}
			}
		}
	}
	return cited
}

// Settled reports whether the test has a tier that can stand. A test counts
// once, so one that was put in R and then cited needs its tier again.
func (t Test) Settled(citedBy []CheckRef) bool {
	return t.Count == 0 || t.Imported || t.Tier != "" && (t.Worth == "" || len(citedBy) == 0)
}

// distribution gives D and R. R is unknown for as long as D is.
func (e *Evaluation) distribution() (Distribution, Score) {
	var d Distribution
	quarters := 0
	cited := e.CitedTests()
	proven := map[StoryID]bool{}
	for _, test := range e.Inventory.Tests {
		if !test.Settled(cited[test.ID]) {
			d.Open += test.Count
			continue
		}
		quarters += test.Worth.quarters() * test.Count
		switch test.Tier {
		case Necessary:
			d.Necessary += test.Count
			if test.Count > 0 {
				e.markProven(proven, test, cited[test.ID])
			}
		case Secondary:
			d.Secondary += test.Count
		case NiceToHave:
			d.Nice += test.Count
		}
	}
	d.Known = e.Inventory.Taken && d.Open == 0
	if !d.Known {
		return d, Score{}
	}
	for _, story := range e.JudgedStories() {
		if story.Priority == P0 && !proven[story.ID] {
			d.Unproven = append(d.Unproven, story.ID)
		}
	}
	return d, Fraction(quarters, 4)
}

func (e *Evaluation) markProven(proven map[StoryID]bool, test Test, citedBy []CheckRef) {
	proven[test.Story] = true
	for _, ref := range citedBy {
		proven[ref.Requirement().Story()] = true
	}
	if stories := e.JudgedStories(); len(stories) == 1 {
		proven[stories[0].ID] = true
	}
}
