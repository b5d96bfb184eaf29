package workspace

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// ResolveRequest validates a request before there is a frozen baseline for [Prepare]. It
// fills in the repository and the judge, and makes the derived spec's paths relative to
// the root. near is the path of the spec or the baseline.
func ResolveRequest(ctx context.Context, near string, r Request) (Request, error) {
	if r.Pass < 0 {
		return r, fmt.Errorf("--pass %d: passes count from 1", r.Pass)
	}
	s, err := subject.Open(ctx, r.options(repositoryFor(r.Repo, near)))
	if err != nil {
		return r, err
	}
	defer func() { _ = s.Close() }()
	r.Repo = s.Root()
	r.Judge, err = Judge(r.Judge, s)
	if err != nil {
		return r, err
	}
	r.Derived, err = DerivedFiles(ctx, s, r.Derived)
	return r, err
}

// A Preview is what a request would judge.
type Preview struct {
	Subject scoring.Subject
	// BaseTitle and HeadTitle are the first lines of the commits' messages.
	BaseTitle, HeadTitle string
	// Notices are those of [StartNotices].
	Notices []string
}

// PreviewRequest compares the commits of a resolved request. specPath may be empty.
func PreviewRequest(ctx context.Context, specPath string, r Request) (Preview, error) {
	options := r.options(r.Repo)
	options.Specs = r.Derived
	if specPath != "" {
		options.Specs = append([]string{fsutil.Relative(r.Repo, specPath)}, r.Derived...)
	}
	s, err := subject.Open(ctx, options)
	if err != nil {
		return Preview{}, err
	}
	defer func() { _ = s.Close() }()
	judged, err := Describe(ctx, s, filepath.Join(r.Repo, evalfile.FolderName))
	if err != nil {
		return Preview{}, err
	}
	return Preview{
		Subject:   judged,
		BaseTitle: CommitTitle(ctx, r.Repo, judged.Base),
		HeadTitle: CommitTitle(ctx, r.Repo, judged.Head),
		Notices:   StartNotices(s, judged),
	}, nil
}

// CommitTitle is the first line of a commit's message, and empty if it cannot be read.
func CommitTitle(ctx context.Context, root string, commit scoring.Commit) string {
	s, err := subject.Reopen(ctx, root, scoring.Subject{Head: commit}, nil, nil)
	if err != nil {
		return ""
	}
	defer func() { _ = s.Close() }()
	if log, _ := s.Log(ctx, 1); len(log) > 0 {
		return log[0].Subject
	}
	return ""
}
