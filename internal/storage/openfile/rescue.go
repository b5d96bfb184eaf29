package openfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// Close saves what is left. What cannot be saved, or is in conflict, goes into a copy in the
// user's cache folder, and the error says where.
func (f *File[T]) Close() error {
	f.Flush()
	if f.Saved() || f.OnlyRead() {
		return nil
	}
	cause := f.failure
	if cause == nil {
		cause = fmt.Errorf("%s: another writer changed %s first", f.path, f.conflicts[0].Items[0])
	}
	path, err := f.rescue()
	if err != nil {
		return errors.Join(cause, fmt.Errorf("no copy could be written either: %w", err), f.listUnsaved())
	}
	const whereItIs = "%w\nthe %s as you left it is in %s; copy that over the file to keep it"
	return fmt.Errorf(whereItIs, cause, f.kind.Noun, path)
}

// OnlyRead reports whether the user has taken no step since the file was opened.
func (f *File[T]) OnlyRead() bool { return !f.edited }

// rescue writes a copy that has all of the user's steps, even those in conflict.
func (f *File[T]) rescue() (string, error) {
	value := f.kind.clone(f.value)
	for _, conflict := range f.conflicts {
		value, _ = conflict.Change.Overwrite(value)
	}
	data, err := f.kind.Encode(f.path, value)
	if err != nil {
		return "", err
	}
	return KeepCopy(f.path, data)
}

// listUnsaved is the last resort: the user can take the steps again from the list.
func (f *File[T]) listUnsaved() error {
	var labels []string
	for _, conflict := range f.conflicts {
		labels = append(labels, conflict.Label)
	}
	for _, step := range f.unsaved {
		labels = append(labels, step.Label)
	}
	if len(labels) == 0 {
		return nil
	}
	return fmt.Errorf("these steps are not saved: %s", strings.Join(labels, "; "))
}

// KeepCopy writes one version of a file to the user's cache folder, where git cannot remove it,
// and returns the copy's path. The same version always gets the same path.
func KeepCopy(path string, data []byte) (string, error) {
	sum := sha256.Sum256(data)
	name := fmt.Sprintf("%x-%s", sum[:4], filepath.Base(path))
	if dir, err := fsutil.CacheDir("unsaved"); err == nil {
		kept := filepath.Join(dir, name)
		if err := fsutil.CreateFile(kept, data); err == nil || errors.Is(err, fs.ErrExist) {
			return kept, nil
		}
	}
	// When the home folder's disk is full, the one for temporary files often is not.
	dir, err := os.MkdirTemp("", "specjudge-unsaved-")
	if err != nil {
		return "", err
	}
	defer os.Remove(dir) // This succeeds only if it is still empty.
	kept := filepath.Join(dir, name)
	return kept, fsutil.CreateFile(kept, data)
}
