package scoring

import (
	"errors"
	"fmt"
)

// A TestID names an entry of the test inventory: "E1".
type TestID string

// A Tier is a test's place in the distribution D. The zero value is open.
type Tier string

// The tiers.
const (
	Necessary  Tier = "Necessary"
	Secondary  Tier = "Secondary"
	NiceToHave Tier = "Nice-to-have"
)

// A Worth is what a test that serves no sanctioned requirement adds to R.
type Worth string

// The worths: 1, 1/2 and 1/4.
const (
	HighWorth Worth = "High"
	MedWorth  Worth = "Med"
	LowWorth  Worth = "Low"
)

func (w Worth) quarters() int { return map[Worth]int{HighWorth: 4, MedWorth: 2, LowWorth: 1}[w] }

// A Test is one test that the change added, or several that stand together.
type Test struct {
	ID   TestID `json:"id"`
	Name string `json:"name"`
	// Group is the suite or class around the test.
	Group string `json:"group,omitempty"`
	// Span may be missing on an imported row.
	Span Span `json:"span,omitzero"`
	// Count is 1, or the number of rows of a table test; 0 strikes it out.
	Count int   `json:"count"`
	Level Level `json:"level,omitempty"`
	Tier  Tier  `json:"tier,omitempty"`
	// Worth is set only on a Nice-to-have test, and puts it in R.
	Worth Worth `json:"worth,omitempty"`
	// Story is the P0 story of a Necessary test that no check cites.
	Story StoryID `json:"story,omitempty"`
	// Imported is set on a report's row, which may count in R though it is cited.
	Imported bool `json:"imported,omitempty"`
}

// An Inventory lists the tests that the change added.
type Inventory struct {
	// Taken is set once the tests have been looked for, so that an empty
	// inventory means that there are none.
	Taken bool   `json:"taken,omitempty"`
	Tests []Test `json:"tests,omitempty"`
	// Older are the tests in changed files that were there before the change.
	Older []OlderTests `json:"older,omitempty"`
}

// OlderTests counts the pre-existing tests of one file.
type OlderTests struct {
	Path  string `json:"path"`
	Count int    `json:"count"`
}

func testID(t *Test) TestID { return t.ID }

// NextTestID is the id for a new entry of the inventory.
func (e *Evaluation) NextTestID() TestID { return nextID("E", e.Inventory.Tests, testID) }

// maxTestCount keeps sums of counts far from overflow.
const maxTestCount = 1_000_000

func (t Test) check() error {
	switch {
	case !isNumbered("E", t.ID):
		return fmt.Errorf("%q is no id for a test; use E1, E2 and so on", t.ID)
	case blank(t.Name):
		return errors.New("a test needs a name")
	case t.Count < 0 || t.Count > maxTestCount:
		return fmt.Errorf("%d is no count of tests; give one from 0 to %d", t.Count, maxTestCount)
	case t.Worth != "" && t.Tier != NiceToHave && !t.Imported:
		return errors.New("only a Nice-to-have test has a value for R; change its tier or drop the value")
	}
	return errors.Join(
		checkOptionalEnum("tier", t.Tier, Necessary, Secondary, NiceToHave),
		checkOptionalEnum("value", t.Worth, HighWorth, MedWorth, LowWorth),
		checkOptionalEnum("level", t.Level, levels...),
	)
}
