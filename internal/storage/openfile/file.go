package openfile

import (
	"errors"
	"fmt"
)

// A Role says how undo treats a step.
type Role int

// The roles of a step.
const (
	// Deliberate is a step that the user took, and that one undo takes back.
	Deliberate Role = iota
	// Incidental is a by-product, such as a recorded search. It is undone together with the step
	// before it, and dropped if it conflicts with another writer.
	Incidental
	// Automatic is the result of background work, such as a gate's run. Undo passes it by.
	Automatic
	// Derived is what can be worked out again, such as doubts. Undo passes it by, and it is dropped if
	// it conflicts. It is saved only once the user has taken a step, so looking never changes the file.
	Derived
)

// isWork reports whether losing a step of this role would matter to the user.
func (r Role) isWork() bool { return r == Deliberate || r == Automatic }

// A Step is a change with what the screen needs to know about it.
type Step[T any] struct {
	// Label says what was done: "S1.AC1.I2 MET".
	Label string
	// At is where the cursor goes when the step is undone or redone.
	At     Item
	Role   Role
	Change Change[T]
}

// A File is an open file. One goroutine uses it; only its saves run on others.
type File[T any] struct {
	// OnMerge, if set, is called after another writer's changes were taken in.
	OnMerge func(before T)

	kind *Kind[T]
	path string
	// disk belongs to the sync that is under way, if there is one.
	disk *disk[T]
	sync *syncRun[T]

	value      T
	revision   int
	undo, redo []Step[T]
	// edited is set by the first step.
	edited  bool
	unsaved []Step[T]
	// derived waits for the first step, to be saved with it.
	derived   []Step[T]
	conflicts []Conflict[T]
	failure   error
	// next holds the options of the next sync.
	next syncOptions

	// absence is set while the file is gone or holds something else.
	absence *Loss
	losses  []itemLoss[T]
}

// Open reads a file.
func Open[T any](kind Kind[T], path string) (*File[T], error) {
	d := newDisk(&kind, path)
	err := d.load()
	if err != nil {
		return nil, err
	}
	return &File[T]{kind: &kind, path: path, disk: d, value: kind.clone(d.value)}, nil
}

// Adopt opens a file whose content the caller has read already. If the file does not exist, the
// first step creates it.
func Adopt[T any](kind Kind[T], path string, value T, exists bool) *File[T] {
	d := newDisk(&kind, path)
	d.value, d.expected = value, exists
	return &File[T]{kind: &kind, path: path, disk: d, value: kind.clone(value)}
}

// Path is where the file is. It changes if a folder above the file is renamed.
func (f *File[T]) Path() string { return f.path }

// Noun names the kind of content.
func (f *File[T]) Noun() string { return f.kind.Noun }

// Value is the content with every step, saved or not. Ask again after any other call.
func (f *File[T]) Value() T { return f.value }

// Revision changes whenever the content does.
func (f *File[T]) Revision() int { return f.revision }

// Set replaces the content, as one step.
func (f *File[T]) Set(label string, at Item, value T) {
	change := newReplacement(f.kind, f.value, value)
	if len(change.items) == 0 {
		return
	}
	f.value = value
	f.Add(Step[T]{Label: label, At: at, Change: change})
}

// Add takes a step whose change has been made to Value in place.
func (f *File[T]) Add(step Step[T]) {
	if step.Role == Derived && !f.edited {
		f.derived = append(f.derived, step)
		f.revision++
		return
	}
	if step.Role == Deliberate || step.Role == Incidental {
		f.undo = append(f.undo, step)
		f.redo = nil
	}
	f.queue(step)
}

func (f *File[T]) queue(step Step[T]) {
	f.unsaved = append(append(f.unsaved, f.derived...), step)
	f.derived = nil
	f.edited = true
	f.revision++
	if step.Role.isWork() {
		f.supersedeLosses(step.Change)
	}
}

// AllowUndoTo lets undo return to earlier content that no step of this File replaced.
func (f *File[T]) AllowUndoTo(label string, at Item, earlier T) {
	change := newReplacement(f.kind, earlier, f.value)
	if len(change.items) > 0 {
		f.undo = append(f.undo, Step[T]{Label: label, At: at, Change: change})
		f.redo = nil
	}
}

// ForgetSteps leaves nothing to undo or redo.
func (f *File[T]) ForgetSteps() { f.undo, f.redo = nil, nil }

// Undo takes back the user's last step. It never takes back another writer's.
func (f *File[T]) Undo() (Step[T], error) {
	if len(f.undo) == 0 {
		return Step[T]{}, errors.New("there is nothing to undo")
	}
	for {
		step, err := f.reverseLast(&f.undo, &f.redo, "undo ")
		if step.Role != Incidental || len(f.undo) == 0 {
			return step, err
		}
	}
}

// Redo takes the last undone step again.
func (f *File[T]) Redo() (Step[T], error) {
	if len(f.redo) == 0 {
		return Step[T]{}, errors.New("there is nothing to redo")
	}
	step, err := f.reverseLast(&f.redo, &f.undo, "")
	for len(f.redo) > 0 && f.redo[len(f.redo)-1].Role == Incidental {
		_, _ = f.reverseLast(&f.redo, &f.undo, "") // One that no longer fits is dropped.
	}
	return step, err
}

// reverseLast reverses the top step of one stack and moves it to the other. The prefix goes before
// its label in a conflict or in a list of unsaved steps.
func (f *File[T]) reverseLast(from, to *[]Step[T], prefix string) (Step[T], error) {
	last := len(*from) - 1
	step := (*from)[last]
	*from = (*from)[:last]
	step.Change = step.Change.Reverse()
	value, conflicts := step.Change.Replay(f.value)
	if len(conflicts) > 0 {
		const refusal = "another writer has changed %s since, so it stays; change it by hand if you must"
		return step, fmt.Errorf(refusal, conflicts[0])
	}
	f.value = value
	*to = append(*to, step)
	queued := step
	queued.Label = prefix + step.Label
	f.queue(queued)
	return step, nil
}
