package baseline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// revise shows the file, as it is now, in place of the evaluation's baseline.
func (t *Tab) revise() {
	host := t.session.Host
	t.load(func(readErr error) {
		switch editor := t.editor; {
		case readErr != nil:
			host.ShowError(fmt.Errorf("%w; mend the file, or remove it to revise the evaluation's own copy", readErr))
		case editor.NeedsConversion():
			convert := dialog.Option{Key: "y", Label: "convert it", Do: func() { editor.Convert(t.beginRevision) }}
			host.OpenDialog(&dialog.Menu{
				Host: host, Title: "Convert the baseline's file?", Text: ConversionText(editor.draft),
				Options: []dialog.Option{convert},
			})
		default:
			t.beginRevision()
		}
	})
}

func (t *Tab) beginRevision() {
	editor := t.editor
	t.revising, t.reopenedAt = true, ""
	editor.ReadOnly = false
	editor.CheckNote = func(ref scoring.CheckRef) string { return labelIf(t.reopened[ref], "reopens") }
	cursor := editor.split.Current()
	editor.show(editor.draft.Edits.Value())
	editor.revealOrEnter(cursor)
}

// ConversionText says what converting a baseline of another layout does.
func ConversionText(draft *draft.Draft) string {
	return fsutil.Nearby(draft.Path) + " is in another layout. " +
		"Converting rewrites it in specjudge's, and keeps the original beside it as a backup."
}

// discard puts the file back to its last freeze, which the evaluation carries.
func (t *Tab) discard() {
	host, editor := t.session.Host, t.editor
	if editor.content.FrozenDigest() != t.digest() {
		host.ShowError(fmt.Errorf("the file's last freeze is not this evaluation's, "+
			"so only version control can restore it; "+
			"%s leaves it as it is", host.KeyFor(keys.Cancel)))
		return
	}
	content := editor.content.Accept("")
	content.Baseline = t.session.Evaluation().Baseline
	err := apply(editor, "discard the revision", content, editor.split.Current(), nil)
	editor.report(err, "the file is as it was frozen; %s brings the revision back, and %s leaves",
		host.KeyFor(keys.Undo), host.KeyFor(keys.Cancel))
}

func describeEffect(effect draft.Effect, e *scoring.Evaluation) string {
	kept := text.Count(effect.Kept, "verdict")
	lines := []string{fmt.Sprintf("It keeps %s and reopens %d.", kept, len(effect.Reopened))}
	list := func(heading string, refs []scoring.CheckRef) {
		names := make([]string, len(refs))
		for i, ref := range refs {
			names[i] = strings.TrimSpace(string(ref) + " " + string(e.Checks[ref].Verdict))
		}
		if len(names) > 0 {
			lines = append(lines, heading+": "+strings.Join(names, ", "))
		}
	}
	list("Reopened, with their evidence kept", effect.Reopened)
	list("Dropped, so they no longer count", effect.Dropped)
	list("New, to judge", effect.Added)
	return strings.Join(lines, "\n")
}

// review shows what the revision does to the evaluation, and offers to accept it.
func (t *Tab) review() {
	host, editor, e := t.session.Host, t.editor, t.session.Snapshot()
	if !editor.Ready() {
		return
	}
	revision := editor.content.Baseline
	if editor.Frozen() && editor.outline.digest == t.digest() && !editor.draft.SpecChanged(e.Baseline) {
		host.ShowError(errors.New("nothing is revised yet; edit something first, or leave with " + host.KeyFor(keys.Cancel)))
		return
	}
	effect, err := draft.EffectOf(e, revision)
	if err != nil {
		host.ShowError(err)
		return
	}
	account := describeEffect(effect, e)
	menu := &dialog.Menu{Host: host, Title: "Accept the revision?", Text: account}
	menu.Options = []dialog.Option{
		{Key: "enter", Label: "freeze it, and move this evaluation to it", Do: func() { editor.Freeze(t.accept) }},
		{Key: "i", Label: "read the whole list", Do: func() {
			host.OpenDialog(menu)
			host.OpenDialog(dialog.NewPager(host, "What the revision does", func(width int) []string {
				return ui.Wrap(account, width, theme.Plain)
			}))
		}},
	}
	host.OpenDialog(menu)
}

func (t *Tab) accept(frozen scoring.Baseline) {
	host := t.session.Host
	actions, reopened := t.session.Evaluation().Revise(frozen)
	err := t.session.TryApply("accept the revision", actions...)
	t.revising = false
	t.editor.show(baseline.NewFrozen(t.session.Evaluation().Baseline))
	t.load(func(error) {
		t.editor.report(err, "The revision is accepted, and reopens %s. %s goes on judging.",
			text.Count(len(reopened), "verdict"), host.KeyFor(keys.Tab(codeTab)))
	})
}

const codeTab = 3
