// Package importer turns a report into an evaluation, and that into a person's
// own review of it.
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
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/audit"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Request says how to import a report. Each empty field takes the report's
// own word, and then its usual default.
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

	// user is who would judge by default, and named is set when the user chose the path.
	user  string
	named bool
}

// Prepare imports a report in memory; [Import.Save] stores it.
func Prepare(ctx context.Context, reportPath string, request Request) (*Import, error) {
	r, err := reportparse.Read(reportPath)
	if err != nil {
		return nil, err
	}
	if err := r.NeedChecks(); err != nil {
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
		resolve = resolver.With(ctx)
	}
	if err := r.Fill(e, list.refs, resolve); err != nil {
		return nil, &text.Error{Path: reportPath, Err: err}
	}
	if resolver != nil && resolver.Err() != nil {
		return nil, resolver.Err()
	}
	for _, note := range e.Origin.Import.Notes {
		imported.Notices = append(imported.Notices, sentence(note))
	}
	if outside, cited := citingOutside(e); 2*outside > cited {
		imported.Notices = append(imported.Notices, fmt.Sprintf("%d of the %s with citations cite only files outside %s, which suggests a wrong base; give --base.",
			outside, text.Count(cited, "check"), e.Subject.Range()))
	}
	if !imported.named {
		imported.Path, imported.Exists = freePath(imported.Path, reportPath, func(other *scoring.Evaluation) bool {
			return !other.Origin.Import.Reviewed && other.Judge == e.Judge && sameClaims(e, other)
		})
	}
	return imported, nil
}

// citingOutside counts the checks that cite something, and those of them that
// cite nothing in the diff surface.
func citingOutside(e *scoring.Evaluation) (outside, cited int) {
	for _, judgement := range e.Checks {
		if len(judgement.Citations) == 0 {
			continue
		}
		if cited++; !slices.ContainsFunc(judgement.Citations, func(c scoring.Citation) bool { return !c.Outside }) {
			outside++
		}
	}
	return outside, cited
}

// sentence lets a note stand between others on one line.
func sentence(note string) string { return strings.ToUpper(note[:1]) + note[1:] + "." }

// Save writes the evaluation, and never replaces a file.
func (i *Import) Save() error { return evalfile.Create(i.Path, i.Evaluation) }

// start makes the empty evaluation. The resolver is nil with no repository.
func (i *Import) start(ctx context.Context, r *reportparse.Report, list checklist, request workspace.Request) (_ *audit.Resolver, release func(), _ error) {
	insists := request.Repo+request.Base+request.Head != "" || request.Worktree
	request, recorded := withDefaults(request, r, list)
	w, err := workspace.Prepare(ctx, list.baseline, list.path, request)
	switch {
	case errors.Is(err, subject.ErrUnavailable) && !insists:
		i.Unavailable = err
		return nil, func() {}, i.startAlone(r, list, request)
	case errors.Is(err, subject.ErrUnavailable) && recorded:
		return nil, nil, fmt.Errorf("%w (the report judged %s; --head and --base name other commits)", err, r.Head.Short())
	case err != nil:
		return nil, nil, err
	}
	if len(w.Evaluation.Derived) == 0 {
		w.Evaluation.Derived = r.Derived
	}
	i.Path, i.Evaluation, i.named = w.Path, w.Evaluation, w.Path == request.Output
	if message, _ := r.OtherHead(w.Subject.Head()); message != "" {
		i.Notices = append(i.Notices, sentence(message))
	}
	if i.user, err = workspace.Judge("", w.Subject); err != nil {
		w.Close()
		return nil, nil, err
	}
	i.Notices = append(i.Notices, workspace.StartNotices(w.Subject, w.Evaluation.Subject)...)
	resolver, err := audit.NewResolver(ctx, w.Subject)
	if err != nil {
		w.Close()
		return nil, nil, err
	}
	return resolver, w.Close, nil
}

