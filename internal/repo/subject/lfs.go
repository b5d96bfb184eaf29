package subject

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// maxPointer is the size that Git LFS allows the pointer which git stores in place of a file.
const maxPointer = 1024

var lfsPointer = text.Pattern(`^version https://git-lfs\S+\r?\noid sha256:([0-9a-f]{64})\r?\n`)

// lfsObject is the hash of the file that a pointer stands for. It is empty for any other text.
func lfsObject(pointer string) string {
	if match := lfsPointer().FindStringSubmatch(pointer); match != nil {
		return match[1]
	}
	return ""
}

// fillFromLFS replaces a pointer in a copy by the file from the repository's own store, if that has it.
func (s *Subject) fillFromLFS(dir, name string) (filled bool) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer func() { _ = root.Close() }()
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxPointer {
		return false
	}
	pointer, _ := root.ReadFile(name)
	hash := lfsObject(string(pointer))
	if hash == "" {
		return false
	}
	stored, err := os.Open(filepath.Join(s.location.commonDir, "lfs", "objects", hash[:2], hash[2:4], hash))
	if err != nil {
		return false
	}
	defer stored.Close()
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return false
	}
	_, err = io.Copy(file, stored)
	return cmp.Or(err, file.Close()) == nil
}

// withoutIntactLFS drops the files on disk that are just what their pointer in the base stands for.
// git takes them for changed, since it is not allowed to run the filter.
func (s *Subject) withoutIntactLFS(ctx context.Context, changes []Change) []Change {
	return slices.DeleteFunc(changes, func(change Change) bool {
		// A pointer has three lines, and the file's own may replace them all.
		if change.Status != Modified || !change.Binary && change.Deleted != 3 {
			return false
		}
		before, _ := s.readInBase(ctx, change.Path)
		hash := lfsObject(before.text)
		return hash != "" && hash == s.hashOnDisk(change.Path)
	})
}

func (s *Subject) hashOnDisk(name string) string {
	info, err := s.statDisk(name, map[string]bool{})
	if err != nil {
		return ""
	}
	hash := sha256.New()
	err = s.openDisk(name, info, func(_ int64, data io.Reader) error {
		_, err := io.Copy(hash, data)
		return err
	})
	if err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
