package cite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// resolveRemoved finds a citation of the base. Only a changed file has removed lines, so a shortened
// path is looked for among those.
func (r *Resolver) resolveRemoved(ctx context.Context, written reportparse.Citation) (scoring.Citation, error) {
	span := written.Span
	fitting := filter(r.basePaths, func(file string) bool { return file == span.Path || file == written.SpacedPath })
	if len(fitting) == 0 && !written.FromRoot {
		fitting = filter(r.basePaths, func(file string) bool { return endsWith(file, []string{span.Path}) })
	}
	if len(fitting) > 1 {
		message := fmt.Sprintf("%s: %d files have this name: %s",
			text.Name(span.String()), len(fitting), text.ListFew(fitting))
		return scoring.Citation{}, &Error{Ambiguous, message}
	}
	if len(fitting) == 1 {
		span.Path = fitting[0]
	}
	citation, err := r.subject.Cite(ctx, span)
	switch {
	case errors.Is(err, subject.ErrUnavailable), ctx.Err() != nil:
		r.failure = cmp.Or(r.failure, err, ctx.Err())
		return scoring.Citation{}, r.failure
	case errors.Is(err, fs.ErrNotExist):
		return scoring.Citation{}, &Error{Missing, err.Error()}
	case err != nil:
		return scoring.Citation{}, &Error{BadLines, err.Error()}
	}
	return citation, nil
}
