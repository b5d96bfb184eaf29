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
	for _, kind := range []scoring.FileKind{scoring.CodeFile, scoring.TestFile, scoring.SpecFile, scoring.GeneratedFile} {
		for _, change := range changes {
			if change.Kind == kind {
				all.paths, all.changes[change.Path] = append(all.paths, change.Path), change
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

// listSpecsFirst starts with the specs in folders where one changed.
func listSpecsFirst(ctx context.Context, source Source) (listing, error) {
	all, err := listChangesFirst(ctx, source)
	var near, far, others []string
	folders := map[string]bool{}
	for i, name := range all.paths {
		switch folder := path.Dir(name); {
		case source.Kind(name) != scoring.SpecFile:
			others = append(others, name)
		case i < all.likely || folders[folder]:
			near, folders[folder] = append(near, name), true
		default:
			far = append(far, name)
		}
	}
	all.paths, all.likely = slices.Concat(near, far, others), len(near)+len(far)
	return all, err
}
