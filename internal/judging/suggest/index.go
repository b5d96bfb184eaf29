// Package suggest ranks the likely evidence for a check, offline.
//
// Files are split into passages along their outlines (passages.go) and kept as arrays
// of hashed words (tokens.go). A check becomes a query (query.go), and each passage is
// scored against it with BM25 (score.go). The score is then adjusted by what the judge
// has cited (citations.go), by the kind of passage (priors.go), and by how well that
// kind suits the check (fit.go). The best passages are ordered again by a fitted model
// (rerank.go), and another finds their deciding lines (focus.go). A check as long as a use
// case is answered with whole files in mind (files.go). Scanning the arrays is quick enough,
// so there is no inverted index, and building costs little more than reading the files.
package suggest

import (
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A Hint is a span that may be evidence, with the name of what it lies in.
type Hint struct {
	scoring.Span
	Name string `json:"name,omitempty"`
	// Focus is the part of the span that is likeliest to decide the check.
	Focus Lines `json:"focus"`
}

// An Index holds the passages of a subject. It never changes, so many
// goroutines may use it at once.
type Index struct {
	code, tests, derived corpus
	documents            map[string]*document
	calls                func() *callGraph
	// statements are the requirements and tasks of the derived spec.
	statements []statement
}

// A source is a file to index.
type source struct {
	path string
	kind scoring.FileKind
	// changed is set in the diff surface, and edited if the base has the file too.
	changed, edited bool
}

// Build indexes the diff surface, the unchanged files nearest to it and the
// derived spec. A file that is missing, binary or huge is left out.
func Build(ctx context.Context, s *subject.Subject, derived []string) (*Index, error) {
	sources, err := chooseSources(ctx, s, derived)
	if err != nil {
		return nil, err
	}
	documents := make([]*document, len(sources))
	statements := make([][]statement, len(sources))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0)+1, 8))
	for i, from := range sources {
		group.Go(func() (err error) {
			documents[i], statements[i], err = load(ctx, s, from)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	x := newIndex(slices.DeleteFunc(documents, func(d *document) bool { return d == nil }))
	x.statements = slices.Concat(statements...)
	return x, nil
}

func load(ctx context.Context, s *subject.Subject, from source) (*document, []statement, error) {
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	file, err := s.Read(ctx, from.path)
	if err != nil {
		return nil, nil, fatalError(ctx, err)
	}
	if file.Binary || file.TooLarge {
		return nil, nil, nil
	}
	d := newDocument(from.path, from.kind, file.Lines)
	d.changed = from.changed
	if from.kind == scoring.SpecFile {
		return d, readStatements(from.path, file.Lines), nil
	}
	if from.edited {
		base, err := s.ReadBase(ctx, from.path)
		if err != nil {
			return d, nil, fatalError(ctx, err)
		}
		d.markAdded(file.Lines, base.Lines)
	}
	return d, nil, nil
}

// fatalError returns the error only if the repository itself failed or the work was
// cancelled. A single unreadable file just gives no hints.
func fatalError(ctx context.Context, err error) error {
	if errors.Is(err, subject.ErrUnavailable) && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return ctx.Err()
}

func newIndex(documents []*document) *Index {
	x := &Index{documents: make(map[string]*document, len(documents))}
	for _, d := range documents {
		x.documents[d.path] = d
		for _, p := range d.passages {
			p.prior = priorOf(p)
			c := &x.code
			switch p.role {
			case prose:
				c = &x.derived
			case testCase, testSupport:
				c = &x.tests
			}
			p.place = len(c.passages)
			c.add(p)
		}
	}
	x.calls = sync.OnceValue(func() *callGraph { return newCallGraph(&x.code) })
	return x
}
