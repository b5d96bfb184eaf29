package discover

import (
	"cmp"
	"path"
	"slices"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/repo/filekind"
)

// A likelihood says whether a document with acceptance criteria is a spec. Status notes, plans and
// checklists quote criteria too.
type likelihood int

const (
	likelySpec    likelihood = iota // in a known format, or with a spec's name or folder
	otherDocument                   // free-form, and named like any document
	sideNote                        // free-form, and kept with a feature's spec.md
)

func (s *Survey) likelihoodOf(found spec.Summary) likelihood {
	switch {
	case found.Format != spec.PRD:
		return likelySpec
	case s.isKeptWithSpec(found.Path):
		return sideNote
	case filekind.IsSpec(found.Path):
		return likelySpec
	default:
		return otherDocument
	}
}

// isKeptWithSpec reports whether a file is in or under the folder of a spec.md, other than the root.
func (s *Survey) isKeptWithSpec(name string) bool {
	const mainSpec = "spec.md"
	if path.Base(name) == mainSpec {
		return false
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if _, found := slices.BinarySearch(s.files, path.Join(folder, mainSpec)); found {
			return true
		}
	}
	return false
}

// compareCandidates puts first what the latest change touches, then likely specs, then recent ones.
func compareCandidates(a, b Entry) int {
	switch {
	case a.Touched() == b.Touched():
		return cmp.Or(cmp.Compare(a.likelihood, b.likelihood), cmp.Compare(a.age, b.age))
	case a.Touched():
		return -1
	default:
		return 1
	}
}
