package gates

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// A disposableCopy is the judged version in a temporary folder.
type disposableCopy struct{ parent, dir string }

func inCopy(ctx context.Context, s *subject.Subject) (place, error) {
	parent, err := os.MkdirTemp("", "specjudge-gates-")
	if err != nil {
		return nil, fmt.Errorf("cannot copy the judged version: %w; set TMPDIR to a folder that you can write", err)
	}
	// Some tools name a project after its folder.
	c := disposableCopy{parent, filepath.Join(parent, filepath.Base(s.Root()))}
	if err = os.MkdirAll(c.dir, 0o777); err == nil {
		err = s.Export(ctx, c.dir)
	}
	if err == nil {
		err = c.makeRepository(ctx, s)
	}
	if err != nil {
		_ = c.leave()
		return nil, fmt.Errorf("cannot copy the judged version: %w", err)
	}
	return c, nil
}

// makeRepository lets a gate use git, as "git diff --exit-code" and version
// stamps do. It borrows the subject's objects, and shares no hook, setting or ref.
func (c disposableCopy) makeRepository(ctx context.Context, s *subject.Subject) error {
	if _, missing := exec.LookPath("git"); missing != nil {
		return nil //nolint:nilerr // Then no gate can use it either.
	}
	git := func(args ...string) error {
		argv := append([]string{"git", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false"}, args...)
		result := process.Run(ctx, process.Command{Argv: argv, Dir: c.dir, Unset: gitLocation()})
		if result.ExitCode != 0 {
			return fmt.Errorf("git %s failed: %s", args[0], strings.TrimSpace(result.Output))
		}
		return nil
	}
	about, err := subject.Git(ctx, s.Root(), "rev-parse", "--show-object-format", "--git-common-dir")
	if err != nil {
		return err
	}
	format, common, _ := strings.Cut(strings.TrimSuffix(string(about), "\n"), "\n")
	if !filepath.IsAbs(common) {
		common = filepath.Join(s.Root(), common)
	}
	if err := git("init", "-q", "--template=", "--object-format="+format); err != nil || s.Head() == "" {
		return err
	}
	files := map[string]string{"objects/info/alternates": filepath.ToSlash(common) + "/objects\n", "HEAD": string(s.Head()) + "\n"}
	if shallow, err := os.ReadFile(filepath.Join(common, "shallow")); err == nil {
		files["shallow"] = string(shallow)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(c.dir, ".git", name), []byte(content), 0o666); err != nil {
			return err
		}
	}
	if err := git("read-tree", "HEAD"); err != nil {
		return err
	}
	// Until then git's plumbing takes every file for changed. It fails when a work tree's files really are.
	_ = git("update-index", "-q", "--refresh")
	return ctx.Err()
}

func (c disposableCopy) folder() string { return c.dir }

func (disposableCopy) changed(context.Context) ([]string, error) { return nil, nil }

// leave also removes read-only folders, such as those of Go's module cache.
// The walk follows no link, so nothing outside the copy is touched.
func (c disposableCopy) leave() error {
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
