package subject

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

var reportName = text.Pattern(`^(p\d|prd|out-of-scope|calibration)-.*\d{8}t\d{6}z(-\d+)?(\.functional)?(-\d+)?\.(md|html|json|csv)$`)

// baselineName also takes the backups: .orig, -2.orig and so on.
var baselineName = text.Pattern(`^` + regexp.QuoteMeta(evalfile.BaselineName) + `((-\d+)?\.orig)?$`)

// calibrationName starts with a fingerprint, unlike a sensor's calibration.json.
var calibrationName = text.Pattern(`^[0-9a-f]{12}\.calibration\.json$`)

// IsOwn reports whether specjudge wrote a file, by its name alone: an
// evaluation, a baseline, what is kept beside them, or an unfinished save.
func IsOwn(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch {
	case strings.HasSuffix(name, evalfile.EvaluationSuffix), strings.HasPrefix(name, ".specjudge-tmp-"):
		return true
	case strings.HasSuffix(name, ".calibration.json"):
		return calibrationName().MatchString(name)
	case name[0] == '_':
		return among(name, "_gates.txt _anchors.md _additions.json") || baselineName().MatchString(name)
	default:
		return strings.IndexByte("poc", name[0]) >= 0 && len(name) > len("20060102T150405Z") && reportName().MatchString(name)
	}
}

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

// exclusion tells what never counts as the subject's. A folder named
// "evaluations" is ours when it lies among specs or holds a file of ours, and
// even then source code in it counts.
func (s *Subject) exclusion(entries []entry) func(file string) bool {
	ours := map[string]bool{}
	for _, file := range s.exclude {
		ours[evaluationsFolder(file)] = true
	}
	for _, entry := range entries {
		if folder := evaluationsFolder(entry.path); folder != "" && IsOwn(entry.path) {
			ours[folder] = true
		}
	}
	return func(file string) bool {
		if IsOwn(file) || slices.ContainsFunc(s.exclude, func(excluded string) bool { return within(file, excluded) }) {
			return true
		}
		folder := evaluationsFolder(file)
		return folder != "" && !slices.Contains(s.specs, file) && among(extension(file), "md markdown html json jsonl csv tsv txt log orig") &&
			(ours[folder] || KindOf(folder+"/notes.md") == scoring.SpecFile)
	}
}

func within(file, folder string) bool {
	rest, found := strings.CutPrefix(file, strings.TrimSuffix(folder, "/"))
	return found && (rest == "" || rest[0] == '/')
}
