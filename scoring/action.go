package scoring

import (
	"errors"
	"fmt"
	"slices"
)

// An Item names one thing in an evaluation that an action sets: a check
// ("S1.AC1.I2"), a category ("E.5"), an addition ("A1"), a gate ("G.lint").
type Item string

// Item names the category as its finding does.
func (id CategoryID) Item() Item { return Item(fmt.Sprintf("E.%d", id)) }

// Item names the gate as its finding does.
func (n GateName) Item() Item { return Item("G." + n) }

// An Action gives one item of an evaluation a new value.
type Action interface {
	Item() Item
	// allowed holds the method's rules.
	allowed(e *Evaluation) error
	// current is the action that would set the item to what it is now.
	current(e *Evaluation) Action
	put(e *Evaluation)
}

// SetCheck replaces the judgement of a check.
type SetCheck struct {
	Ref       CheckRef
	Judgement Judgement
}

// Item implements [Action].
func (a SetCheck) Item() Item { return Item(a.Ref) }

func (a SetCheck) allowed(e *Evaluation) error {
	if _, found := e.Check(a.Ref); !found && !a.Judgement.isZero() {
		return errors.New("this evaluation has no such check")
	}
	if a.Judgement.Verdict == Met && a.Judgement.Borderline && e.SelfJudged() {
		return errors.New("the judge is the author, so a borderline check may not be MET; mark it UNMET or drop the flag")
	}
	return a.Judgement.check()
}

func (a SetCheck) current(e *Evaluation) Action { return SetCheck{a.Ref, e.Checks[a.Ref]} }

func (a SetCheck) put(e *Evaluation) { putValue(&e.Checks, a.Ref, a.Judgement, a.Judgement.isZero()) }

// SetCategory replaces the judgement of a rubric category.
type SetCategory struct {
	ID        CategoryID
	Judgement CategoryJudgement
}

// Item implements [Action].
func (a SetCategory) Item() Item { return a.ID.Item() }

func (a SetCategory) allowed(e *Evaluation) error {
	if count := len(standardRubric) + len(e.Baseline.Categories); (a.ID < 1 || int(a.ID) > count) && !a.Judgement.isZero() {
		return fmt.Errorf("the rubric has categories 1 to %d", count)
	}
	return a.Judgement.check()
}

func (a SetCategory) current(e *Evaluation) Action { return SetCategory{a.ID, e.Categories[a.ID]} }

func (a SetCategory) put(e *Evaluation) {
	putValue(&e.Categories, a.ID, a.Judgement, a.Judgement.isZero())
}

// SetAddition adds or replaces a ledger entry.
type SetAddition struct{ Addition Addition }

// Item implements [Action].
func (a SetAddition) Item() Item { return Item(a.Addition.ID) }

func (a SetAddition) allowed(*Evaluation) error { return a.Addition.check() }

func (a SetAddition) current(e *Evaluation) Action { return dropAddition{a.Addition.ID}.current(e) }

func (a SetAddition) put(e *Evaluation) {
	if a.Addition.Sanctioned() && len(a.Addition.Checks) == 0 {
		a.Addition.Checks = []Check{{ID: "T1", Text: "The requirement is asserted", Level: Unit}}
	}
	putInList(&e.Ledger, a.Addition, additionID)
}

// DropAddition gives the actions that remove a ledger entry and the verdicts
// of its checks. Behaviour that was traced to it then traces to nothing.
func (e *Evaluation) DropAddition(id AdditionID) []Action {
	var actions []Action
	addition, _ := e.Addition(id)
	for _, check := range addition.Checks {
		actions = append(actions, SetCheck{Ref: id.Requirement().Check(check.ID)})
	}
	for _, entry := range e.Scope.Entries {
		if entry.Kind == Traced && entry.To == id.Requirement() {
			entry.Kind, entry.To = Rogue, ""
			actions = append(actions, SetTrace{entry})
		}
	}
	return append(actions, dropAddition{id})
}

type dropAddition struct{ ID AdditionID }

func (a dropAddition) Item() Item { return Item(a.ID) }

func (a dropAddition) allowed(e *Evaluation) error { return mustHave(e.Ledger, a.ID, additionID) }

func (a dropAddition) current(e *Evaluation) Action {
	if addition, found := e.Addition(a.ID); found {
		return SetAddition{addition}
	}
	return a
}

