package scoring

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// A Change is a group of applied actions with the values that they replaced.
// That is enough to undo it, and to see whether another writer got there first.
type Change struct{ steps []step }

type step struct{ before, after Action }

// Apply validates and applies the actions in order: all of them, or none.
func (e *Evaluation) Apply(actions ...Action) (Change, error) {
	var change Change
	for _, action := range actions {
		if err := action.allowed(e); err != nil {
			e.Overwrite(change.Reverse())
			return Change{}, fmt.Errorf("%s: %w", action.Item(), err)
		}
		change.steps = append(change.steps, e.take(action))
	}
	return change, nil
}

func (e *Evaluation) take(action Action) step {
	before := action.current(e)
	action.put(e)
	return step{before: before, after: action.current(e)}
}

// Replay applies a change that was made on another copy of the evaluation, or
// the reverse of one. If an item now holds neither what the change found nor
// what it left, nothing is applied and such items are returned.
func (e *Evaluation) Replay(change Change) (conflicts []Item) {
	for _, s := range change.net() {
		if now := s.after.current(e); !sameValue(now, s.before) && !sameValue(now, s.after) {
			conflicts = append(conflicts, s.after.Item())
		}
	}
	if len(conflicts) == 0 {
		e.Overwrite(change)
	}
	return conflicts
}

// net has one step for each item: from what the change found to what it left.
func (c Change) net() []step {
	var steps []step
	places := map[Item]int{}
	for _, s := range c.steps {
		if i, seen := places[s.after.Item()]; seen {
			steps[i].after = s.after
			continue
		}
		places[s.after.Item()] = len(steps)
		steps = append(steps, s)
	}
	return steps
}

// Overwrite applies a change whatever its items hold now, and returns it with
// the values that it replaced here.
func (e *Evaluation) Overwrite(change Change) Change {
	var applied Change
	for _, s := range change.steps {
		applied.steps = append(applied.steps, e.take(s.after))
	}
	return applied
}

// Reverse is the change that undoes c.
func (c Change) Reverse() Change {
	steps := make([]step, 0, len(c.steps))
	for _, s := range slices.Backward(c.steps) {
		steps = append(steps, step{before: s.after, after: s.before})
	}
	return Change{steps}
}

// Actions are the values that the change leaves, in order.
func (c Change) Actions() []Action {
	actions := make([]Action, len(c.steps))
	for i, s := range c.steps {
		actions[i] = s.after
	}
	return actions
}

// Empty reports whether the change leaves everything as it was.
func (c Change) Empty() bool {
	return !slices.ContainsFunc(c.net(), func(s step) bool { return !sameValue(s.before, s.after) })
}

// sameValue compares as stored, since one side may have been through the file,
// which turns empty lists into none and mends broken UTF-8.
func sameValue(a, b Action) bool {
	return reflect.TypeOf(a) == reflect.TypeOf(b) && (reflect.DeepEqual(a, b) || bytes.Equal(asStored(a), asStored(b)))
}

func asStored(action Action) []byte {
	data, _ := json.Marshal(action) // Actions hold only plain data, which cannot fail.
	return bytes.ReplaceAll(data, []byte(`\ufffd`), []byte("\ufffd"))
}
