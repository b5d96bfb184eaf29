package launch

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// Review starts or resumes the user's own evaluation from another judge's evaluation or report.
func Review(ctx context.Context, path string, r importer.ReviewRequest) (Opened, error) {
	kind, _, err := detect.Read(path, spec.HasKnownLayout)
	if err != nil {
		return Opened{}, err
	}
	r.Judge, err = workspace.JudgeNear(ctx, path, r.Request.Request)
	if err != nil {
		return Opened{}, err
	}
	var other source
	switch kind {
	case detect.Evaluation:
		other, err = evaluationSource(ctx, path, r.Request)
	case detect.Report:
		other, err = reportSource(ctx, path, r.Request)
	default:
		err = text.Errorf(path, 0, "this is no evaluation and no report, so it has no verdicts to review; "+
			"name another judge's, or judge this yourself with `specjudge score`")
	}
	if err != nil {
		return Opened{}, err
	}
	if workspace.SameName(other.Judge, r.Judge) {
		return Opened{}, ownWorkError(path, other.Stored)
	}
	return other.startReview(r)
}

func ownWorkError(path string, own workspace.Stored) error {
	if review.Is(own.Evaluation) {
		return text.Errorf(path, 0, "this is your own review; resume it with `specjudge score`, "+
			"or enlarge its sample by giving review %s again", own.Origin.Import.Report)
	}
	return text.Errorf(path, 0, "these are your own verdicts, as you are %s; resume them with `specjudge score`, "+
		"judge again blind with `specjudge new --pass 2`, or name the reviewer with --judge", own.Judge)
}

// A source is the verdicts to review, with what there is to say about reading them.
type source struct {
	workspace.Stored
	notices []string
}

func (s source) startReview(r importer.ReviewRequest) (Opened, error) {
	started, err := importer.StartReview(s.Stored, r)
	if started.Resumed {
		s.notices = nil
	}
	return Opened{Path: started.Path, Notices: slices.Concat(started.Notices, s.notices)}, err
}

func reportSource(ctx context.Context, path string, r importer.Request) (source, error) {
	imported, err := importer.ReportToReview(ctx, path, r)
	if err != nil {
		return source{}, err
	}
	return source{workspace.Stored{Path: imported.Path, Evaluation: imported.Evaluation}, imported.Notices}, nil
}

// evaluationSource reads an evaluation. A review judges the same code, so flags that name other code are refused.
func evaluationSource(ctx context.Context, path string, r importer.Request) (source, error) {
	e, err := evalfile.Load(path)
	if err != nil {
		return source{}, err
	}
	if r.Baseline != "" {
		return source{}, text.Errorf(path, 0,
			"an evaluation carries its baseline; drop --baseline, which is for a report")
	}
	if err := refuseConflicts(ctx, path, e, withoutReviewer(r.Request)); err != nil {
		return source{}, err
	}
	if r.Repo != "" {
		s, err := workspace.Connect(ctx, path, e, r.Repo)
		if err != nil {
			return source{}, err
		}
		defer func() { _ = s.Close() }()
		e.Subject.Repository = fsutil.Relative(filepath.Dir(path), s.Root())
	}
	return source{Stored: workspace.Stored{Path: path, Evaluation: e}}, nil
}

// ReviewOf leads to the user's review of another judge's evaluation.
func ReviewOf(path string, r workspace.Request) Target {
	return reviewTarget(path, r, evaluationSource)
}

type sourceReader func(ctx context.Context, path string, r importer.Request) (source, error)

// reviewTarget leads to the user's review of the source that read gives.
func reviewTarget(path string, r workspace.Request, read sourceReader) Target {
	return Target{Request: r, Open: func(ctx context.Context) (_ Opened, err error) {
		request := importer.Request{Request: r}
		request.Judge, err = workspace.JudgeNear(ctx, path, r)
		if err != nil {
			return Opened{}, err
		}
		other, err := read(ctx, path, request)
		if err != nil {
			return Opened{}, err
		}
		return other.startReview(importer.ReviewRequest{Request: request})
	}}
}
