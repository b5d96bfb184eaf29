package baseline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Tab is the Baseline tab of an open evaluation. It shows the evaluation's
// own baseline, or else a revision that is being made in the baseline's file.
type Tab struct {
	session *session.Session
	// editor is nil until the tab is first entered.
	editor   *Editor
	revising bool
	digest   func() scoring.Digest
	// reopened are the verdicts that the revision would reopen, as of a digest.
	reopened   map[scoring.CheckRef]bool
	reopenedAt scoring.Digest
	// notices say how the spec and the file differ from what the evaluation was made with.
	notices []string
	// moved puts a "!" on the tab before it has been entered, while notices is not known yet.
	moved   bool
	shown   bool
	bodyTop int
}

// NewTab makes the tab.
func NewTab(s *session.Session) *Tab {
	digest := session.Memo(s, func() scoring.Digest { return s.Evaluation().Baseline.Digest() })
	return &Tab{session: s, digest: digest}
}

// MarkOutdated notes that the baseline's file or its spec has changed since the evaluation began.
func (t *Tab) MarkOutdated() { t.moved = true }

// Progress is "!" during a revision, and when the spec or the baseline's file has changed.
func (t *Tab) Progress() string {
	unseenChange := t.editor == nil && t.moved
	if unseenChange || t.revising || len(t.notices) > 0 {
		return "!"
	}
	return ""
}

// HasOpen is never true: nothing here awaits a verdict.
func (*Tab) HasOpen() bool { return false }

// Reveal finds nothing, since checks are judged on other tabs.
func (*Tab) Reveal(scoring.Item) bool { return false }

// Current is no item of the evaluation.
func (*Tab) Current() scoring.Item { return "" }

// Leave implements the tab.
func (t *Tab) Leave() { t.shown = false }

// Enter reads the spec and the file again, unless a revision is under way.
func (t *Tab) Enter() {
	t.shown = true
	if !t.revising {
		t.load(func(error) {})
	}
}

// load shows the evaluation's own baseline. then gets the error from reading the file, if there was one.
func (t *Tab) load(then func(error)) {
	if !t.revising {
		t.read(then)
		return
	}
	t.editor.whenSaved(func() {
		t.editor.report(t.editor.Saver.Close(), "")
		t.read(then)
	})
}

func (t *Tab) read(then func(error)) {
	type loaded struct {
		draft *draft.Draft
		err   error
	}
	host, before := t.session.Host, t.editor
	stored := workspace.Stored{Path: t.session.Path(), Evaluation: t.session.Snapshot()}
	ui.Await(host, "reading the baseline", func(context.Context) (loaded, error) {
		draft, err := draft.OfEvaluation(stored)
		return loaded{draft, err}, nil
	}, func(l loaded) {
		own := baseline.NewFrozen(stored.Baseline)
		own.SpecLines, own.AsWritten = l.draft.Content.SpecLines, l.draft.Content.AsWritten
		t.editor = New(host, l.draft, own)
		t.editor.ReadOnly = true
		t.revising = false
		t.notices = noticesOf(l.draft, stored.Baseline, l.err)
		if before == nil {
			host.OnTick(t.watch)
			t.editor.Enter()
		} else {
			t.editor.revealOrEnter(before.split.Current())
		}
		then(l.err)
	})
}

func (t *Tab) watch() {
	if t.revising && t.shown {
		t.editor.Saver.Poll()
	}
}

func noticesOf(draft *draft.Draft, own scoring.Baseline, readErr error) []string {
	var notices []string
	if draft.SpecChanged(own) {
		notices = append(notices, "The spec has changed since the freeze.")
	}
	switch file := draft.File(); {
	case readErr != nil:
		notices = append(notices, readErr.Error()+".")
	case file == nil || file.Foreign || file.Baseline.Digest() == own.Digest():
	case slices.Contains(own.EarlierDigests, file.Baseline.Digest()):
		notices = append(notices, "The baseline's file is an earlier revision than this evaluation's.")
	case file.State == baseline.Frozen:
		notices = append(notices, "The baseline's file was revised since this evaluation began.")
	default:
		notices = append(notices, "The baseline's file holds a revision that is not frozen.")
	}
	return notices
}

// Prepare marks the verdicts that a revision would reopen, and reloads after an accepted one is undone.
func (t *Tab) Prepare(ui.Size) {
	switch {
	case t.editor == nil:
	case t.revising && t.reopenedAt != t.editor.outline.digest:
		_, refs := t.session.Evaluation().Revise(t.editor.content.Baseline)
		t.reopened, t.reopenedAt = map[scoring.CheckRef]bool{}, t.editor.outline.digest
		for _, ref := range refs {
			t.reopened[ref] = true
		}
	case !t.revising && t.editor.outline.digest != t.digest():
		t.editor.show(baseline.NewFrozen(t.session.Evaluation().Baseline))
		t.load(func(error) {})
	}
}

// KeyHandlers implements the tab.
func (t *Tab) KeyHandlers() []ui.KeyHandler {
	switch {
	case t.editor == nil:
		return nil
	case !t.revising:
		handlers := []ui.KeyHandler{{Intent: keys.Revise, Label: "revise", Do: t.revise}}
		return append(handlers, t.editor.KeyHandlers()...)
	}
	handlers := []ui.KeyHandler{
		{Intent: keys.Proceed, Label: "review and accept", Do: t.review},
		{Intent: keys.Discard, Do: t.discard},
	}
	if !t.editor.pane.Selecting() {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Cancel, Do: func() { t.load(func(error) {}) }})
	}
	return slices.Concat(t.editor.Saver.KeyHandlers(), handlers, t.editor.KeyHandlers())
}

// View implements the tab.
func (t *Tab) View(size ui.Size) []string {
	if t.editor == nil {
		return nil
	}
	key, style := t.session.Host.KeyFor, theme.Warn
	var guide string
	switch {
	case t.revising && t.editor.FreezeBlocker() != "":
		guide, style = t.editor.FreezeBlocker(), theme.Bad
	case t.revising:
		guide = fmt.Sprintf("Revising. %s lists what it reopens, %s leaves it for later, %s discards it.",
			key(keys.Proceed), key(keys.Cancel), key(keys.Discard))
	case len(t.notices) > 0:
		guide = strings.Join(t.notices, " ") +
			fmt.Sprintf(" This evaluation stays on its own baseline; %s opens the revision.", key(keys.Revise))
	default:
		guide = fmt.Sprintf("Frozen as %s, and read-only. %s starts a revision.", t.digest().Short(), key(keys.Revise))
		style = theme.Dim
	}
	rows := t.editor.Saver.Warning(size)
	if rows == nil {
		rows = DrawGuide(guide, style, size)
	}
	t.bodyTop = len(rows)
	return append(rows, t.editor.View(ui.Size{Width: size.Width, Height: size.Height - len(rows)})...)
}

// DrawGuide draws the line above a tab that names the next step.
func DrawGuide(guide string, style theme.Style, size ui.Size) []string {
	return ui.LimitRows(ui.WrapHanging(" ", guide, size.Width-1, style), max(2, size.Height/7), size.Width)
}

// Mouse implements the tab.
func (t *Tab) Mouse(mouse ui.Mouse) {
	mouse.Y -= t.bodyTop
	if t.editor != nil {
		t.editor.Mouse(mouse)
	}
}

// Close implements [ui.Closer].
func (t *Tab) Close() error {
	if !t.revising {
		return nil
	}
	return t.editor.Saver.Close()
}
