package export

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// At writes a rendered report to a file that the user named. It replaces an
// earlier report, but never an evaluation, a baseline or one of e's specs.
func At(path string, e *scoring.Evaluation, evaluationPath string, data []byte) error {
	if what := precious(path, e, filepath.Dir(evaluationPath)); what != "" {
		return text.Errorf(path, 0, "a report would take the place of %s; name another file with -o", what)
	}
	return fsutil.WriteFile(path, data)
}

// precious says what the path holds, or is named for, if a report must not go there.
func precious(path string, e *scoring.Evaluation, dir string) string {
	name := strings.ToLower(filepath.Base(fsutil.RealPath(path)))
	baseline := fsutil.Resolve(dir, e.BaselineFile)
	head := opening(path)
	switch {
	case strings.HasSuffix(name, evalfile.EvaluationSuffix), regexp.MustCompile(`^\s*\{(?s:.*)"(specjudge|baseline_digest)"\s*:`).MatchString(head):
		return "an evaluation"
	case name == evalfile.BaselineName, fsutil.SameFile(path, baseline),
		regexp.MustCompile(`(?im)^(specjudge:\s*\d|#\s+(frozen\s+)?AC[ -]baseline\b)`).MatchString(head):
		return "a baseline"
	case fsutil.SameFile(path, fsutil.Resolve(filepath.Dir(baseline), e.Baseline.Source.Path)):
		return "the spec"
	}
	for _, derived := range e.Derived {
		if fsutil.SameFile(path, fsutil.Resolve(fsutil.Resolve(dir, e.Subject.Repository), derived)) {
			return "the derived spec"
		}
	}
	return ""
}

// opening is the start of a regular file as text, or empty.
func opening(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, text.MaxDocument))
	content, _ := text.Decode(data)
	return content
}
