package export

import (
	"path/filepath"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// ToPath writes a rendered report to a file that the user named. It replaces an
// earlier report, but never an evaluation, a baseline or one of e's specs.
func ToPath(path string, e *scoring.Evaluation, evaluationPath string, data []byte) error {
	if what := protectedFile(path, e, filepath.Dir(evaluationPath)); what != "" {
		return text.Errorf(path, 0, "a report would take the place of %s; name another file with -o", what)
	}
	return fsutil.WriteFile(path, data)
}

// protectedFile names what a report at path would destroy, or is "" if the path
// may be written. dir is the evaluation's folder.
func protectedFile(path string, e *scoring.Evaluation, dir string) string {
	baseline := fsutil.Resolve(dir, e.BaselineFile)
	kind, _ := detect.OwnFile(path)
	switch {
	case kind == detect.Evaluation:
		return "an evaluation"
	case kind == detect.Baseline, fsutil.SameFile(path, baseline):
		return "a baseline"
	case fsutil.SameFile(path, fsutil.Resolve(filepath.Dir(baseline), e.Baseline.Source.Path)):
		return "the spec"
	}
	repository := fsutil.Resolve(dir, e.Subject.Repository)
	for _, derived := range e.Derived {
		if fsutil.SameFile(path, fsutil.Resolve(repository, derived)) {
			return "the derived spec"
		}
	}
	return ""
}
