package baseline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/propose"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

var (
	levels     = []scoring.Level{scoring.Unit, scoring.E2E, scoring.Outcome}
	priorities = []scoring.Priority{scoring.P0, scoring.P1, scoring.P2, scoring.OutOfScope}
)

// labelIf gives the label, or "", which keeps a key out of the footer.
func labelIf(shown bool, label string) string {
	if shown {
		return label
	}
	return ""
}

// editKeys gives every key on every row, so that one which does not fit says
// where it does. Only those that fit are in the footer.
func (e *Editor) editKeys() []ui.KeyHandler {
	r := e.current()
	handler := func(intent keys.Intent, label string, fits bool, where string, do func(row)) ui.KeyHandler {
		if !fits {
			label = ""
		}
		return ui.KeyHandler{Intent: intent, Label: label, Do: func() {
			switch err := e.EditError(); {
			case err != nil:
				e.host.ShowError(err)
			case fits:
				do(r)
			default:
				e.host.ShowError(fmt.Errorf("that is for %s; go to one with %s", where, e.host.KeyFor(keys.NextItem)))
			}
		}}
	}
	isItem := r.kind != noteRow && r.kind != newInSpecRow
	isCheck := r.kind == checkRow
	acceptable := r.story != nil || r.kind == newInSpecRow || r.skipped != nil
	const anyItem = "a story, an AC, a check or a list's item"
	accept := labelIf(len(e.content.Proposed) > 0 || r.kind == newInSpecRow, "accept")
	if r.skipped != nil {
		accept = "take as a story"
	}
	return []ui.KeyHandler{
		handler(keys.AcceptCheck, accept, acceptable, "a check", e.accept),
		handler(keys.AcceptGroup, labelIf(r.skipped != nil, "take one"), r.ac != nil || r.skipped != nil, "an AC",
			e.acceptGroup),
		handler(keys.AcceptAll, "", true, "", func(row) { e.acceptUnder("") }),
		handler(keys.Edit, "edit", isItem, anyItem, e.edit),
		handler(keys.Split, "split", isCheck, "a check", e.splitCheck),
		handler(keys.AddToBaseline, "add", true, "", e.add),
		handler(keys.DropItem, "drop", isItem, anyItem, e.drop),
		handler(keys.Merge, "merge", isCheck, "a check", e.merge),
		handler(keys.NextLevel, "level", isCheck && r.check.ID.IsTest(), "a T-check", e.nextLevel),
		handler(keys.NextPriority, labelIf(r.kind == storyRow, "priority"), r.story != nil, "a story", e.nextPriority),
		handler(keys.WaiveTests, labelIf(r.kind == acRow, "waive tests"), r.ac != nil, "an AC", e.waive),
		handler(keys.MoveUp, "", isItem && r.kind != waiverRow, anyItem, func(r row) { e.move(r, -1) }),
		handler(keys.MoveDown, "", isItem && r.kind != waiverRow, anyItem, func(r row) { e.move(r, 1) }),
		{Intent: keys.EditBaseline, Label: "editor", Do: e.openInEditor},
	}
}

func (e *Editor) accept(r row) {
	switch {
	case r.skipped != nil:
		e.report(e.addStory(*r.skipped), "")
	case r.kind == newInSpecRow:
		e.takeFromSpec(r)
	default:
		e.acceptUnder(string(r.name))
	}
}

func (e *Editor) acceptGroup(r row) {
	if r.skipped != nil {
		e.takeOne(*r.skipped)
	} else {
		e.acceptUnder(string(r.requirement()))
	}
}

func (e *Editor) acceptUnder(name string) {
	if accepted := e.content.Accept(name); len(accepted.Proposed) < len(e.content.Proposed) {
		label := "accept " + name
		if name == "" {
			label += "all"
		}
		e.report(e.Change(label, accepted), "")
	}
	e.split.Advance()
}

// ask shows a form whose first field survives esc.
func (e *Editor) ask(title string, submit func() error, fields ...*dialog.Field) {
	e.host.OpenDialog(e.drafts.Keep(title, &dialog.Form{Host: e.host, Title: title, Fields: fields, Submit: submit}))
}

func (e *Editor) edit(r row) {
	name, label := string(r.name), "edit "+string(r.name)
	switch r.kind {
	case waiverRow:
		e.waive(r)
	case categoryRow, outOfScopeRow:
		field := dialog.TextField("text", r.text)
		e.ask("Edit "+name, func() error {
			if field.Value() == "" {
				return errors.New("the text is empty; type some, or drop the item")
			}
			return e.editList(label, r, r.index, func(items []string) []string {
				return slices.Replace(items, r.index, r.index+1, field.Value())
			})
		}, field)
	default:
		fields := []*dialog.Field{dialog.TextField("text", wordingOf(r))}
		if r.kind == checkRow && r.check.ID.IsTest() {
			fields = append(fields, dialog.ChoiceField("level", r.check.Level, levels...))
		}
		e.ask("Edit "+name, func() error {
			content, err := e.content.SetText(name, fields[0].Value())
			if err == nil && len(fields) > 1 {
				content, err = content.SetLevel(r.ref(), scoring.Level(fields[1].Value()))
			}
			return apply(e, label, content, name, err)
		}, fields...)
	}
}

func wordingOf(r row) string {
	switch r.kind {
	case storyRow:
		return r.story.Title
	case acRow:
		return r.ac.Text
	default:
		return r.check.Text
	}
}

