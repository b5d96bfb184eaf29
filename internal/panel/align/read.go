package align

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// Read reads evaluations and markdown reports, and refuses the same file twice.
func Read(ctx context.Context, paths []string) ([]*Member, error) { return readAll(ctx, paths, false) }

// ReadScores is [Read] that also takes reports with only I and T for each AC.
func ReadScores(ctx context.Context, paths []string) ([]*Member, error) {
	return readAll(ctx, paths, true)
}

func readAll(ctx context.Context, paths []string, allowScoresOnly bool) ([]*Member, error) {
	members := make([]*Member, len(paths))
	infos := make([]os.FileInfo, len(paths))
	var faults []error
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		infos[i], _ = os.Stat(path) // Reading the file reports why it is missing.
		same := slices.IndexFunc(infos[:i], func(earlier os.FileInfo) bool { return os.SameFile(earlier, infos[i]) })
		if same >= 0 {
			return nil, text.Errorf(path, 0, "this is the same file as %s; name each file once", paths[same])
		}
		member, err := read(path, allowScoresOnly)
		if err != nil {
			faults = append(faults, err)
		}
		members[i] = member
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return members, nil
}

func read(path string, allowScoresOnly bool) (*Member, error) {
	if detect.EvaluationOrReport(path) == detect.Evaluation {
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
	if allowScoresOnly && report.Kind == reportparse.PerAC {
		detail, err = addPlaceholderRows(report)
		if err != nil {
			return nil, err
		}
	}
	e, err := report.Evaluation()
	if err != nil {
		return nil, err
	}
	m := NewMember(path, e)
	m.Detail = detail
	m.recordedDigest = report.Digest
	m.anonymous = strings.TrimSpace(report.Judge) == ""
	return m, nil
}
