// Package launch gets a judge from a repository or a file to an evaluation. It
// finds what there is, and says what is left to decide; the screens ask.
package launch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// A Manner is how a file came to be opened.
type Manner int

// The manners.
const (
	// Named is a file on the command line. One with a fault is refused.
	Named Manner = iota
	// Picked is a file chosen in the app. What can be mended there is opened,
	// and a new evaluation goes through Setup.
	Picked
	// Unattended is Named with nobody to ask.
	Unattended
)

// Opened is an evaluation that is on disk, with what to tell its judge.
type Opened struct {
	Path    string
	Notices []string
}

// A Target is where a file leads. Finding one writes nothing.
type Target struct {
	Kind detect.Kind
	// Open is set when nothing is left to decide. It may write.
	Open func(context.Context) (Opened, error)

	// Otherwise there is a Draft, and a settled Request for its evaluation.
	Draft   *draft.Draft
	Request workspace.Request
	// Direct skips Setup: the command line has said all that it would ask.
	Direct bool
}

// Route tells by content what a file is, and finds where it leads.
func Route(ctx context.Context, path string, r workspace.Request, manner Manner) (Target, error) {
	kind, content, err := detect.Read(path, spec.HasKnownLayout)
	if err != nil {
		return Target{}, err
	}
	var target Target
	switch kind {
	case detect.Evaluation:
		target, err = routeEvaluation(ctx, path, r, manner == Unattended || detect.HasImportOrigin(content))
	case detect.Report:
		target, err = routeReport(ctx, path, r, manner)
	case detect.Baseline:
		target, err = routeBaseline(ctx, path, content, r, manner)
	default:
		target, err = routeSpec(ctx, path, content, r, manner)
	}
	target.Kind = kind
	return target, err
}

func routeReport(ctx context.Context, path string, r workspace.Request, manner Manner) (Target, error) {
	if manner == Unattended {
		_, err := importer.Prepare(ctx, path, importer.Request{Request: r})
		return Target{}, err
	}
	return Target{Open: func(ctx context.Context) (opened Opened, err error) {
		if r.Judge, err = workspace.JudgeNear(ctx, path, r); err != nil {
			return opened, err
		}
		review, err := importer.StartReview(ctx, path, importer.Request{Request: r})
		return Opened{Path: review.Path, Notices: review.Notices}, err
	}}, nil
}

func routeBaseline(ctx context.Context, path, content string, r workspace.Request, manner Manner) (Target, error) {
	file, err := baseline.Parse(path, content)
	if err != nil {
		return Target{}, err
	}
	if err := file.Err(); err != nil && manner != Picked {
		return Target{}, err
	}
	if err := file.NotFrozen(); err != nil && manner == Unattended {
		return Target{}, err
	}
	return routeFile(ctx, file, "", r, manner != Picked)
}

// routeFile goes on from a baseline on disk. specPath stands in for a spec that
// the baseline does not record.
func routeFile(ctx context.Context, file *baseline.File, specPath string, r workspace.Request, direct bool) (Target, error) {
	if file.NotFrozen() == nil && len(file.Faults) == 0 {
		plan, err := Locate(ctx, file.Baseline, file.Path, r)
		if err != nil && direct {
			return Target{}, err
		}
		if err == nil && (plan.Resumes || direct && plan.Earlier == nil) {
			return Target{Open: plan.Open}, plan.Adopt()
		}
	}
	return routeDraft(ctx, draft.OfFile(file, specPath), r, direct)
}

func routeDraft(ctx context.Context, d *draft.Draft, r workspace.Request, direct bool) (Target, error) {
	settled, err := workspace.Settle(ctx, d.Path, r)
	if err != nil && !direct && r.Head == "" && r.Base == "" {
		// With no commit yet, there is only the work tree to judge.
		r.Worktree = true
		if onDisk, failure := workspace.Settle(ctx, d.Path, r); failure == nil {
			settled, err = onDisk, nil
		}
	}
	if err != nil {
		return Target{}, err
	}
	settled.Stories, err = storiesOf(d.Content.Baseline, settled.Stories)
	return Target{Draft: d, Request: settled, Direct: direct}, err
}

// storiesOf spells the ids as the baseline does.
func storiesOf(b scoring.Baseline, written []scoring.StoryID) ([]scoring.StoryID, error) {
	var ids []scoring.StoryID
	known := map[string]scoring.StoryID{}
	for _, story := range b.Stories {
		known[strings.ToUpper(string(story.ID))] = story.ID
	}
	for _, name := range written {
		id, found := known[strings.ToUpper(string(name))]
		if !found {
			return nil, fmt.Errorf("--story %s: there is no such story; leave the flag out, and choose on the Setup tab", name)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func routeSpec(ctx context.Context, path, content string, r workspace.Request, manner Manner) (Target, error) {
	baselinePath := baselineOfSpec(path, r.Dir)
	if file, err := baseline.ReadLenient(baselinePath); err == nil {
		return routeFile(ctx, file, path, r, false)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return Target{}, err
	}
	s, err := spec.Parse(path, content)
	if errors.Is(err, spec.ErrNoACs) && manner != Picked {
		return Target{}, fmt.Errorf("%w\nto make ACs of its lines yourself, run specjudge and open it from the list of files", err)
	} else if s == nil {
		return Target{}, err
	}
	d := draft.New(s, baselinePath)
	for _, fault := range d.Content.Faults() {
		if len(s.Stories) > 0 && fault.Name == "" {
			return Target{}, &text.Error{Path: path, Err: fault}
		}
	}
	return routeDraft(ctx, d, r, false)
}

// baselineOfSpec puts a new baseline in dir, if one is named, but never takes
// another spec's there, nor passes over the spec's own.
func baselineOfSpec(specPath, dir string) string {
	usual := spec.BaselinePath(specPath)
	if dir == "" {
		return usual
	}
	named := filepath.Join(dir, evalfile.BaselineName)
	if file, err := baseline.ReadLenient(named); err == nil {
		if _, source := file.CheckSource(); source == "" || fsutil.RealPath(source) == fsutil.RealPath(specPath) {
			return named
		}
		named = filepath.Join(dir, text.Slug(spec.Name(specPath), "spec"), evalfile.BaselineName)
	}
	if !exists(named) && exists(usual) {
		return usual
	}
	return named
}

// ScriptAdvice says what a script can use in place of the app, for a kind of file.
func ScriptAdvice(kind detect.Kind, path string) string {
	const then = "mark, result and report"
	quoted := shellquote.Join(path)
	switch kind {
	case detect.Spec:
		return fmt.Sprintf("`specjudge baseline draft %s`, then baseline freeze, new, %s", quoted, then)
	case detect.Baseline:
		return fmt.Sprintf("`specjudge new %s`, then %s", quoted, then)
	case detect.Report:
		return fmt.Sprintf("`specjudge audit %s`, or import, then %s", quoted, then)
	default:
		return then
	}
}

// Another leads to Setup for a new evaluation of an evaluation's baseline, in
// its folder and for the user.
func Another(ctx context.Context, s workspace.Stored, repo string) (Target, error) {
	d, err := draft.DraftOf(s)
	if err != nil {
		return Target{}, err
	}
	target, err := routeDraft(ctx, d, workspace.Request{Repo: repo, Dir: filepath.Dir(s.Path)}, false)
	// Setup drops the files and the stories that are gone.
	target.Request.Derived, target.Request.Stories = s.Derived, s.Only
	return target, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
