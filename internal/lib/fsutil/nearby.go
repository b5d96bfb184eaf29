package fsutil

import (
	"os"
	"path/filepath"
)

// Nearby shortens a path for display: one that lies under the current folder is
// made relative to it, and any other is returned as it is.
func Nearby(path string) string {
	here, _ := os.Getwd()
	relative, err := filepath.Rel(here, path)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return relative
}
