package contract

import (
	"context"
	"errors"
	"io/fs"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A source gives the code pane the review's files as they are on disk. It needs no
// repository, and so has no changes to show.
type source struct {
	review *contract.Review
	roles  map[string]contract.Role
}

func newSource(review *contract.Review) source {
	s := source{review, make(map[string]contract.Role, len(review.Files))}
	for _, file := range review.Files {
		s.roles[file.Path] = file.Role
	}
	return s
}

func (s source) Kind(path string) scoring.FileKind { return s.roles[path].Kind() }

func (source) Changes(context.Context) ([]subject.Change, error) { return nil, nil }

func (source) Hunks(context.Context, string) ([]subject.Hunk, error) { return nil, nil }

func (source) ReadBase(context.Context, string) (*subject.File, error) { return nil, fs.ErrNotExist }

func (s source) Files(context.Context) ([]string, error) {
	paths := make([]string, len(s.review.Files))
	for i, file := range s.review.Files {
		paths[i] = file.Path
	}
	return paths, nil
}

func (s source) Read(_ context.Context, path string) (*subject.File, error) {
	lines, err := s.review.Lines(path)
	if errors.Is(err, text.ErrBinary) {
		return &subject.File{Path: path, Binary: true}, nil
	}
	return &subject.File{Path: path, Lines: lines}, err
}

func (s source) Cite(_ context.Context, span scoring.Span) (scoring.Citation, error) {
	quote, err := s.review.Quote(span)
	return scoring.Citation{Span: span, Text: quote}, err
}

func (s source) Search(ctx context.Context, query subject.Query, found func([]subject.Hit)) (scoring.Search, error) {
	return s.review.Search(ctx, query, found)
}

// hintsFor returns nil for a dimension without criteria, which has no hints.
func hintsFor(review *contract.Review, d contract.Dimension) codepane.HintFinder {
	if len(review.Contract.CriteriaOf(d)) == 0 {
		return nil
	}
	return func(ctx context.Context) ([]codepane.Hint, error) {
		found, err := review.Hints(ctx, d)
		hints := make([]codepane.Hint, len(found))
		for i, hint := range found {
			hints[i] = codepane.Hint{Span: hint.Span, Name: hint.Name}
		}
		return hints, err
	}
}
