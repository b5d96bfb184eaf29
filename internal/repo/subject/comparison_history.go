package subject

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// headFromFiles reads HEAD without starting git. It is empty when only git can
// tell: for a packed or unborn branch, or another store of refs.
func (l location) headFromFiles() scoring.Commit {
	head := firstLine(filepath.Join(l.gitDir, "HEAD"))
	if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok && filepath.IsLocal(branch) {
		head = firstLine(filepath.Join(l.commonDir, "refs", "heads", branch))
	}
	fullLength := len(head) == len(emptyTreeSHA1) || len(head) == len(emptyTreeSHA256)
	if !fullLength || !isHex(head) {
		return ""
	}
	return scoring.Commit(head)
}

// Diverged tells which of the hashes are commits here that HEAD does not
// descend from. One git process answers for all; unknown hashes are left out.
func Diverged(ctx context.Context, dir string, hashes []string) (map[string]bool, error) {
	if len(hashes) == 0 {
		return nil, nil
	}
	g, err := offlineGit(dir)
	if err != nil {
		return nil, err
	}
	head := g.location.headFromFiles()
	hashes = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(hashes))), func(hash string) bool {
		return len(hash) < 4 || !isHex(strings.ToLower(hash)) || hash == string(head)
	})
	if len(hashes) == 0 {
		return nil, nil
	}
	command, err := g.command(ctx, "rev-list", "--ignore-missing", "^HEAD", "--stdin", "--")
	if err != nil {
		return nil, err
	}
	command.Stdin = strings.NewReader(strings.Join(hashes, "\n") + "\n")
	out, err := g.output(ctx, command)
	elsewhere, diverged := slices.Sorted(strings.FieldsSeq(string(out))), map[string]bool{}
	for _, hash := range hashes {
		i, _ := slices.BinarySearch(elsewhere, strings.ToLower(hash))
		diverged[hash] = i < len(elsewhere) && strings.HasPrefix(elsewhere[i], strings.ToLower(hash))
	}
	return diverged, err
}

// FilesAt gives the exact bytes of those files that a commit has. Paths are
// from the repository's root.
func FilesAt(ctx context.Context, dir string, commit scoring.Commit, paths []string) (map[string][]byte, error) {
	if commit == "" || len(paths) == 0 {
		return nil, nil
	}
	g, err := offlineGit(dir)
	if err != nil {
		return nil, err
	}
	defer g.close()
	contents := map[string][]byte{}
	for _, path := range paths {
		found, data, err := g.readObject(ctx, string(commit)+":"+path)
		switch {
		case errors.Is(err, errNoObject):
		case err != nil:
			return nil, err
		case found.kind == "blob":
			contents[path] = data
		}
	}
	return contents, nil
}
