package anchors

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
)

// Find gives a team's anchors and then the built-in ones. The path names their
// file, a baseline, an evaluation or a folder. With none, they are all that the
// current repository has.
func Find(ctx context.Context, named string) ([]Anchor, error) {
	files, err := filesOf(ctx, named)
	if err != nil {
		return nil, err
	}
	var all []Anchor
	var faults []error
	for _, file := range files {
		team, err := Load(file)
		all, faults = append(all, team...), append(faults, err)
	}
	return append(all, builtIn()...), errors.Join(faults...)
}

func filesOf(ctx context.Context, named string) ([]string, error) {
	if named == "" {
		root, _ := subject.Root(".")
		return filesIn(ctx, cmp.Or(root, "."), "."), nil
	}
	if info, err := os.Stat(named); err == nil && info.IsDir() {
		return filesIn(ctx, named, named), nil
	}
	if strings.EqualFold(filepath.Ext(named), ".json") {
		e, err := evalfile.Load(named)
		if err != nil {
			return nil, err
		}
		return []string{PathFor(named, e)}, nil
	}
	content, err := text.ReadFile(named, text.MaxDocument)
	if err != nil {
		return nil, err
	}
	team, fault := parse(named, content)
	if len(team) > 0 || filepath.Base(named) == fileName {
		return []string{named}, nil
	}
	if _, err := baseline.Parse(named, content); !errors.Is(err, baseline.ErrNotBaseline) && (err == nil || fault == nil) {
		return []string{pathBeside(named)}, nil
	}
	return nil, cmp.Or(fault, text.Errorf(named, 0, "it holds no anchor and is no baseline; name an %s, a baseline or an evaluation", fileName))
}

// filesIn lists the files that git knows of under the top folder, and those that
// lie at hand, which may be ignored or in no repository. Some may not exist.
func filesIn(ctx context.Context, top, here string) []string {
	files := []string{filepath.Join(here, fileName), filepath.Join(here, evalfile.FolderName, fileName)}
	listed, _ := subject.CheckoutFiles(ctx, top)
	for _, name := range listed {
		if path.Base(name) == fileName {
			files = append(files, filepath.Join(top, filepath.FromSlash(name)))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		resolved := fsutil.RealPath(file)
		again := seen[resolved]
		seen[resolved] = true
		return again
	})
}

// Format writes anchors as their file holds them.
func Format(all []Anchor) string {
	var out strings.Builder
	for i, anchor := range all {
		if i == 0 || anchor.Team != all[i-1].Team {
			out.WriteString(map[bool]string{true: "# The team's anchors\n\n", false: "# Built-in anchors\n\n"}[anchor.Team])
		}
		out.WriteString(anchor.markdown() + "\n")
	}
	return strings.TrimRight(out.String(), "\n")
}
