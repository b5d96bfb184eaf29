package text

import (
	"fmt"
	"strings"
)

// An Error is a fault in a user's file. It prints as "path:line: problem; cure".
type Error struct {
	Path string
	// Line counts from 1, and is 0 for a fault of the whole file.
	Line int
	Err  error
}

// Errorf makes an [Error].
func Errorf(path string, line int, format string, args ...any) error {
	return &Error{Path: path, Line: line, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// RefuseConflict gives an error if git left a merge conflict in the content.
func RefuseConflict(path, content string) error {
	opened, number := 0, 0
	for line := range strings.Lines(content) {
		number++
		if strings.HasPrefix(line, "<<<<<<<") && opened == 0 {
			opened = number
		}
		if strings.HasPrefix(line, ">>>>>>>") && opened > 0 {
			return Errorf(path, opened, "the file holds merge-conflict markers; "+
				"edit it to keep what you need of both sides, and remove the markers")
		}
	}
	return nil
}
