// Package rejudge carries an evaluation to a later version of its subject, as
// its next round. What is certainly unchanged is carried; the rest is reopened
// with the earlier verdict beside it.
package rejudge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/relocate"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
)

// A Request says what the next round judges. Each empty field stays as it was,
// and Head is HEAD.
type Request struct {
	Repo, Head string
	Worktree   bool
	// Base is for when the earlier one is gone, or a rebase has left it far behind.
	Base   string
	Judge  string
	Output string
}

// A Round is the next evaluation, in memory and not yet saved. Close it.
type Round struct {
	*workspace.Workspace
	// Carried checks have their verdict already. Reopened ones await the judge.
	Carried, Reopened []scoring.CheckRef
	// GatesHold is set when no file has changed, so that the gates stand as they did.
	GatesHold bool
	// Warnings say what else the judge has to look at.
	Warnings []string
}

// Prepare makes the round after the evaluation at path, which it leaves as it is.
func Prepare(ctx context.Context, path string, earlier *scoring.Evaluation, r Request) (*Round, error) {
	later, err := openLater(ctx, path, earlier, r)
	if err != nil {
		return nil, err
	}
	defer func() { _ = later.Close() }()
	follower, err := relocate.New(ctx, earlier.Subject, later)
	if err != nil {
		return nil, err
	}
	defer follower.Close()
	c := &roundBuilder{
		Round:    &Round{},
		earlier:  earlier,
		follower: follower,
		searches: map[subject.Query]scoring.Search{},
		outlines: map[string]*outline.Outline{},
	}
	if earlier.BaselineFile != "" {
		c.baselinePath = fsutil.Resolve(filepath.Dir(path), earlier.BaselineFile)
	}
	if err := c.start(ctx, path, later, r); err != nil {
		return nil, err
	}
	carry := []func(context.Context) error{
		c.carryRubric, c.carryLedger, c.carryInventory, c.carryChecks, c.carryScope, c.carrySeverities,
	}
	if c.verdictsHold(r) {
		carry = []func(context.Context) error{c.carryWhole}
	}
	steps := append([]func(context.Context) error{c.compareVersions, c.compareSpecs}, carry...)
	steps = append(steps, c.carryGates)
	for _, step := range steps {
		if err := step(ctx); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c.Round, nil
}

// openLater opens the version of the code that the next round judges.
func openLater(ctx context.Context, path string, earlier *scoring.Evaluation, r Request) (*subject.Subject, error) {
	found, err := findRepository(ctx, path, earlier, r)
	if err != nil {
		return nil, err
	}
	defer func() { _ = found.Close() }()
	base := earlier.Subject.Base
	if r.Base == "" && base != "" && !found.HasCommit(ctx, base) {
		return nil, subject.Unavailablef("the base of %s, %s, is not in %s; fetch it, or name another with --base",
			path, base.Short(), found.Root())
	}
	options := subject.Options{
		Repo: found.Root(), Base: cmp.Or(r.Base, string(base)), Head: r.Head, Worktree: r.Worktree,
		Paths: earlier.Subject.Paths,
	}
	if earlier.Subject.Head != "" || earlier.Subject.Worktree {
		options.Base = cmp.Or(options.Base, workspace.EmptyTree)
	}
	return subject.Open(ctx, options)
}

// findRepository looks for the repository that has the judged commit or, once
// that commit is gone, for one that has the base or is where the evaluation says.
func findRepository(
	ctx context.Context, path string, earlier *scoring.Evaluation, r Request,
) (*subject.Subject, error) {
	if r.Repo != "" || earlier.Subject.Head == "" && !earlier.Subject.Worktree {
		options := subject.Options{Repo: r.Repo, Base: workspace.EmptyTree, Head: r.Head, Worktree: r.Worktree}
		return subject.Open(ctx, options)
	}
	found, err := workspace.Connect(ctx, path, earlier, "")
	if !errors.Is(err, subject.ErrUnavailable) {
		return found, err
	}
	byPlace := *earlier
	byPlace.Subject.Worktree = true
	found, err = workspace.Connect(ctx, path, &byPlace, "")
	if err != nil {
		return nil, subject.Unavailablef("cannot find %s, which %s judges; name a clone with --repo",
			cmp.Or(earlier.Subject.Remote, "the repository"), path)
	}
	return found, nil
}

// A roundBuilder fills the next round from the earlier one.
type roundBuilder struct {
	*Round
	earlier      *scoring.Evaluation
	baselinePath string
	follower     *relocate.Locator
	searches     map[subject.Query]scoring.Search
	outlines     map[string]*outline.Outline
}

// start makes the next round's empty evaluation, and chooses its path.
func (c *roundBuilder) start(ctx context.Context, path string, later *subject.Subject, r Request) (err error) {
	request := workspace.Request{
		Repo: later.Root(), Base: cmp.Or(string(later.Base()), workspace.EmptyTree), Worktree: r.Worktree,
		Judge: cmp.Or(r.Judge, c.earlier.Judge), Author: c.earlier.Author,
		Pass: c.earlier.Pass, Stories: c.earlier.Only, Paths: c.earlier.Subject.Paths,
		Dir: filepath.Dir(path), Output: r.Output,
	}
	if !r.Worktree {
		request.Head = string(later.Head())
	}
	for _, file := range c.earlier.Derived {
		found, err := later.Read(ctx, c.follower.Path(file))
		if err == nil && !found.Binary && !found.TooLarge {
			request.Derived = append(request.Derived, filepath.Join(later.Root(), found.Path))
		} else {
			c.warn("%s, of the derived spec, is gone", file)
		}
	}
	origin := scoring.Origin{Round: new(verdict.NextRound(c.earlier))}
	if imported := c.earlier.Origin.Import; imported != nil {
		// A report's writer judged one commit. A round on other code is a person's own.
		if !imported.Reviewed && !c.sameFiles() {
			request.Judge = r.Judge
		}
		origin.Import = new(*imported)
		origin.Import.Reviewed = true
	}
	c.Workspace, err = workspace.Prepare(ctx, c.earlier.Baseline, c.baselinePath, request)
	if err != nil {
		return err
	}
	c.Evaluation.Origin = origin
	// Rounds on one work tree have no commit to tell their names apart.
	sameWorktree := r.Worktree && c.earlier.Subject.Worktree && c.earlier.Subject.Head == later.Head()
	if r.Output == "" && sameWorktree {
		stem := strings.TrimSuffix(c.Path, evalfile.EvaluationSuffix)
		c.Path = fmt.Sprintf("%s-round%d%s", stem, origin.Round.Number, evalfile.EvaluationSuffix)
	}
	if r.Output == "" && fsutil.RealPath(c.Path) == fsutil.RealPath(path) {
		c.Close()
		return fmt.Errorf("%s judges %s already; name a later commit with --head, or the files on disk with --worktree",
			path, later.Head().Short())
	}
	return nil
}

func (c *roundBuilder) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

func (c *roundBuilder) apply(actions ...scoring.Action) error {
	_, err := c.Evaluation.Apply(actions...)
	return err
}
