// Package openfile keeps a file open for one person. It applies their steps at once, undoes them,
// saves them in the background under a lock, takes in what other writers do meanwhile, and keeps a
// copy of any work that cannot be saved or that goes missing from the file.
//
// Evaluations, draft baselines, calibrations and contract reviews all use it. Each describes its
// format and its way of merging in a [Kind].
package openfile

import "github.com/specjudge/specjudge/scoring"

// An Item names a part of a file that is merged as a whole. Two writers conflict only if they
// change the same item.
type Item = scoring.Item

// A Kind is a file format whose content is a T, with its policy for merging. Its functions are
// called on any goroutine, and must not change their arguments.
type Kind[T any] struct {
	// Noun names the content in messages: "evaluation".
	Noun string
	// Limit is the most bytes that are read.
	Limit  int64
	Decode func(path string, data []byte) (T, error)
	// Encode may return no data, to have the file removed.
	Encode func(path string, value T) ([]byte, error)

	// Differences lists the items that are not alike in two values.
	Differences func(a, b T) []Item
	// Copy returns onto with some items as they are in from.
	Copy func(from, onto T, items []Item) (T, error)
	// Work lists the items that a person would miss if the file were gone.
	Work func(T) []Item
	// Lost lists the work that a program other than specjudge took, by turning had into has.
	// If it is nil, that is all the work that differs.
	Lost func(had, has T) []Item
	// Count says how much work some items of a value are: "3 verdicts".
	Count func(T, []Item) string

	// Clone is needed only if a [Change] alters a value in place.
	Clone func(T) T
	// Admit, if set, may refuse new content as being no later state of the old.
	Admit func(path string, old, found T) error
	// BeforeReplace, if set, is called under the lock with the bytes that a save will replace.
	BeforeReplace func(path string, data []byte) error
}

func (k *Kind[T]) clone(value T) T {
	if k.Clone == nil {
		return value
	}
	return k.Clone(value)
}

func (k *Kind[T]) lost(had, has T) []Item {
	if k.Lost != nil {
		return k.Lost(had, has)
	}
	return common(k.Work(had), k.Differences(had, has))
}

// common returns the items of the first list that are in the second too.
func common(first, second []Item) []Item { return filter(first, second, true) }

// without returns the items of the first list that are not in the second.
func without(first, second []Item) []Item { return filter(first, second, false) }

func filter(items, others []Item, wantListed bool) (kept []Item) {
	listed := make(map[Item]bool, len(others))
	for _, item := range others {
		listed[item] = true
	}
	for _, item := range items {
		if listed[item] == wantListed {
			kept = append(kept, item)
		}
	}
	return kept
}
