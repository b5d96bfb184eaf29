package tests

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// add lists the selected lines as a test that was not found.
func (t *Tab) add() {
	t.session.CodePane.Cite(func(citation scoring.Citation) {
		if listed := t.draft().ListedAt(citation.Span); len(listed) > 0 {
			t.session.Host.ShowError(fmt.Errorf("%q is listed already, and a test counts once; %s corrects its count",
				listed[0].Name, t.key(keys.Edit)))
			return
		}
		firstLine, _, _ := strings.Cut(strings.TrimSpace(citation.Text), "\n")
		test := scoring.Test{Name: text.Line(firstLine), Span: citation.Span, Count: 1}
		test.Level = filekind.FileLevel(citation.Path, nil)
		t.ask("Add "+citation.String()+" to the inventory", "added to the inventory", test)
	})
}

func (t *Tab) edit(test scoring.Test) { t.ask("Correct "+test.Name, "corrected", test) }

// ask shows the form that adds a test, or corrects one that has an id.
func (t *Tab) ask(title, outcome string, test scoring.Test) {
	name, count := dialog.TextField("Name", test.Name), dialog.TextField("Count", "")
	count.Placeholder = fmt.Sprintf("%d (each row of a table counts; 0 strikes it out)", test.Count)
	level := dialog.ChoiceField("Level", test.Level, scoring.Unit, scoring.E2E, scoring.Outcome)
	form := &dialog.Form{Host: t.session.Host, Title: title, Fields: []*dialog.Field{count, name, level}}
	if test.ID == "" {
		form.Fields[0], form.Fields[1] = name, count
	}
	form.Submit = func() error {
		changed := test
		changed.Name, changed.Level = name.Value(), scoring.Level(level.Value())
		if count.Value() != "" {
			number, err := strconv.Atoi(count.Value())
			if err != nil {
				return fmt.Errorf("%q is no count; write a whole number", count.Value())
			}
			changed.Count = number
		}
		changed = t.draft().Corrected(changed)
		err := t.session.TryApply(changed.Name+" "+outcome, t.draft().Actions(changed)...)
		if err == nil {
			t.Tab.Reveal(scoring.Item(changed.ID))
		}
		return err
	}
	t.session.Host.OpenDialog(t.session.Drafts.Keep(title, form))
}
