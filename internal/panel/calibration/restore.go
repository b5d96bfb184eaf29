package calibration

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// ErrOverruled is why a step can no longer be taken back.
var ErrOverruled = errors.New("somebody else has decided it since; decide it again to overrule them")

// Item names the part among the checks and the categories.
func (p Part) Item() scoring.Item { return scoring.Item(p) }

// Restore changes what is decided on some items from one state to another, for
// undo and redo. It refuses if somebody else has decided otherwise meanwhile.
func (s *Session) Restore(items []scoring.Item, from, to Decisions) (*Session, error) {
	return s.transact(func(draft *Session) (*Session, error) {
		if !draft.Decisions.restrictedTo(items).Equal(from.restrictedTo(items)) {
			return nil, fmt.Errorf("%s: %w", items[0], ErrOverruled)
		}
		draft.Decisions.copyFrom(to, items)
		return draft, nil
	})
}

// Equal reports whether two sets of decisions would be saved alike.
func (d Decisions) Equal(other Decisions) bool {
	ours, ourErr := json.Marshal(d)
	theirs, theirErr := json.Marshal(other)
	return ourErr == nil && theirErr == nil && bytes.Equal(ours, theirs)
}

// restrictedTo returns the decisions on some items only.
func (d Decisions) restrictedTo(items []scoring.Item) Decisions {
	var subset Decisions
	subset.copyFrom(d, items)
	return subset
}

func (d *Decisions) copyFrom(source Decisions, items []scoring.Item) {
	isCheck := func(ref scoring.CheckRef) bool { return slices.Contains(items, scoring.Item(ref)) }
	copyKeys(&d.Checks, source.Checks, isCheck)
	copyKeys(&d.Wordings, source.Wordings, isCheck)
	copyKeys(&d.Categories, source.Categories, func(id scoring.CategoryID) bool {
		return slices.Contains(items, id.Item())
	})
	copyKeys(&d.Take, source.Take, func(part Part) bool { return slices.Contains(items, part.Item()) })
}

func copyKeys[K comparable, V any](target *map[K]V, source map[K]V, wanted func(K) bool) {
	maps.DeleteFunc(*target, func(key K, _ V) bool { return wanted(key) })
	for key, value := range source {
		if wanted(key) {
			put(target, key, value)
		}
	}
}
