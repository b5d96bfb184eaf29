package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// CacheDir makes and returns a folder of the user's own, outside any repository.
func CacheDir(name string) (string, error) {
	if cache, err := os.UserCacheDir(); err == nil {
		dir := filepath.Join(cache, "specjudge", name)
		if os.MkdirAll(dir, 0o700) == nil {
			return dir, nil
		}
	}
	// A CI job often has no home folder.
	dir := filepath.Join(os.TempDir(), fmt.Sprint("specjudge-", os.Getuid()), name)
	return dir, os.MkdirAll(dir, 0o700)
}

// Lock waits until no other writer has the file. The system releases the lock
// of a process that dies, so a killed writer blocks nobody.
func Lock(path string) (unlock func(), err error) {
	dir, err := CacheDir("locks")
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w; set XDG_CACHE_HOME to a folder that you can write", path, err)
	}
	sum := sha256.Sum256([]byte(RealPath(path)))
	lock := flock.New(filepath.Join(dir, hex.EncodeToString(sum[:16])))
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// RealPath is absolute and free of links, as far as the path exists.
func RealPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}
