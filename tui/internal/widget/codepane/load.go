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

// A file is a document that has been read, with what the pane knows about it.
type file struct {
	doc            *codeview.Document
	kind           scoring.FileKind
	added, deleted int
	outline        *outline.Outline
	// laterPath is the name that a file of the base has in the judged version.
	laterPath string
	// hasHunks is set once the document has its hunks.
	hasHunks, baseRead bool
}

func (f *file) is(path string, inBase bool) bool { return f.doc.Path == path && f.doc.InBase == inBase }

// AfterLoad calls do once no file is being read, so that other work does not delay showing the
// code.
func (p *Pane) AfterLoad(do func()) {
	if !p.loading {
		do()
	} else {
		p.afterLoad = append(p.afterLoad, do)
	}
}

// open shows a span, and first reads its file unless that is cached.
func (p *Pane) open(span scoring.Span, then func()) {
	i := slices.IndexFunc(p.files, func(f *file) bool { return f.is(span.Path, span.Base) && f.hasHunks })
	if i >= 0 {
		p.show(p.files[i], span)
		then()
		return
	}
	source := p.source
	p.loading = true
	read := func(ctx context.Context, post func(func())) {
		showEarly := func(f *file) { post(func() { p.show(f, span) }) }
		f, hunks, err := load(ctx, source, span, showEarly)
		post(func() {
			defer p.finishLoading()
			if err != nil {
				p.host.ShowError(err)
				return
			}
			f.setHunks(hunks)
			p.show(f, span)
			then()
		})
	}
	p.host.StartJob(ui.Job{Label: "reading " + span.Path, BlocksInput: true, OnCancel: p.finishLoading, Run: read})
}

func (p *Pane) finishLoading() {
	waiting := p.afterLoad
	p.loading = false
	p.afterLoad = nil
	for _, do := range waiting {
		do()
	}
}

func (p *Pane) show(f *file, span scoring.Span) {
	const maxCached = 8
	p.files = slices.DeleteFunc(p.files, func(kept *file) bool { return kept.is(f.doc.Path, f.doc.InBase) })
	p.files = append([]*file{f}, p.files[:min(len(p.files), maxCached-1)]...)
	if span.First == 0 && len(f.doc.Hunks) > 0 {
		span.First, span.Last = f.doc.Hunks[0].NewFirst, f.doc.Hunks[0].NewFirst
	}
	p.view.Show(f.doc, span.First, span.Last)
	p.readBase()
}

func (f *file) setHunks(hunks []subject.Hunk) {
	for _, hunk := range hunks {
		f.doc.Hunks = append(f.doc.Hunks, codeview.Hunk(hunk))
		f.added += hunk.NewCount
		f.deleted += hunk.OldCount
	}
	f.hasHunks = true
}

// load reads a file and its hunks. If the hunks take long, it passes the file to showEarly
// meanwhile. They do for a new file, since only the whole diff can tell whether it was renamed.
func load(ctx context.Context, source Source, span scoring.Span, showEarly func(*file)) (*file, []subject.Hunk, error) {
	const showEarlyAfter = 10 * time.Millisecond
	path := span.Path
	if span.Base {
		return loadBase(ctx, source, path)
	}
	f := &file{doc: &codeview.Document{Path: path}, kind: source.Kind(path)}
	content, readErr := source.Read(ctx, path)
	switch {
	case errors.Is(readErr, fs.ErrNotExist):
		f.doc.Placeholder = "The change deleted this file."
	case readErr != nil:
		return nil, nil, readErr
	case content.Binary:
		f.doc.Placeholder = "This is a binary file, so it is not shown."
		return f, nil, nil
	case content.TooLarge:
		f.doc.Placeholder = "This file is over 16 MiB, so it is not shown."
		return f, nil, nil
	default:
		f.doc.Lines = content.Lines
		f.doc.Placeholder = "This file is empty."
		f.doc.Prose = f.kind == scoring.SpecFile
		shownEarly := make(chan struct{})
		timer := time.AfterFunc(showEarlyAfter, func() {
			defer close(shownEarly)
			showEarly(f)
		})
		defer func() {
			if !timer.Stop() {
				<-shownEarly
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
