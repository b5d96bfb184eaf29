package spec

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// derivedNames are what frameworks write from a PRD, in reading order.
var derivedNames = []string{"requirements", "spec", "proposal", "design", "plan", "tasks"}

// isCompanion reports a file that goes with a spec, even if it repeats its ACs.
func isCompanion(file string) bool {
	return slices.Contains([]string{"proposal", "design", "plan", "tasks", "research", "quickstart", "data-model", "checklist", "context", "validation"}, strings.ToLower(stem(file)))
}

// SuggestDerived proposes the derived spec of a spec, from a repository's files:
// the framework's files beside it (or above an OpenSpec delta), or else those in
// the one folder that is named most like it.
func SuggestDerived(specPath string, files []string) []string {
	byFolder := map[string][]string{}
	for _, file := range files {
		if file != specPath && strings.EqualFold(path.Ext(file), ".md") && slices.Contains(derivedNames, strings.ToLower(stem(file))) && mayBeSpec(file) {
			byFolder[path.Dir(file)] = append(byFolder[path.Dir(file)], file)
		}
	}
	folder := cmp.Or(changeOf(specPath), path.Dir(specPath))
	if byFolder[folder] == nil && !slices.Contains(derivedNames, strings.ToLower(stem(specPath))) {
		folder = folderNamedLike(specPath, byFolder)
	}
	derived := byFolder[folder]
	slices.SortFunc(derived, func(a, b string) int {
		return slices.Index(derivedNames, strings.ToLower(stem(a))) - slices.Index(derivedNames, strings.ToLower(stem(b)))
	})
	return derived
}

// changeOf is the folder of the OpenSpec change that a delta is part of, or "".
func changeOf(specPath string) string {
	specPath = filepath.ToSlash(specPath)
	if at := strings.LastIndex(specPath, "/specs/"); at >= 0 && strings.Contains(specPath[:at], "changes/") {
		return specPath[:at]
	}
	return ""
}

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
		shared := len(slices.DeleteFunc(nameWords(path.Base(folder)), func(word string) bool { return !slices.Contains(wanted, word) }))
		if shared > most && 2*shared >= len(wanted) {
			best, most = folder, shared
		} else if shared == most {
			best = ""
		}
	}
	return best
}

func nameWords(name string) []string {
	return slices.DeleteFunc(strings.Split(text.Slug(name, ""), "-"), func(word string) bool {
		return strings.Trim(word, "0123456789") == "" || slices.Contains([]string{"prd", "spec", "specs", "docs", "doc", "feature", "product", "requirements", "add", "the"}, word)
	})
}
