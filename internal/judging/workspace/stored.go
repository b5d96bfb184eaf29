package workspace

import (
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// Stored is an evaluation together with the path of its file.
type Stored struct {
	Path string
	*scoring.Evaluation
}

// BaselinePath is where an evaluation's baseline is, or would be written.
func BaselinePath(s Stored) string {
	if s.BaselineFile == "" {
		return strings.TrimSuffix(s.Path, evalfile.EvaluationSuffix) + ".baseline.md"
	}
	return fsutil.Resolve(filepath.Dir(s.Path), s.BaselineFile)
}

// Round is the number of an evaluation's round of judging, counted from 1.
func Round(e *scoring.Evaluation) int {
	if e.Origin.Round == nil {
		return 1
	}
	return e.Origin.Round.Number
}
