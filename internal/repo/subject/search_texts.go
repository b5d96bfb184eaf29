package subject

import (
	"context"
	"iter"

	"github.com/specjudge/specjudge/scoring"
)

// A TextFile is a text that need not be in any repository.
type TextFile struct {
	Path string
	Kind scoring.FileKind
	Text string
}

// SearchTexts is [Subject.Search] over texts that are given to it, in their order.
func SearchTexts(
	ctx context.Context, files iter.Seq[TextFile], query Query, found func([]Hit),
) (scoring.Search, error) {
	matcher, err := newMatcher(query)
	if err != nil {
		return scoring.Search{}, err
	}
	record := scoring.Search{Term: query.Term, Regexp: query.Regexp, Scope: scoring.WholeTree}
	for file := range files {
		if ctx.Err() != nil {
			return scoring.Search{}, ctx.Err()
		}
		var hits []Hit
		for match := range matcher.lines(file.Text) {
			hits = append(hits, Hit{Path: file.Path, Line: match.number, Text: match.clipped(), Kind: file.Kind})
		}
		record.Hits.Add(file.Kind, len(hits))
		if len(hits) > 0 {
			found(hits)
		}
	}
	return record, nil
}