// editList changes the categories or the out-of-scope items, whichever the row
// is of, and puts the cursor on one of them.
func (e *Editor) editList(label string, r row, at int, change func([]string) []string) error {
	b := e.content.Baseline
	list := b.Categories
	if r.kind == outOfScopeRow {
		list = b.OutOfScope
	}
	if r.index >= len(list) {
		return errors.New("the item has left the file meanwhile; add it again")
	}
	list = change(slices.Clone(list))
	if r.kind == outOfScopeRow {
		return apply(e, label, e.content.SetOutOfScope(list), outOfScopeName(at), nil)
	}
	content := e.content
	for _, name := range b.Categories {
		content = content.DropCategory(name)
	}
	for _, name := range list {
		var err error
		content, err = content.AddCategory(name)
		if err != nil {
			return err
		}
	}
	return apply(e, label, content, categoryName(at), nil)
}

func (e *Editor) splitCheck(r row) {
	parts := propose.SuggestSplit(r.check.Text)
	if len(parts) < 2 {
		parts = []string{r.check.Text, r.check.Text}
	}
	var fields []*dialog.Field
	for i, part := range append(parts, "") {
		fields = append(fields, dialog.TextField(fmt.Sprint("check ", i+1), part))
	}
	fields[len(parts)].Placeholder = "one more, if you need it"
	e.ask("Split "+string(r.name), func() error {
		var typed []string
		for _, field := range fields {
			if slices.Contains(typed, field.Value()) {
				return errors.New("two parts say the same; cut each down to one thing")
			}
			if field.Value() != "" {
				typed = append(typed, field.Value())
			}
		}
		content, tests, err := propose.Split(e.content, r.ref(), typed)
		err = apply(e, "split "+string(r.name), content, r.name, err)
		if err == nil && tests > 0 {
			e.host.Notify("split %s, and its test too", r.name)
		} else if err == nil && !r.check.ID.IsTest() && r.ac.Waiver == "" {
			e.host.Notify("split %s; no T-check has its words, so see that the tests still fit", r.name)
		}
		return err
	}, fields...)
}

func (e *Editor) merge(r row) {
	isOtherKind := func(c scoring.Check) bool { return c.ID.IsTest() != r.check.ID.IsTest() }
	siblings := slices.DeleteFunc(slices.Clone(r.ac.Checks), isOtherKind)
	if len(siblings) < 2 {
		e.host.ShowError(fmt.Errorf("%s is the only one of its kind in this AC, so there is none to merge it with",
			r.check.ID))
		return
	}
	// The last one goes into the one before it.
	first := min(slices.Index(siblings, *r.check), len(siblings)-2)
	into, from := r.requirement().Check(siblings[first].ID), r.requirement().Check(siblings[first+1].ID)
	field := dialog.TextField("text", propose.SuggestMerge(siblings[first].Text, siblings[first+1].Text))
	e.ask(fmt.Sprintf("Merge %s into %s", from.ID(), into), func() error {
		content, err := e.content.Merge(into, from, field.Value())
		return apply(e, fmt.Sprintf("merge %s into %s", from.ID(), into), content, into, err)
	}, field)
}

func (e *Editor) drop(r row) {
	label := "drop " + string(r.name)
	var err error
	switch r.kind {
	case waiverRow:
		e.addCheck(r, true, "")
		e.host.Notify("a T-check ends the waiver")
		return
	case categoryRow, outOfScopeRow:
		err = e.editList(label, r, r.index, func(items []string) []string {
			return slices.Delete(items, r.index, r.index+1)
		})
	default:
		content, failure := e.content.Drop(string(r.name))
		err = apply(e, label, content, "", failure)
	}
	e.report(err, "dropped %s; %s brings it back", r.name, e.host.KeyFor(keys.Undo))
}

func (e *Editor) move(r row, offset int) {
	label := "move " + string(r.name)
	next := e.outline.rowIndex[r.name] + offset
	if r.kind == categoryRow || r.kind == outOfScopeRow {
		if next >= 0 && next < len(e.outline.rows) && e.outline.rows[next].kind == r.kind {
			e.report(e.editList(label, r, r.index+offset, func(items []string) []string {
				items[r.index], items[r.index+offset] = items[r.index+offset], items[r.index]
				return items
			}), "")
		}
		return
	}
	content, err := e.content.Move(string(r.name), offset)
	if err == nil && content.Baseline.Digest() == e.outline.digest {
		e.host.Notify("%s can go no further", r.name)
		return
	}
	e.report(apply(e, label, content, r.name, err), "")
}

func nextInCycle[T comparable](values []T, value T) T {
	return values[(slices.Index(values, value)+1)%len(values)]
}

func (e *Editor) nextLevel(r row) {
	level := nextInCycle(levels, r.check.Level)
	content, err := e.content.SetLevel(r.ref(), level)
	err = apply(e, fmt.Sprint(r.name, " ", level), content, r.name, err)
	e.report(err, "%s needs a test at the level %s", r.name, level)
}

func (e *Editor) nextPriority(r row) {
	priority := nextInCycle(priorities, r.story.Priority)
	content := propose.SetPriorities(e.content, map[scoring.StoryID]scoring.Priority{r.story.ID: priority})
	err := e.Change(fmt.Sprint(r.story.ID, " ", priority), content)
	e.report(err, "%s is %s, with weight %d", r.story.ID, priority, priority.Weight())
}

func (e *Editor) waive(r row) {
	field := dialog.TextField("reason", r.ac.Waiver)
	field.Placeholder = "why no test can assert this"
	e.ask("Waive the T-checks of "+string(r.requirement()), func() error {
		content, err := e.content.Waive(r.requirement(), field.Value())
		return apply(e, "waive "+string(r.requirement()), content, waiverName(r.requirement()), err)
	}, field)
}
