package codepane

import (
	"context"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

// toggleBase shows the file as it was in the base, where its removed lines can be cited, or comes back.
func (p *Pane) toggleBase() {
	doc := p.view.Document()
	switch {
	case doc == nil:
	case doc.InBase:
		line := otherSide(doc.Hunks, p.view.Cursor())
		p.Show(scoring.Span{Path: p.files[0].laterPath, First: line, Last: line})
	case p.files[0].deleted == 0:
		p.host.Notify("the change removed no line of this file")
	default:
		removal := nearestRemoval(doc.Hunks, p.view.Cursor())
		last := removal.OldFirst + removal.OldCount - 1
		p.Show(scoring.Span{Path: doc.Path, First: removal.OldFirst, Last: last, Base: true})
	}
}

// otherSide is the line of the other version that stands where a line of this one does.
func otherSide(hunks []codeview.Hunk, line int) int {
	other := line
	for _, hunk := range hunks {
		if hunk.NewFirst <= line {
			other = max(hunk.OldFirst, hunk.OldFirst+hunk.OldCount+line-hunk.NewFirst-hunk.NewCount)
		}
	}
	return other
}

func nearestRemoval(hunks []codeview.Hunk, line int) (nearest codeview.Hunk) {
	distance := func(h codeview.Hunk) int { return max(h.NewFirst-line, line-h.NewFirst-h.NewCount, 0) }
	for _, hunk := range hunks {
		if hunk.OldCount > 0 && (nearest.OldCount == 0 || distance(hunk) < distance(nearest)) {
			nearest = hunk
		}
	}
	return nearest
}

// loadBase is [load] for a file of the base. Its hunks are reversed, so that they mark the removed lines.
func loadBase(ctx context.Context, source Source, path string) (*file, []subject.Hunk, error) {
	content, err := source.ReadBase(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	// A file whose changes cannot be read is still worth showing.
	changes, _ := source.Changes(ctx)
	f := &file{kind: source.Kind(content.Path), laterPath: subject.LaterPath(changes, content.Path), baseRead: true}
	f.doc = &codeview.Document{
		Path: content.Path, Lines: content.Lines, InBase: true, Placeholder: "The base has no text in this file.",
	}
	forward, _ := source.Hunks(ctx, f.laterPath)
	reversed := make([]subject.Hunk, len(forward))
	for i, h := range forward {
		reversed[i] = subject.Hunk{OldFirst: h.NewFirst, OldCount: h.NewCount, NewFirst: h.OldFirst, NewCount: h.OldCount}
	}
	return f, reversed, ctx.Err()
}
