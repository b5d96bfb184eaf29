package gates

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/scoring"
)

// NewSandboxPlan plans commands that are no gates, for a [Sandbox]. The setup comes first: the one
// given, else that of the gates. An empty one is none.
func NewSandboxPlan(
	ctx context.Context, w *workspace.Workspace, setup *string, timeout time.Duration, commands []Command,
) (*Plan, error) {
	p, err := NewPlan(ctx, w, Request{Setup: setup, Timeout: timeout})
	if err != nil {
		return nil, err
	}
	p.Commands, p.Missing = commands, nil
	if first := p.Known[Setup]; first.Line != "" && len(commands) > 0 {
		p.Commands = slices.Insert(slices.Clone(commands), 0, first)
	}
	return p, nil
}

// A Sandbox is a disposable copy that stays until it is closed, so that many commands share one setup.
type Sandbox struct {
	// Setup is how the setup command ended. It is the zero value if there was none.
	Setup  scoring.Attempt
	runner *runner
}

// OpenSandbox copies the judged version and runs an approved plan's setup there.
func (p *Plan) OpenSandbox(ctx context.Context, emit func(Event)) (*Sandbox, error) {
	if p.NeedsApproval() {
		return nil, ErrUnapproved
	}
	emit(Copying{})
	dir, err := inCopy(ctx, p.subject)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	s := &Sandbox{runner: &runner{Plan: p, workDir: dir, emit: emit, services: process.NewTag()}}
	if setup := p.Known[Setup]; setup.Line != "" {
		s.Setup, err = s.runner.attempt(ctx, setup)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Dir is the copy's root.
func (s *Sandbox) Dir() string { return s.runner.workDir.folder() }

// Run runs a command in the environment of a gate. Its output is safe for a terminal.
func (s *Sandbox) Run(ctx context.Context, command process.Command) process.Result {
	command.Env = append(command.Env, "CI="+cmp.Or(os.Getenv("CI"), "true"))
	command.Unset = append(command.Unset, gitLocationVars()...)
	result := process.Run(ctx, command)
	result.Output = clean(result.Output)
	return result
}

// Close ends what the setup left running, and deletes the copy.
func (s *Sandbox) Close() { s.runner.cleanUp() }
