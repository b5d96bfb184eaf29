package openfile

import (
	"io/fs"
	"os"
)

// Inputs are files that something was made from, each in the state that it had at one moment.
type Inputs struct {
	paths  []string
	states []fs.FileInfo
}

// NoteInputs records the present state of some files. Call it before reading them, so that a write
// in between counts as a change.
func NoteInputs(paths ...string) Inputs {
	inputs := Inputs{paths: paths, states: make([]fs.FileInfo, len(paths))}
	for i, path := range paths {
		inputs.states[i], _ = os.Stat(path)
	}
	return inputs
}

// Changed lists the files that have been written, made or removed since, and returns their present
// state to compare with next time.
func (in Inputs) Changed() (paths []string, now Inputs) {
	now = NoteInputs(in.paths...)
	for i, path := range in.paths {
		if !sameState(in.states[i], now.states[i]) {
			paths = append(paths, path)
		}
	}
	return paths, now
}

// sameState reports whether a file looks untouched. A nil state is that of a missing file.
func sameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}
