package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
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

// CheckBaselinePath refuses to write at or beside the baseline that an evaluation names, unless that
// baseline is really there, or the place is a markdown file in the evaluation's repository or folder.
// The evaluation may be a colleague's, so its word alone does not decide where we write.
func CheckBaselinePath(s Stored) error {
	path := BaselinePath(s)
	dir := fsutil.RealPath(filepath.Dir(s.Path))
	home := cmp.Or(fsutil.WorkTreeOf(dir), dir)
	if strings.EqualFold(filepath.Ext(path), ".md") && fsutil.IsInside(home, fsutil.RealPath(path)) {
		return nil
	}
	file, err := baseline.ReadLenient(path)
	if err == nil && isVersionOf(file.Baseline, s.Baseline) {
		return nil
	}
	return text.Errorf(s.Path, 0, `its "baseline_file" leads to %s, where its baseline is not, so %w; `+
		"correct that field", path, fsutil.ErrLeadsElsewhere)
}

// isVersionOf reports whether a baseline is the other, a revision of it, or an edit under its title.
func isVersionOf(b, other scoring.Baseline) bool {
	if b.Title != "" && b.Title == other.Title {
		return true
	}
	digest := other.Digest()
	return b.Digest() == digest || slices.Contains(b.EarlierDigests, digest)
}
