//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// A group is a session and its first process group, which share their leader's id.
type group struct{ leader int }

func shellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

// startGroup makes a session, so that the command cannot open the terminal.
func startGroup(command *exec.Cmd) (group, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return group{}, err
	}
	return group{command.Process.Pid}, nil
}

func (g group) terminate() { g.signal(syscall.SIGTERM) }

func (g group) kill() { g.signal(syscall.SIGKILL) }

func (g group) signal(signal syscall.Signal) {
	for _, id := range append(otherGroups(g.leader), g.leader) {
		_ = syscall.Kill(-id, signal) // It fails when all have gone already.
	}
}

func exitCode(state *os.ProcessState) int {
	if state == nil {
		return -1
	}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

func raise(signal os.Signal) {
	if number, ok := signal.(syscall.Signal); ok && syscall.Kill(os.Getpid(), number) == nil {
		// Another thread may take the signal, and the caller must not get ahead of it.
		time.Sleep(50 * time.Millisecond)
	}
}
