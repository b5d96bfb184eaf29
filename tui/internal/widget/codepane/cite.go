package codepane

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// Cite resolves the selection, or else the cursor's line, and drops the selection.
func (b *Browser) Cite(then func(scoring.Citation)) {
	span, ok := b.view.Span()
	if !ok {
		b.host.Refuse(fmt.Errorf("there is no line to cite; open a file with %s, or search with %s", b.host.Key(keys.FindFile), b.host.Key(keys.Search)))
		return
	}
	source, shown := b.source, b.files[0]
	ui.Await(b.host, "citing", func(ctx context.Context) (*scoring.Citation, error) {
		return citeAsShown(ctx, source, span, shown.doc.Lines)
	}, func(citation *scoring.Citation) {
		b.view.Deselect()
		if citation != nil {
			then(*citation)
			return
		}
		shown.compared = false
		b.open(span, func() {
			b.host.Refuse(fmt.Errorf("%s has changed on disk, and is now shown as it is; look again, then cite it", span.Path))
		})
	})
}

// citeAsShown gives nil if a file of the work tree no longer has the lines that
// the judge is looking at.
func citeAsShown(ctx context.Context, source Source, span scoring.Span, shown []string) (*scoring.Citation, error) {
	citation, err := source.Cite(ctx, span)
	if err != nil || citation.Text != strings.Join(shown[span.First-1:span.Last], "\n") {
		if now, readErr := source.Read(ctx, span.Path); readErr == nil && !slices.Equal(now.Lines, shown) {
			return nil, nil
		}
	}
	return &citation, err
}

// CiteAll resolves spans.
func (b *Browser) CiteAll(spans []scoring.Span, then func([]scoring.Citation)) {
	source := b.source
	ui.Await(b.host, "citing", func(ctx context.Context) ([]scoring.Citation, error) {
		citations := make([]scoring.Citation, len(spans))
		for i, span := range spans {
			var err error
			if citations[i], err = source.Cite(ctx, span); err != nil {
				return nil, err
			}
		}
		return citations, nil
	}, then)
}
