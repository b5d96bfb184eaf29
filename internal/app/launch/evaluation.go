package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// routeEvaluation leaves the reading to the screen, unless there is something
// to look at first: an evaluation is not to be parsed twice.
func routeEvaluation(ctx context.Context, path string, r workspace.Request, mustRead bool) (Target, error) {
	asItIs := Target{Open: func(context.Context) (Opened, error) { return Opened{Path: path}, nil }}
	namesCode := r.Base != "" || r.Head != "" || len(r.Derived) > 0
	if !mustRead && !namesCode && !r.Worktree && r.Judge+r.Author+r.Dir == "" && r.Pass == 0 && len(r.Stories) == 0 {
		return asItIs, nil
	}
	e, err := evalfile.Load(path)
	if err != nil {
		return Target{}, err
	}
	person := r
	if importer.IsImport(e) {
		// These two are the reviewer's.
		r.Judge, r.Pass = "", 0
	}
	clashes := clashesOf(path, e, r)
	if namesCode {
		more, err := clashesInRepository(ctx, path, e, r)
		if err != nil {
			return Target{}, err
		}
		clashes = append(clashes, more...)
	}
	switch {
	case len(clashes) > 0:
		return Target{}, refusal(path, clashes)
	case importer.IsImport(e):
		return Target{Open: func(ctx context.Context) (Opened, error) { return review(ctx, path, e, person) }}, nil
	default:
		return asItIs, nil
	}
}

// review leaves an imported report as it stands, under its writer's name.
func review(ctx context.Context, path string, e *scoring.Evaluation, r workspace.Request) (Opened, error) {
	judge, err := workspace.JudgeNear(ctx, path, r)
	if err != nil {
		return Opened{}, err
	}
	started, err := importer.ReviewImport(path, judge, r.Pass, "")
	notice := fmt.Sprintf("%s's report stays as it was imported; your review is %s.", e.Judge, filepath.Base(started.Path))
	return Opened{Path: started.Path, Notices: []string{notice}}, err
}

// A clash is a flag that says one thing where an evaluation says another.
type clash struct{ flag, has, cure string }

const (
	cureOnSetup = "change it on the Setup tab"
	cureAnew    = "to start another evaluation, give score the baseline"
)

func refusal(path string, clashes []clash) error {
	errs := make([]error, len(clashes))
	for i, c := range clashes {
		errs[i] = text.Errorf(path, 0, "%s contradicts this evaluation, %s; drop the flag, or %s", c.flag, c.has, c.cure)
	}
	return errors.Join(errs...)
}

func clashesOf(path string, e *scoring.Evaluation, r workspace.Request) []clash {
	var found []clash
	add := func(clashes bool, c clash) {
		if clashes {
			found = append(found, c)
		}
	}
	add(r.Judge != "" && !workspace.SameName(r.Judge, e.Judge), clash{"--judge " + r.Judge, "whose judge is " + e.Judge, cureAnew})
	add(r.Author != "" && !workspace.SameName(r.Author, e.Author), authorClash(r.Author, e))
	add(r.Pass != 0 && r.Pass != max(e.Pass, 1), clash{fmt.Sprint("--pass ", r.Pass), fmt.Sprint("which is pass ", max(e.Pass, 1)), cureAnew})
	add(r.Worktree && !e.Subject.Worktree, clash{"--worktree", "which judges " + e.Subject.Range(), "carry it there with `specjudge rejudge --worktree`"})
	add(len(r.Stories) > 0 && !sameStories(r.Stories, e), clash{"--story", "which covers " + strings.Join(storyIDs(e), ", "), cureAnew})
	add(r.Dir != "" && fsutil.RealPath(r.Dir) != fsutil.RealPath(filepath.Dir(path)), clash{"--dir " + r.Dir, "whose reports go beside it", "move the file"})
	return found
}

func authorClash(author string, e *scoring.Evaluation) clash {
	return clash{"--author " + author, "whose author is " + cmp.Or(e.Author, "not named"), cureOnSetup}
}

func derivedClash(e *scoring.Evaluation) clash {
	return clash{"--derived", "whose derived spec is " + cmp.Or(strings.Join(e.Derived, ", "), "not named"), cureOnSetup}
}

func clashesInRepository(ctx context.Context, path string, e *scoring.Evaluation, r workspace.Request) ([]clash, error) {
	s, err := workspace.Connect(ctx, path, e, r.Repo)
	if err != nil {
		return nil, err
	}
	defer func() { _ = s.Close() }()
	named, err := subject.Open(ctx, subject.Options{Repo: s.Root(), Base: r.Base, Head: r.Head, Worktree: r.Worktree})
	if err != nil {
		return nil, err
	}
	defer func() { _ = named.Close() }()
	var found []clash
	judges := "which judges " + e.Subject.Range()
	if r.Head != "" && (named.Head() != e.Subject.Head || e.Subject.Worktree != r.Worktree) {
		found = append(found, clash{"--head " + r.Head, judges, "carry it there with `specjudge rejudge --head`"})
	}
	if r.Base != "" && named.Base() != e.Subject.Base {
		found = append(found, clash{"--base " + r.Base, judges, cureAnew})
	}
	derived, err := workspace.DerivedFiles(ctx, s, r.Derived)
	if len(derived) > 0 && !sameSet(derived, e.Derived) {
		found = append(found, derivedClash(e))
	}
	return found, err
}

func storyIDs(e *scoring.Evaluation) []string {
	var ids []string
	for _, story := range e.JudgedStories() {
		ids = append(ids, strings.ToUpper(string(story.ID)))
	}
	return ids
}

func sameStories(written []scoring.StoryID, e *scoring.Evaluation) bool {
	ids := make([]string, len(written))
	for i, id := range written {
		ids[i] = strings.ToUpper(string(id))
	}
	return sameSet(ids, storyIDs(e))
}

func sameSet(a, b []string) bool {
	sorted := func(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
	return slices.Equal(sorted(a), sorted(b))
}
