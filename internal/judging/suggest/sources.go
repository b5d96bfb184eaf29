package suggest

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

const (
	// targetFiles is the size up to which the index is filled with unchanged files. A larger
	// change has enough files of its own, and is spared the listing of the whole tree.
	targetFiles = 200
	// maxChangedFiles bounds the memory and the time of a question on a vast change.
	maxChangedFiles = 3000
)

// isEvidence leaves out specs and generated files, and also the sketches of
// code that a feature's folder keeps beside its data files.
func isEvidence(name string, kind scoring.FileKind) bool {
	if kind != scoring.CodeFile && kind != scoring.TestFile {
		return false
	}
	// If a data file in this folder would be part of a spec, so is the code.
	return filekind.Of(path.Join(folderOf(name), "a.json")) != scoring.SpecFile
}

func chooseSources(ctx context.Context, s *subject.Subject, derived []string) ([]source, error) {
	changes, err := s.Changes(ctx)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	var specs, sources []source
	for _, name := range derived {
		if !taken[name] {
			specs = append(specs, source{path: name, kind: scoring.SpecFile})
		}
		taken[name] = true
	}
	if len(changes) > maxChangedFiles {
		changes = slices.Clone(changes)
		slices.SortStableFunc(changes, func(a, b subject.Change) int { return cmp.Compare(b.Added, a.Added) })
	}
	for _, change := range changes {
		readable := change.Status != subject.Deleted && !change.Binary
		wanted := isEvidence(change.Path, change.Kind) && !taken[change.Path]
		if readable && wanted && len(sources) < maxChangedFiles {
			edited := change.Status != subject.Added
			sources = append(sources, source{path: change.Path, kind: change.Kind, changed: true, edited: edited})
		}
		taken[change.Path] = true
	}
	if len(sources) < targetFiles {
		files, err := s.Files(ctx)
		if err != nil {
			return nil, err
		}
		skip := func(name string) bool { return taken[name] || !outline.IsProgram(name) }
		files = slices.DeleteFunc(slices.Clone(files), skip)
		for _, name := range nearestFirst(files, sources) {
			if kind := s.Kind(name); isEvidence(name, kind) {
				sources = append(sources, source{path: name, kind: kind})
			}
			if len(sources) == targetFiles {
				break
			}
		}
	}
	return append(sources, specs...), nil
}

// nearestFirst orders files by how few folders part them from a changed one.
// A changed file's namesake, which is its test or its subject, comes first.
func nearestFirst(files []string, changed []source) []string {
	below := map[string]int{} // from a folder, the steps down to a changed file
	stems := map[string]bool{}
	for _, from := range changed {
		stems[fileStem(from.path)] = true
		for folder, steps := folderOf(from.path), 0; ; folder, steps = folderOf(folder), steps+1 {
			if known, ok := below[folder]; !ok || steps < known {
				below[folder] = steps
			}
			if folder == "" {
				break
			}
		}
	}
	const farthest = 32
	var byDistance [farthest + 1][]string
	for _, name := range files {
		folder, distance := folderOf(name), 1
		for _, ok := below[folder]; !ok && folder != ""; _, ok = below[folder] {
			folder, distance = folderOf(folder), distance+1
		}
		distance = min(distance+below[folder], farthest)
		if stem := fileStem(name); stems[stem] && !isCommonStem(stem) {
			distance = 0
		}
		byDistance[distance] = append(byDistance[distance], name)
	}
	return slices.Concat(byDistance[:]...)
}

func folderOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// fileStem is the same for cart.ts, cart.test.ts, test_cart.py and CartTests.cs.
func fileStem(name string) string {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	for _, suffix := range [...]string{"tests", "test", "spec", "_"} {
		stem = strings.TrimSuffix(stem, suffix)
	}
	return strings.TrimPrefix(stem, "test_")
}

func isCommonStem(stem string) bool {
	switch stem {
	case "", "index", "main", "mod", "lib", "__init_", "types", "utils", "input", "output":
		return true
	}
	return false
}
