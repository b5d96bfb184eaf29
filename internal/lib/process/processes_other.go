//go:build unix && !linux

package process

// Only Linux has a cheap list of processes, so these find none.

func otherGroups(int) []int { return nil }

func (Tag) processes() []int { return nil }
