package subject

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// An exportRepository is a folder that [Subject.Export] wrote, made a repository so that commands there can use git.
type exportRepository struct {
	dir string
	// options turn off hooks and filters, and unset are the variables that are hidden from git.
	options, unset []string
}

func (r exportRepository) git(ctx context.Context, args ...string) (string, error) {
	result := process.Run(ctx, process.Command{
		Argv: slices.Concat([]string{"git"}, r.options, args), Dir: r.dir, Unset: r.unset,
		Separate: true, MaxOutput: 16 * text.MiB,
	})
	if result.ExitCode != 0 {
		return "", fmt.Errorf("git %s failed: %s", args[0], strings.TrimSpace(result.Stderr))
	}
	return result.Output, nil
}

// initExport makes the repository. It borrows the subject's objects and has its tags, from
// which many builds take their version. It shares no hook, setting or branch.
func (s *Subject) initExport(ctx context.Context, dir string, unset []string) (exportRepository, error) {
	options, err := s.git.disableCommands(ctx)
	options = append(options, "-c", "core.hooksPath="+os.DevNull, "-c", "core.fsmonitor=false")
	r := exportRepository{dir: dir, options: options, unset: unset}
	if err != nil {
		return r, err
	}
	format, err := s.git.run(ctx, "rev-parse", "--show-object-format")
	if err != nil {
		return r, err
	}
	_, err = r.git(ctx, "init", "-q", "--template=", "--object-format="+strings.TrimSpace(string(format)))
	if err != nil || s.head == "" {
		return r, err
	}
	tags, err := s.git.run(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags/")
	if err != nil {
		return r, err
	}
	files := map[string]string{
		"objects/info/alternates": filepath.ToSlash(s.location.commonDir) + "/objects\n",
		"HEAD":                    string(s.head) + "\n",
		"packed-refs":             string(tags),
	}
	if shallow, err := os.ReadFile(filepath.Join(s.location.commonDir, "shallow")); err == nil {
		files["shallow"] = string(shallow)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, ".git", name), []byte(content), 0o666); err != nil {
			return r, err
		}
	}
	_, err = r.git(ctx, "read-tree", "HEAD")
	return r, err
}
