package baseline

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/editor"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
)

// newSaver connects the editor to its draft's file.
func (e *Editor) newSaver() *saver.Saver[baseline.Content] {
	s := saver.New(e.host, e.draft.Edits)
	s.OnChange, s.OnSynced, s.OnOverwrite = e.showDraft, e.afterSync, e.draft.BackUpTheirs
	s.DescribeTheirs = func(scoring.Item) string { return fsutil.Nearby(e.draft.Path) + " was changed elsewhere." }
	e.draft.Edits.OnMerge = e.allowUndoOfMerge
	return s
}

// showDraft shows the draft as it is now.
func (e *Editor) showDraft() {
	at := e.split.Current()
	e.show(e.draft.Edits.Value())
	keptCursor := e.outline.unread == 0 && e.split.Reveal(at)
	if !keptCursor {
		e.split.Enter()
	}
}

func (e *Editor) afterSync() {
	if path := e.draft.Edits.Path(); path != e.draft.Path {
		e.draft.Path = path
	}
	if backup := e.draft.NewBackup(); backup != "" {
		e.host.Notify("the file had another writer's text, and theirs is kept as %s", fsutil.Nearby(backup))
	}
}

// allowUndoOfMerge lets undo take back what was written elsewhere, which is usually the user's own
// work in their editor.
func (e *Editor) allowUndoOfMerge(before baseline.Content) {
	edits := e.draft.Edits
	if before.FrozenDigest() == edits.Value().FrozenDigest() {
		edits.AllowUndoTo("read the file again", e.split.Current(), before)
	} else {
		// A step from before a freeze would write the older freeze back.
		edits.ForgetSteps()
	}
}

// whenSaved calls then once the file holds every edit, or else shows why it does not.
func (e *Editor) whenSaved(then func()) {
	e.Saver.WhenSaved(func() {
		if err := e.draft.Edits.Failure(); err != nil {
			e.host.ShowError(err)
			return
		}
		then()
	})
}

// whenWritten is whenSaved that also writes a draft which has no file.
func (e *Editor) whenWritten(then func()) {
	if !e.draft.Exists() {
		e.draft.Edits.Touch()
	}
	e.whenSaved(then)
}

func (e *Editor) openInEditor() {
	if e.draft.Exists() {
		// The editor opens even if a save fails, since it may be needed to mend the file.
		e.Saver.WhenSaved(e.runEditor)
	} else {
		e.whenWritten(e.runEditor)
	}
}

func (e *Editor) runEditor() {
	path, line := e.draft.Path, max(1, e.current().fileLine)
	if file := e.draft.File(); file != nil {
		name, _, _ := strings.Cut(string(e.current().name), " ")
		line = max(line, file.Lines[name])
	}
	findEditor := func(context.Context) (*exec.Cmd, error) { return editor.Command(path, line) }
	ui.Await(e.host, "finding the editor", findEditor, func(command *exec.Cmd) {
		e.draft.Edits.Trust(true)
		e.host.Exec(command, e.afterEditor)
	})
}

func (e *Editor) afterEditor(err error) {
	e.Saver.WhenSaved(func() {
		e.draft.Edits.Trust(false)
		if err != nil {
			e.host.ShowError(fmt.Errorf("the editor failed: %w; check $VISUAL or $EDITOR", err))
		} else if e.draft.Edits.Failure() == nil {
			e.host.Notify("read the file again: %s", e.CountSummary())
		}
	})
}

// rewrite runs a job that changes the file itself, and shows the file as it is afterwards.
func (e *Editor) rewrite(label string, job func(context.Context) (*baseline.File, error), then func(*baseline.File)) {
	e.whenWritten(func() {
		ui.Await(e.host, label, job, func(file *baseline.File) {
			e.Saver.WhenSaved(func() {
				e.host.Notify("") // The other writer that the saver reports was this job.
				then(file)
			})
		})
	})
}

// Convert rewrites a file of another layout in ours, with a backup.
func (e *Editor) Convert(then func()) {
	path := e.draft.Path
	convert := func(context.Context) (*baseline.File, error) { return baseline.Convert(path) }
	e.rewrite("converting", convert, func(file *baseline.File) {
		e.host.Notify("converted; the original is kept as %s", fsutil.Nearby(file.Backup))
		e.host.PrintOnExit("the baseline was converted; the original is " + fsutil.Nearby(file.Backup))
		then()
	})
}

// Freeze accepts what is still proposed, freezes the file and locks the editor.
func (e *Editor) Freeze(then func(scoring.Baseline)) {
	draft, content, renew := e.draft, e.content, !e.ReadOnly
	freeze := func(context.Context) (*baseline.File, error) { return draft.Freeze(content, renew) }
	e.rewrite("freezing", freeze, func(file *baseline.File) {
		e.ReadOnly = true
		draft.Edits.ForgetSteps()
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
