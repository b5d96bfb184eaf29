package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/rejudge"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Plan is the evaluation that a frozen baseline and a request lead to.
type Plan struct {
	// Stored is on disk already if Resumes is set, and new otherwise.
	workspace.Stored
	Resumes bool
	// Earlier is the judge's evaluation of an earlier commit, which could be
	// re-judged. It is nil if there is none, or if the plan resumes.
	Earlier *workspace.Stored

	request workspace.Request
	// wanted is the evaluation that the request would create.
	wanted *scoring.Evaluation
	// adopted holds the details to save when a resumed evaluation is opened, if they change.
	adopted *scoring.Details
	notices []string
}

// Locate finds the judge's evaluation of the requested commits, or prepares a new one. It
// writes nothing. If the request names no base or no stories, any will match.
func Locate(ctx context.Context, b scoring.Baseline, baselinePath string, r workspace.Request) (*Plan, error) {
	w, err := workspace.Prepare(ctx, b, baselinePath, r)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	r.Repo = w.Subject.Root()
	p := &Plan{request: r, wanted: w.Evaluation}
	e, err := evalfile.Load(w.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		// Starting a new evaluation beside a damaged one would hide the damage.
		return nil, err
	}
	// The file with the usual name is the latest round, except on a work tree.
	if err == nil && !r.Worktree {
		usual := workspace.Stored{Path: w.Path, Evaluation: e}
		if p.matchesRequest(usual, baselinePath) && p.sameSubject(e) {
			return p.resume(usual), nil
		}
	}
	mine := p.ownEvaluations(filepath.Dir(w.Path), baselinePath)
	for _, stored := range mine {
		if p.sameSubject(stored.Evaluation) {
			return p.resume(stored), nil
		}
	}
	p.Stored = workspace.Stored{Path: freePath(w.Path), Evaluation: w.Evaluation}
	p.notices = workspace.StartNotices(w.Subject, w.Evaluation.Subject)
	for _, stored := range mine {
		if comesBefore(ctx, w.Subject, stored.Subject, w.Evaluation.Subject) &&
			(p.Earlier == nil || comesBefore(ctx, w.Subject, p.Earlier.Subject, stored.Subject)) {
			p.Earlier = &stored
		}
	}
	return p, nil
}

// ownEvaluations lists the evaluations in dir that match the request, latest round first.
func (p *Plan) ownEvaluations(dir, baselinePath string) []workspace.Stored {
	mine := slices.DeleteFunc(judgedBy(dir, p.wanted.Judge), func(s workspace.Stored) bool {
		return !p.matchesRequest(s, baselinePath)
	})
	slices.SortStableFunc(mine, func(a, b workspace.Stored) int {
		return cmp.Compare(workspace.Round(b.Evaluation), workspace.Round(a.Evaluation))
	})
	return mine
}

// needsNoQuestion reports whether the plan can be opened without Setup and
// without an offer to re-judge.
func (p *Plan) needsNoQuestion(skipSetup bool) bool {
	return p.Resumes || skipSetup && p.Earlier == nil
}

func (p *Plan) resume(stored workspace.Stored) *Plan {
	p.Stored, p.Resumes = stored, true
	// A revision in the evaluation's own baseline file is announced by the judging screen.
	if stored.Baseline.Digest() != p.wanted.Baseline.Digest() && !draft.Revised(stored) {
		p.notices = []string{draft.RevisionNotice}
	}
	return p
}

// matchesRequest reports whether an evaluation is the requesting judge's own work
// on the same pass, stories and baseline. Its commits may differ.
func (p *Plan) matchesRequest(s workspace.Stored, baselinePath string) bool {
	if review.IsImport(s.Evaluation) || s.Origin.Consensus != nil {
		return false
	}
	if !workspace.SameName(s.Judge, p.wanted.Judge) || max(s.Pass, 1) != max(p.wanted.Pass, 1) {
		return false
	}
	if len(p.request.Stories) > 0 && !sameStories(p.request.Stories, s.Evaluation) {
		return false
	}
	sameFile := s.BaselineFile != "" && fsutil.RealPath(workspace.BaselinePath(s)) == fsutil.RealPath(baselinePath)
	return sameFile || baseline.Related(s.Baseline, p.wanted.Baseline)
}

func (p *Plan) sameSubject(e *scoring.Evaluation) bool {
	have, want := e.Subject, p.wanted.Subject
	sameHead := have.Head == want.Head && have.Worktree == want.Worktree
	sameBase := p.request.Base == "" || have.Base == want.Base
	samePaths := len(want.Paths) == 0 || slices.Equal(have.Paths, want.Paths)
	return sameHead && sameBase && samePaths
}

// usualName matches the short commit hash in a file name that specjudge chose.
var usualName = text.Pattern(`-[0-9a-f]{7}[-.]`)

// judgedBy loads the evaluations in a folder, skipping those that specjudge named after
// another judge.
func judgedBy(dir, judge string) []workspace.Stored {
	entries, _ := os.ReadDir(dir) // A folder that is not there has none.
	var found []workspace.Stored
	for _, entry := range entries {
		name := entry.Name()
		anotherJudges := !strings.HasPrefix(name, text.Slug(judge, "judge")) && usualName().MatchString(name)
		if !strings.HasSuffix(name, evalfile.EvaluationSuffix) || anotherJudges {
			continue
		}
		if e, err := evalfile.Load(filepath.Join(dir, name)); err == nil {
			found = append(found, workspace.Stored{Path: filepath.Join(dir, name), Evaluation: e})
		}
	}
	return found
}

