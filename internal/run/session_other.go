//go:build unix && !linux

package run

// otherGroups finds none: only Linux has a cheap list of processes.
func otherGroups(int) []int { return nil }
