// Package gates is the tab on which the four gates' commands are approved, run
// and recorded, and which lists the diagnostics of `spec verify`.
package gates

import (
	"context"
	"fmt"
	"maps"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// A Tab is the Gates tab.
type Tab struct {
	*splitview.SplitView
	session *session.Session

	// request holds what the judge has changed and not pinned.
	request    gates.Request
	commandSet commandSet
	// inspection is what `spec verify` found in the inspected subject.
	inspection inspection
	inspected  *subject.Subject

	// run is the last one, which may have ended.
	run   *runState
	pane  pane
	visit *visit
	// notRunForms keep what was typed to record a gate as not-run, in case its probe is not approved.
	notRunForms map[scoring.GateName]*dialog.Form
	size        ui.Size
}

// A commandSet holds the current commands and their approvals, or the error from reading them.
type commandSet struct {
	plan     gates.Plan
	approved map[gates.Name]bool
	failure  error
}

// New makes the tab.
func New(s *session.Session) *Tab {
	t := &Tab{
		SplitView:   splitview.New(s.Host, s.CodePane),
		session:     s,
		request:     gates.Request{Edited: map[gates.Name]string{}},
		run:         &runState{},
		notRunForms: map[scoring.GateName]*dialog.Form{},
	}
	t.Sections = []splitview.Section{commands{t}, t.verifyRow(), diagnostics{t}}
	return t
}

// Progress is the gates that are settled, with a cross if one is red.
func (t *Tab) Progress() string {
	if t.run.active {
		return "running"
	}
	settled, red := 0, ""
	for _, state := range t.session.Result().Gates {
		if state != scoring.GateOpen {
			settled++
		}
		if state == scoring.GateFail {
			red = "✗"
		}
	}
	if settled == 0 {
		return ""
	}
	return fmt.Sprint(red, settled, "/", len(scoring.GateNames()))
}

// Enter reads the commands again, since their file may have been edited.
func (t *Tab) Enter() {
	// A cancelled run's output stops covering the gate's recorded one.
	t.run.cancelled, t.visit = false, nil
	t.SplitView.Enter()
	t.refresh()
}

// Reveal moves the cursor to an item, and reports whether this tab has it.
func (t *Tab) Reveal(item scoring.Item) bool {
	found := t.SplitView.Reveal(item)
	if found {
		t.refresh()
	}
	return found
}

// planner gives a function that plans the named gates, or all if none is named. It is safe to call from a job.
func (t *Tab) planner(only ...scoring.GateName) func(context.Context) (*gates.Plan, error) {
	return t.plannerBy(gates.NewPlan, only...)
}

func (t *Tab) plannerBy(
	newPlan func(context.Context, *workspace.Workspace, gates.Request) (*gates.Plan, error), only ...scoring.GateName,
) func(context.Context) (*gates.Plan, error) {
	w, subjectErr := t.workspace()
	request := t.request
	request.Only, request.Edited = only, maps.Clone(request.Edited)
	return func(ctx context.Context) (*gates.Plan, error) {
		if subjectErr != nil {
			return nil, subjectErr
		}
		return newPlan(ctx, w, request)
	}
}

func (t *Tab) workspace() (*workspace.Workspace, error) {
	judged, subjectErr := t.session.Subject()
	return &workspace.Workspace{Path: t.session.Path(), Evaluation: t.session.Snapshot(), Subject: judged}, subjectErr
}

// refresh reads the commands again, and runs `spec verify` once for each subject.
func (t *Tab) refresh() {
	plan := t.planner()
	ui.Await(t.session.Host, "reading the commands", func(ctx context.Context) (commandSet, error) {
		return newCommandSet(plan(ctx)), nil
	}, func(found commandSet) { t.commandSet = found })
	if judged, _ := t.session.Subject(); judged != t.inspected {
		inspect := t.session.Inspector()
		ui.Await(t.session.Host, "checking the specs", func(ctx context.Context) (inspection, error) {
			found := inspect(ctx)
			return inspection{Inspection: found, onDisk: found.DiskVersions(ctx, judged)}, nil
		}, func(found inspection) { t.inspection, t.inspected = found, judged })
	}
}

func newCommandSet(plan *gates.Plan, err error) commandSet {
	if err != nil {
		return commandSet{failure: err}
	}
	found := commandSet{plan: *plan, approved: map[gates.Name]bool{}}
	for name, command := range plan.Known {
		found.approved[name] = plan.Approved(command)
	}
	return found
}

// View implements the tab.
func (t *Tab) View(size ui.Size) []string {
	t.size = size
	return t.SplitView.View(size)
}

// Prepare implements [ui.Preparer]: once the cursor has moved, each row shows its own output.
func (t *Tab) Prepare(ui.Size) {
	if t.Current() != t.run.startedAt {
		t.run.startedAt = ""
	}
	if !t.visiting() {
		t.visit = nil
	}
}

// syncPane gives the pane the current row's page, since keys may come before it is drawn.
func (t *Tab) syncPane() {
	for _, name := range gates.Names() {
		if name.Gate().Item() == t.Current() {
			t.pane.draw(t.page(name), ui.NewSplit(t.size).Pane.Size)
		}
	}
}

// Mouse also scrolls the output.
func (t *Tab) Mouse(mouse ui.Mouse) {
	if _, over := mouse.Within(ui.NewSplit(t.size).Pane); over && mouse.Wheel() != 0 && !t.visiting() {
		t.pane.scroll(3 * mouse.Wheel())
	}
	t.SplitView.Mouse(mouse)
}
