package gates

import (
	"cmp"
	"context"
	"fmt"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

func (t *Tab) askCommand(name gates.Name) {
	current := cmp.Or(t.line(name), t.commandSet.plan.Offers[name].Line)
	t.session.Prompt(fmt.Sprintf("The %s command", name), "Command", current, func(line string) error {
		if line != t.commandSet.plan.Known[name].Line {
			t.request.Edited[name] = line
			t.notifyUnpinned()
		}
		return nil
	})
}

func (t *Tab) askLimit() {
	current := cmp.Or(t.commandSet.plan.Timeout, gates.DefaultTimeout)
	title := "The time limit of each command, now " + gates.FormatDuration(current)
	t.session.Prompt(title, "Limit", "", func(value string) error {
		limit, err := gates.ParseTimeout(value)
		if err == nil {
			t.request.Timeout = limit
			t.notifyUnpinned()
		}
		return err
	})
}

func (t *Tab) notifyUnpinned() {
	t.session.Host.Notify("that holds until you quit; %s pins it for every judge", t.key(keys.PinGates))
	t.refresh()
}

func routeField(gate scoring.Gate) *dialog.Field {
	field := dialog.TextField("Route to", gate.RouteTo)
	field.Placeholder = "who takes it on while it is not run (CI)"
	return field
}

func (t *Tab) askNote(name scoring.GateName) {
	gate := t.session.Evaluation().Gates[name]
	note, route := dialog.TextField("Note", gate.Note), routeField(gate)
	note.Placeholder = "a failure older than the change, say; the state stays"
	form := &dialog.Form{Host: t.session.Host, Title: "Note on " + string(name), Fields: []*dialog.Field{note, route}}
	form.Submit = func() error {
		// A run may have ended while the form was open.
		gate := t.session.Evaluation().Gates[name]
		gate.Note, gate.RouteTo = note.Value(), route.Value()
		return t.session.TryApply("note on "+string(name), scoring.SetGate{Name: name, Gate: gate})
	}
	t.session.Host.OpenDialog(t.session.Drafts.Keep(form.Title, form))
}

// askNotRun records a gate as not-run, by a probe that is approved like any command.
func (t *Tab) askNotRun(name scoring.GateName) {
	w, subjectErr := t.workspace()
	if err := cmp.Or(subjectErr, t.errIfRunning()); err != nil {
		t.session.Host.ShowError(err)
		return
	}
	form := t.notRunForms[name]
	if form == nil {
		reason, probe := dialog.TextField("Reason", ""), dialog.TextField("Probe", "")
		reason.Placeholder = "why it cannot run here"
		probe.Placeholder = "a command that shows it, such as pg_isready"
		form = &dialog.Form{
			Host: t.session.Host, Title: "Record " + string(name) + " as not-run", SubmitLabel: "run the probe",
			Fields: []*dialog.Field{reason, probe, routeField(w.Evaluation.Gates[name])},
		}
		t.notRunForms[name] = form
	}
	form.Submit = func() error {
		reason, probe, route := form.Fields[0], form.Fields[1], form.Fields[2]
		excuse := gates.NotRunReason{Reason: reason.Value(), RouteTo: route.Value()}
		plan, err := gates.NewProbe(w, name, probe.Value(), excuse, t.commandSet.plan.Timeout)
		if err == nil {
			t.launch(func(context.Context) (*gates.Plan, error) { return plan, nil })
		}
		return err
	}
	t.session.Host.OpenDialog(form)
}
