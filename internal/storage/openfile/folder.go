package openfile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// A folder remembers where a file lies, so that it can be found again after a rename.
type folder struct {
	// path is the nearest folder above the file that exists, and info identifies it.
	path string
	info fs.FileInfo
	// rest leads from there to the file.
	rest string
	// root is the repository that holds the file or, outside any, the same as path.
	root string
}

func folderOf(file string) folder {
	dir := fsutil.RealPath(filepath.Dir(file))
	path, below := nearestExisting(dir)
	f := folder{path: path, rest: filepath.Join(filepath.Join(below...), filepath.Base(file))}
	f.root = cmp.Or(fsutil.WorkTreeOf(path), path)
	f.info, _ = os.Stat(path)
	return f
}

// nearestExisting splits a path into the part that exists and the names below that.
func nearestExisting(path string) (existing string, below []string) {
	for !exists(path) && path != filepath.Dir(path) {
		below = append([]string{filepath.Base(path)}, below...)
		path = filepath.Dir(path)
	}
	return path, below
}

func (f folder) isGone() bool { return !exists(f.root) }

// findRenamed returns the file's new path, if one folder above it has been given another name.
func (f folder) findRenamed() (path string, found bool) {
	parent, missing := nearestExisting(f.path)
	if len(missing) == 0 {
		return "", false
	}
	siblings, _ := os.ReadDir(parent)
	for _, sibling := range siblings {
		candidate := filepath.Join(parent, sibling.Name(), filepath.Join(missing[1:]...))
		info, err := os.Stat(candidate)
		if err == nil && sibling.IsDir() && os.SameFile(info, f.info) {
			return filepath.Join(candidate, f.rest), true
		}
	}
	return "", false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
