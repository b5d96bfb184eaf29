package audit

import (
	"cmp"
	"context"
	"errors"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/judging/cite"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// WithRecordedCommits fills in the commits that a report records or names, unless the user named a version.
func WithRecordedCommits(options subject.Options, r *reportparse.Report) (_ subject.Options, changed bool) {
	head := cmp.Or(string(r.Head), r.MentionedCommit)
	if options.Head != "" || options.Worktree || head == "" {
		return options, false
	}
	options.Worktree = r.Worktree
	if !r.Worktree {
		options.Head = head
	}
	options.Base = cmp.Or(options.Base, string(r.Base), r.MentionedBase)
	return options, true
}

// A Repository opens each version once, however many reports are audited in it.
type Repository struct {
	Options subject.Options
	open    map[version]*cite.Resolver
}

type version struct {
	base, head string
	worktree   bool
}

// ResolverFor gives the resolver for the version that the report records or, if it
// records none that the repository has, for the one that the options name.
func (repo *Repository) ResolverFor(ctx context.Context, r *reportparse.Report) (*cite.Resolver, error) {
	options, recorded := WithRecordedCommits(repo.Options, r)
	resolver, err := repo.openVersion(ctx, options)
	if recorded && errors.Is(err, subject.ErrUnavailable) {
		return repo.openVersion(ctx, repo.Options)
	}
	return resolver, err
}

func (repo *Repository) openVersion(ctx context.Context, options subject.Options) (*cite.Resolver, error) {
	key := version{options.Base, options.Head, options.Worktree}
	if resolver := repo.open[key]; resolver != nil {
		return resolver, nil
	}
	s, err := subject.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	resolver, err := cite.NewResolver(ctx, s)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	if repo.open == nil {
		repo.open = map[version]*cite.Resolver{}
	}
	repo.open[key] = resolver
	return resolver, nil
}

// Close releases every version that was opened.
func (repo *Repository) Close() {
	for _, resolver := range repo.open {
		_ = resolver.Subject().Close()
	}
}

// File reads a report and audits it. With a nil repository its citations are
// taken on trust.
func File(ctx context.Context, path string, repo *Repository) (*Result, error) {
	r, err := reportparse.Read(path)
	if err != nil {
		return nil, err
	}
	var resolver *cite.Resolver
	if repo != nil {
		resolver, err = repo.ResolverFor(ctx, r)
		if err != nil {
			return nil, err
		}
	}
	return Check(ctx, r, resolver)
}
