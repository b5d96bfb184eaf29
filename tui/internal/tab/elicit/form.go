package elicit

import (
	"cmp"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// edit shows the form of a ledger entry.
func (t *Tab) edit(addition scoring.Addition, isNew bool) {
	test := testOf(addition)
	var (
		warrant   = dialog.Text("Warrant", addition.Warrant)
		verdict   = dialog.Choice("Verdict", addition.Verdict, scoring.ValidNecessary, scoring.ValidDefensive, scoring.Invalid)
		state     = dialog.Choice("State", buildOf(addition), built, deferred)
		justified = dialog.Choice("Justified", addition.Justified, scoring.Justified, scoring.PartlyJustified, scoring.Unjustified)
		wording   = dialog.Text("Requirement", addition.Text)
		assertion = dialog.Text("T-check", test.Text)
		level     = dialog.Choice("Level", test.Level, scoring.Unit, scoring.E2E, scoring.Outcome)
	)
	warrant.Placeholder = "one line: why it is necessary, defensive or invalid"
	assertion.Placeholder = "that the requirement is asserted, if it is valid and built"
	title := "Edit " + string(addition.ID)
	if isNew {
		title = "Add " + addition.Citations[0].String() + " to the ledger"
	}
	form := &dialog.Form{Host: t.desk.Host, Title: title, Fields: []*dialog.Field{warrant, verdict, state, justified, wording, assertion, level}}
	form.Submit = func() error {
		changed := addition
		if isNew {
			changed.ID = t.desk.Evaluation().NextAdditionID()
		}
		changed.Text, changed.Warrant, changed.Built = wording.Value(), warrant.Value(), build(state.Value()) == built
		changed.Verdict, changed.Justified = scoring.Validity(verdict.Value()), scoring.Justification(justified.Value())
		if changed.Sanctioned() {
			test.Text, test.Level = cmp.Or(assertion.Value(), assertionOf(changed.Text)), scoring.Level(level.Value())
			changed.Checks = append([]scoring.Check{test}, addition.Checks[min(1, len(addition.Checks)):]...)
		}
		actions, also := []scoring.Action{scoring.SetAddition{Addition: changed}}, ""
		// A verdict on one wording or level is no verdict on another.
		ref := changed.ID.Requirement().Check(test.ID)
		if judgement := t.desk.Evaluation().Checks[ref]; changed.Sanctioned() && test != testOf(addition) && judgement.Verdict != scoring.Open {
			judgement.Verdict, judgement.Citations, judgement.Carried = scoring.Open, nil, false
			actions, also = append(actions, scoring.SetCheck{Ref: ref, Judgement: judgement}), "; "+string(ref)+" is open again"
		}
		if err := t.desk.Try(string(changed.ID)+" "+string(changed.Verdict), actions...); err != nil {
			return err
		}
		t.Refresh()
		t.desk.Host.Say("%s is in the ledger: %s, %s%s", changed.ID, changed.Verdict, buildOf(changed), also)
		return nil
	}
	t.desk.Host.Show(t.desk.Drafts.Keep(title, form))
}
