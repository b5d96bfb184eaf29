package evalfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// The names that the files of a spec go by.
const (
	FolderName       = "evaluations"
	BaselineName     = "_ac-baseline.md"
	EvaluationSuffix = ".eval.json"
)

// EvaluationName is <judge>-<head7>[-worktree][-passN].eval.json.
func EvaluationName(details scoring.Details, subject scoring.Subject) string {
	parts := []string{text.Slug(details.Judge, "judge")}
	if subject.Head != "" {
		parts = append(parts, subject.Head.Short())
	}
	if subject.Worktree {
		parts = append(parts, "worktree")
	}
	if details.Pass > 0 {
		parts = append(parts, fmt.Sprint("pass", details.Pass))
	}
	return strings.Join(parts, "-") + EvaluationSuffix
}

// FolderOfBaseline is where a baseline's evaluations go: its own folder if that
// is an evaluations folder already, and otherwise one beside it.
func FolderOfBaseline(baselinePath string) string {
	dir := filepath.Dir(baselinePath)
	resolved := RealPath(dir)
	if strings.EqualFold(filepath.Base(resolved), FolderName) || strings.EqualFold(filepath.Base(filepath.Dir(resolved)), FolderName) {
		return dir
	}
	return filepath.Join(dir, FolderName)
}

// Relative is the way from a folder to a path, with forward slashes, as stored
// files hold it. Across drives it is the absolute path.
func Relative(dir, path string) string {
	path = RealPath(path)
	if relative, err := filepath.Rel(RealPath(dir), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Resolve undoes [Relative].
func Resolve(dir, stored string) string {
	if path := filepath.FromSlash(stored); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(RealPath(dir), filepath.FromSlash(stored))
}

// SameFile reports whether both paths lead to one file that exists. It sees
// through links and other spellings of a path.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
