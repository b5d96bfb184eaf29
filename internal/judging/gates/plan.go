package gates

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// ErrUnapproved refuses to run a command that this user has not approved.
var ErrUnapproved = errors.New("nothing was run, since not every command is approved")

// A Request is what a judge asks for beyond the pinned or proposed commands.
type Request struct {
	// Only chooses gates. With none chosen and none given, all are.
	Only []scoring.GateName
	// Given commands override the others, and choose their gates.
	Given map[scoring.GateName]string
	// Setup overrides the setup command; an empty one turns it off.
	Setup *string
	// Edited commands override the usual ones too, but choose nothing. An empty one is none.
	Edited map[Name]string
	// Timeout limits each command; 0 is the pinned limit, or the default.
	Timeout time.Duration
	// InPlace runs in the repository itself, and not in a copy.
	InPlace bool
	// WithExcused makes "all" take in the gates that the judge recorded as not-run.
	WithExcused bool
}

// A Plan is exactly what would run. Show it, have it approved, then run it.
type Plan struct {
	// Commands are in running order: any setup, then the gates.
	Commands []Command
	// Known holds every command, whether or not it is chosen.
	Known map[Name]Command
	// Missing are the chosen gates that have no command.
	Missing []scoring.GateName
	// Excused are the gates that are left out because the judge recorded them as not-run.
	Excused []scoring.GateName
	// Offers are commands for the gates that have none, which the judge may take up.
	Offers  map[Name]Command
	Timeout time.Duration
	InPlace bool
	// AtBase runs in a copy of the base, and changes no gate's state.
	AtBase bool
	// PinsPath is the file of pinned commands, and HasPins says if it exists.
	PinsPath string
	HasPins  bool

	evaluationPath string
	subject        *subject.Subject
	// usual are the pinned or proposed commands. requested are those with the request's overrides.
	usual, requested pins
	// probeReason is set when the one command is a probe and not a gate's own.
	probeReason *NotRunReason

	approvals approvals
	approved  []Command
}

// NewPlan chooses each command: the one given, else the pinned one, else, while
// nothing is pinned, the one proposed. It runs nothing and writes nothing.
func NewPlan(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	p := emptyPlan(w, r.InPlace)
	files, err := projectAt(ctx, w.Subject)
	if err != nil {
		return nil, err
	}
	commands, err := p.usualCommands(ctx, files)
	if err != nil {
		return nil, err
	}
	p.Known = commands
	for name, line := range r.Edited {
		if line != commands[name].Line {
			commands[name] = Command{Name: name, Line: line, Source: Edited}
		}
	}
	for gate, line := range r.Given {
		commands[Name(gate)] = Command{Name: Name(gate), Line: line, Source: Given}
	}
	if r.Setup != nil {
		commands[Setup] = Command{Name: Setup, Line: strings.TrimSpace(*r.Setup), Source: Given}
	}
	for name, command := range commands {
		commands[name] = files.withScripts(command)
	}
	p.requested = pins{linesOf(commands), cmp.Or(r.Timeout, p.usual.timeout)}
	p.Timeout = cmp.Or(p.requested.timeout, DefaultTimeout)
	for _, gate := range scoring.GateNames() {
		switch command := commands[Name(gate)]; {
		case !r.chooses(gate):
		case command.Line != "" && r.skips(w.Evaluation.Gates[gate]):
			p.Excused = append(p.Excused, gate)
		case command.Line == "":
			p.Missing = append(p.Missing, gate)
		default:
			p.Commands = append(p.Commands, command)
		}
	}
	if setup := commands[Setup]; len(p.Commands) > 0 && r.wants(setup) {
		p.Commands = slices.Insert(p.Commands, 0, setup)
	}
	return p, nil
}

func emptyPlan(w *workspace.Workspace, inPlace bool) *Plan {
	return &Plan{
		InPlace: inPlace, PinsPath: pinsPath(w.Path, w.Evaluation),
		evaluationPath: w.Path, subject: w.Subject, approvals: approvalsFor(w.Subject.Root()),
	}
}

// usualCommands reads the pins or else the build files of the judged version, and runs nothing.
func (p *Plan) usualCommands(ctx context.Context, files project) (map[Name]Command, error) {
	pinned, err := readPins(p.PinsPath)
	if err != nil {
		return nil, err
	}
	changes, err := p.subject.Changes(ctx)
	if err != nil {
		return nil, err
	}
	changed := make([]string, len(changes))
	for i, change := range changes {
		changed[i] = change.Path
	}
	commands, proposed := map[Name]Command{}, files.proposeFor(changed)
	p.Offers = map[Name]Command{}
	for name := range proposed {
		if command := proposed.joined(name); command.Source == Offered {
			p.Offers[name] = command
		} else if command.Line != "" {
			commands[name] = command
		}
	}
	p.usual = pins{lines: linesOf(commands)}
	if pinned != nil {
		p.HasPins, p.usual = true, *pinned
		clear(commands)
		for name, line := range pinned.lines {
			commands[name] = Command{Name: name, Line: line, Source: Pinned, From: PinsFileName}
		}
	}
	return commands, ctx.Err()
}

