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
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Plan is the evaluation that a frozen baseline and a request lead to.
type Plan struct {
	// Stored is on disk already if Resumes is set.
	workspace.Stored
	Resumes bool
	// Earlier is the judge's evaluation of an earlier commit, if there is one
	// and there is none to resume.
	Earlier *workspace.Stored

	request workspace.Request
	wanted  *scoring.Evaluation
	adopted *scoring.Details
	notices []string
}

// Locate finds the judge's evaluation of the subject, or prepares a new one. It
// writes nothing. A base or stories that the request leaves open match any.
func Locate(ctx context.Context, b scoring.Baseline, baselinePath string, r workspace.Request) (*Plan, error) {
	w, err := workspace.Prepare(ctx, b, baselinePath, r)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	r.Repo = w.Subject.Root()
	p := &Plan{request: r, wanted: w.Evaluation}
	// Only the rounds on a work tree can be later than the one with the usual name.
	if e, err := evalfile.Load(w.Path); err == nil && !r.Worktree && p.isMine(workspace.Stored{Path: w.Path, Evaluation: e}, baselinePath) && p.sameSubject(e) {
		return p.resume(workspace.Stored{Path: w.Path, Evaluation: e}), nil
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		// A new one beside it would hide that the verdicts need restoring.
		return nil, err
	}
	mine := slices.DeleteFunc(judgedBy(filepath.Dir(w.Path), w.Evaluation.Judge), func(s workspace.Stored) bool { return !p.isMine(s, baselinePath) })
	slices.SortStableFunc(mine, func(a, b workspace.Stored) int {
		return cmp.Compare(workspace.Round(b.Evaluation), workspace.Round(a.Evaluation))
	})
	for _, stored := range mine {
		if p.sameSubject(stored.Evaluation) {
			return p.resume(stored), nil
		}
	}
	p.Stored, p.notices = workspace.Stored{Path: freePath(w.Path), Evaluation: w.Evaluation}, workspace.StartNotices(w.Subject, w.Evaluation.Subject)
	for _, stored := range mine {
		if comesBefore(ctx, w.Subject, stored.Subject, w.Evaluation.Subject) &&
			(p.Earlier == nil || comesBefore(ctx, w.Subject, p.Earlier.Subject, stored.Subject)) {
			p.Earlier = &stored
		}
	}
	return p, nil
}

func (p *Plan) resume(stored workspace.Stored) *Plan {
	p.Stored, p.Resumes = stored, true
	// The screen tells of a revision in the evaluation's own baseline file.
	if stored.Baseline.Digest() != p.wanted.Baseline.Digest() && !draft.Revised(stored) {
		p.notices = []string{draft.RevisionNotice}
	}
	return p
}

func (p *Plan) isMine(s workspace.Stored, baselinePath string) bool {
	sameFile := s.BaselineFile != "" && fsutil.RealPath(workspace.BaselinePath(s)) == fsutil.RealPath(baselinePath)
	return workspace.SameName(s.Judge, p.wanted.Judge) && max(s.Pass, 1) == max(p.wanted.Pass, 1) &&
		!importer.IsImport(s.Evaluation) && s.Origin.Consensus == nil &&
		(len(p.request.Stories) == 0 || sameStories(p.request.Stories, s.Evaluation)) &&
		(sameFile || baseline.Related(s.Baseline, p.wanted.Baseline))
}

func (p *Plan) sameSubject(e *scoring.Evaluation) bool {
	have, want := e.Subject, p.wanted.Subject
	return have.Head == want.Head && have.Worktree == want.Worktree && (p.request.Base == "" || have.Base == want.Base)
}

var usualName = text.Pattern(`-[0-9a-f]{7}[-.]`)

