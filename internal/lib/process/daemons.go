package process

import (
	"crypto/rand"
	"os"
	"syscall"
	"time"
)

// A Tag finds the processes that left their command's session, as daemons do.
// It is a variable in their environment, with a name of its own so that the
// tags of nested runs add up. Only Linux can look for it.
type Tag string

// NewTag is one that no process has yet.
func NewTag() Tag { return Tag("SPECJUDGE_RUN_" + rand.Text() + "=1") }

// End asks the processes with the tag to end, and kills those that do not.
func (t Tag) End() {
	const pause = 10 * time.Millisecond
	for _, signal := range []os.Signal{syscall.SIGTERM, os.Kill} {
		signalled := map[int]bool{}
		for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(pause) {
			left := t.processes()
			if len(left) == 0 {
				return
			}
			for _, pid := range left {
				if !signalled[pid] {
					signalled[pid] = true
					signalProcess(pid, signal)
				}
			}
		}
	}
}

func signalProcess(pid int, signal os.Signal) {
	if process, err := os.FindProcess(pid); err == nil {
		_ = process.Signal(signal) // It fails when the process has gone already.
		_ = process.Release()
	}
}
