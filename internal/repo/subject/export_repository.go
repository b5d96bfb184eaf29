package subject

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/process"
)

// InitExport makes a repository of a folder that [Subject.Export] wrote, so that commands
// run there can use git. It borrows the subject's objects, and shares no hook, setting or
// ref. The variables named in unset are hidden from git. Without git it does nothing.
func (s *Subject) InitExport(ctx context.Context, dir string, unset []string) error {
	if s.git == nil {
		return nil
	}
	git := func(args ...string) error {
		argv := append([]string{"git", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false"}, args...)
		result := process.Run(ctx, process.Command{Argv: argv, Dir: dir, Unset: unset})
		if result.ExitCode != 0 {
			return fmt.Errorf("git %s failed: %s", args[0], strings.TrimSpace(result.Output))
		}
		return nil
	}
	about, err := s.git.run(ctx, "rev-parse", "--show-object-format", "--git-common-dir")
	if err != nil {
		return err
	}
	format, common, _ := strings.Cut(strings.TrimSuffix(string(about), "\n"), "\n")
	if !filepath.IsAbs(common) {
		common = filepath.Join(s.Root(), common)
	}
	if err := git("init", "-q", "--template=", "--object-format="+format); err != nil || s.head == "" {
		return err
	}
	files := map[string]string{
		"objects/info/alternates": filepath.ToSlash(common) + "/objects\n",
		"HEAD":                    string(s.head) + "\n",
	}
	if shallow, err := os.ReadFile(filepath.Join(common, "shallow")); err == nil {
		files["shallow"] = string(shallow)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, ".git", name), []byte(content), 0o666); err != nil {
			return err
		}
	}
	if err := git("read-tree", "HEAD"); err != nil {
		return err
	}
	// Until the index is refreshed, git's plumbing takes every file for changed.
	// The refresh fails, harmlessly, when a judged work tree's files really are.
	_ = git("update-index", "-q", "--refresh")
	return ctx.Err()
}
