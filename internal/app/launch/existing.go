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

// routeEvaluation finds the target of an evaluation file. To avoid parsing it twice, it
// reads the file only if mustRead is set or there are flags to check against it.
func routeEvaluation(ctx context.Context, path string, r workspace.Request, mustRead bool) (Target, error) {
	unchanged := Target{Open: func(context.Context) (Opened, error) { return Opened{Path: path}, nil }}
	namesCode := r.Base != "" || r.Head != "" || len(r.Derived) > 0
	if !mustRead && !namesCode && !hasOtherFlags(r) {
		return unchanged, nil
	}
	e, err := evalfile.Load(path)
	if err != nil {
		return Target{}, err
	}
	reviewer := r
	if importer.IsImport(e) {
		// The judge and the pass describe the reviewer, so they cannot contradict the import.
		r.Judge, r.Pass = "", 0
	}
	conflicts := flagConflicts(path, e, r)
	if namesCode {
		more, err := repositoryConflicts(ctx, path, e, r)
		if err != nil {
			return Target{}, err
		}
		conflicts = append(conflicts, more...)
	}
	switch {
	case len(conflicts) > 0:
		return Target{}, conflictError(path, conflicts)
	case importer.IsImport(e):
		return Target{Open: func(ctx context.Context) (Opened, error) {
			return startReview(ctx, path, e, reviewer)
		}}, nil
	default:
		return unchanged, nil
	}
}

// startReview opens the user's review of an imported report. The import itself stays
// unchanged, under its writer's name.
func startReview(ctx context.Context, path string, e *scoring.Evaluation, r workspace.Request) (Opened, error) {
	judge, err := workspace.JudgeNear(ctx, path, r)
	if err != nil {
		return Opened{}, err
	}
	started, err := importer.ReviewImport(path, judge, r.Pass, "")
	notice := fmt.Sprintf("%s's report stays as it was imported; your review is %s.",
		e.Judge, filepath.Base(started.Path))
	return Opened{Path: started.Path, Notices: []string{notice}}, err
}

// A conflict is a command-line flag that contradicts an existing evaluation.
type conflict struct {
	flag string
	// has says what the evaluation has instead, as a relative clause.
	has  string
	cure string
}

const (
	cureOnSetup         = "change it on the Setup tab"
	cureByNewEvaluation = "to start another evaluation, give score the baseline"
)

func conflictError(path string, conflicts []conflict) error {
	errs := make([]error, len(conflicts))
	for i, c := range conflicts {
		errs[i] = text.Errorf(path, 0, "%s contradicts this evaluation, %s; drop the flag, or %s",
			c.flag, c.has, c.cure)
	}
	return errors.Join(errs...)
}

// hasOtherFlags reports whether the request has a flag that flagConflicts checks.
func hasOtherFlags(r workspace.Request) bool {
	return r.Worktree || r.Judge+r.Author+r.Dir != "" || r.Pass != 0 || len(r.Stories) > 0
}

// flagConflicts checks the flags that can be checked without the repository.
func flagConflicts(path string, e *scoring.Evaluation, r workspace.Request) []conflict {
	var found []conflict
	if r.Judge != "" && !workspace.SameName(r.Judge, e.Judge) {
		found = append(found, conflict{"--judge " + r.Judge, "whose judge is " + e.Judge, cureByNewEvaluation})
	}
	if r.Author != "" && !workspace.SameName(r.Author, e.Author) {
		found = append(found, authorConflict(r.Author, e))
	}
	if pass := max(e.Pass, 1); r.Pass != 0 && r.Pass != pass {
		found = append(found, conflict{
			fmt.Sprint("--pass ", r.Pass), fmt.Sprint("which is pass ", pass), cureByNewEvaluation,
		})
	}
	if r.Worktree && !e.Subject.Worktree {
		const cure = "carry it there with `specjudge rejudge --worktree`"
		found = append(found, conflict{"--worktree", "which judges " + e.Subject.Range(), cure})
	}
	if len(r.Stories) > 0 && !sameStories(r.Stories, e) {
		found = append(found, conflict{
			"--story", "which covers " + strings.Join(storyIDs(e), ", "), cureByNewEvaluation,
		})
	}
	if r.Dir != "" && fsutil.RealPath(r.Dir) != fsutil.RealPath(filepath.Dir(path)) {
		found = append(found, conflict{"--dir " + r.Dir, "whose reports go beside it", "move the file"})
	}
	return found
}

func authorConflict(author string, e *scoring.Evaluation) conflict {
	return conflict{"--author " + author, "whose author is " + cmp.Or(e.Author, "not named"), cureOnSetup}
}

func derivedConflict(e *scoring.Evaluation) conflict {
	derived := cmp.Or(strings.Join(e.Derived, ", "), "not named")
	return conflict{"--derived", "whose derived spec is " + derived, cureOnSetup}
}

func repositoryConflicts(
	ctx context.Context, path string, e *scoring.Evaluation, r workspace.Request,
) ([]conflict, error) {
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
	var found []conflict
	judges := "which judges " + e.Subject.Range()
	if r.Head != "" && (named.Head() != e.Subject.Head || e.Subject.Worktree != r.Worktree) {
		found = append(found, conflict{"--head " + r.Head, judges, "carry it there with `specjudge rejudge --head`"})
	}
	if r.Base != "" && named.Base() != e.Subject.Base {
		found = append(found, conflict{"--base " + r.Base, judges, cureByNewEvaluation})
	}
	derived, err := workspace.DerivedFiles(ctx, s, r.Derived)
	if len(derived) > 0 && !sameSet(derived, e.Derived) {
		found = append(found, derivedConflict(e))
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
