package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// routeEvaluation finds the target of an evaluation file with the given content. To avoid parsing it
// twice, it decodes the file only if it may be an import, or there are flags to check against it.
func routeEvaluation(ctx context.Context, path, content string, r workspace.Request, mode OpenMode) (Target, error) {
	itself := Target{Open: func(ctx context.Context) (Opened, error) {
		// Git is asked for the user's name while the caller reads the evaluation.
		isAnothers := sync.OnceValue(func() bool {
			user, err := workspace.JudgeNear(ctx, path, r)
			return err == nil && !workspace.SameName(detect.Judge(content), user)
		})
		go isAnothers()
		return Opened{Path: path, IsAnothers: isAnothers}, nil
	}}
	mustRead := mode == NonInteractive || detect.HasImportOrigin(content)
	if !mustRead && !namesCode(r) && !hasOtherFlags(r) {
		return itself, nil
	}
	e, err := evalfile.Load(path)
	if err != nil {
		return Target{}, err
	}
	if review.IsImport(e) {
		// The import stays unchanged, under its writer's name.
		return ReviewOf(path, r), refuseConflicts(ctx, path, e, withoutReviewer(r))
	}
	return itself, refuseConflicts(ctx, path, e, r)
}

// withoutReviewer drops the flags that describe a review, and so cannot contradict what is reviewed.
func withoutReviewer(r workspace.Request) workspace.Request {
	r.Judge, r.Pass, r.Dir = "", 0, ""
	return r
}

func namesCode(r workspace.Request) bool { return r.Base != "" || r.Head != "" || len(r.Derived) > 0 }

// refuseConflicts fails if a flag contradicts the evaluation.
func refuseConflicts(ctx context.Context, path string, e *scoring.Evaluation, r workspace.Request) error {
	conflicts := flagConflicts(path, e, r)
	if namesCode(r) {
		more, err := repositoryConflicts(ctx, path, e, r)
		if err != nil {
			return err
		}
		conflicts = append(conflicts, more...)
	}
	return conflictError(path, conflicts)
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
	cureByReview        = "start your own from it with `specjudge review`"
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
		found = append(found, conflict{"--judge " + r.Judge, "whose judge is " + e.Judge, cureByReview})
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