// judgedBy reads a folder's evaluations, but for those named after another judge.
func judgedBy(dir, judge string) []workspace.Stored {
	entries, _ := os.ReadDir(dir) // A folder that is not there has none.
	var found []workspace.Stored
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, evalfile.EvaluationSuffix) || !strings.HasPrefix(name, text.Slug(judge, "judge")) && usualName().MatchString(name) {
			continue
		}
		if e, err := evalfile.Load(filepath.Join(dir, name)); err == nil {
			found = append(found, workspace.Stored{Path: filepath.Join(dir, name), Evaluation: e})
		}
	}
	return found
}

// freePath numbers a name that another baseline, base or choice of stories has.
func freePath(usual string) string {
	path := usual
	for n := 2; exists(path); n++ {
		path = fmt.Sprint(strings.TrimSuffix(usual, evalfile.EvaluationSuffix), "-", n, evalfile.EvaluationSuffix)
	}
	return path
}

// comesBefore reports whether later grew out of earlier, by commits or by an
// amend. A rival implementation on another branch does not.
func comesBefore(ctx context.Context, s *subject.Subject, earlier, later scoring.Subject) bool {
	switch earlier.Head {
	case later.Head:
		return later.Worktree && !earlier.Worktree
	case "":
		return earlier.Worktree
	}
	if descends, _ := s.Descends(ctx, later.Head, earlier.Head); descends {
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

// Adopt lets the request's author and derived spec fill what a resumed
// evaluation lacks, and refuses them where it has others.
func (p *Plan) Adopt() error {
	if !p.Resumes {
		return nil
	}
	var clashes []clash
	details, wanted := p.Details, p.wanted.Details
	if details.Author == "" {
		details.Author = wanted.Author
	} else if wanted.Author != "" && !workspace.SameName(wanted.Author, details.Author) {
		clashes = append(clashes, authorClash(wanted.Author, p.Evaluation))
	}
	if len(details.Derived) == 0 {
		details.Derived = wanted.Derived
	} else if len(wanted.Derived) > 0 && !sameSet(wanted.Derived, details.Derived) {
		clashes = append(clashes, derivedClash(p.Evaluation))
	}
	if details.Author != p.Author || len(details.Derived) != len(p.Derived) {
		p.adopted = &details
	}
	return refusal(p.Path, clashes)
}

// Open puts the evaluation on disk.
func (p *Plan) Open(context.Context) (opened Opened, err error) {
	switch {
	case !p.Resumes:
		// If the same command got there first, its evaluation is this one.
		if err = evalfile.Create(p.Path, p.Evaluation); errors.Is(err, fs.ErrExist) {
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

// Rejudge is Open for a plan with an earlier evaluation, which it carries over.
func (p *Plan) Rejudge(ctx context.Context) (Opened, error) {
	r := p.request
	round, err := rejudge.Prepare(ctx, p.Earlier.Path, p.Earlier.Evaluation, rejudge.Request{Repo: r.Repo, Base: r.Base, Head: r.Head, Worktree: r.Worktree, Output: p.Path})
	if err != nil {
		return Opened{}, err
	}
	defer round.Close()
	details := round.Evaluation.Details
	if details.Author = cmp.Or(p.Author, details.Author); len(details.Derived) == 0 {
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
	if there, err := evalfile.Load(round.Path); err == nil && baseline.Related(there.Baseline, earlier.Baseline) {
		return Opened{Path: round.Path, Notices: []string{"You have an evaluation of " + there.Subject.Range() + " already; this is it."}}, nil
	}
	round.Path = freePath(round.Path)
	return openedRound(round), evalfile.Create(round.Path, round.Evaluation)
}

func openedRound(round *rejudge.Round) Opened {
	notices := []string{fmt.Sprintf("Round %d: %s carried, %d reopened.", workspace.Round(round.Evaluation), text.Count(len(round.Carried), "check"), len(round.Reopened))}
	for _, warning := range round.Warnings {
		notices = append(notices, strings.TrimSuffix(warning, ".")+".")
	}
	return Opened{Path: round.Path, Notices: notices}
}
