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

// Find returns a team's anchors and then the built-in ones. named is their file, a
// baseline, an evaluation or a folder. If it is empty, the whole current repository is
// searched.
func Find(ctx context.Context, named string) ([]Anchor, error) {
	files, err := filesOf(ctx, named)
	if err != nil {
		return nil, err
	}
	var all []Anchor
	var faults []error
	for _, file := range files {
		team, err := Load(file)
		all = append(all, team...)
		faults = append(faults, err)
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
	// A damaged baseline counts too, unless the file also has faults as an anchors file.
	_, err = baseline.Parse(named, content)
	if err == nil || fault == nil && !errors.Is(err, baseline.ErrNotBaseline) {
		return []string{pathBeside(named)}, nil
	}
	return nil, cmp.Or(fault, text.Errorf(named, 0,
		"it holds no anchor and is no baseline; name an %s, a baseline or an evaluation", fileName))
}

// filesIn lists the anchor files that git knows of under top, and the usual places in the
// folder here, which may be ignored or in no repository. Some of the files may not exist.
func filesIn(ctx context.Context, top, here string) []string {
	files := []string{filepath.Join(here, fileName), filepath.Join(here, evalfile.FolderName, fileName)}
	listed, _ := subject.ListFiles(ctx, top)
	for _, name := range listed {
		if path.Base(name) == fileName {
			files = append(files, filepath.Join(top, filepath.FromSlash(name)))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		resolved := fsutil.RealPath(file)
		duplicate := seen[resolved]
		seen[resolved] = true
		return duplicate
	})
}

// Format writes anchors as their file holds them.
func Format(all []Anchor) string {
	var out strings.Builder
	for i, anchor := range all {
		if i == 0 || anchor.Team != all[i-1].Team {
			title := "Built-in anchors"
			if anchor.Team {
				title = "The team's anchors"
			}
			out.WriteString("# " + title + "\n\n")
		}
		out.WriteString(anchor.markdown() + "\n")
	}
	return strings.TrimRight(out.String(), "\n")
}
