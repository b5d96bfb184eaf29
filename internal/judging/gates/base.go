package gates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// NewBasePlan plans to run red gates again at the base, to see whether they were red before the change.
// It takes those that the request names, or else all, each with the command that made it red.
func NewBasePlan(ctx context.Context, w *workspace.Workspace, r Request) (*Plan, error) {
	switch {
	case w.Subject.BaseMissing():
		return nil, subject.Unavailablef("the base, %s, is not in this repository; fetch it", w.Subject.Base().Short())
	case w.Subject.Base() == "":
		return nil, errors.New("this evaluation has no base, so there is nothing before the change to run")
	}
	p, err := NewPlan(ctx, w, Request{Setup: r.Setup, Edited: r.Edited, Timeout: r.Timeout})
	if err != nil {
		return nil, err
	}
	p.AtBase, p.Commands, p.Missing, p.Excused = true, nil, nil, nil
	var setups []Command
	for _, name := range scoring.GateNames() {
		gate := w.Evaluation.Gates[name]
		if gate.State() != scoring.GateFail && slices.Contains(r.Only, name) {
			return nil, fmt.Errorf("the %s gate is %s; only a red gate is run at the base", name, gate.State())
		}
		command, setup := p.commandsBehind(Name(name), gate.Run)
		if gate.State() == scoring.GateFail && r.chooses(name) && command.Line != "" {
			p.Commands, setups = append(p.Commands, command), append(setups, setup)
		}
	}
	if len(p.Commands) == 0 {
		return nil, errors.New("no red gate has a command, so there is nothing to run at the base")
	}
	if r.Setup != nil {
		setups = []Command{p.Known[Setup]}
	}
	if at := slices.IndexFunc(setups, func(c Command) bool { return c.Line != "" }); at >= 0 {
		p.Commands = slices.Insert(p.Commands, 0, setups[at])
	}
	return p, p.expandAtBase(ctx)
}

// commandsBehind gives the command of a gate's run and its setup. Without a run they are the usual ones.
func (p *Plan) commandsBehind(name Name, run *scoring.Attempt) (command, setup Command) {
	command, setup = p.Known[name], p.Known[Setup]
	if run == nil {
		return command, setup
	}
	isUsual := run.Command == command.Line
	if !isUsual {
		command = Command{Name: name, Line: run.Command, Source: Earlier}
	}
	needsUsualSetup := run.Setup == "" && (run.InPlace || isUsual)
	if run.Setup != setup.Line && !needsUsualSetup {
		setup = Command{Name: Setup, Line: run.Setup, Source: Earlier}
	}
	return command, setup
}

func (p *Plan) openBase(ctx context.Context) (*subject.Subject, error) {
	return subject.Reopen(ctx, p.subject.Root(), scoring.Subject{Head: p.subject.Base()}, nil, nil)
}

// expandAtBase shows the scripts as the base has them, since those are what would run.
func (p *Plan) expandAtBase(ctx context.Context) error {
	base, err := p.openBase(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = base.Close() }()
	files, err := projectAt(ctx, base)
	for i, command := range p.Commands {
		p.Commands[i] = files.withScripts(command)
	}
	return err
}

func (p *Plan) inCopyOfBase(ctx context.Context) (workDir, error) {
	base, err := p.openBase(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = base.Close() }()
	return inCopy(ctx, base)
}

// notThereYet is how the shells, make and the package managers say that a folder, target or script is not there.
var notThereYet = text.Pattern(`(?m)^(?:\S*sh: .*cd: (?:can't cd to (.+)|(.+): No such file)|` +
	`\S*sh: \d+: (?:cannot open|Can't open) ([^:\n]+)|.*python[\d.]*: can't open file '(.+)'|` +
	`g?make: \*\*\* No rule to make target .(\S+)'\.|(?:npm|\W*ERR_PNPM).* Missing script: "?([^"\s]+)|` +
	`error Command "(\S+)" not found|npm \S+ enoent Could not read (package.json)|` +
	`pattern \S+ directory prefix \S+ does not contain (main module))`)

// ranAtBase records a run at the base. A command that fails there only because the change
// brought it in says nothing of the code before.
func ranAtBase(attempt scoring.Attempt) func(*scoring.Gate) {
	if match := notThereYet().FindStringSubmatch(attempt.Output); match != nil && attempt.ExitCode > 0 {
		attempt.Missing = cmp.Or(match[1:]...)
	}
	return func(gate *scoring.Gate) { gate.AtBase = &attempt }
}

// setupFailedAtBase records that a gate's command could not start at the base.
func setupFailedAtBase(setup scoring.Attempt, command Command) func(*scoring.Gate) {
	attempt := scoring.Attempt{
		Command: command.Line, Setup: setup.Command, ExitCode: -1, Unstarted: true, TimedOut: setup.TimedOut,
		Output: setup.Output + "\nThe setup " + DescribeExit(setup) + ".\n",
	}
	return func(gate *scoring.Gate) { gate.AtBase = &attempt }
}
