package filekind

import (
	"path"
	"regexp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

var reportName = text.Pattern(
	`^(p\d|prd|out-of-scope|calibration)-.*\d{8}t\d{6}z(-\d+)?(\.functional)?(-\d+)?\.(md|html|json|csv)$`)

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
		// The first two tests spare most names the slower pattern.
		return strings.IndexByte("poc", name[0]) >= 0 && len(name) > len("20060102T150405Z") &&
			reportName().MatchString(name)
	}
}
