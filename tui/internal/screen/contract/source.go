package contract

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
)

// A source is the manifest's files as they are on disk. It needs no repository,
// and has no changes.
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

func kindOf(role contract.Role) scoring.FileKind {
	switch role {
	case contract.TestRole:
		return scoring.TestFile
	case contract.SourceRole:
		return scoring.CodeFile
	default:
		return scoring.SpecFile
	}
}

func (s source) Kind(path string) scoring.FileKind { return kindOf(s.roles[path]) }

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
	return search(ctx, s.review, s.review.Files, query, found)
}

// search passes over files that hold no text.
func search(ctx context.Context, review *contract.Review, files []contract.File, query subject.Query, found func([]subject.Hit)) (scoring.Search, error) {
	return subject.SearchLoose(ctx, func(yield func(subject.LooseFile) bool) {
		for _, file := range files {
			content, err := review.Content(file)
			if err == nil && !yield(subject.LooseFile{Path: file.Path, Kind: kindOf(file.Role), Text: content}) {
				return
			}
		}
	}, query, found)
}

// requirementID is what contracts, specs and tests call each other by: REQ-001, PROP-12.
var requirementID = text.Pattern(`\b[A-Z]{2,}(?:-[A-Z]+)*-\d+\b`)

// hintsFor gives a dimension's criteria, then the lines elsewhere that name
// them or the requirements that they name.
func hintsFor(review *contract.Review, d contract.Dimension) codepane.HintFinder {
	criteria := review.Contract.CriteriaOf(d)
	if len(criteria) == 0 {
		return nil
	}
	return func(ctx context.Context) ([]codepane.Hint, error) {
		const most = 50
		var hints []codepane.Hint
		var ids []string
		for _, criterion := range criteria {
			hints = append(hints, codepane.Hint{Span: review.Sprint.SpanOf(criterion), Name: string(criterion.ID)})
			ids = slices.Concat(ids, []string{string(criterion.ID)}, requirementID().FindAllString(criterion.Description+" "+criterion.PassThreshold, -1))
		}
		query := subject.Query{Term: `\b(?:` + strings.Join(ids, "|") + `)\b`, Regexp: true}
		_, err := search(ctx, review, review.Files[1:], query, func(hits []subject.Hit) {
			for _, hit := range hits[:min(len(hits), max(0, most-len(hints)))] {
				hints = append(hints, codepane.Hint{Span: scoring.Span{Path: hit.Path, First: hit.Line, Last: hit.Line}, Name: strings.TrimSpace(hit.Text)})
			}
		})
		return hints, err
	}
}
