// Package launch decides what opening a file leads to: an evaluation to resume
// or create, or a baseline that must first be set up and frozen. It asks the
// user nothing; the screens do that.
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

// An OpenMode says how the user chose a file.
type OpenMode int

// The open modes.
const (
	// FromCommandLine refuses a file that has a fault.
	FromCommandLine OpenMode = iota
	// FromPicker is for a file chosen in the app. A file with faults that can be
	// mended there is opened, and a new evaluation goes through Setup.
	FromPicker
	// NonInteractive is FromCommandLine without a terminal to ask questions on.
	NonInteractive
)

// Opened is an evaluation file that is ready to be judged, with notices for its judge.
type Opened struct {
	Path    string
	Notices []string
	// IsAnothers reports whether the evaluation is another judge's. It is nil for the user's own.
	IsAnothers func() bool
}

// A Target is what opening a file leads to. Finding a target writes nothing.
type Target struct {
	Kind detect.Kind
	// Open is set if the file leads straight to an evaluation. It may create the file.
	Open func(context.Context) (Opened, error)

	// Without Open, Draft is the baseline to set up, and Request is the resolved
	// request for its evaluation.
	Draft   *draft.Draft
	Request workspace.Request
	// SkipSetup is set when the command line has answered all that Setup would ask.
	SkipSetup bool
	// Resumed is set if Request holds the choices from an earlier visit to Setup.
	Resumed *Choices
}

// Route detects the kind of a file and finds its target.
func Route(ctx context.Context, path string, r workspace.Request, mode OpenMode) (Target, error) {
	kind, content, err := detect.Read(path, spec.HasKnownLayout)
	if err != nil {
		return Target{}, err
	}
	var target Target
	switch kind {
	case detect.Evaluation:
		target, err = routeEvaluation(ctx, path, content, r, mode)
	case detect.Report:
		target, err = routeReport(ctx, path, r, mode)
	case detect.Baseline:
		target, err = routeBaseline(ctx, path, content, r, mode)
	default:
		target, err = routeSpec(ctx, path, content, r, mode)
	}
	target.Kind = kind
	return target, err
}

func routeReport(ctx context.Context, path string, r workspace.Request, mode OpenMode) (Target, error) {
	if mode == NonInteractive {
		_, err := importer.Prepare(ctx, path, importer.Request{Request: r})
		return Target{}, err
	}
	return reviewTarget(path, r, reportSource), nil
}

func routeBaseline(ctx context.Context, path, content string, r workspace.Request, mode OpenMode) (Target, error) {
	file, err := baseline.Parse(path, content)
	if err != nil {
		return Target{}, err
	}
	if err := file.Err(); err != nil && mode != FromPicker {
		return Target{}, err
	}
	if err := file.NotFrozen(); err != nil && mode == NonInteractive {
		return Target{}, err
	}
	return routeBaselineFile(ctx, file, "", r, mode != FromPicker)
}

// routeBaselineFile finds the target of a baseline on disk. specPath is used if the
// baseline records no spec.
func routeBaselineFile(
	ctx context.Context, file *baseline.File, specPath string, r workspace.Request, skipSetup bool,
) (Target, error) {
	if file.NotFrozen() == nil && len(file.Faults) == 0 {
		plan, err := Locate(ctx, file.Baseline, file.Path, r)
		if err != nil && skipSetup {
			return Target{}, err
		}
		if err == nil && plan.needsNoQuestion(skipSetup) {
			return Target{Open: plan.Open}, plan.Adopt()
		}
	}
	return routeDraft(ctx, draft.OfFile(file, specPath), r, skipSetup)
}

func routeDraft(ctx context.Context, d *draft.Draft, r workspace.Request, skipSetup bool) (Target, error) {
	if target, found := resumeSetup(ctx, d, r); found {
		return target, nil
	}
	resolved, err := workspace.ResolveRequest(ctx, d.Path, r)
	namesCommits := r.Head != "" || r.Base != ""
	if err != nil && !skipSetup && !namesCommits {
		// With no commit yet, there is only the work tree to judge.
		r.Worktree = true
		if onWorktree, worktreeErr := workspace.ResolveRequest(ctx, d.Path, r); worktreeErr == nil {
			resolved, err = onWorktree, nil
		}
	}
	if err != nil {
		return Target{}, err
	}
	resolved.Stories, err = resolveStories(d.Content.Baseline, resolved.Stories)
	return Target{Draft: d, Request: resolved, SkipSetup: skipSetup}, err
}

// resolveStories checks the ids given with --story, and spells them as the baseline does.
func resolveStories(b scoring.Baseline, written []scoring.StoryID) ([]scoring.StoryID, error) {
	var ids []scoring.StoryID
	known := map[string]scoring.StoryID{}
	for _, story := range b.Stories {
		known[strings.ToUpper(string(story.ID))] = story.ID
	}
	for _, name := range written {
		id, found := known[strings.ToUpper(string(name))]
		if !found {
			return nil, fmt.Errorf("--story %s: there is no such story; "+
				"leave the flag out, and choose on the Setup tab", name)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func routeSpec(ctx context.Context, path, content string, r workspace.Request, mode OpenMode) (Target, error) {
	baselinePath := baselineOfSpec(path, r.Dir)
	file, err := baseline.ReadLenient(baselinePath)
	if err == nil {
		return routeBaselineFile(ctx, file, path, r, false)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return Target{}, err
	}
	s, err := spec.Parse(path, content)
	if errors.Is(err, spec.ErrNoACs) && mode != FromPicker {
		return Target{}, fmt.Errorf("%w\nto make ACs of its lines yourself, "+
			"run specjudge and open it from the list of files", err)
	}
	if s == nil {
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

// baselineOfSpec chooses the path of a spec's baseline. If dir is named, a new baseline
// goes there, unless the spec already has one in its usual place. Where dir holds another
// spec's baseline, this one gets a subfolder.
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

// ScriptAdvice names the commands that a script can use on a file in place of the app.
func ScriptAdvice(kind detect.Kind, path string) string {
	const laterCommands = "mark, result and report"
	quoted := shellquote.Join(path)
	switch kind {
	case detect.Spec:
		return fmt.Sprintf("`specjudge baseline draft %s`, then baseline freeze, new, %s", quoted, laterCommands)
	case detect.Baseline:
		return fmt.Sprintf("`specjudge new %s`, then %s", quoted, laterCommands)
	case detect.Report:
		return fmt.Sprintf("`specjudge audit %s`, or import or review, then %s", quoted, laterCommands)
	default:
		return laterCommands
	}
}

// NewEvaluationOf leads to Setup, for the user to start a new evaluation with the baseline
// and the folder of an existing one.
func NewEvaluationOf(ctx context.Context, s workspace.Stored, repo string) (Target, error) {
	d, err := draft.OfEvaluation(s)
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
