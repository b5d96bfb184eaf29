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

// A place is where a repository's parts are on disk. It is found from the
// folder alone: neither GIT_DIR nor core.worktree can point it elsewhere.
type place struct {
	root, gitDir string
	// commonDir differs from gitDir in a linked worktree.
	commonDir string
	bare      bool
}

// Root finds the top folder of the repository that holds a folder.
func Root(dir string) (string, error) {
	place, err := locate(dir)
	return place.root, err
}

func locate(dir string) (place, error) {
	start := fsutil.RealPath(cmp.Or(dir, "."))
	if _, err := os.Stat(start); err != nil {
		return place{}, Unavailablef("there is no folder %s; name the repository with --repo", start)
	}
	for root := start; ; root = filepath.Dir(root) {
		dotGit := filepath.Join(root, ".git")
		if target, isLink := strings.CutPrefix(firstLine(dotGit), "gitdir:"); isLink {
			if found, ok := placeAt(root, fsutil.Resolve(root, strings.TrimSpace(target))); ok {
				return found, nil
			}
			return place{}, Unavailablef("%s points to a repository that is gone; run `git worktree repair`, or name another with --repo", dotGit)
		}
		if found, ok := placeAt(root, dotGit); ok {
			return found, nil
		}
		if found, ok := placeAt(root, root); ok && filepath.Base(root) != ".git" {
			found.bare = true
			return found, nil
		}
		if filepath.Dir(root) == root {
			return place{}, Unavailablef("%s is not in a git repository; run this inside one, or name one with --repo", start)
		}
	}
}

func placeAt(root, gitDir string) (place, bool) {
	found := place{root: root, gitDir: gitDir, commonDir: gitDir}
	if common := firstLine(filepath.Join(gitDir, "commondir")); common != "" {
		found.commonDir = fsutil.Resolve(gitDir, common)
	}
	_, headErr := os.Lstat(filepath.Join(gitDir, "HEAD"))
	return found, headErr == nil && found.has("objects") && found.has("refs")
}

// firstLine is empty for anything but a small, plain file.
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

func (p place) has(name string) bool {
	_, err := os.Stat(filepath.Join(p.commonDir, name))
	return err == nil
}

func (p place) shallow() bool { return p.has("shallow") }

func (p place) partial() bool { return len(p.packFiles("", ".promisor")) > 0 }

func (p place) packFiles(prefix, suffix string) []os.DirEntry {
	all, _ := os.ReadDir(filepath.Join(p.commonDir, "objects", "pack"))
	var found []os.DirEntry
	for _, file := range all {
		if strings.HasPrefix(file.Name(), prefix) && strings.HasSuffix(file.Name(), suffix) {
			found = append(found, file)
		}
	}
	return found
}

// packIndexSize is how much go-git would load before its first object. That of
// a borrowed object store is unknown, and taken to be large.
func (p place) packIndexSize() (size int64) {
	if p.has("objects/info/alternates") {
		return smallPackIndex + 1
	}
	for _, file := range p.packFiles("", ".idx") {
		if info, err := file.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}

// shallowAt reports whether a shallow clone's history ends at the commit.
func (p place) shallowAt(commit scoring.Commit) bool {
	return strings.Contains(smallFile(filepath.Join(p.commonDir, "shallow")), string(commit))
}
