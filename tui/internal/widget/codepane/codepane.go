// Package codepane is the pane that shows the code being judged. Around a code view it adds opening
// files, searching, stepping through changes and likely evidence, and citing lines.
package codepane

import (
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/navigate"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Source is the code being judged: a [subject.Subject], or the lines that an evaluation
// stores. Its methods are called from jobs.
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

// A Focus is the files that a tab is about. Search hits in them are listed first.
type Focus struct {
	Kind scoring.FileKind
	// Files, if any, replace the changed files of the kind.
	Files []string
}

// A Pane is the code pane. All the tabs of a screen share one.
type Pane struct {
	// Tags returns the cited lines of a file. It may be nil.
	Tags  func(path string) []codeview.Tag
	Focus Focus
	// WholeScreen is set while the pane is to be drawn without the list beside it.
	WholeScreen bool

	host   ui.Host
	source Source
	view   *codeview.View
	// files caches the files last shown, the current one first.
	files []*file
	// history holds the places to jump back to, the latest last.
	history []scoring.Span
	// loading is set while a file is being read, and afterLoad is what waits for it.
	loading   bool
	afterLoad []func()
	search    search
	hints     hints
	navigator *navigate.Navigator
	// searchedName is the name that was last searched for with one key.
	searchedName navigate.Name
	// listsHits is set while the panel under the code lists search hits instead of hints.
	listsHits bool
	panel     ui.Rect
	panelTop  int
	// editorDir is the temporary folder of the copies that were opened in an editor.
	editorDir string
}

// New makes a pane that shows a source.
func New(host ui.Host, source Source) *Pane {
	return &Pane{host: host, source: source, view: codeview.New(host)}
}

// SetSource changes the source, and forgets the files of the last.
func (p *Pane) SetSource(source Source) {
	p.source = source
	p.files = nil
	p.history = nil
	p.navigator = nil
	p.view = codeview.New(p.host)
}

// Source is the code being judged.
func (p *Pane) Source() Source { return p.source }

// Span is the selection, or else the cursor's line.
func (p *Pane) Span() (scoring.Span, bool) { return p.view.Span() }

// Selecting reports whether there is a selection.
func (p *Pane) Selecting() bool { return p.view.Selecting() }

// Deselect drops the selection.
func (p *Pane) Deselect() { p.view.Deselect() }

// Show jumps to a span. Line 0 stands for the file's first change.
func (p *Pane) Show(span scoring.Span) { p.jump(span, func() {}) }

// Select jumps to a span and selects it.
func (p *Pane) Select(span scoring.Span) {
	p.jump(span, func() { p.view.Select(span.First, span.Last) })
}

// jump opens a span, and adds the current place to the history.
func (p *Pane) jump(span scoring.Span, then func()) {
	const maxHistory = 100
	here, ok := p.view.Span()
	sameFile := here.Path == span.Path && here.Base == span.Base
	if ok && (!sameFile || p.view.Cursor() != span.First) {
		here.First, here.Last = p.view.Cursor(), p.view.Cursor()
		p.history = append(p.history[max(0, len(p.history)-maxHistory):], here)
	}
	p.open(span, then)
}

func (p *Pane) back() {
	if len(p.history) == 0 {
		p.host.Notify("there is no earlier place")
		return
	}
	last := len(p.history) - 1
	p.open(p.history[last], func() {})
	p.history = p.history[:last]
}

// readBase reads the current file as it was before the change, if its removed lines are to be
// shown.
func (p *Pane) readBase() {
	if len(p.files) == 0 {
		return
	}
	f, source := p.files[0], p.source
	if !p.view.ShowRemoved || f.baseRead || f.deleted == 0 {
		return
	}
	ui.Await(p.host, "reading the base", func(ctx context.Context) (*subject.File, error) {
		return source.ReadBase(ctx, f.doc.Path)
	}, func(base *subject.File) {
		f.doc.Base = base.Lines
		f.baseRead = true
	})
}

func (p *Pane) toggleDiff() {
	if draw := p.view.Clipped(); draw != nil {
		p.host.OpenDialog(dialog.NewPager(p.host, "Removed from "+p.view.Document().Path, draw))
	}
	p.view.ShowRemoved = !p.view.ShowRemoved
	p.readBase()
	if p.view.ShowRemoved && len(p.files) > 0 && p.files[0].deleted == 0 {
		p.host.Notify("the diff is on; the change removed no line of this file")
	}
}

// InFocus reports whether the file shown is one that the tab is about.
func (p *Pane) InFocus() bool {
	if len(p.files) == 0 {
		return false
	}
	if len(p.Focus.Files) > 0 {
		return slices.Contains(p.Focus.Files, p.files[0].doc.Path)
	}
	return p.files[0].kind == p.Focus.Kind
}

// selectBlock selects the statement at the cursor, or widens the selection to the block around it.
func (p *Pane) selectBlock() {
	span, ok := p.view.Span()
	if !ok {
		return
	}
	f := p.files[0]
	if f.outline == nil {
		ui.Await(p.host, "outlining", func(context.Context) (*outline.Outline, error) {
			return outline.Parse(f.doc.Path, f.doc.Lines), nil
		}, func(parsed *outline.Outline) {
			f.outline = parsed
			p.selectBlock()
		})
		return
	}
	if !p.view.Selecting() {
		// The first press takes the statement, even if it is only this line.
		for node := range f.outline.Around(span.First, span.Last) {
			span.First, span.Last = node.First, node.Last
		}
		p.view.Select(span.First, span.Last)
	} else if first, last, found := f.outline.Enclosing(span.First, span.Last); found {
		p.view.Select(first, last)
	} else {
		p.host.Notify("nothing encloses the selection")
	}
}

// cancel drops the selection, or else ends the search.
func (p *Pane) cancel() {
	if p.view.Selecting() {
		p.view.Deselect()
		return
	}
	p.view.Pattern, p.listsHits = nil, false
	p.search.job.Replace(nil)
}

// KeyHandlers returns the handlers of the pane's keys. A finished search is passed to record, which may
// be nil.
func (p *Pane) KeyHandlers(record func(scoring.Search)) []ui.KeyHandler {
	var handlers []ui.KeyHandler
	if p.hints.find != nil {
		handlers = []ui.KeyHandler{
			{Intent: keys.NextHint, Label: "hint", Do: func() { p.stepHint(1) }},
			{Intent: keys.PreviousHint, Do: func() { p.stepHint(-1) }},
		}
	}
	return slices.Concat(handlers, p.view.KeyHandlers(), []ui.KeyHandler{
		{Intent: keys.Search, Label: "search", Do: func() { p.askSearch(record) }},
		{Intent: keys.FindFile, Label: "file", Do: p.findFile},
		{Intent: keys.SelectBlock, Label: "block", Do: p.selectBlock},
		{Intent: keys.NextHit, Do: func() { p.stepHit(1) }},
		{Intent: keys.PreviousHit, Do: func() { p.stepHit(-1) }},
		{Intent: keys.NextChange, Do: func() { p.stepChange(1) }},
		{Intent: keys.PreviousChange, Do: func() { p.stepChange(-1) }},
		{Intent: keys.Back, Do: p.back},
		{Intent: keys.Diff, Do: p.toggleDiff},
		{Intent: keys.ShowBase, Do: p.toggleBase},
		{Intent: keys.Editor, Do: p.openEditor},
		{Intent: keys.Copy, Do: p.copySpan},
		{Intent: keys.Cancel, Do: p.cancel},
	}, p.followHandlers())
}

func (p *Pane) copySpan() {
	if span, ok := p.view.Span(); ok {
		p.host.Copy(span.String())
	}
}
