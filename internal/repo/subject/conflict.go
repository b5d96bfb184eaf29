package subject

import (
	"context"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// ConflictSides returns the versions of a file that git could not merge, from its index. Each is nil
// if git holds no such version.
func ConflictSides(ctx context.Context, path string) (ancestor, ours, theirs []byte) {
	dir := filepath.Dir(path)
	loc, err := locate(dir)
	if err != nil {
		return nil, nil, nil
	}
	name := fsutil.Relative(loc.root, path)
	read := func(stage string) []byte {
		data, err := runGit(ctx, dir, "cat-file", "blob", ":"+stage+":"+name)
		if err != nil {
			return nil
		}
		return data
	}
	return read("1"), read("2"), read("3")
}
