package discover

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// plansFolder matches the ignored folders that are worth a look. Many teams
// keep specs and evaluations out of git; the rest of what they ignore is huge.
var (
	plansFolder  = text.Pattern(`(?i)(?:^|/)[._]?(?:specs?|openspec|kiro|bmad[^/]*|docs?|prds?|tasks|features|evaluations)/`)
	foreignTrees = []string{".git", "node_modules", "vendor", "site-packages"}
)

// listFiles gives the files on disk from the root, tracked or not.
func listFiles(ctx context.Context, root string) []string {
	files, err := subject.ListFiles(ctx, root)
	if err != nil {
		// Without git, or with an index that it cannot read.
		return walk(ctx, root, ".")
	}
	ignored, _ := subject.ListIgnored(ctx, root)
	for _, name := range ignored {
		if !strings.HasSuffix(name, "/") {
			files = append(files, name)
		} else if plansFolder().MatchString(name) {
			files = append(files, walk(ctx, root, name)...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func walk(ctx context.Context, root, folder string) []string {
	var files []string
	// A folder that cannot be read has nothing to offer.
	_ = fs.WalkDir(os.DirFS(root), strings.TrimSuffix(folder, "/"), func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case !entry.IsDir():
			files = append(files, name)
		case slices.Contains(foreignTrees, entry.Name()):
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return files
}

// onDisk gives the path of a plain file. A link in an untrusted repository may
// lead anywhere, and a pipe would never end.
func onDisk(root, name string) (string, fs.FileInfo, bool) {
	path := filepath.Join(root, filepath.FromSlash(name))
	info, err := os.Lstat(path)
	return path, info, err == nil && info.Mode().IsRegular()
}

// IsDocument reports, by its name, whether a file may be a spec or part of one.
func IsDocument(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".feature", ".txt", ".rst", ".adoc"}, strings.ToLower(filepath.Ext(name)))
}
