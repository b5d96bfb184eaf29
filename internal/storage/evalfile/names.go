package evalfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// The default names of a spec's files.
const (
	FolderName       = "evaluations"
	BaselineName     = "_ac-baseline.md"
	EvaluationSuffix = ".eval.json"
)

// EvaluationName is <judge>-<head7>[-worktree][-passN].eval.json.
func EvaluationName(details scoring.Details, subject scoring.Subject) string {
	parts := []string{text.Slug(details.Judge, "judge")}
	if subject.Head != "" {
		parts = append(parts, text.Slug(subject.Head.Short(), "head"))
	}
	if subject.Worktree {
		parts = append(parts, "worktree")
	}
	if details.Pass > 0 {
		parts = append(parts, fmt.Sprint("pass", details.Pass))
	}
	return strings.Join(parts, "-") + EvaluationSuffix
}

// In lists the paths of the evaluations in a folder. A folder that cannot be read has none.
func In(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), EvaluationSuffix) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// FolderOfBaseline is where a baseline's evaluations go: its own folder if that
// is an evaluations folder already, and otherwise one beside it.
func FolderOfBaseline(baselinePath string) string {
	dir := filepath.Dir(baselinePath)
	resolved := fsutil.RealPath(dir)
	isEvaluationsFolder := func(dir string) bool { return strings.EqualFold(filepath.Base(dir), FolderName) }
	if isEvaluationsFolder(resolved) || isEvaluationsFolder(filepath.Dir(resolved)) {
		return dir
	}
	return filepath.Join(dir, FolderName)
}
