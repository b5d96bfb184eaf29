package fsutil

import (
	"os"
	"path/filepath"
)

// Relative returns path relative to dir, with forward slashes, which is how
// stored files name each other. Across drives it returns the absolute path.
func Relative(dir, path string) string {
	path = RealPath(path)
	if relative, err := filepath.Rel(RealPath(dir), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Resolve undoes [Relative].
func Resolve(dir, stored string) string {
	if path := filepath.FromSlash(stored); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(RealPath(dir), filepath.FromSlash(stored))
}

// SameFile reports whether both paths lead to one file that exists. It sees
// through links and other spellings of a path.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
