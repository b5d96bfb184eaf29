package process

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

func allProcesses() []int {
	proc, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer proc.Close()
	names, _ := proc.Readdirnames(0)
	var pids []int
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// otherGroups finds the process groups that the session's members made for
// themselves, as timeout(1) and a shell with job control do.
func otherGroups(session int) []int {
	var groups []int
	for _, pid := range allProcesses() {
		if its, err := unix.Getsid(pid); err != nil || its != session {
			continue
		}
		id, err := syscall.Getpgid(pid)
		if err != nil || id <= 1 {
			continue
		}
		if id != session && !slices.Contains(groups, id) {
			groups = append(groups, id)
		}
	}
	return groups
}

// processes reads only the environments of those younger than this one: no
// other can have the tag, and reading that of one stuck in the kernel blocks.
func (t Tag) processes() []int {
	self := os.Getpid()
	born := startTime(self)
	return slices.DeleteFunc(allProcesses(), func(pid int) bool {
		if pid == self || startTime(pid) < born {
			return true
		}
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		return !bytes.Contains(environment, []byte(t+"\x00"))
	})
}

// startTime is in clock ticks since boot, and 0 for a process that has gone.
func startTime(pid int) uint64 {
	// The fields are counted from the name, which may hold spaces.
	const afterName = 19
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) <= afterName {
		return 0
	}
	ticks, _ := strconv.ParseUint(string(fields[afterName]), 10, 64)
	return ticks
}