func (a dropAddition) put(e *Evaluation) { dropFromList(&e.Ledger, a.ID, additionID) }

// SetTrace adds or replaces an entry of the scope list.
type SetTrace struct{ Trace Trace }

// Item implements [Action].
func (a SetTrace) Item() Item { return Item(a.Trace.ID) }

func (a SetTrace) allowed(e *Evaluation) error {
	if err := a.Trace.check(); err != nil {
		return err
	}
	if a.Trace.Kind == Traced && !a.Trace.Imported && !e.sanctions(a.Trace.To) {
		return fmt.Errorf("%s is neither an AC nor a valid addition; trace it to one, or call it rogue", a.Trace.To)
	}
	return nil
}

func (a SetTrace) current(e *Evaluation) Action { return DropTrace{a.Trace.ID}.current(e) }

func (a SetTrace) put(e *Evaluation) { putInList(&e.Scope.Entries, a.Trace, traceID) }

// DropTrace removes an entry of the scope list.
type DropTrace struct{ ID TraceID }

// Item implements [Action].
func (a DropTrace) Item() Item { return Item(a.ID) }

func (a DropTrace) allowed(e *Evaluation) error { return mustHave(e.Scope.Entries, a.ID, traceID) }

func (a DropTrace) current(e *Evaluation) Action {
	if i := indexByID(e.Scope.Entries, a.ID, traceID); i >= 0 {
		return SetTrace{e.Scope.Entries[i]}
	}
	return a
}

func (a DropTrace) put(e *Evaluation) { dropFromList(&e.Scope.Entries, a.ID, traceID) }

// CloseScope closes the scope list, which gives S its value, or reopens it.
type CloseScope struct{ Closed bool }

// Item implements [Action].
func (CloseScope) Item() Item { return "SCOPE" }

func (a CloseScope) allowed(e *Evaluation) error {
	if a.Closed && !e.GradesFramework() && e.Origin.Import == nil {
		return errors.New("with no derived spec, S is n/a; name the derived spec first")
	}
	return nil
}

func (CloseScope) current(e *Evaluation) Action { return CloseScope{e.Scope.Closed} }

func (a CloseScope) put(e *Evaluation) { e.Scope.Closed = a.Closed }

// SetDetails replaces the judge, the author, the pass and the derived spec.
type SetDetails struct{ Details Details }

// Item implements [Action].
func (SetDetails) Item() Item { return "details" }

func (a SetDetails) allowed(e *Evaluation) error {
	if a.Details.SelfJudged() {
		for entry := range e.AllChecks() {
			if entry.Judgement.Verdict == Met && entry.Judgement.Borderline {
				return fmt.Errorf("%s is borderline and MET, which its author may not judge; reopen it first", entry.Ref)
			}
		}
	}
	return a.Details.checkDetails()
}

func (SetDetails) current(e *Evaluation) Action { return SetDetails{e.Details} }

func (a SetDetails) put(e *Evaluation) { e.Details = a.Details }

func putValue[K comparable, V any](items *map[K]V, key K, value V, isZero bool) {
	if isZero {
		delete(*items, key)
		return
	}
	if *items == nil {
		*items = map[K]V{}
	}
	(*items)[key] = value
}

// putInList keeps the list in the order of its numbers, so that undoing a drop
// puts the entry back where it was.
func putInList[T any, ID ~string](items *[]T, item T, idOf func(*T) ID) {
	id := idOf(&item)
	if i := indexByID(*items, id, idOf); i >= 0 {
		(*items)[i] = item
		return
	}
	at, _ := slices.BinarySearchFunc(*items, ordinal(id), func(other T, n int) int { return ordinal(idOf(&other)) - n })
	*items = slices.Insert(*items, at, item)
}

func dropFromList[T any, ID ~string](items *[]T, id ID, idOf func(*T) ID) {
	if i := indexByID(*items, id, idOf); i >= 0 {
		*items = slices.Delete(*items, i, i+1)
	}
	if len(*items) == 0 {
		*items = nil
	}
}

func mustHave[T any, ID ~string](items []T, id ID, idOf func(*T) ID) error {
	if indexByID(items, id, idOf) < 0 {
		return errors.New("there is no such entry to drop")
	}
	return nil
}
