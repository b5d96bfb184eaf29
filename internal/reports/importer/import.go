// Package importer converts a markdown report into a stored evaluation, and
// starts a person's review of a report or of another's evaluation.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/judging/doubt"
	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/audit"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Request says how to import a report. An empty field takes its value from
// the report, or else the usual default.
type Request struct {
	workspace.Request
	// Baseline is the file to match the rows to.
	Baseline string
}

// An Import is a report as an evaluation, under its writer's name.
type Import struct {
	// Path is where the evaluation goes, or is.
	Path       string
	Evaluation *scoring.Evaluation
	// Exists is set when this very import is at Path already.
	Exists bool
	// Notices are for the user: which baseline was taken, and what is unresolved.
	Notices []string
	// Unavailable is why no citation was looked up, or nil.
	Unavailable error

	// missingCommit is set when the repository lacks a commit that the report names.
	missingCommit error
	// pathGiven is set when the user chose the path.
	pathGiven bool
}

// Prepare imports a report in memory; [Import.Save] stores it.
func Prepare(ctx context.Context, reportPath string, request Request) (*Import, error) {
	r, err := reportparse.Read(reportPath)
	if err != nil {
		return nil, err
	}
	if err := r.RequireChecks(); err != nil {
		return nil, err
	}
	list, err := chooseChecklist(r, request.Baseline)
	if err != nil {
		return nil, err
	}
	imported := &Import{Notices: list.notices}
	resolver, release, err := imported.start(ctx, r, list, request.Request)
	if err != nil {
		return nil, err
	}
	defer release()
	e := imported.Evaluation
	maps.DeleteFunc(list.refs, func(_ *reportparse.Row, ref scoring.CheckRef) bool {
		_, judged := e.Check(ref)
		return !judged
	})
	var resolve reportparse.Resolver
	if resolver != nil {
		resolve = resolver.ResolveFunc(ctx)
	}
	if err := r.Fill(e, list.refs, resolve); err != nil {
		return nil, &text.Error{Path: reportPath, Err: err}
	}
	if resolver != nil {
		if err := cmp.Or(resolver.Err(), doubt.NewExaminer(resolver.Subject()).Update(ctx, e)); err != nil {
			return nil, err
		}
	}
	for _, note := range e.Origin.Import.Notes {
		imported.Notices = append(imported.Notices, sentence(note))
	}
	if outside, cited := countOutsideCitations(e); 2*outside > cited {
		imported.Notices = append(imported.Notices, fmt.Sprintf(
			"%d of the %s with citations cite only files outside %s, which suggests a wrong base; give --base.",
			outside, text.Count(cited, "check"), e.Subject.Range()))
	}
	if !imported.pathGiven {
		imported.Path, imported.Exists = freePath(imported.Path, reportPath, func(other *scoring.Evaluation) bool {
			return !other.Origin.Import.Reviewed && other.Judge == e.Judge && sameClaims(e, other)
		})
	}
	return imported, nil
}

// countOutsideCitations counts the checks that cite something, and those of them that
// cite nothing in the diff surface.
func countOutsideCitations(e *scoring.Evaluation) (outside, cited int) {
	for _, judgement := range e.Checks {
		if len(judgement.Citations) == 0 {
			continue
		}
		cited++
		if !slices.ContainsFunc(judgement.Citations, func(c scoring.Citation) bool { return !c.Outside }) {
			outside++
		}
	}
	return outside, cited
}

// sentence gives a note a capital letter and a full stop.
func sentence(note string) string { return strings.ToUpper(note[:1]) + note[1:] + "." }

// Save writes the evaluation, and never replaces a file.
func (i *Import) Save() error { return evalfile.Create(i.Path, i.Evaluation) }

// start makes the empty evaluation. The resolver is nil with no repository.
func (i *Import) start(
	ctx context.Context, r *reportparse.Report, list checklist, request workspace.Request,
) (_ *cite.Resolver, release func(), _ error) {
	needsRepository := request.Repo+request.Base+request.Head != "" || request.Worktree
	request = withDefaults(request, r, list)
	w, err := i.prepareWorkspace(ctx, r, list, request)
	switch {
	case errors.Is(err, subject.ErrUnavailable) && !needsRepository:
		i.Unavailable = err
		return nil, func() {}, i.startWithoutRepository(r, list, request)
	case err != nil:
		return nil, nil, err
	}
	if len(w.Evaluation.Derived) == 0 {
		w.Evaluation.Derived = r.Derived
	}
	i.Path, i.Evaluation = w.Path, w.Evaluation
	i.pathGiven = w.Path == request.Output
	if message, _ := r.HeadMismatch(w.Subject.Head()); message != "" {
		i.Notices = append(i.Notices, sentence(message))
	}
	i.Notices = append(i.Notices, workspace.StartNotices(w.Subject, w.Evaluation.Subject)...)
	resolver, err := cite.NewResolver(ctx, w.Subject)
	if err != nil {
		w.Close()
		return nil, nil, err
	}
	return resolver, w.Close, nil
}

