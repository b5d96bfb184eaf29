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

// Cite turns the selection, or else the cursor's line, into a citation, and drops the selection.
func (p *Pane) Cite(then func(scoring.Citation)) {
	span, ok := p.view.Span()
	if !ok {
		p.host.ShowError(fmt.Errorf("there is no line to cite; open a file with %s, or search with %s",
			p.host.KeyFor(keys.FindFile), p.host.KeyFor(keys.Search)))
		return
	}
	source, shown := p.source, p.files[0]
	ui.Await(p.host, "citing", func(ctx context.Context) (*scoring.Citation, error) {
		return citeAsShown(ctx, source, span, shown.doc.Lines)
	}, func(citation *scoring.Citation) {
		p.view.Deselect()
		if citation != nil {
			then(*citation)
			return
		}
		shown.hasHunks = false // This makes open read the file again.
		p.open(span, func() {
			err := fmt.Errorf("%s has changed on disk, and is now shown as it is; look again, then cite it", span.Path)
			p.host.ShowError(err)
		})
	})
}

// citeAsShown returns nil if a file of the work tree no longer has the lines that
// the judge is looking at.
func citeAsShown(ctx context.Context, source Source, span scoring.Span, shown []string) (*scoring.Citation, error) {
	citation, err := source.Cite(ctx, span)
	differs := err != nil || citation.Text != strings.Join(shown[span.First-1:span.Last], "\n")
	if differs && !span.Base {
		if now, readErr := source.Read(ctx, span.Path); readErr == nil && !slices.Equal(now.Lines, shown) {
			return nil, nil
		}
	}
	return &citation, err
}

// CiteAll turns spans into citations.
func (p *Pane) CiteAll(spans []scoring.Span, then func([]scoring.Citation)) {
	source := p.source
	ui.Await(p.host, "citing", func(ctx context.Context) ([]scoring.Citation, error) {
		citations := make([]scoring.Citation, len(spans))
		for i, span := range spans {
			var err error
			citations[i], err = source.Cite(ctx, span)
			if err != nil {
				return nil, err
			}
		}
		return citations, nil
	}, then)
}