func linesOf(commands map[Name]Command) map[Name]string {
	lines := map[Name]string{}
	for name, command := range commands {
		lines[name] = command.Line
	}
	return lines
}

func (r Request) chooses(gate scoring.GateName) bool {
	return r.choosesAll() || slices.Contains(r.Only, gate) || r.Given[gate] != ""
}

func (r Request) choosesAll() bool { return len(r.Only)+len(r.Given) == 0 }

// skips reports whether a gate is left out as one that the judge recorded as not-run.
func (r Request) skips(gate scoring.Gate) bool {
	byJudge := gate.Probe != nil && gate.Reason != setupExcuse(*gate.Probe).Reason
	return byJudge && gate.State() == scoring.GateNotRun && r.choosesAll() && !r.WithExcused
}

// wants reports whether the setup command runs. One that was proposed for other commands than
// those given does not.
func (r Request) wants(setup Command) bool {
	if setup.Line == "" || r.SkipsSetupInPlace(setup) {
		return false
	}
	return setup.Source != Proposed || len(r.Given) == 0
}

// SkipsSetupInPlace reports whether a pinned or proposed setup command is left out because the run is
// in place. It would only reinstall what the judge's own checkout has.
func (r Request) SkipsSetupInPlace(setup Command) bool {
	byJudge := setup.Source == Given || setup.Source == Edited
	return r.InPlace && setup.Line != "" && !byJudge
}

// Where completes "the commands run …".
func (p *Plan) Where() string {
	switch {
	case p.AtBase:
		return "in a copy of the base, " + p.subject.Base().Short()
	case p.InPlace:
		return "IN PLACE, in " + text.Name(p.subject.Root())
	case p.subject.IsWorktree():
		return "in a copy of the work tree"
	default:
		return "in a copy of " + p.subject.Head().Short()
	}
}

// Pin writes the request's commands and time limit over the usual ones, for every judge.
func (p *Plan) Pin() error {
	if err := p.requested.write(p.PinsPath); err != nil {
		return err
	}
	p.HasPins = true
	return nil
}

// PinProposed pins the proposal when the plan would run nothing else, and
// reports whether it did. A command that was given is for one run only.
func (p *Plan) PinProposed() (bool, error) {
	notProposed := func(c Command) bool { return c.Source != Proposed }
	runsProposal := len(p.Commands) > 0 && !slices.ContainsFunc(p.Commands, notProposed)
	if !runsProposal || p.HasPins || p.AtBase {
		return false, nil
	}
	err := p.usual.write(p.PinsPath)
	p.HasPins = err == nil
	return p.HasPins, err
}

// Approved reports whether this user has approved that exact command, to run
// where the plan runs it.
func (p *Plan) Approved(c Command) bool {
	return slices.Contains(p.approved, c) || p.approvals.has(c.Line, p.InPlace)
}

// NeedsApproval reports whether some command is not approved.
func (p *Plan) NeedsApproval() bool {
	return slices.ContainsFunc(p.Commands, func(c Command) bool { return !p.Approved(c) })
}

// ApproveOnce approves the commands for this plan alone.
func (p *Plan) ApproveOnce() { p.approved = slices.Clone(p.Commands) }

// Approve is for a person who has seen the commands, and spares them the
// question next time. If that cannot be stored the plan is still approved.
func (p *Plan) Approve() error {
	p.ApproveOnce()
	for _, command := range p.Commands {
		if err := p.approvals.add(command.Line, p.InPlace); err != nil {
			return err
		}
	}
	return nil
}

// An NotRunReason says why a gate cannot run here, and who takes it on.
type NotRunReason struct{ Reason, RouteTo string }

// NewProbe plans a command that shows why a gate cannot run. Whatever it exits
// with, running it records the gate as not-run.
func NewProbe(
	w *workspace.Workspace, gate scoring.GateName, line string, excuse NotRunReason, timeout time.Duration,
) (*Plan, error) {
	if strings.TrimSpace(line) == "" || strings.TrimSpace(excuse.Reason) == "" {
		return nil, errors.New(
			"not-run needs a reason and a recorded attempt; give the reason, and a command that shows it")
	}
	p := emptyPlan(w, false)
	p.Commands = []Command{{Name: Name(gate), Line: line, Source: Probe}}
	p.Timeout, p.probeReason = cmp.Or(timeout, DefaultTimeout), &excuse
	return p, nil
}
