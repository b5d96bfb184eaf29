package codepane

import (
	"context"
	"path"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// listing is every path that can be opened.
type listing struct {
	paths []string
	// likely counts the paths at the start that are the likeliest to be wanted.
	likely  int
	changes map[string]subject.Change
}

func listChangesFirst(ctx context.Context, source Source) (listing, error) {
	changes, err := source.Changes(ctx)
	if err != nil {
		return listing{}, err
	}
	files, err := source.Files(ctx)
	if err != nil {
		return listing{}, err
	}
	all := listing{likely: len(changes), changes: make(map[string]subject.Change, len(changes))}
	kinds := []scoring.FileKind{scoring.CodeFile, scoring.TestFile, scoring.SpecFile, scoring.GeneratedFile}
	for _, kind := range kinds {
		for _, change := range changes {
			if change.Kind == kind {
				all.paths = append(all.paths, change.Path)
				all.changes[change.Path] = change
			}
		}
	}
	for _, name := range files {
		if _, changed := all.changes[name]; !changed {
			all.paths = append(all.paths, name)
		}
	}
	return all, nil
}

// listSpecsFirst lists the specs in folders where a spec changed, then the other specs, then the
// rest.
func listSpecsFirst(ctx context.Context, source Source) (listing, error) {
	all, err := listChangesFirst(ctx, source)
	var near, far, others []string
	folders := map[string]bool{}
	for i, name := range all.paths {
		switch folder := path.Dir(name); {
		case source.Kind(name) != scoring.SpecFile:
			others = append(others, name)
		case i < all.likely || folders[folder]:
			near = append(near, name)
			folders[folder] = true
		default:
			far = append(far, name)
		}
	}
	all.paths = slices.Concat(near, far, others)
	all.likely = len(near) + len(far)
	return all, err
}
