package gates

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

func (t *Tab) keyHandlers(name gates.Name) []ui.KeyHandler {
	runAll := ui.KeyHandler{Intent: keys.RunGates, Label: "run all", Do: func() { t.launch(t.planner()) }}
	runOne := ui.KeyHandler{Intent: keys.RunGate, Label: "run", Do: func() { t.launch(t.planner(name.Gate())) }}
	stop := ui.KeyHandler{Intent: keys.StopGates, Do: t.stop}
	if t.run.active {
		runAll.Label, runOne.Label, stop.Label = "", "", "cancel"
	}
	atBase := ui.KeyHandler{Intent: keys.RunAtBase, Do: func() {
		t.launch(t.plannerBy(gates.NewBasePlan, name.Gate()))
	}}
	jump := ui.KeyHandler{Intent: keys.Jump, Help: "go to a file and line that the output names", Do: t.startVisit}
	if t.gate(name).State() == scoring.GateFail && !t.run.active {
		atBase.Label, jump.Label = "at base", "error"
	}
	if name == gates.Setup {
		runOne.Label, runOne.Do = "", func() {
			t.session.Host.Notify("the setup runs before any gate; choose one, or press %s for all",
				t.key(keys.RunGates))
		}
		atBase.Do = runOne.Do
	}
	view := slices.Concat([]ui.KeyHandler{jump}, t.pane.keyHandlers())
	search := t.searchHandlers()
	running := []ui.KeyHandler{runOne, runAll, atBase}
	if t.visiting() {
		// The code pane has its own search, and its own use for the key of the base.
		view, search, running = t.visitHandlers(), nil, running[:2]
	}
	own := []ui.KeyHandler{
		{
			Intent: keys.MarkNeither, Label: "not-run", Do: func() { t.askNotRun(name.Gate()) },
			Help: "record the gate as not-run, with a reason and a command that shows it",
		},
		{
			Intent: keys.Note, Label: "note", Do: func() { t.askNote(name.Gate()) },
			Help: "write a note, and who takes the gate on",
		},
		{Intent: keys.Reopen, Help: "reopen the gate", Do: func() { t.reopen(name.Gate()) }},
	}
	if name == gates.Setup {
		own = nil
	}
	return slices.Concat([]ui.KeyHandler{stop}, view, running, []ui.KeyHandler{
		{Intent: keys.Edit, Label: "edit", Help: "edit the command", Do: func() { t.askCommand(name) }},
		{Intent: keys.PinGates, Label: "pin", Do: t.pin},
	}, own, search, []ui.KeyHandler{
		{Intent: keys.InPlace, Do: t.toggleInPlace},
		{Intent: keys.TimeLimit, Do: t.askLimit},
		t.explainNoVerdict(keys.MarkMet), t.explainNoVerdict(keys.MarkUnmet),
	})
}

// explainNoVerdict answers a key that would judge the item on another tab.
func (t *Tab) explainNoVerdict(intent keys.Intent) ui.KeyHandler {
	const why = "a gate follows its command's exit code"
	return ui.KeyHandler{Intent: intent, Help: "nothing here: " + why, Do: func() {
		t.session.Host.Notify("%s; %s runs it, and %s records why it cannot run",
			why, t.key(keys.RunGate), t.key(keys.MarkNeither))
	}}
}

func (t *Tab) errIfRunning() error {
	if t.run.active {
		return fmt.Errorf("a gate is running; wait for it, or cancel it with %s", t.key(keys.StopGates))
	}
	return nil
}

func (t *Tab) stop() {
	if !t.run.active {
		t.session.Host.Notify("no gate is running")
		return
	}
	t.run.cancel()
	t.session.Host.Notify("cancelling…")
}

// launch makes a new plan, asks for approval if it needs any, and runs exactly that plan.
func (t *Tab) launch(planner func(context.Context) (*gates.Plan, error)) {
	if err := t.errIfRunning(); err != nil {
		t.session.Host.ShowError(err)
		return
	}
	var unapproved bool
	ui.Await(t.session.Host, "reading the commands", func(ctx context.Context) (*gates.Plan, error) {
		plan, err := planner(ctx)
		unapproved = err == nil && plan.NeedsApproval()
		return plan, err
	}, func(plan *gates.Plan) {
		switch {
		case len(plan.Commands) == 0 && len(plan.Excused) > 0:
			t.session.Host.Notify("every gate with a command is marked not-run; %s runs one anyway",
				t.key(keys.RunGate))
		case len(plan.Commands) == 0:
			t.session.Host.ShowError(fmt.Errorf(
				"there is no command to run; %s gives one, and %s records why a gate cannot run",
				t.key(keys.Edit), t.key(keys.MarkNeither)))
		case unapproved:
			t.session.Host.OpenDialog(&approval{
				host: t.session.Host, preamble: preamble(plan), commands: plan.Commands,
				approved: func() { t.prepare(plan, true) },
			})
		default:
			t.prepare(plan, false)
		}
	})
}

func preamble(plan *gates.Plan) string {
	return fmt.Sprintf("They run %s, for at most %s each, with your rights: this is no sandbox.",
		plan.Where(), gates.FormatDuration(plan.Timeout))
}

// prepare stores the approval and pins a first proposal, and then starts the run.
func (t *Tab) prepare(plan *gates.Plan, approved bool) {
	ui.Await(t.session.Host, "starting", func(context.Context) (notices []string, _ error) {
		if approved {
			if err := plan.Approve(); err != nil {
				notices = append(notices, "you will be asked again next time: "+err.Error())
			}
		}
		pinned, err := plan.PinProposed()
		if err != nil {
			notices = append(notices, "the commands are not pinned: "+err.Error())
		} else if pinned {
			notices = append(notices, "pinned in "+gates.PinsFileName+" beside the baseline; commit it")
		}
		return notices, nil
	}, func(notices []string) {
		t.start(plan, notices)
		t.refresh()
	})
}

func (t *Tab) pin() {
	planner := t.planner()
	ui.Await(t.session.Host, "pinning", func(ctx context.Context) (*gates.Plan, error) {
		plan, err := planner(ctx)
		if err != nil {
			return nil, err
		}
		if len(plan.Commands) == 0 && !plan.HasPins {
			return nil, errors.New("there is no command to pin; give a gate one first")
		}
		return plan, plan.Pin()
	}, func(*gates.Plan) {
		clear(t.request.Edited)
		t.request.Timeout = 0
		t.session.Host.Notify("Pinned in %s beside the baseline. Commit it, so that every judge runs the same.",
			gates.PinsFileName)
		t.refresh()
	})
}

func (t *Tab) toggleInPlace() {
	t.request.InPlace = !t.request.InPlace
	if t.request.InPlace {
		t.session.Host.Notify("gates will run in the repository itself, and what they change there is reported")
	} else {
		t.session.Host.Notify("gates will run in a disposable copy")
	}
	t.refresh()
}

func (t *Tab) reopen(name scoring.GateName) {
	gate := t.session.Evaluation().Gates[name]
	if gate.State() == scoring.GateOpen {
		t.session.Host.Notify("%s is open already", name)
		return
	}
	gates.Reopen(&gate)
	t.session.Apply(string(name)+" reopened", func() {
		t.session.Host.Notify("%s is open again; %s undoes that", name, t.key(keys.Undo))
	}, scoring.SetGate{Name: name, Gate: gate})
}
