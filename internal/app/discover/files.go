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

// specFolder matches the ignored folders that are worth searching. Many teams
// keep specs and evaluations out of git; the rest of what they ignore is huge.
var specFolder = text.Pattern(
	`(?i)(?:^|/)[._]?(?:specs?|openspec|kiro|bmad[^/]*|docs?|prds?|tasks|features|evaluations)/`)

// skippedFolders hold nothing that the repository's own team wrote.
var skippedFolders = []string{".git", "node_modules", "vendor", "site-packages"}

// listFiles lists the files on disk, tracked or not, relative to the root.
func listFiles(ctx context.Context, root string) []string {
	files, err := subject.ListFiles(ctx, root)
	if err != nil {
		// git is not installed, or cannot read the index.
		return slices.Sorted(slices.Values(walk(ctx, root, ".")))
	}
	ignored, _ := subject.ListIgnored(ctx, root)
	for _, name := range ignored {
		if !strings.HasSuffix(name, "/") {
			files = append(files, name)
		} else if specFolder().MatchString(name) {
			files = append(files, walk(ctx, root, name)...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// walk lists the files under a folder without git. It skips what it cannot read.
func walk(ctx context.Context, root, folder string) []string {
	var files []string
	visit := func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case !entry.IsDir():
			files = append(files, name)
		case slices.Contains(skippedFolders, entry.Name()):
			return fs.SkipDir
		}
		return ctx.Err()
	}
	_ = fs.WalkDir(os.DirFS(root), strings.TrimSuffix(folder, "/"), visit)
	return files
}

// regularFile returns the full path of a file, and whether it is a regular file. A link in
// an untrusted repository may lead anywhere, and reading a pipe would never end.
func regularFile(root, name string) (string, fs.FileInfo, bool) {
	path := filepath.Join(root, filepath.FromSlash(name))
	info, err := os.Lstat(path)
	return path, info, err == nil && info.Mode().IsRegular()
}

// IsDocument reports, by its name, whether a file may be a spec or part of one.
func IsDocument(name string) bool {
	return slices.Contains(documentExtensions, strings.ToLower(filepath.Ext(name)))
}

var documentExtensions = []string{".md", ".markdown", ".mdx", ".feature", ".txt", ".rst", ".adoc"}
