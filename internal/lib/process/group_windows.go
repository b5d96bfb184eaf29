package process

import (
	"cmp"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// A group is a job object, which holds a process and all that it starts.
type group struct {
	job    windows.Handle
	leader *os.Process
}

// shellCommand passes the line as it is: cmd does not undo Go's quoting.
func shellCommand(line string) *exec.Cmd {
	shell := cmp.Or(os.Getenv("ComSpec"), "cmd.exe")
	command := exec.Command(shell)
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: syscall.EscapeArg(shell) + ` /d /s /c "` + line + `"`}
	return command
}

func startGroup(command *exec.Cmd) (group, error) {
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.CreationFlags = windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return group{}, err
	}
	if err := command.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return group{}, err
	}
	// If the job does not take the process, terminate still ends the process itself.
	_ = command.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	return group{job, command.Process}, nil
}

// terminate cannot ask: Windows has no signal for a process with no console.
func (g group) terminate() {
	_ = windows.TerminateJobObject(g.job, 1)
	_ = g.leader.Kill()
}

func (g group) kill() {
	g.terminate()
	_ = windows.CloseHandle(g.job)
}

func exitCode(state *os.ProcessState) int { return state.ExitCode() }

// raise does nothing, since a process cannot signal itself here. Every guard
// has seen the signal, and its caller stops on the cancelled context.
func raise(os.Signal) {}

// processes finds none, since no process can leave the job.
func (Tag) processes() []int { return nil }
