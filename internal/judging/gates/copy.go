package gates

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/repo/subject"
)

// A disposableCopy is the judged version in a temporary folder.
type disposableCopy struct {
	parent, dir string
	differences []string
}

func inCopy(ctx context.Context, s *subject.Subject) (workDir, error) {
	parent, err := os.MkdirTemp("", "specjudge-gates-")
	if err != nil {
		return nil, fmt.Errorf("cannot copy the judged version: %w; set TMPDIR to a folder that you can write", err)
	}
	// Some tools name a project after its folder.
	c := disposableCopy{parent: parent, dir: filepath.Join(parent, filepath.Base(s.Root()))}
	c.differences, err = s.Checkout(ctx, c.dir, gitLocationVars())
	if err != nil {
		_ = c.cleanUp()
		return nil, fmt.Errorf("cannot copy the judged version: %w", err)
	}
	return c, nil
}

func (c disposableCopy) folder() string { return c.dir }

func (c disposableCopy) differs() []string { return c.differences }

func (disposableCopy) changed(context.Context) ([]string, error) { return nil, nil }

// cleanUp also removes read-only folders, such as those of Go's module cache.
// The walk follows no link, so nothing outside the copy is touched.
func (c disposableCopy) cleanUp() error {
	if os.RemoveAll(c.parent) == nil {
		return nil
	}
	_ = filepath.WalkDir(c.parent, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(c.parent)
}
