package subject

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// citeRemoved is [Subject.Cite] for a span of the base, of which the change must have removed a line.
// A renamed file may be given by either name, and is cited by the base's.
func (s *Subject) citeRemoved(ctx context.Context, span scoring.Span) (scoring.Citation, error) {
	changes, err := s.Changes(ctx)
	if err != nil {
		return scoring.Citation{}, err
	}
	file, err := s.ReadBase(ctx, s.fromRoot(span.Path))
	if errors.Is(err, fs.ErrNotExist) {
		return scoring.Citation{}, fmt.Errorf("%w; give the path, from the repository's root, of a file that "+
			"the change deleted or edited", err)
	}
	if err != nil {
		return scoring.Citation{}, err
	}
	span.Path = file.Path
	if span.First < 1 || span.Last < span.First || span.Last > len(file.Lines) {
		return scoring.Citation{}, fmt.Errorf("%s: the base has %s of text in this file; cite lines that it has",
			span, text.Count(len(file.Lines), "line"))
	}
	hunks, err := s.Hunks(ctx, LaterPath(changes, span.Path))
	if err != nil {
		return scoring.Citation{}, err
	}
	removesCited := func(h Hunk) bool {
		return h.OldCount > 0 && h.OldFirst <= span.Last && span.First < h.OldFirst+h.OldCount
	}
	if !slices.ContainsFunc(hunks, removesCited) {
		return scoring.Citation{}, fmt.Errorf("%s: the change removed none of these lines; cite them in %s",
			span, s.version())
	}
	return scoring.Citation{Span: span, Text: strings.Join(file.Lines[span.First-1:span.Last], "\n")}, nil
}

// LaterPath gives the name that a file of the base has after the changes.
func LaterPath(changes []Change, basePath string) string {
	for _, change := range changes {
		if change.OldPath == basePath {
			return change.Path
		}
	}
	return basePath
}
