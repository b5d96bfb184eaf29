package scoring

import (
	"errors"
	"fmt"
)

// SetTest adds or replaces an entry of the test inventory.
type SetTest struct{ Test Test }

// Item implements [Action].
func (a SetTest) Item() Item { return Item(a.Test.ID) }

func (a SetTest) allowed(e *Evaluation) error {
	if err := a.Test.check(); err != nil || a.Test.Worth == "" || a.Test.Imported {
		return err
	}
	for ref, judgement := range e.Checks {
		if judgement.Verdict != Met || !ref.ID().IsTest() {
			continue
		}
		for _, citation := range judgement.Citations {
			if citation.Overlaps(a.Test.Span) && e.isSanctioned(ref) {
				return fmt.Errorf("%s cites this test, and a test counts once; give it a tier with no value for R", ref)
			}
		}
	}
	return nil
}

func (e *Evaluation) isSanctioned(ref CheckRef) bool {
	_, found := e.Check(ref)
	story, isCriterion := e.Baseline.Story(ref.Requirement().Story())
	return found && (!isCriterion || story.Priority.Weight() > 0)
}

func (a SetTest) current(e *Evaluation) Action { return DropTest{a.Test.ID}.current(e) }

func (a SetTest) put(e *Evaluation) { putInList(&e.Inventory.Tests, a.Test, testID) }

// DropTest removes an entry of the test inventory.
type DropTest struct{ ID TestID }

// Item implements [Action].
func (a DropTest) Item() Item { return Item(a.ID) }

func (a DropTest) allowed(e *Evaluation) error { return mustHave(e.Inventory.Tests, a.ID, testID) }

func (a DropTest) current(e *Evaluation) Action {
	if i := indexByID(e.Inventory.Tests, a.ID, testID); i >= 0 {
		return SetTest{e.Inventory.Tests[i]}
	}
	return a
}

func (a DropTest) put(e *Evaluation) { dropFromList(&e.Inventory.Tests, a.ID, testID) }

// TakeInventory records that the added tests have been looked for, and which
// older ones were left out.
type TakeInventory struct {
	Taken bool
	Older []OlderTests `json:",omitempty"`
}

// Item implements [Action].
func (TakeInventory) Item() Item { return "inventory" }

func (a TakeInventory) allowed(*Evaluation) error {
	for _, older := range a.Older {
		if blank(older.Path) || older.Count < 0 {
			return errors.New("older tests need a file and a count")
		}
	}
	return nil
}

func (TakeInventory) current(e *Evaluation) Action {
	return TakeInventory{e.Inventory.Taken, e.Inventory.Older}
}

func (a TakeInventory) put(e *Evaluation) { e.Inventory.Taken, e.Inventory.Older = a.Taken, a.Older }

// SetGate replaces the record of a gate.
type SetGate struct {
	Name GateName
	Gate Gate
}

// Item implements [Action].
func (a SetGate) Item() Item { return a.Name.Item() }

func (a SetGate) allowed(*Evaluation) error {
	return errors.Join(checkEnum("gate", a.Name, GateNames()...), a.Gate.check())
}

func (a SetGate) current(e *Evaluation) Action { return SetGate{a.Name, e.Gates[a.Name]} }

func (a SetGate) put(e *Evaluation) { putValue(&e.Gates, a.Name, a.Gate, a.Gate == Gate{}) }

// SetSeverity overrides a finding's severity; an empty one restores the default.
type SetSeverity struct {
	Finding  FindingID
	Severity Severity
}

// Item implements [Action].
func (a SetSeverity) Item() Item { return Item("severity of " + a.Finding) }

func (a SetSeverity) allowed(*Evaluation) error {
	return checkOptionalEnum("severity", a.Severity, severities...)
}

func (a SetSeverity) current(e *Evaluation) Action {
	return SetSeverity{a.Finding, e.Severities[a.Finding]}
}

func (a SetSeverity) put(e *Evaluation) {
	putValue(&e.Severities, a.Finding, a.Severity, a.Severity == "")
}
