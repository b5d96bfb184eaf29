package subject

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A location is where a repository's parts are on disk. It is found from the
// folder alone: neither GIT_DIR nor core.worktree can point it elsewhere.
type location struct {
	root, gitDir string
	// commonDir differs from gitDir in a linked worktree.
	commonDir string
	bare      bool
}

// Root finds the top folder of the repository that holds a folder.
func Root(dir string) (string, error) {
	loc, err := locate(dir)
	return loc.root, err
}

func locate(dir string) (location, error) {
	start := fsutil.RealPath(cmp.Or(dir, "."))
	if _, err := os.Stat(start); err != nil {
		return location{}, Unavailablef("there is no folder %s; name the repository with --repo", start)
	}
	for root := start; ; root = filepath.Dir(root) {
		dotGit := filepath.Join(root, ".git")
		if target, isLink := strings.CutPrefix(firstLine(dotGit), "gitdir:"); isLink {
			if found, ok := locationAt(root, fsutil.Resolve(root, strings.TrimSpace(target))); ok {
				return found, nil
			}
			return location{}, Unavailablef("%s points to a repository that is gone; "+
				"run `git worktree repair`, or name another with --repo", dotGit)
		}
		if found, ok := locationAt(root, dotGit); ok {
			return found, nil
		}
		if found, ok := locationAt(root, root); ok && filepath.Base(root) != ".git" {
			found.bare = true
			return found, nil
		}
		if filepath.Dir(root) == root {
			return location{}, Unavailablef("%s is not in a git repository; "+
				"run this inside one, or name one with --repo", start)
		}
	}
}

func locationAt(root, gitDir string) (location, bool) {
	found := location{root: root, gitDir: gitDir, commonDir: gitDir}
	if common := firstLine(filepath.Join(gitDir, "commondir")); common != "" {
		found.commonDir = fsutil.Resolve(gitDir, common)
	}
	_, headErr := os.Lstat(filepath.Join(gitDir, "HEAD"))
	return found, headErr == nil && found.has("objects") && found.has("refs")
}

// firstLine is the first line of a small, regular file, and empty for anything else.
func firstLine(path string) string {
	line, _, _ := strings.Cut(smallFile(path), "\n")
	return strings.TrimSpace(line)
}

func smallFile(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, _ := text.ReadBytes(path, text.MaxDocument)
	return string(data)
}

func (l location) has(name string) bool {
	_, err := os.Stat(filepath.Join(l.commonDir, name))
	return err == nil
}

func (l location) shallow() bool { return l.has("shallow") }

func (l location) partial() bool { return len(l.packFiles("", ".promisor")) > 0 }

func (l location) packFiles(prefix, suffix string) []os.DirEntry {
	all, _ := os.ReadDir(filepath.Join(l.commonDir, "objects", "pack"))
	var found []os.DirEntry
	for _, file := range all {
		if strings.HasPrefix(file.Name(), prefix) && strings.HasSuffix(file.Name(), suffix) {
			found = append(found, file)
		}
	}
	return found
}

// packIndexSize is how many bytes go-git would load before it reads its first object.
// With alternates the size is unknown, and is taken to be large.
func (l location) packIndexSize() (size int64) {
	if l.has("objects/info/alternates") {
		return smallPackIndex + 1
	}
	for _, file := range l.packFiles("", ".idx") {
		if info, err := file.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}

// shallowAt reports whether a shallow clone's history ends at the commit.
func (l location) shallowAt(commit scoring.Commit) bool {
	return strings.Contains(smallFile(filepath.Join(l.commonDir, "shallow")), string(commit))
}
