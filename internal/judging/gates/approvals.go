package gates

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// approvals are a user's for one repository: an empty file for each exact
// command, so that two writers need no lock. The zero value holds none.
type approvals struct{ dir string }

func approvalsFor(root string) approvals {
	config, err := os.UserConfigDir()
	if err != nil {
		return approvals{}
	}
	root, config = fsutil.RealPath(root), fsutil.RealPath(config)
	// A folder inside the repository holds what its authors put there.
	if way, err := filepath.Rel(root, config); err == nil && filepath.IsLocal(way) {
		return approvals{}
	}
	return approvals{filepath.Join(config, "specjudge", "approvals", digest(root))}
}

func digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// file tells a run in place from one in a copy, which can do less harm.
func (a approvals) file(line string, inPlace bool) string {
	return filepath.Join(a.dir, digest(fmt.Sprintf("%t\n%s", inPlace, line)))
}

func (a approvals) has(line string, inPlace bool) bool {
	if a.dir == "" {
		return false
	}
	_, err := os.Stat(a.file(line, inPlace))
	return err == nil
}

func (a approvals) add(line string, inPlace bool) error {
	if a.dir == "" {
		return errors.New("there is no configuration folder outside the repository; set XDG_CONFIG_HOME to one")
	}
	if err := os.MkdirAll(a.dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(a.file(line, inPlace), nil, 0o600)
}

// Forget drops this user's approvals for a repository, and counts them.
func Forget(root string) (int, error) {
	dir := approvalsFor(root).dir
	if dir == "" {
		return 0, nil
	}
	entries, _ := os.ReadDir(dir)
	return len(entries), os.RemoveAll(dir)
}
