package subject

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/utils/diff"
	"github.com/sergi/go-diff/diffmatchpatch"
)

// A Hunk is a run of changed lines, with no context. First counts from 1 and,
// with a Count of 0, is the line that comes next.
type Hunk struct{ OldFirst, OldCount, NewFirst, NewCount int }

// Hunks compares a file's base with its judged version. An unchanged file has
// none, nor has one that is not shown, or that changed only its line ends.
func (s *Subject) Hunks(ctx context.Context, path string) ([]Hunk, error) {
	if s.baseMissing {
		return nil, nil
	}
	now, nowErr := s.readJudged(ctx, path)
	before, _, beforeErr := s.readBefore(ctx, path)
	for _, err := range []error{nowErr, beforeErr} {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	switch {
	case nowErr != nil && beforeErr != nil:
		return nil, nowErr
	case !now.isText() || now == before:
		return nil, nil
	}
	return s.compareLines(ctx, before.lines(), now.lines())
}

func (s *Subject) compareLines(ctx context.Context, before, now []string) ([]Hunk, error) {
	switch {
	case slices.Equal(before, now):
		return nil, nil
	case len(before) == 0 || len(now) == 0:
		return []Hunk{{1, len(before), 1, len(now)}}, nil
	}
	oldText, newText := strings.Join(before, "\n")+"\n", strings.Join(now, "\n")+"\n"
	if s.git != nil {
		if hunks, err := s.git.compareTexts(ctx, oldText, newText); err == nil || ctx.Err() != nil {
			return hunks, err
		}
	}
	return compareWithoutGit(oldText, newText), nil
}

// compareTexts runs git on copies outside the repository. So the hunks fit the
// lines as they are shown, and no attribute or setting of the subject has a say.
func (g *gitProgram) compareTexts(ctx context.Context, oldText, newText string) ([]Hunk, error) {
	scratch, err := os.MkdirTemp("", "specjudge-diff-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	for name, text := range map[string]string{"old": oldText, "new": newText} {
		if err := os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o600); err != nil {
			return nil, err
		}
	}
	command := g.baseCommand(ctx, "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "--text",
		"--unified=0", "--inter-hunk-context=0", "--diff-algorithm=myers", "--indent-heuristic", "old", "new")
	command.Dir = scratch
	command.Env = append(command.Env, "GIT_DIR="+filepath.Join(scratch, "none"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := g.output(ctx, command)
	if hunks := parseHunks(string(out)); exitedWith(err, 1) && len(hunks) > 0 {
		return hunks, nil
	}
	return nil, cmp.Or(err, errNoObject)
}

func parseHunks(patch string) (hunks []Hunk) {
	for line := range strings.Lines(patch) {
		if rest, isHeader := strings.CutPrefix(line, "@@ -"); isHeader {
			before, rest, _ := strings.Cut(rest, " +")
			now, _, _ := strings.Cut(rest, " ")
			var hunk Hunk
			hunk.OldFirst, hunk.OldCount = parseRange(before)
			hunk.NewFirst, hunk.NewCount = parseRange(now)
			hunks = append(hunks, hunk)
		}
	}
	return hunks
}

// parseRange reads "7" or "7,2". For an empty range git names the line before.
func parseRange(text string) (first, count int) {
	start, length, _ := strings.Cut(text, ",")
	first, _ = strconv.Atoi(start)
	count, _ = strconv.Atoi(cmp.Or(length, "1"))
	if count == 0 {
		first++
	}
	return first, count
}

// compareWithoutGit uses go-git's diff. When that runs out of time, it gives larger hunks.
func compareWithoutGit(oldText, newText string) (hunks []Hunk) {
	oldLine, newLine, open := 1, 1, false
	for _, part := range diff.DoWithTimeout(oldText, newText, time.Second) {
		count := strings.Count(part.Text, "\n")
		if part.Type == diffmatchpatch.DiffEqual {
			oldLine, newLine, open = oldLine+count, newLine+count, false
			continue
		}
		if !open {
			hunks = append(hunks, Hunk{OldFirst: oldLine, NewFirst: newLine})
			open = true
		}
		hunk := &hunks[len(hunks)-1]
		if part.Type == diffmatchpatch.DiffDelete {
			hunk.OldCount += count
			oldLine += count
		} else {
			hunk.NewCount += count
			newLine += count
		}
	}
	return hunks
}
