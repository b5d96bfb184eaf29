package gates

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// approvals are the commands that this user has approved for one repository. Each is an empty
// file named by the command's hash, so that two writers need no lock. The zero value holds none.
type approvals struct{ dir string }

func approvalsFor(root string) approvals {
	config, err := os.UserConfigDir()
	if err != nil {
		return approvals{}
	}
	root, config = fsutil.RealPath(root), fsutil.RealPath(config)
	// The repository's authors could plant approvals in a folder inside it.
	if relative, err := filepath.Rel(root, config); err == nil && filepath.IsLocal(relative) {
		return approvals{}
	}
	return approvals{filepath.Join(config, "specjudge", "approvals", digest(root))}
}

func digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

// file names an approval. One for a run in a copy does not cover a run in place, which can do more harm.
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

// ForgetApprovals drops this user's approvals for a repository, and counts them.
func ForgetApprovals(root string) (int, error) {
	dir := approvalsFor(root).dir
	if dir == "" {
		return 0, nil
	}
	entries, _ := os.ReadDir(dir)
	return len(entries), os.RemoveAll(dir)
}
