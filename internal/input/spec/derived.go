package spec

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// derivedNames are what frameworks write from a PRD, in reading order.
var derivedNames = []string{"requirements", "spec", "proposal", "design", "plan", "tasks"}

// companionNames are the files that frameworks keep beside a spec.
var companionNames = []string{
	"proposal", "design", "plan", "tasks", "research", "quickstart", "data-model", "checklist", "context", "validation",
}

// isCompanion reports a file that goes with a spec, even if it repeats its ACs.
func isCompanion(file string) bool {
	return slices.Contains(companionNames, strings.ToLower(stem(file)))
}

// readingOrder is a file's place in derivedNames, or -1.
func readingOrder(file string) int { return slices.Index(derivedNames, strings.ToLower(stem(file))) }

func mayBeDerived(file string) bool {
	return strings.EqualFold(path.Ext(file), ".md") && readingOrder(file) >= 0 && mayBeSpec(file)
}

// SuggestDerived proposes the derived spec of a spec, from a repository's files:
// the framework's files beside it (or above an OpenSpec delta), or else those in
// the one folder that is named most like it.
func SuggestDerived(specPath string, files []string) []string {
	byFolder := map[string][]string{}
	for _, file := range files {
		if file != specPath && mayBeDerived(file) {
			byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
		}
	}
	folder := cmp.Or(changeOf(specPath), path.Dir(specPath))
	if byFolder[folder] == nil && readingOrder(specPath) < 0 {
		folder = folderNamedLike(specPath, byFolder)
	}
	derived := byFolder[folder]
	slices.SortFunc(derived, func(a, b string) int { return readingOrder(a) - readingOrder(b) })
	return derived
}

// folderNamedLike picks the folder whose name shares the most words with the
// spec's, and at least half of them. It gives "" for a tie.
func folderNamedLike(specPath string, byFolder map[string][]string) string {
	wanted := nameWords(Name(specPath))
	if len(wanted) == 0 {
		wanted = nameWords(path.Base(path.Dir(specPath)))
	}
	best, most := "", 0
	for folder := range byFolder {
		if len(wanted) == 0 && len(byFolder) == 1 {
			return folder
		}
		isUnwanted := func(word string) bool { return !slices.Contains(wanted, word) }
		shared := len(slices.DeleteFunc(nameWords(path.Base(folder)), isUnwanted))
		if shared > most && 2*shared >= len(wanted) {
			best, most = folder, shared
		} else if shared == most {
			best = ""
		}
	}
	return best
}

// genericWords are in the names of many specs, and so tell none from another.
var genericWords = []string{"prd", "spec", "specs", "docs", "doc", "feature", "product", "requirements", "add", "the"}

func nameWords(name string) []string {
	return slices.DeleteFunc(strings.Split(text.Slug(name, ""), "-"), func(word string) bool {
		return strings.Trim(word, "0123456789") == "" || slices.Contains(genericWords, word)
	})
}
