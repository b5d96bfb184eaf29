package baseline

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// NewFrozen wraps a baseline that an evaluation carries, as its freeze left it,
// so that a revision of it gives out none of its ids again.
func NewFrozen(b scoring.Baseline) Content { return NewContent(b).freeze().clone() }

// Related reports whether two baselines are the same, or revisions of one.
func Related(a, b scoring.Baseline) bool {
	history := append([]scoring.Digest{a.Digest()}, a.EarlierDigests...)
	known := func(digest scoring.Digest) bool { return slices.Contains(history, digest) }
	return known(b.Digest()) || slices.ContainsFunc(b.EarlierDigests, known)
}