func withDefaults(request workspace.Request, r *reportparse.Report, list checklist) (_ workspace.Request, recorded bool) {
	request.Judge, request.Author = cmp.Or(strings.TrimSpace(request.Judge), r.By()), cmp.Or(request.Author, r.Author)
	request.Pass, request.Dir = cmp.Or(request.Pass, r.Pass), cmp.Or(request.Dir, evalfile.FolderOfBaseline(r.Path))
	if len(request.Stories) == 0 {
		request.Stories = list.stories
	}
	if _, err := subject.Root("."); request.Repo == "" && err != nil {
		request.Repo, _ = subject.Root(filepath.Dir(r.Path))
	}
	version, recorded := audit.Recorded(subject.Options{Base: request.Base, Head: request.Head, Worktree: request.Worktree}, r)
	request.Base, request.Head, request.Worktree = version.Base, version.Head, version.Worktree
	return request, recorded
}

// startAlone starts with no repository.
func (i *Import) startAlone(r *reportparse.Report, list checklist, request workspace.Request) (err error) {
	details := scoring.Details{Judge: request.Judge, Author: request.Author, Pass: request.Pass, Derived: request.Derived}
	if len(details.Derived) == 0 {
		details.Derived = r.Derived
	}
	commits := scoring.Subject{Base: r.Base, Head: r.Head, Worktree: r.Worktree}
	if i.Evaluation, err = scoring.New(list.baseline, commits, details, request.Stories...); err != nil {
		return err
	}
	name := evalfile.EvaluationName(details, commits)
	switch info, err := os.Stat(request.Output); {
	case request.Output == "":
		i.Path = filepath.Join(request.Dir, name)
	case err == nil && info.IsDir(), os.IsPathSeparator(request.Output[len(request.Output)-1]):
		i.Path = filepath.Join(request.Output, name)
	default:
		i.Path, i.named = request.Output, true
	}
	if list.path != "" {
		i.Evaluation.BaselineFile = fsutil.Relative(filepath.Dir(i.Path), list.path)
	}
	return nil
}

// freePath is the usual path unless something else is there, and then one with
// the report's name in it. It stops at an evaluation that isIt takes for the one wanted.
func freePath(usual, reportPath string, isIt func(*scoring.Evaluation) bool) (path string, exists bool) {
	report := filepath.Base(reportPath)
	stem := strings.TrimSuffix(usual, evalfile.EvaluationSuffix) + "-" + text.Slug(strings.TrimSuffix(report, filepath.Ext(report)), "report")
	free := ""
	for n := 0; ; n++ {
		if path = usual; n == 1 {
			path = stem + evalfile.EvaluationSuffix
		} else if n > 1 {
			path = fmt.Sprintf("%s-%d%s", stem, n, evalfile.EvaluationSuffix)
		}
		if _, err := os.Lstat(path); err != nil {
			// What pushed an earlier one off the usual path may be gone.
			if free = cmp.Or(free, path); n > 0 {
				return free, false
			}
		} else if other, err := evalfile.Load(path); err == nil && other.Origin.Import != nil && other.Origin.Import.Report == report && isIt(other) {
			return path, true
		}
	}
}

// sameClaims reports whether b, an earlier import or review, comes from the same
// rows about the same code as a.
func sameClaims(a, b *scoring.Evaluation) bool {
	if a.Subject.Range() != b.Subject.Range() || (a.Subject.Repository == "") != (b.Subject.Repository == "") || a.Pass != b.Pass {
		return false
	}
	claims := func(e *scoring.Evaluation) map[scoring.CheckRef]string {
		all := map[scoring.CheckRef]string{}
		for ref, judgement := range e.Checks {
			if claim := judgement.Claim; claim != nil {
				all[ref] = string(claim.Verdict) + " " + claim.Evidence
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
	summary := fmt.Sprintf("Imported %s by %s: %d with a verdict, %d open", text.Count(standing+open, "check"), text.Line(i.Evaluation.Judge), standing, open)
	if i.Unavailable != nil {
		return fmt.Sprintf("%s.\nNo citation was looked up, so every MET is only a claim and stays open: %v.\nTo resolve them, import again with --repo DIR.", summary, i.Unavailable)
	}
	return fmt.Sprintf("%s, %d doubtful; judged at %s.", summary, doubtful, i.Evaluation.Subject.Range())
}
