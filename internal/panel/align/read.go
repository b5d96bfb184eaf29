package align

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// Read reads evaluations and markdown reports, and refuses the same file twice.
func Read(ctx context.Context, paths []string) ([]*Member, error) { return readAll(ctx, paths, false) }

// ReadScores is [Read] that also takes reports with only I and T for each AC.
func ReadScores(ctx context.Context, paths []string) ([]*Member, error) {
	return readAll(ctx, paths, true)
}

func readAll(ctx context.Context, paths []string, scoresSuffice bool) ([]*Member, error) {
	members := make([]*Member, len(paths))
	var faults []error
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, earlier := range paths[:i] {
			if fsutil.SameFile(earlier, path) {
				return nil, text.Errorf(path, 0, "this is the same file as %s; name each file once", earlier)
			}
		}
		var err error
		if members[i], err = read(path, scoresSuffice); err != nil {
			faults = append(faults, err)
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return members, nil
}

func read(path string, scoresSuffice bool) (*Member, error) {
	if isEvaluation(path) {
		e, err := evalfile.Load(path)
		if err != nil {
			return nil, err
		}
		return NewMember(path, e), nil
	}
	report, err := reportparse.Read(path)
	if err != nil {
		return nil, err
	}
	detail := Verdicts
	if scoresSuffice && report.Kind == reportparse.PerAC {
		if detail, err = standInRows(report); err != nil {
			return nil, err
		}
	}
	e, err := report.Evaluation()
	if err != nil {
		return nil, err
	}
	m := NewMember(path, e)
	m.Detail, m.recorded, m.unsigned = detail, report.Digest, strings.TrimSpace(report.Judge) == ""
	return m, nil
}

// isEvaluation looks inside a file whose name does not tell.
func isEvaluation(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return true
	case ".md":
		return false
	}
	// A pipe can be read only once.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, _ := text.ReadFile(path, text.MaxDocument)
	return strings.HasPrefix(strings.TrimSpace(content), "{")
}
