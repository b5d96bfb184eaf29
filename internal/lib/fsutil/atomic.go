// Package fsutil writes and locks files, so that a crash or a second writer
// loses nothing.
package fsutil

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/text"
)

const tempPrefix = ".specjudge-tmp-"

// WriteFile replaces the file, or leaves it as it was. It makes the folder,
// keeps the file's mode, and writes through a symbolic link that [CheckLinks] allows.
func WriteFile(path string, data []byte) error {
	if err := CheckLinks(path); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return text.Errorf(path, 0, "this is a folder; name a file in it")
	} else if err == nil && !info.Mode().IsRegular() {
		// A device or a pipe, such as /dev/stdout, must not be renamed over.
		return writeError(path, os.WriteFile(path, data, 0o666))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return writeError(path, writeThenRename(path, data, os.Rename))
}

// CreateFile writes a new file, whole or not at all. If there is one already,
// the error matches [fs.ErrExist].
func CreateFile(path string, data []byte) error {
	if err := CheckLinks(path); err != nil {
		return err
	}
	return writeError(path, writeThenRename(path, data, renameIfAbsent))
}

// CreateNumbered is [CreateFile] that takes name-2.ext, name-3.ext and so on
// when the name is in use. It returns the path that it took.
func CreateNumbered(path string, data []byte) (string, error) {
	extension := filepath.Ext(path)
	for n, candidate := 2, path; ; n++ {
		if err := CreateFile(candidate, data); !errors.Is(err, fs.ErrExist) {
			return candidate, err
		}
		candidate = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
	}
}

func renameIfAbsent(temp, path string) error {
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// Some file systems have no hard links.
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	return os.Rename(temp, path)
}

func writeThenRename(path string, data []byte, rename func(temp, path string) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); errors.Is(err, fs.ErrExist) {
		// Callers take ErrExist to mean that another name would do.
		return errors.New("its folder is a broken link")
	} else if err != nil {
		return err
	}
	temp := filepath.Join(dir, tempPrefixOf(path)+rand.Text()[:12])
	defer os.Remove(temp)
	if err := writeSynced(temp, data, path); err != nil {
		return err
	}
	if err := rename(temp, path); err != nil {
		return err
	}
	// The rename is durable only once its folder is; Windows cannot sync one.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// writeSynced creates a file with the permissions of modeOf, if that exists, and flushes it to disk.
func writeSynced(path string, data []byte, modeOf string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if info, err := os.Stat(modeOf); err == nil {
		_ = file.Chmod(info.Mode().Perm())
	}
	_, err = file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrExist) {
		return text.Errorf(path, 0, "%w; choose another name", fs.ErrExist)
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return text.Errorf(path, 0, "cannot write: %w; check the folder's permissions and free space", err)
}

func tempPrefixOf(path string) string {
	return fmt.Sprintf("%s%08x-", tempPrefix, crc32.ChecksumIEEE([]byte(filepath.Base(path))))
}

// RemoveStaleTemps removes the temporary files that killed writers left beside
// path. The caller holds the lock of path, so its own are removed at once; those
// of other files are removed when they are a minute old.
func RemoveStaleTemps(path string) {
	if CheckLinks(path) != nil {
		return
	}
	path = RealPath(path)
	dir, own := filepath.Dir(path), tempPrefixOf(path)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempPrefix) {
			continue
		}
		info, err := entry.Info()
		old := err == nil && time.Since(info.ModTime()) > time.Minute
		if old || strings.HasPrefix(entry.Name(), own) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
