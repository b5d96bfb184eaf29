package baseline

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/editor"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

func (e *Editor) save() {
	e.draft.Put(e.content)
	e.flush()
}

func (e *Editor) flush() {
	draft, before := e.draft, e.draft.File()
	flush := func(context.Context) (outcome, error) { return outcome{draft.Flush()}, nil }
	ui.Background(e.host, "", flush, func(saved outcome) {
		e.saveErr = saved.err
		if file := draft.File(); file != before && file.Backup != "" {
			e.host.Notify("the file had remarks of its own, so it is kept as %s", fsutil.Nearby(file.Backup))
		}
		if errors.Is(saved.err, baseline.ErrChanged) && !draft.Saved() {
			e.askAboutConflict()
		}
	})
}

// An outcome wraps an error, so that the job hands it back instead of showing it.
type outcome struct{ err error }

// askAboutConflict asks which version of the file wins.
// Its keys are none of the editor's, since it may open at any time.
func (e *Editor) askAboutConflict() {
	if e.asking {
		return
	}
	e.asking = true
	settled := func() { e.asking, e.saveErr = false, nil }
	theirs := func() {
		settled()
		e.reread()
	}
	e.host.OpenDialog(&dialog.Menu{Host: e.host, Title: "The file was changed elsewhere", OnCancel: theirs,
		Text: fsutil.Nearby(e.draft.Path) + " is not as it was read, and your last edit is not saved.",
		Options: []dialog.Option{
			{Key: "T", Label: "take theirs; undo brings mine back", Do: theirs},
			{Key: "O", Label: "overwrite it with mine, and keep theirs as a backup", Do: func() {
				settled()
				draft, content := e.draft, e.content
				overwrite := func(context.Context) (string, error) { return draft.Overwrite(content) }
				ui.Await(e.host, "saving", overwrite, func(backup string) {
					e.show(content)
					e.host.Notify("theirs is kept as %s", fsutil.Nearby(backup))
				})
			}},
		}})
}

// Watch is for each tick. It tries a failed save again, and picks up what was
// written elsewhere, as by an editor in another window.
func (e *Editor) Watch() {
	switch draft := e.draft; {
	case e.asking:
	case e.saveErr != nil:
		e.flush()
	default:
		isStale := func(context.Context) (bool, error) { return draft.Stale(), nil }
		ui.Background(e.host, "", isStale, func(stale bool) {
			if stale && draft.Saved() {
				e.reread()
			}
		})
	}
}

func (e *Editor) reread() {
	draft := e.draft
	read := func(context.Context) (*baseline.File, error) { return draft.Reread() }
	ui.Await(e.host, "reading the baseline", read, func(file *baseline.File) {
		differs := e.take("read the file again", file)
		if differs {
			e.host.Notify("read the file again: %s", e.CountSummary())
		}
	})
}

// take shows a file as it now is, and reports whether that is any different.
func (e *Editor) take(label string, file *baseline.File) bool {
	at, differs := e.split.Current(), file.Baseline.Digest() != e.outline.digest
	switch {
	case file.FrozenDigest() != e.content.FrozenDigest():
		// What came before another freeze would write the older one back.
		e.undo, e.redo = nil, nil
	case differs:
		e.undo, e.redo = append(e.undo, step{label, e.content, at}), nil
	}
	e.show(file.Content)
	keptCursor := e.outline.unread == 0 && e.split.Reveal(at)
	if !keptCursor {
		e.split.Enter()
	}
	return differs
}

func (e *Editor) openInEditor() {
	draft, content, r := e.draft, e.content, e.current()
	ui.Await(e.host, "saving", func(context.Context) (*exec.Cmd, error) {
		if err := draft.Write(content); err != nil {
			return nil, err
		}
		name, _, _ := strings.Cut(string(r.name), " ")
		return editor.Command(draft.Path, max(1, r.fileLine, draft.File().Lines[name]))
	}, func(command *exec.Cmd) {
		e.host.Exec(command, func(err error) {
			if err != nil {
				e.host.ShowError(fmt.Errorf("the editor failed: %w; check $VISUAL or $EDITOR", err))
			}
			e.reread()
		})
	})
}

// Convert rewrites a file of another layout in ours, with a backup.
func (e *Editor) Convert(then func()) {
	draft := e.draft
	convert := func(context.Context) (*baseline.File, error) { return draft.Convert() }
	ui.Await(e.host, "converting", convert, func(file *baseline.File) {
		e.take("convert", file)
		e.host.Notify("converted; the original is kept as %s", fsutil.Nearby(file.Backup))
		e.host.PrintOnExit("the baseline was converted; the original is " + fsutil.Nearby(file.Backup))
		then()
	})
}

// Freeze accepts what is still proposed, freezes the file and locks the editor.
func (e *Editor) Freeze(then func(scoring.Baseline)) {
	draft, content, renew := e.draft, e.content, !e.ReadOnly
	freeze := func(context.Context) (*baseline.File, error) { return draft.Freeze(content, renew) }
	ui.Await(e.host, "freezing", freeze, func(file *baseline.File) {
		e.ReadOnly, e.saveErr = true, nil
		e.undo, e.redo = nil, nil
		e.show(file.Content)
		then(file.Baseline)
	})
}

// Review gives what a judge should know before a freeze, a sentence each.
func (e *Editor) Review(then func(remarks []string)) {
	b, proposed, notes := e.content.Baseline, len(e.content.Proposed), e.outline.notes
	lint := func(context.Context) ([]baseline.Hint, error) { return baseline.Lint(b), nil }
	ui.Await(e.host, "checking the wording", lint, func(hints []baseline.Hint) {
		var remarks []string
		add := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
		if proposed > 0 {
			add("Still proposed, and accepted by the freeze: %s.", text.Count(proposed, "check"))
		}
		if len(hints) > 0 && hints[0].Name == "" {
			add("Mind that %s.", hints[0].Message)
			hints = hints[1:]
		}
		if len(hints) > 0 {
			add("%s on wording, the first at %s.", text.Count(len(hints), "hint"), hints[0].Name)
		}
		if notes > 0 {
			add("%s on what was skipped or is in doubt, at the top of the list.", text.Count(notes, "note"))
		}
		then(remarks)
	})
}

// SaveFailed reports whether the last save failed.
func (e *Editor) SaveFailed() bool { return e.saveErr != nil }

// Close saves what is left.
func (e *Editor) Close() error { return e.draft.Close() }
