// Package process is the one way to run a command: with a time limit, in bounded
// memory, and with nothing of it left running afterwards.
package process

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	// grace is how long a command has between being asked to end and being killed.
	grace = 2 * time.Second
	// linger lets a finished command's helpers, such as a tee, pass on its last output.
	linger = 200 * time.Millisecond
)

// A Command says what to run, and how.
type Command struct {
	// Shell is a line for sh, or for cmd on Windows. When it is empty, Argv is
	// run with no shell.
	Shell string
	Argv  []string
	Dir   string
	// Env holds NAME=value entries that go on top of the inherited environment.
	Env []string
	// Unset names the inherited variables to leave out.
	Unset []string
	// Stdin is all that the command can read; nil gives it the null device.
	Stdin []byte
	// Timeout is no limit when it is 0.
	Timeout time.Duration
	// OnOutput sees both streams as they come, one call at a time and never
	// after Run has returned. It must copy what it keeps.
	OnOutput func([]byte)
	// Separate keeps stdout and stderr apart.
	Separate bool
	// MaxOutput is how many bytes of a stream are kept, half from its start and
	// half from its end. 0 means [DefaultMaxOutput].
	MaxOutput int
	// Daemons, if set, spares the processes that leave the command's session,
	// until the caller ends that tag.
	Daemons Tag
}

// A Result is how a command ended.
type Result struct {
	// ExitCode is -1 for a command that never started, timed out or was
	// cancelled. Death by a signal is 128 plus its number, as in a shell.
	ExitCode  int
	TimedOut  bool
	Cancelled bool
	StartErr  error
	Duration  time.Duration
	// Output is both streams, or with Separate only stdout.
	Output, Stderr string
	// Truncated is set when the middle of a stream was left out.
	Truncated bool
}

// Run runs the command in a process group of its own, with no terminal, and
// ends that group and its daemons before it returns. A signal that would end
// this process ends them first: see [Guard].
func Run(ctx context.Context, c Command) Result {
	ctx, release := Guard(ctx)
	defer release()
	if ctx.Err() != nil {
		return Result{ExitCode: -1, Cancelled: true}
	}
	if c.Daemons == "" {
		c.Daemons = NewTag()
		defer c.Daemons.End()
	}
	began := time.Now()
	p, err := start(c)
	if err != nil {
		return Result{ExitCode: -1, StartErr: err}
	}
	var limit <-chan time.Time
	if c.Timeout > 0 {
		limit = time.After(c.Timeout)
	}
	result := Result{ExitCode: -1}
	select {
	case <-p.exited:
		result.ExitCode = exitCode(p.command.ProcessState)
	case <-limit:
		result.TimedOut = true
	case <-ctx.Done():
		result.Cancelled = true
	}
	result.Duration = time.Since(began)
	p.end(result.TimedOut || result.Cancelled)
	result.Output, result.Stderr, result.Truncated = p.streams.text()
	return result
}

type process struct {
	command *exec.Cmd
	group   group
	streams *streams
	exited  chan struct{}
}

func start(c Command) (*process, error) {
	var command *exec.Cmd
	switch {
	case c.Shell != "":
		command = shellCommand(c.Shell)
	case len(c.Argv) > 0:
		command = exec.Command(c.Argv[0], c.Argv[1:]...)
	default:
		return nil, errors.New("the command is empty")
	}
	command.Dir = c.Dir
	command.Env = slices.Concat(without(command.Environ(), c.Unset), c.Env, []string{string(c.Daemons)})
	streams, err := connect(command, c)
	if err != nil {
		return nil, err
	}
	group, err := startGroup(command)
	if err != nil {
		streams.close()
		return nil, err
	}
	p := &process{command: command, group: group, streams: streams, exited: make(chan struct{})}
	streams.startCopying(c.Stdin)
	go func() {
		_ = command.Wait() // The exit code is read from ProcessState.
		close(p.exited)
	}()
	return p, nil
}

func (p *process) end(stillRunning bool) {
	wait := linger
	if stillRunning {
		p.group.terminate()
		wait = grace
	}
	ctx, cancel := context.WithTimeout(context.Background(), wait)
	defer cancel()
	for _, done := range []chan struct{}{p.exited, p.streams.ended} {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	p.group.kill()
	p.streams.drain()
	// A process of another user, or one stuck in the kernel, outlives a kill.
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
}

func without(environment, names []string) []string {
	return slices.DeleteFunc(environment, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(names, name)
	})
}
