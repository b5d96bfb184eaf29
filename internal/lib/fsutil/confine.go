package fsutil

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// ErrLeadsElsewhere marks a write that was refused, because a link or a stored path chose its place.
var ErrLeadsElsewhere = errors.New("nothing was written")

// trusted holds the links that may be followed, and the real folders of the paths that the user gave.
var trusted struct {
	sync.Mutex
	links, folders []string
}

// Trust records paths that the user gave, or that are specjudge's own. Every link on such a path is
// followed. Any other link came with a repository or from a colleague, and is held to [CheckLinks].
func Trust(paths ...string) {
	trusted.Lock()
	defer trusted.Unlock()
	for _, path := range paths {
		if path == "" {
			continue
		}
		for _, link := range linksOn(path) {
			if !slices.Contains(trusted.links, link) {
				trusted.links = append(trusted.links, link)
			}
		}
		folder := RealPath(path)
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			folder = filepath.Dir(folder)
		}
		if !slices.Contains(trusted.folders, folder) {
			trusted.folders = append(trusted.folders, folder)
		}
	}
}

// linksOn lists the symbolic links among a path's parts, each by its real folder and its own name.
func linksOn(path string) (links []string) {
	for {
		parent := filepath.Dir(path)
		if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			links = append(links, filepath.Join(RealPath(parent), filepath.Base(path)))
		}
		if parent == path {
			return links
		}
		path = parent
	}
}

// CheckLinks refuses a path to write if a link on it, which the user did not give, leads out of
// the repository or folder that holds the link. A link to a file must also keep the file's name, so
// that it cannot pass a source file off as one of ours. Every write of this package calls it.
func CheckLinks(path string) error {
	trusted.Lock()
	defer trusted.Unlock()
	for _, link := range linksOn(path) {
		if slices.Contains(trusted.links, link) {
			continue
		}
		target := RealPath(link)
		info, err := os.Stat(target)
		toFile := err == nil && !info.IsDir()
		home := homeOf(link)
		if home == "" && !toFile {
			continue // It is a part of the system, such as /tmp on macOS.
		}
		if home == "" {
			home = filepath.Dir(link)
		}
		renames := toFile && filepath.Base(target) != filepath.Base(link)
		if renames || !IsInside(home, target) {
			return text.Errorf(Nearby(link), 0, "this is a link to %s, so %w; "+
				"remove the link, or name the place yourself", target, ErrLeadsElsewhere)
		}
	}
	return nil
}

// homeOf is the work tree that holds a link, or else the innermost folder above it that the user gave.
func homeOf(link string) (home string) {
	if root := WorkTreeOf(filepath.Dir(link)); root != "" {
		return root
	}
	for _, folder := range trusted.folders {
		if len(folder) > len(home) && IsInside(folder, link) {
			home = folder
		}
	}
	return home
}

// WorkTreeOf is the nearest folder at or above dir that has a .git, or empty if there is none.
func WorkTreeOf(dir string) string {
	for dir = RealPath(dir); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// IsInside reports whether a real path lies in a real folder, and not in a .git folder there.
func IsInside(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	return !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(relative)), "/"), ".git")
}
