package fsutil

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// CacheDir makes and returns a folder of the user's own, outside any repository.
func CacheDir(name string) (string, error) {
	if cache, err := os.UserCacheDir(); err == nil {
		dir := filepath.Join(cache, "specjudge", name)
		if os.MkdirAll(dir, 0o700) == nil {
			Trust(dir)
			return dir, nil
		}
	}
	// A CI job often has no home folder.
	dir := filepath.Join(os.TempDir(), fmt.Sprint("specjudge-", os.Getuid()), name)
	return dir, os.MkdirAll(dir, 0o700)
}

// Lock waits until no other writer has the file, or gives up after a minute, since that writer may
// be suspended. The system releases the lock of a process that dies, so a killed one blocks nobody.
func Lock(path string) (unlock func(), err error) { return LockWithin(path, time.Minute) }

// LockWithin is [Lock] with another time limit.
func LockWithin(path string, timeout time.Duration) (unlock func(), err error) {
	lockPath, err := LockPath(path)
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w; set XDG_CACHE_HOME to a folder that you can write", path, err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	lock := flock.New(lockPath)
	_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another specjudge is holding it; if that one is suspended, resume or end it")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// LockPath is the file in the user's cache folder that stands for path when it is locked.
func LockPath(path string) (string, error) {
	dir, err := CacheDir("locks")
	sum := sha256.Sum256([]byte(RealPath(path)))
	return filepath.Join(dir, hex.EncodeToString(sum[:16])), err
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
