package subject

import (
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// evaluationsFolder is the folder of that name that holds the file, directly or
// in one spec's subfolder, or else empty.
func evaluationsFolder(file string) string {
	for range 2 {
		file = file[:max(0, strings.LastIndexByte(file, '/'))]
		if strings.EqualFold(file[strings.LastIndexByte(file, '/')+1:], evalfile.FolderName) {
			return file
		}
	}
	return ""
}

// exclusion returns a test for the files that are left out of the subject. A folder
// named "evaluations" is specjudge's when it lies among specs or holds a file that
// specjudge wrote. Even then only its documents are left out, and not source code.
func (s *Subject) exclusion(entries []entry) func(file string) bool {
	ours := map[string]bool{}
	for _, file := range s.exclude {
		ours[evaluationsFolder(file)] = true
	}
	for _, entry := range entries {
		if folder := evaluationsFolder(entry.path); folder != "" && filekind.IsOwn(entry.path) {
			ours[folder] = true
		}
	}
	return func(file string) bool {
		holdsFile := func(excluded string) bool { return within(file, excluded) }
		if filekind.IsOwn(file) || slices.ContainsFunc(s.exclude, holdsFile) {
			return true
		}
		folder := evaluationsFolder(file)
		if folder == "" || slices.Contains(s.specs, file) || !isOutputFormat(file) {
			return false
		}
		return ours[folder] || filekind.IsSpec(folder+"/notes.md")
	}
}

// within reports whether file is the folder itself or lies below it.
func within(file, folder string) bool {
	rest, found := strings.CutPrefix(file, strings.TrimSuffix(folder, "/"))
	return found && (rest == "" || rest[0] == '/')
}

// isOutputFormat reports whether the file could be a report, an export or a log.
func isOutputFormat(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".markdown", ".html", ".json", ".jsonl", ".csv", ".tsv", ".txt", ".log", ".orig",
		".sarif", ".xml":
		return true
	}
	return false
}