// prepareWorkspace opens the commits that the report names, unless the user named others. A commit
// that is only mentioned in passing may be missing, and the usual ones are then taken.
func (i *Import) prepareWorkspace(
	ctx context.Context, r *reportparse.Report, list checklist, request workspace.Request,
) (*workspace.Workspace, error) {
	requested := subject.Options{Base: request.Base, Head: request.Head, Worktree: request.Worktree}
	version, recorded := audit.WithRecordedCommits(requested, r)
	asReported := request
	asReported.Base, asReported.Head, asReported.Worktree = version.Base, version.Head, version.Worktree
	w, err := workspace.Prepare(ctx, list.baseline, list.path, asReported)
	if !recorded || !errors.Is(err, subject.ErrUnavailable) {
		return w, err
	}
	i.missingCommit = fmt.Errorf("%w (the report judged %s; fetch it, or name other commits with --head and --base)",
		err, cmp.Or(r.Head.Short(), r.MentionedCommit))
	if r.Head != "" {
		return nil, i.missingCommit
	}
	return workspace.Prepare(ctx, list.baseline, list.path, request)
}

// withDefaults fills the request's empty fields, other than the commits, from the report.
func withDefaults(request workspace.Request, r *reportparse.Report, list checklist) workspace.Request {
	request.Judge = cmp.Or(strings.TrimSpace(request.Judge), r.JudgeName())
	request.Author = cmp.Or(request.Author, r.Author)
	request.Pass = cmp.Or(request.Pass, r.Pass)
	request.Dir = cmp.Or(request.Dir, evalfile.FolderOfBaseline(r.Path))
	if len(request.Stories) == 0 {
		request.Stories = list.stories
	}
	if _, err := subject.Root("."); request.Repo == "" && err != nil {
		request.Repo, _ = subject.Root(filepath.Dir(r.Path))
	}
	return request
}

// startWithoutRepository makes the empty evaluation when there is no repository.
func (i *Import) startWithoutRepository(r *reportparse.Report, list checklist, request workspace.Request) (err error) {
	details := scoring.Details{
		Judge:   request.Judge,
		Author:  request.Author,
		Pass:    request.Pass,
		Derived: request.Derived,
	}
	if len(details.Derived) == 0 {
		details.Derived = r.Derived
	}
	commits := scoring.Subject{Base: r.Base, Head: r.Head, Worktree: r.Worktree}
	i.Evaluation, err = scoring.New(list.baseline, commits, details, request.Stories...)
	if err != nil {
		return err
	}
	i.Path, i.pathGiven = Request{Request: request}.outputPath(request.Dir, evalfile.EvaluationName(details, commits))
	if list.path != "" {
		i.Evaluation.BaselineFile = fsutil.Relative(filepath.Dir(i.Path), list.path)
	}
	return nil
}

// freePath tries the usual path, and then paths with the report's name in them.
// It gives the one that holds a matching evaluation of this report, or else the
// first that is free.
func freePath(usual, reportPath string, matches func(*scoring.Evaluation) bool) (path string, exists bool) {
	report := filepath.Base(reportPath)
	slug := text.Slug(strings.TrimSuffix(report, filepath.Ext(report)), "report")
	stem := strings.TrimSuffix(usual, evalfile.EvaluationSuffix) + "-" + slug
	holdsMatch := func(path string) bool {
		other, err := evalfile.Load(path)
		if err != nil || other.Origin.Import == nil {
			return false
		}
		return other.Origin.Import.Report == report && matches(other)
	}
	if holdsMatch(usual) {
		return usual, true
	}
	// Look further even if the usual path is free: it may have been taken at the time of an earlier import.
	path = stem + evalfile.EvaluationSuffix
	for n := 2; isTaken(path); n++ {
		if holdsMatch(path) {
			return path, true
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, evalfile.EvaluationSuffix)
	}
	if !isTaken(usual) {
		return usual, false
	}
	return path, false
}

func isTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// sameClaims reports whether b, an earlier import or review, comes from the same
// rows about the same code as a.
func sameClaims(a, b *scoring.Evaluation) bool {
	sameCode := a.Subject.Range() == b.Subject.Range() && (a.Subject.Repository == "") == (b.Subject.Repository == "")
	if !sameCode || a.Pass != b.Pass {
		return false
	}
	claims := func(e *scoring.Evaluation) map[scoring.CheckRef]string {
		all := map[scoring.CheckRef]string{}
		for entry := range e.AllChecks() {
			// An addition's checks are not among those of a review until it is confirmed.
			if claim := spotcheck.ClaimOn(e, entry.Ref); claim != nil && entry.Ref.Requirement().Story() != "" {
				all[entry.Ref] = string(claim.Verdict) + " " + claim.Evidence
			}
		}
		return all
	}
	// A judge may have dropped claims since, by reopening or revising checks.
	theirs, ours := claims(b), claims(a)
	for ref, claim := range theirs {
		if ours[ref] != claim {
			return false
		}
	}
	return len(theirs) == len(ours) || b.Origin.Import.Reviewed
}

// Summary says what became of the rows.
func (i *Import) Summary() string {
	var standing, open, doubtful int
	for entry := range i.Evaluation.AllChecks() {
		if entry.Judgement.Verdict == scoring.Open {
			open++
		} else {
			standing++
		}
		if claim := entry.Judgement.Claim; claim != nil && claim.Doubt != "" {
			doubtful++
		}
	}
	summary := fmt.Sprintf("Imported %s by %s: %d with a verdict, %d open",
		text.Count(standing+open, "check"), text.Line(i.Evaluation.Judge), standing, open)
	if i.Unavailable != nil {
		return fmt.Sprintf("%s.\nNo citation was looked up, so every MET is only a claim and stays open: %v.\n"+
			"To resolve them, import again with --repo DIR.", summary, i.Unavailable)
	}
	return fmt.Sprintf("%s, %d doubtful; judged at %s.", summary, doubtful, i.Evaluation.Subject.Range())
}
