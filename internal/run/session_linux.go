package run

import (
	"os"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// otherGroups finds the process groups that the session's members made for
// themselves, as timeout(1) and a shell with job control do.
func otherGroups(session int) []int {
	proc, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer proc.Close()
	names, _ := proc.Readdirnames(0)
	var groups []int
	for _, name := range names {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		if its, err := unix.Getsid(pid); err != nil || its != session {
			continue
		}
		if id, err := syscall.Getpgid(pid); err == nil && id > 1 && id != session && !slices.Contains(groups, id) {
			groups = append(groups, id)
		}
	}
	return groups
}
