package openfile

import (
	"errors"
	"slices"
	"strings"
)

// A Cause says how work went missing from a file.
type Cause int

// The causes of a loss.
const (
	// Reverted means that the file is in order but lacks some work, as after git restore.
	Reverted Cause = iota
	// Removed means that the file is gone, as after git clean.
	Removed
	// Replaced means that the file is damaged or holds something else.
	Replaced
)

// A Loss is work that a program other than specjudge took from the open file.
type Loss struct {
	Cause Cause
	// Amount says how much: "3 verdicts".
	Amount string
	// Copy is a file that holds the work. It is empty if none could be written.
	Copy string
}

// An itemLoss is a loss of some items, with the content that still had them.
type itemLoss[T any] struct {
	had   T
	items []Item
	copy  string
}

// lossTo returns the work that is lost by taking found as the file's content, or nil if none is.
func (d *disk[T]) lossTo(found T) *itemLoss[T] {
	items := d.kind.lost(d.value, found)
	if len(items) == 0 {
		return nil
	}
	return &itemLoss[T]{had: d.value, items: items, copy: d.keepCopy()}
}

// noteAbsence records that the file no longer holds any of its work.
func (d *disk[T]) noteAbsence(cause Cause) {
	if d.absence != nil && d.absence.Cause == cause {
		return
	}
	if work := d.kind.Work(d.value); len(work) > 0 {
		d.absence = &Loss{Cause: cause, Amount: d.kind.Count(d.value, work), Copy: d.keepCopy()}
	}
}

// keepCopy returns the path of a copy of the last known content, or "" if it cannot write one.
func (d *disk[T]) keepCopy() string {
	data := d.data
	if data == nil {
		data, _ = d.kind.Encode(d.path, d.value)
	}
	path, err := KeepCopy(d.path, data)
	if err != nil {
		return ""
	}
	return path
}

// Loss is the work that has gone missing from the file and is not back yet.
func (f *File[T]) Loss() (Loss, bool) {
	if f.absence != nil {
		return *f.absence, true
	}
	if len(f.losses) == 0 {
		return Loss{}, false
	}
	var sum Loss
	var amounts []string
	for _, loss := range f.Losses() {
		amounts = append(amounts, loss.Amount)
		sum.Copy = loss.Copy
	}
	sum.Amount = strings.Join(amounts, ", and ")
	return sum, true
}

// Losses lists each time that work went missing, with its own copy, unless that work is back.
func (f *File[T]) Losses() []Loss {
	var all []Loss
	for _, loss := range f.losses {
		all = append(all, Loss{Cause: Reverted, Amount: f.kind.Count(loss.had, loss.items), Copy: loss.copy})
	}
	if f.absence != nil {
		all = append(all, *f.absence)
	}
	return all
}

// Recover brings back what Loss describes. If items were reverted, that is a step which can be
// undone. If something else is in the file's place, a copy of that is kept.
func (f *File[T]) Recover() error {
	if f.absence != nil {
		f.next.write, f.next.reclaim = true, true
		return nil
	}
	loss, found := f.Loss()
	if !found {
		return errors.New("nothing has gone missing from the file")
	}
	value := f.value
	for _, lost := range f.losses {
		var err error
		value, err = f.kind.Copy(lost.had, value, lost.items)
		if err != nil {
			return err
		}
	}
	f.losses = nil
	f.Set("bring back "+loss.Amount, "", value)
	return nil
}

// updateLosses adds a new loss, which may be nil, and drops the items that are back, as they are
// after git stash pop.
func (f *File[T]) updateLosses(latest *itemLoss[T]) {
	if latest != nil {
		f.narrowLosses(func(loss itemLoss[T]) []Item { return without(loss.items, latest.items) })
		f.losses = append(f.losses, *latest)
	}
	f.narrowLosses(func(loss itemLoss[T]) []Item {
		return common(loss.items, f.kind.lost(loss.had, f.value))
	})
}

// supersedeLosses drops the items that the user has decided anew.
func (f *File[T]) supersedeLosses(change Change[T]) {
	f.narrowLosses(func(loss itemLoss[T]) []Item { return without(loss.items, change.Items()) })
}

func (f *File[T]) narrowLosses(stillLost func(itemLoss[T]) []Item) {
	for i, loss := range f.losses {
		f.losses[i].items = stillLost(loss)
	}
	f.losses = slices.DeleteFunc(f.losses, func(loss itemLoss[T]) bool { return len(loss.items) == 0 })
}
