package gates

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// A checkout is the user's own work tree, with a fingerprint of each file from the last call of changed.
type checkout struct {
	root         string
	fingerprints map[string]string
}

func inPlace(ctx context.Context, s *subject.Subject, emit func(Event)) (workDir, error) {
	if err := requireJudgedVersion(ctx, s, emit); err != nil {
		return nil, err
	}
	c := &checkout{root: s.Root()}
	_, err := c.changed(ctx)
	return c, err
}

// requireJudgedVersion refuses a work tree that holds other code than the evaluation judges.
func requireJudgedVersion(ctx context.Context, s *subject.Subject, emit func(Event)) error {
	if s.IsWorktree() {
		return nil
	}
	now, err := subject.Open(ctx, subject.Options{Repo: s.Root(), Base: string(s.Head()), Worktree: true})
	if err != nil {
		return err
	}
	defer func() { _ = now.Close() }()
	changes, err := now.Changes(ctx)
	if err != nil {
		return err
	}
	var added, differing []string
	for _, change := range changes {
		switch {
		case isOwnFile(change.Path):
		case change.Status == subject.Added && now.Head() == s.Head():
			added = append(added, change.Path)
		default:
			differing = append(differing, change.Path)
		}
	}
	if len(differing) > 0 {
		return fmt.Errorf(
			"the work tree differs from the judged commit %s in %s; check that commit out, or run the gates in a copy",
			s.Head().Short(), FormatFiles(differing))
	}
	if len(added) > 0 {
		emit(Warning{"the work tree also holds what the judged commit does not: " + FormatFiles(added)})
	}
	return nil
}

// isOwnFile is true of the files that judging writes, also while a gate runs.
func isOwnFile(file string) bool { return path.Base(file) == PinsFileName || filekind.IsOwn(file) }

// FormatFiles names the first few files, and counts the rest.
func FormatFiles(files []string) string {
	const shown = 8
	names := text.Name(strings.Join(files[:min(len(files), shown)], ", "))
	if len(files) > shown {
		return fmt.Sprintf("%s and %d more", names, len(files)-shown)
	}
	return names
}

func (c *checkout) folder() string { return c.root }

func (*checkout) differs() []string { return nil }

func (*checkout) cleanUp() error { return nil }

// changed goes by content, since git's status cannot show a second change to a
// file that is dirty already. Files that git ignores are not the subject.
func (c *checkout) changed(ctx context.Context) ([]string, error) {
	listed, err := subject.ListFiles(ctx, c.root)
	if err != nil {
		return nil, err
	}
	fingerprints := map[string]string{}
	for _, file := range listed {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !isOwnFile(file) {
			fingerprints[file] = fingerprint(filepath.Join(c.root, file))
		}
	}
	fingerprints[".git/HEAD"] = string(subject.CheckoutHead(ctx, c.root))
	var changed []string
	for _, side := range []map[string]string{c.fingerprints, fingerprints} {
		for file := range side {
			if c.fingerprints[file] != fingerprints[file] {
				changed = append(changed, file)
			}
		}
	}
	c.fingerprints = fingerprints
	slices.Sort(changed)
	return slices.Compact(changed), nil
}

// fingerprint is empty for a file that is not there.
func fingerprint(file string) string {
	info, err := os.Lstat(file)
	if err != nil {
		return ""
	}
	if !info.Mode().IsRegular() {
		target, _ := os.Readlink(file)
		return info.Mode().String() + target
	}
	hash := sha256.New()
	if content, err := os.Open(file); err == nil {
		_, _ = io.Copy(hash, content)
		content.Close()
	}
	return info.Mode().String() + string(hash.Sum(nil))
}
