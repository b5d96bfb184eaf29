// Package codepane is the code pane: a code view with the ways of getting to the
// right lines of a subject, and of citing them.
package codepane

import (
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Source is the code being judged: a [subject.Subject], or [Stored]. Its
// methods are called from jobs.
type Source interface {
	Changes(context.Context) ([]subject.Change, error)
	Files(context.Context) ([]string, error)
	Kind(path string) scoring.FileKind
	Read(ctx context.Context, path string) (*subject.File, error)
	ReadBase(ctx context.Context, path string) (*subject.File, error)
	Hunks(ctx context.Context, path string) ([]subject.Hunk, error)
	Search(context.Context, subject.Query, func([]subject.Hit)) (scoring.Search, error)
	Cite(context.Context, scoring.Span) (scoring.Citation, error)
}

// A Focus is the files that a tab is about. Its hits come first.
type Focus struct {
	Kind scoring.FileKind
	// Files, if any, stand in for the changed files of the kind.
	Files []string
}

// A Browser is shared by all the tabs of a screen.
type Browser struct {
	// Tags gives the cited lines of a file. It may be nil.
	Tags  func(path string) []codeview.Tag
	Focus Focus

	host   ui.Host
	source Source
	view   *codeview.View
	// files are those last shown, the current one first.
	files   []*file
	history []scoring.Span
	// shown waits for the file that is being read, and is nil when none is.
	shown  []func()
	search search
	hints  hints
	// listsHits says which of the two the lower pane lists.
	listsHits bool
	panel     ui.Rect
	panelTop  int
	copies    string
}

// New makes a browser on a source.
func New(host ui.Host, source Source) *Browser {
	return &Browser{host: host, source: source, view: codeview.New(host)}
}

// SetSource changes the source, and forgets the files of the last.
func (b *Browser) SetSource(source Source) {
	b.source, b.files, b.history, b.view = source, nil, nil, codeview.New(b.host)
}

// Source is the code being judged.
func (b *Browser) Source() Source { return b.source }

// Span is the selection, or else the cursor's line.
func (b *Browser) Span() (scoring.Span, bool) { return b.view.Span() }

// Selecting reports whether there is a selection.
func (b *Browser) Selecting() bool { return b.view.Selecting() }

// Deselect drops the selection.
func (b *Browser) Deselect() { b.view.Deselect() }

// Show jumps to a span. Line 0 stands for the file's first change.
func (b *Browser) Show(span scoring.Span) { b.jump(span, func() {}) }

// Select jumps to a span and selects it.
func (b *Browser) Select(span scoring.Span) {
	b.jump(span, func() { b.view.Select(span.First, span.Last) })
}

func (b *Browser) jump(span scoring.Span, then func()) {
	const longestHistory = 100
	if here, ok := b.view.Span(); ok && (here.Path != span.Path || b.view.Cursor() != span.First) {
		here.First, here.Last = b.view.Cursor(), b.view.Cursor()
		b.history = append(b.history[max(0, len(b.history)-longestHistory):], here)
	}
	b.open(span, then)
}

func (b *Browser) back() {
	if len(b.history) == 0 {
		b.host.Say("there is no earlier place")
		return
	}
	last := len(b.history) - 1
	b.open(b.history[last], func() {})
	b.history = b.history[:last]
}

func (b *Browser) readBase() {
	if len(b.files) == 0 {
		return
	}
	f, source := b.files[0], b.source
	if !b.view.Removed || f.baseRead || f.deleted == 0 {
		return
	}
	ui.Await(b.host, "reading the base", func(ctx context.Context) (*subject.File, error) {
		return source.ReadBase(ctx, f.doc.Path)
	}, func(base *subject.File) { f.doc.Base, f.baseRead = base.Lines, true })
}

func (b *Browser) toggleDiff() {
	if draw := b.view.Clipped(); draw != nil {
		b.host.Show(dialog.NewPager(b.host, "Removed from "+b.view.Document().Path, draw))
	}
	b.view.Removed = !b.view.Removed
	b.readBase()
	if b.view.Removed && len(b.files) > 0 && b.files[0].deleted == 0 {
		b.host.Say("the diff is on; the change removed no line of this file")
	}
}

// InFocus reports whether the file shown is one that the tab is about.
func (b *Browser) InFocus() bool {
	if len(b.files) == 0 {
		return false
	}
	if len(b.Focus.Files) > 0 {
		return slices.Contains(b.Focus.Files, b.files[0].doc.Path)
	}
	return b.files[0].kind == b.Focus.Kind
}

func (b *Browser) selectBlock() {
	span, ok := b.view.Span()
	if !ok {
		return
	}
	f := b.files[0]
	if f.outline == nil {
		ui.Await(b.host, "outlining", func(context.Context) (*outline.Outline, error) {
			return outline.Parse(f.doc.Path, f.doc.Lines), nil
		}, func(parsed *outline.Outline) {
			f.outline = parsed
			b.selectBlock()
		})
		return
	}
	if !b.view.Selecting() {
		// The first press takes the statement, even if it is only this line.
		for node := range f.outline.Around(span.First, span.Last) {
			span.First, span.Last = node.First, node.Last
		}
		b.view.Select(span.First, span.Last)
	} else if first, last, found := f.outline.Enclosing(span.First, span.Last); found {
		b.view.Select(first, last)
	} else {
		b.host.Say("nothing encloses the selection")
	}
}

func (b *Browser) cancel() {
	if b.view.Selecting() {
		b.view.Deselect()
		return
	}
	b.view.Pattern, b.listsHits = nil, false
	b.search.job.Replace(nil)
}

// Offers are the pane's keys. A finished search is handed to record, if that is set.
func (b *Browser) Offers(record func(scoring.Search)) []ui.Offer {
	var offers []ui.Offer
	if b.hints.find != nil {
		offers = []ui.Offer{
			{Intent: keys.NextHint, Label: "hint", Do: func() { b.stepHint(1) }},
			{Intent: keys.PreviousHint, Do: func() { b.stepHint(-1) }},
		}
	}
	return slices.Concat(offers, b.view.Offers(), []ui.Offer{
		{Intent: keys.Search, Label: "search", Do: func() { b.askSearch(record) }},
		{Intent: keys.FindFile, Label: "file", Do: b.findFile},
		{Intent: keys.Block, Label: "block", Do: b.selectBlock},
		{Intent: keys.NextHit, Do: func() { b.stepHit(1) }},
		{Intent: keys.PreviousHit, Do: func() { b.stepHit(-1) }},
		{Intent: keys.NextChange, Do: func() { b.stepChange(1) }},
		{Intent: keys.PreviousChange, Do: func() { b.stepChange(-1) }},
		{Intent: keys.Back, Do: b.back},
		{Intent: keys.Diff, Do: b.toggleDiff},
		{Intent: keys.Editor, Do: b.openEditor},
		{Intent: keys.Copy, Do: b.copySpan},
		{Intent: keys.Cancel, Do: b.cancel},
	})
}

func (b *Browser) copySpan() {
	if span, ok := b.view.Span(); ok {
		b.host.Copy(span.String())
		b.host.Say("copied %s", span)
	}
}