// freePath adds a number to the usual path if an evaluation of another baseline, base or
// choice of stories has it.
func freePath(usual string) string {
	path := usual
	for n := 2; exists(path); n++ {
		path = fmt.Sprint(strings.TrimSuffix(usual, evalfile.EvaluationSuffix), "-", n, evalfile.EvaluationSuffix)
	}
	return path
}

// comesBefore reports whether later grew out of earlier, by commits, an amend or a
// rebase. A rival implementation on another branch does not.
func comesBefore(ctx context.Context, s *subject.Subject, earlier, later scoring.Subject) bool {
	switch earlier.Head {
	case later.Head:
		return later.Worktree && !earlier.Worktree
	case "":
		return earlier.Worktree
	}
	if descends, _ := s.DescendsFrom(ctx, later.Head, earlier.Head); descends {
		return true
	}
	if s.Rewrote(ctx, earlier.Head, later.Head) {
		return true
	}
	old, err := subject.Reopen(ctx, s.Root(), scoring.Subject{Head: earlier.Head}, nil, nil)
	if err != nil {
		return false
	}
	defer func() { _ = old.Close() }()
	if kept, err := old.OnBranch(ctx); kept || err != nil {
		return false
	}
	oldParent, _ := s.Parent(ctx, earlier.Head)
	newParent, _ := s.Parent(ctx, later.Head)
	return oldParent == newParent
}

// Adopt fills in a resumed evaluation's missing author and derived spec from the request.
// It fails if the evaluation has different ones.
func (p *Plan) Adopt() error {
	if !p.Resumes {
		return nil
	}
	var conflicts []conflict
	details, wanted := p.Details, p.wanted.Details
	if details.Author == "" {
		details.Author = wanted.Author
	} else if wanted.Author != "" && !workspace.SameName(wanted.Author, details.Author) {
		conflicts = append(conflicts, authorConflict(wanted.Author, p.Evaluation))
	}
	if len(details.Derived) == 0 {
		details.Derived = wanted.Derived
	} else if len(wanted.Derived) > 0 && !sameSet(wanted.Derived, details.Derived) {
		conflicts = append(conflicts, derivedConflict(p.Evaluation))
	}
	if details.Author != p.Author || len(details.Derived) != len(p.Derived) {
		p.adopted = &details
	}
	return conflictError(p.Path, conflicts)
}

// Open creates the evaluation's file, or saves what Adopt added to a resumed one.
func (p *Plan) Open(context.Context) (opened Opened, err error) {
	switch {
	case !p.Resumes:
		// If the same command got there first, its evaluation is this one.
		err = evalfile.Create(p.Path, p.Evaluation)
		if errors.Is(err, fs.ErrExist) {
			err = nil
		}
	case p.adopted != nil:
		_, err = evalfile.Update(p.Path, func(e *scoring.Evaluation) error {
			_, err := e.Apply(scoring.SetDetails{Details: *p.adopted})
			return err
		})
	}
	return Opened{Path: p.Path, Notices: p.notices}, err
}

// Rejudge is an alternative to Open that carries the verdicts of Earlier over.
func (p *Plan) Rejudge(ctx context.Context) (Opened, error) {
	r := p.request
	request := rejudge.Request{Repo: r.Repo, Base: r.Base, Head: r.Head, Worktree: r.Worktree, Output: p.Path}
	round, err := rejudge.Prepare(ctx, p.Earlier.Path, p.Earlier.Evaluation, request)
	if err != nil {
		return Opened{}, err
	}
	defer round.Close()
	details := round.Evaluation.Details
	details.Author = cmp.Or(p.Author, details.Author)
	if len(details.Derived) == 0 {
		details.Derived = p.Derived
	}
	if _, err := round.Evaluation.Apply(scoring.SetDetails{Details: details}); err != nil {
		return Opened{}, err
	}
	return openedRound(round), evalfile.Create(round.Path, round.Evaluation)
}

// Rejudge carries an evaluation to another commit, or finds the round that
// judges it already.
func Rejudge(ctx context.Context, earlier workspace.Stored, r rejudge.Request) (Opened, error) {
	round, err := rejudge.Prepare(ctx, earlier.Path, earlier.Evaluation, r)
	if err != nil {
		return Opened{}, err
	}
	defer round.Close()
	existing, err := evalfile.Load(round.Path)
	if err == nil && baseline.Related(existing.Baseline, earlier.Baseline) {
		notice := "You have an evaluation of " + existing.Subject.Range() + " already; this is it."
		return Opened{Path: round.Path, Notices: []string{notice}}, nil
	}
	round.Path = freePath(round.Path)
	return openedRound(round), evalfile.Create(round.Path, round.Evaluation)
}

func openedRound(round *rejudge.Round) Opened {
	number, carried := workspace.Round(round.Evaluation), text.Count(len(round.Carried), "check")
	notices := []string{fmt.Sprintf("Round %d: %s carried, %d reopened.", number, carried, len(round.Reopened))}
	for _, warning := range round.Warnings {
		notices = append(notices, strings.TrimSuffix(warning, ".")+".")
	}
	return Opened{Path: round.Path, Notices: notices}
}
