package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A ReviewRequest says how to start a review. Its Judge, Pass, Dir and Output are the reviewer's.
type ReviewRequest struct {
	Request
	// Sample is how many checks to draw for a blind spot check, or 0.
	Sample int
	// Seed decides the draw. If it is nil, a sample keeps its seed, and a new one gets one at random.
	Seed *uint64
}

// A Started is a review that is on disk and ready to open.
type Started struct {
	Path string
	// Resumed is set when the review was there already.
	Resumed bool
	Notices []string
}

// ReportToReview imports a report in memory, for [StartReview]. It fails unless the code that the
// report judged is at hand; with no repository the error matches subject.ErrUnavailable.
func ReportToReview(ctx context.Context, reportPath string, request Request) (*Import, error) {
	request.Judge, request.Pass, request.Output = "", 0, ""
	imported, err := Prepare(ctx, reportPath, request)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(imported.Unavailable, imported.missingCommit); err != nil {
		return nil, fmt.Errorf("a review needs the code that the report judged: %w", err)
	}
	return imported, nil
}

// StartReview starts or resumes a review of another judge's evaluation, which need not be on disk.
// The review is the only file that is written, beside the other unless the request says where.
func StartReview(other workspace.Stored, request ReviewRequest) (Started, error) {
	fresh, err := review.New(other.Evaluation, filepath.Base(other.Path), request.Judge, request.Pass)
	if err != nil {
		return Started{}, &text.Error{Path: other.Path, Err: err}
	}
	isSameReview := func(stored *scoring.Evaluation) bool {
		return review.Is(stored) && workspace.SameName(stored.Judge, fresh.Judge) && sameClaims(fresh, stored)
	}
	path, chosen := request.outputPath(filepath.Dir(other.Path), evalfile.EvaluationName(fresh.Details, fresh.Subject))
	if !chosen {
		path, _ = freePath(path, fresh.Origin.Import.Report, isSameReview)
	}
	if stored, err := evalfile.Load(path); err == nil && isSameReview(stored) {
		return resume(path, stored, request)
	}
	moveTo(fresh, filepath.Dir(other.Path), filepath.Dir(path))
	if err := request.draw(fresh); err != nil {
		return Started{}, err
	}
	err = evalfile.Create(path, fresh)
	if errors.Is(err, fs.ErrExist) && !chosen {
		return StartReview(other, request) // Another process took the name meanwhile.
	}
	return Started{Path: path, Notices: []string{describe(fresh)}}, err
}

func resume(path string, stored *scoring.Evaluation, request ReviewRequest) (_ Started, err error) {
	if request.Sample > 0 {
		stored, err = evalfile.Update(path, request.draw)
	}
	if err != nil {
		return Started{}, &text.Error{Path: path, Err: err}
	}
	return Started{Path: path, Resumed: true, Notices: []string{"Resumed. " + describe(stored)}}, nil
}

// draw brings the review's sample up to the requested size.
func (r ReviewRequest) draw(e *scoring.Evaluation) error {
	const seeds = 1_000_000
	seed := rand.Uint64N(seeds)
	switch sample := e.Origin.Sample; {
	case r.Sample == 0:
		return nil
	case sample != nil && r.Seed != nil && *r.Seed != sample.Seed:
		return fmt.Errorf("its sample was drawn with the seed %d; leave out --seed, or start another review with -o",
			sample.Seed)
	case sample != nil:
		seed = sample.Seed
	case r.Seed != nil:
		seed = *r.Seed
	}
	actions, err := spotcheck.Draw(e, r.Sample, seed)
	if err != nil {
		return err
	}
	_, err = e.Apply(actions...)
	return err
}

func describe(e *scoring.Evaluation) string {
	by := text.Line(e.Origin.Import.By)
	if status := spotcheck.Of(e); status.Blind() {
		return fmt.Sprintf("Judge %s blind, drawn with the seed %d; then you get an estimate, and see what %s said.",
			text.Count(status.Open, "check"), e.Origin.Sample.Seed, by)
	}
	return fmt.Sprintf("This is your own evaluation. What %s says counts once you confirm it.", by)
}

// outputPath is where an evaluation of the usual name goes. chosen is set if the user named the file.
func (r Request) outputPath(usualDir, name string) (path string, chosen bool) {
	switch info, err := os.Stat(r.Output); {
	case r.Output == "":
		return filepath.Join(cmp.Or(r.Dir, usualDir), name), false
	case err == nil && info.IsDir(), strings.HasSuffix(filepath.ToSlash(r.Output), "/"):
		return filepath.Join(r.Output, name), false
	default:
		return r.Output, true
	}
}

// moveTo adjusts the paths that an evaluation gives from its folder, for another folder.
func moveTo(e *scoring.Evaluation, from, to string) {
	for _, path := range []*string{&e.BaselineFile, &e.Subject.Repository} {
		if native := filepath.FromSlash(*path); native != "" && !filepath.IsAbs(native) {
			*path = fsutil.Relative(to, filepath.Join(fsutil.RealPath(from), native))
		}
	}
}
