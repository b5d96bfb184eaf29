package elicit

import (
	"cmp"
	"fmt"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// An additionForm holds the fields that edit one entry of the ledger.
type additionForm struct {
	warrant, verdict, state, justified, wording *dialog.Field
	// assertion and level are those of the entry's first T-check.
	assertion, level *dialog.Field
}

func newAdditionForm(addition scoring.Addition) additionForm {
	test := firstTest(addition)
	verdicts := []scoring.Validity{scoring.ValidNecessary, scoring.ValidDefensive, scoring.Invalid}
	justifications := []scoring.Justification{scoring.Justified, scoring.PartlyJustified, scoring.Unjustified}
	f := additionForm{
		warrant:   dialog.TextField("Warrant", addition.Warrant),
		verdict:   dialog.ChoiceField("Verdict", addition.Verdict, verdicts...),
		state:     dialog.ChoiceField("State", buildStateOf(addition), built, deferred),
		justified: dialog.ChoiceField("Justified", addition.Justified, justifications...),
		wording:   dialog.TextField("Requirement", addition.Text),
		assertion: dialog.TextField("T-check", test.Text),
		level:     dialog.ChoiceField("Level", test.Level, scoring.Unit, scoring.E2E, scoring.Outcome),
	}
	f.warrant.Placeholder = "one line: why it is necessary, defensive or invalid"
	f.assertion.Placeholder = "that the requirement is asserted, if it is valid and built"
	return f
}

// applyTo returns the addition with the values that are in the form.
func (f additionForm) applyTo(addition scoring.Addition) scoring.Addition {
	addition.Text = f.wording.Value()
	addition.Warrant = f.warrant.Value()
	addition.Built = buildState(f.state.Value()) == built
	addition.Verdict = scoring.Validity(f.verdict.Value())
	addition.Justified = scoring.Justification(f.justified.Value())
	if addition.Sanctioned() {
		test := firstTest(addition)
		test.Text = cmp.Or(f.assertion.Value(), defaultAssertion(addition.Text))
		test.Level = scoring.Level(f.level.Value())
		rest := addition.Checks[min(1, len(addition.Checks)):]
		addition.Checks = append([]scoring.Check{test}, rest...)
	}
	return addition
}

// edit shows the form of a ledger entry.
func (t *Tab) edit(addition scoring.Addition, isNew bool) {
	title := "Edit " + string(addition.ID)
	if isNew {
		title = "Add " + addition.Citations[0].String() + " to the ledger"
	}
	f := newAdditionForm(addition)
	form := &dialog.Form{
		Host:   t.session.Host,
		Title:  title,
		Fields: []*dialog.Field{f.warrant, f.verdict, f.state, f.justified, f.wording, f.assertion, f.level},
		Submit: func() error {
			changed := f.applyTo(addition)
			if isNew {
				changed.ID = t.session.Evaluation().NextAdditionID()
			}
			return t.saveAddition(addition, changed)
		},
	}
	t.session.Host.OpenDialog(t.session.Drafts.Keep(title, form))
}

// saveAddition records an edited entry, and reopens its T-check if that was judged and has changed.
func (t *Tab) saveAddition(old, changed scoring.Addition) error {
	actions := []scoring.Action{scoring.SetAddition{Addition: changed}}
	message := fmt.Sprintf("%s is in the ledger: %s, %s", changed.ID, changed.Verdict, buildStateOf(changed))
	ref := changed.ID.Requirement().Check(firstTest(changed).ID)
	judgement := t.session.Evaluation().Checks[ref]
	if firstTest(changed) != firstTest(old) && judgement.Verdict != scoring.Open {
		actions = append(actions, scoring.SetCheck{Ref: ref, Judgement: mark.Reworded(judgement)})
		message += "; " + string(ref) + " is open again"
	}
	if err := t.session.TryApply(string(changed.ID)+" "+string(changed.Verdict), actions...); err != nil {
		return err
	}
	t.Refresh()
	t.session.Host.Notify("%s", message)
	return nil
}
