package codepane

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

type file struct {
	doc            *codeview.Document
	kind           scoring.FileKind
	added, deleted int
	outline        *outline.Outline
	// compared is set once the document has its hunks.
	compared, baseRead bool
}

// WhenShown calls do once no file is being read, so that other work does not
// keep the code from the screen.
func (b *Browser) WhenShown(do func()) {
	if b.shown == nil {
		do()
	} else {
		b.shown = append(b.shown, do)
	}
}

func (b *Browser) open(span scoring.Span, then func()) {
	if i := slices.IndexFunc(b.files, func(f *file) bool { return f.doc.Path == span.Path && f.compared }); i >= 0 {
		b.show(b.files[i], span)
		then()
		return
	}
	source := b.source
	b.shown = append(b.shown, func() {})
	b.host.Start(ui.Job{Label: "reading " + span.Path, Holds: true, Cancelled: b.loaded, Run: func(ctx context.Context, post func(func())) {
		f, hunks, err := load(ctx, source, span.Path, func(f *file) { post(func() { b.show(f, span) }) })
		post(func() {
			defer b.loaded()
			if err != nil {
				b.host.Refuse(err)
				return
			}
			f.take(hunks)
			b.show(f, span)
			then()
		})
	}})
}

func (b *Browser) loaded() {
	waiting := b.shown
	b.shown = nil
	for _, do := range waiting {
		do()
	}
}

func (b *Browser) show(f *file, span scoring.Span) {
	const mostKept = 8
	b.files = slices.DeleteFunc(b.files, func(kept *file) bool { return kept.doc.Path == f.doc.Path })
	b.files = append([]*file{f}, b.files[:min(len(b.files), mostKept-1)]...)
	if span.First == 0 && len(f.doc.Hunks) > 0 {
		span.First, span.Last = f.doc.Hunks[0].NewFirst, f.doc.Hunks[0].NewFirst
	}
	b.view.Show(f.doc, span.First, span.Last)
	b.readBase()
}

func (f *file) take(hunks []subject.Hunk) {
	for _, hunk := range hunks {
		f.doc.Hunks = append(f.doc.Hunks, codeview.Hunk(hunk))
		f.added, f.deleted = f.added+hunk.NewCount, f.deleted+hunk.OldCount
	}
	f.compared = true
}

// load hands the file to early if its hunks take long, as those of a new file
// do: it may be a renamed one, which only the whole diff can tell.
func load(ctx context.Context, source Source, path string, early func(*file)) (*file, []subject.Hunk, error) {
	const patience = 10 * time.Millisecond
	f := &file{doc: &codeview.Document{Path: path}, kind: source.Kind(path)}
	content, readErr := source.Read(ctx, path)
	switch {
	case errors.Is(readErr, fs.ErrNotExist):
		f.doc.Instead = "The change deleted this file."
	case readErr != nil:
		return nil, nil, readErr
	case content.Binary:
		f.doc.Instead = "This is a binary file, so it is not shown."
		return f, nil, nil
	case content.TooLarge:
		f.doc.Instead = "This file is over 16 MiB, so it is not shown."
		return f, nil, nil
	default:
		f.doc.Lines, f.doc.Instead, f.doc.Prose = content.Lines, "This file is empty.", f.kind == scoring.SpecFile
		handed := make(chan struct{})
		timer := time.AfterFunc(patience, func() {
			defer close(handed)
			early(f)
		})
		defer func() {
			if !timer.Stop() {
				<-handed
			}
		}()
	}
	// A file whose base cannot be read is still worth showing.
	hunks, _ := source.Hunks(ctx, path)
	if readErr != nil && len(hunks) == 0 {
		return nil, nil, readErr
	}
	return f, hunks, ctx.Err()
}
