package openfile

// A Change gives some items new values, and remembers the values that it replaced. Its methods may
// alter the value that they are given.
type Change[T any] interface {
	Items() []Item
	// Replay makes the change on another copy of the content. If an item there holds neither what
	// the change found nor what it left, nothing is changed and such items are returned.
	Replay(value T) (changed T, conflicts []Item)
	// Overwrite makes the change whatever the items hold, and returns it as it was made there.
	Overwrite(value T) (changed T, made Change[T])
	// Reverse is the change that undoes this one.
	Reverse() Change[T]
}

// A replacement is a change that is known only by the content before and after it.
type replacement[T any] struct {
	kind          *Kind[T]
	before, after T
	items         []Item
}

func newReplacement[T any](kind *Kind[T], before, after T) replacement[T] {
	return replacement[T]{kind, kind.clone(before), kind.clone(after), kind.Differences(before, after)}
}

func (r replacement[T]) Items() []Item { return r.items }

func (r replacement[T]) Replay(value T) (T, []Item) {
	changedByOthers := common(r.items, r.kind.Differences(r.before, value))
	if len(changedByOthers) > 0 {
		conflicts := common(changedByOthers, r.kind.Differences(r.after, value))
		if len(conflicts) > 0 {
			return value, conflicts
		}
	}
	changed, err := r.kind.Copy(r.after, value, r.items)
	if err != nil {
		return value, r.items
	}
	return changed, nil
}

func (r replacement[T]) Overwrite(value T) (T, Change[T]) {
	changed, err := r.kind.Copy(r.after, value, r.items)
	if err != nil {
		// The items are valid only together with the rest of their own version.
		changed = r.kind.clone(r.after)
	}
	return changed, newReplacement(r.kind, value, changed)
}

func (r replacement[T]) Reverse() Change[T] {
	return replacement[T]{r.kind, r.after, r.before, r.items}
}
