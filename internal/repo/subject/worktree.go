package subject

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// listWorktree gives the tracked files that are still there, those outside a
// sparse checkout, and the untracked ones that are not ignored.
func (s *Subject) listWorktree(ctx context.Context) ([]entry, error) {
	out, err := s.git.run(ctx, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
	var entries []entry
	plainFolders := map[string]bool{}
	for _, line := range splitNUL(out) {
		if name, untracked := strings.CutPrefix(line, "? "); untracked {
			// A trailing slash marks another repository.
			if !strings.HasSuffix(name, "/") {
				entries = append(entries, entry{path: name})
			}
			continue
		}
		about, name, _ := strings.Cut(line, "\t")
		parts := strings.Fields(about)
		if len(parts) < 3 || !isRepoPath(name) {
			continue
		}
		tracked := entry{path: name, mode: parseMode(parts[1])}
		if _, err := s.statDisk(name, plainFolders); err != nil && tracked.mode != filemode.Submodule {
			if parts[0] != "S" { // S marks a file outside a sparse checkout, which is read from git.
				continue
			}
			tracked.id = objectID(parts[2])
		}
		entries = append(entries, tracked)
	}
	return sortEntries(entries), err
}

func (e entry) untracked() bool { return e.mode == filemode.Empty }

func (s *Subject) onDisk(name string) string {
	return filepath.Join(s.location.root, filepath.FromSlash(name))
}

// statDisk finds a regular file or a link in the work tree. It fails with errAbsent if any
// folder on the way is itself a link. plainFolders caches the folders that were checked.
func (s *Subject) statDisk(name string, plainFolders map[string]bool) (fs.FileInfo, error) {
	if !filepath.IsLocal(name) || filepath.ToSlash(name) != name || !s.isRealFolder(path.Dir(name), plainFolders) {
		return nil, errNoObject
	}
	info, err := os.Lstat(s.onDisk(name))
	if err != nil || !info.Mode().IsRegular() && info.Mode()&fs.ModeSymlink == 0 {
		return nil, errNoObject
	}
	return info, nil
}

// isRealFolder reports whether a folder, and each above it, is a directory and not a link.
func (s *Subject) isRealFolder(name string, known map[string]bool) bool {
	plain, seen := known[name]
	if name == "." || seen {
		return plain || name == "."
	}
	if s.isRealFolder(path.Dir(name), known) {
		info, err := os.Lstat(s.onDisk(name))
		plain = err == nil && info.IsDir()
	}
	known[name] = plain
	return plain
}

// openDisk gives a file's bytes, or a link's target.
func (s *Subject) openDisk(name string, info fs.FileInfo, use func(size int64, data io.Reader) error) error {
	if !info.Mode().IsRegular() {
		target, err := os.Readlink(s.onDisk(name))
		if err != nil {
			return err
		}
		return use(int64(len(target)), strings.NewReader(target))
	}
	file, err := os.Open(s.onDisk(name))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err = file.Stat()
	if err != nil {
		return err
	}
	return use(info.Size(), file)
}

func (s *Subject) readDisk(name string) (found content, err error) {
	info, err := s.statDisk(name, map[string]bool{})
	if err != nil {
		return content{}, err
	}
	err = s.openDisk(name, info, func(size int64, data io.Reader) (err error) {
		found, err = readContent(size, data)
		return err
	})
	return found, err
}

// diffWorktree adds the untracked files to git's comparison, as binary until
// they are counted.
func (s *Subject) diffWorktree(ctx context.Context) ([]Change, error) {
	out, err := s.git.run(ctx, diffArguments("diff", s.git.orEmptyTree(ctx, s.base, s.head))...)
	if err != nil {
		return nil, err
	}
	entries, err := s.listing(ctx)
	if err != nil {
		return nil, err
	}
	tracked := sortChanges(s.withoutIntactLFS(ctx, parseChanges(out)))
	var untracked []Change
	// A file that left the index but not the disk is not deleted.
	stillThere := map[string]bool{}
	for _, entry := range entries {
		if !entry.untracked() {
			continue
		}
		change := Change{Path: entry.path, Status: Added, Binary: true}
		if _, deleted := findChange(tracked, entry.path); deleted {
			stillThere[entry.path] = true
			before, beforeErr := s.readInBase(ctx, entry.path)
			now, nowErr := s.readDisk(entry.path)
			if errors.Join(beforeErr, nowErr) == nil && now.isText() && now == before {
				continue
			}
			change.Status = Modified
		}
		untracked = append(untracked, change)
	}
	return append(slices.DeleteFunc(tracked, func(c Change) bool { return stillThere[c.Path] }), untracked...), nil
}
