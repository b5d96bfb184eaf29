// Package baseline is the Baseline tab: a spec beside its ACs and checks, to
// edit and freeze before an evaluation, and to read or revise inside one.
package baseline

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/codepane"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// An Editor shows a baseline and, unless it is locked, changes it.
type Editor struct {
	// ReadOnly makes it read-only.
	ReadOnly bool
	// CheckNote, if set, may give a check a note at the right of its row.
	CheckNote func(scoring.CheckRef) string
	// Saver keeps the edits saved.
	Saver *saver.Saver[baseline.Content]

	host    ui.Host
	draft   *draft.Draft
	content baseline.Content
	outline *outline
	split   *splitview.SplitView
	pane    *codepane.Pane
	drafts  dialog.Drafts
}

// New makes an editor that starts with the given content, and saves to the draft.
func New(host ui.Host, draft *draft.Draft, content baseline.Content) *Editor {
	e := &Editor{host: host, draft: draft, pane: codepane.New(host, newSpecSource(draft.Spec))}
	e.split = splitview.New(host, e.pane)
	e.split.Sections = []splitview.Section{section{e}}
	e.split.Start = func() (scoring.Span, bool) { return e.specSpan(1, 1), draft.Spec != nil }
	e.split.Focus = func() codepane.Focus { return codepane.Focus{Kind: scoring.SpecFile} }
	e.split.OnAllJudged = func() {
		host.Notify("Every check is accepted. %s asks to freeze the baseline.", host.KeyFor(keys.Proceed))
	}
	e.pane.Tags = e.tags
	e.Saver = e.newSaver()
	e.show(content)
	return e
}

func (e *Editor) show(content baseline.Content) {
	e.content, e.outline = content, newOutline(e.draft, content)
}

// Content is the baseline as it stands.
func (e *Editor) Content() baseline.Content { return e.content }

// Frozen reports whether the content is that of the last freeze.
func (e *Editor) Frozen() bool { return e.content.FrozenDigest() == e.outline.digest }

// NeedsConversion reports whether the file has yet to be converted to our layout.
func (e *Editor) NeedsConversion() bool { return e.draft.File() != nil && e.draft.File().Foreign }

// Enter goes to what needs the judge most: a fault, what the reader of the spec
// had to say, or the first proposal.
func (e *Editor) Enter() {
	if first := e.outline.rows[0]; first.kind == noteRow && len(e.outline.faults) == 0 {
		e.split.Reveal(first.name)
	} else {
		e.split.Enter()
	}
}

// revealOrEnter goes to an item, or does as Enter if it is gone.
func (e *Editor) revealOrEnter(item scoring.Item) {
	found := e.split.Reveal(item)
	if !found {
		e.Enter()
	}
}

// View draws the list and the spec.
func (e *Editor) View(size ui.Size) []string { return e.split.View(size) }

// Mouse takes an event whose position is relative to the editor's top left corner.
func (e *Editor) Mouse(mouse ui.Mouse) { e.split.Mouse(mouse) }

// KeyHandlers are the keys of the row, the spec and the list.
func (e *Editor) KeyHandlers() []ui.KeyHandler {
	// The pane holds one file, which has no diff and no likely evidence.
	unsuited := []keys.Intent{keys.FindFile, keys.NextChange, keys.PreviousChange, keys.Diff, keys.Editor, keys.Jump}
	handlers := slices.DeleteFunc(e.split.KeyHandlers(), func(handler ui.KeyHandler) bool {
		return slices.Contains(unsuited, handler.Intent)
	})
	// With no spec to move in, those keys move in the list.
	aliases := map[keys.Intent]keys.Intent{keys.NextItem: keys.Down, keys.PreviousItem: keys.Up}
	for _, handler := range handlers {
		if alias, found := aliases[handler.Intent]; found && e.draft.Spec == nil {
			handlers = append(handlers, ui.KeyHandler{Intent: alias, Do: handler.Do})
		}
	}
	own := e.editKeys()
	if e.ReadOnly {
		for i := range own {
			own[i].Label, own[i].Do = "", func() { e.host.ShowError(e.lockedError()) }
		}
		return append(handlers, own...)
	}
	return slices.Concat(own, handlers, []ui.KeyHandler{
		{Intent: keys.Undo, Label: "undo", Do: func() { e.retrace(e.Saver.Undo) }},
		{Intent: keys.Redo, Do: func() { e.retrace(e.Saver.Redo) }},
	})
}

func (e *Editor) lockedError() error {
	return fmt.Errorf("the baseline is frozen; %s starts a revision of it", e.host.KeyFor(keys.Revise))
}

// EditError says what keeps the content from being edited, or is nil.
func (e *Editor) EditError() error {
	switch {
	case e.ReadOnly:
		return e.lockedError()
	case e.NeedsConversion():
		return fmt.Errorf("the baseline is in another layout; %s on the Baseline tab offers to convert it",
			e.host.KeyFor(keys.Proceed))
	case e.outline.unread > 0:
		return fmt.Errorf("a line of the file cannot be read, and saving would lose it; mend it first with %s",
			e.host.KeyFor(keys.EditBaseline))
	default:
		return nil
	}
}

// Change takes one step that can be undone, and starts saving it.
func (e *Editor) Change(label string, content baseline.Content) error {
	if err := e.EditError(); err != nil {
		return err
	}
	e.draft.Edits.Set(label, e.split.Current(), content)
	e.show(content)
	e.Saver.Save()
	return nil
}

// apply takes the content and the error that an edit returned. Unless the edit failed,
// it makes the change and moves the cursor to the named item.
func apply[Name ~string](e *Editor, label string, content baseline.Content, at Name, err error) error {
	if err != nil {
		return err
	}
	if err := e.Change(label, content); err != nil {
		return err
	}
	found := e.split.Reveal(scoring.Item(at))
	if !found {
		e.split.Refresh()
	}
	return nil
}

// report shows the error if there is one, and otherwise the message, which may be empty.
func (e *Editor) report(err error, format string, args ...any) {
	if err != nil {
		e.host.ShowError(err)
	} else if format != "" {
		e.host.Notify(format, args...)
	}
}

// retrace runs an undo or a redo, unless the content may not be edited.
func (e *Editor) retrace(move func(reveal func(scoring.Item))) {
	if err := e.EditError(); err != nil {
		e.host.ShowError(err)
		return
	}
	move(func(at scoring.Item) { e.split.Reveal(at) })
}
