package subject

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Export writes the judged version into an empty folder, which it makes if need
// be, with its modes and links. A submodule is an empty folder. Nothing is
// written through a link that leaves the folder.
func (s *Subject) Export(ctx context.Context, dir string) error {
	entries, err := s.listing(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if present, err := os.ReadDir(dir); err != nil || len(present) > 0 {
		return cmp.Or(err, fmt.Errorf("%s is not empty; name a new folder", dir))
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	var ids []objectID
	for _, entry := range entries {
		if entry.id != "" && entry.mode != filemode.Submodule {
			ids = append(ids, entry.id)
		}
	}
	out := exporter{subject: s, root: root, stream: s.history.blobs(ctx, ids), plainFolders: map[string]bool{}}
	defer out.stream.close()
	for _, entry := range entries {
		if err := cmp.Or(ctx.Err(), out.export(entry)); err != nil {
			return err
		}
	}
	return nil
}

type exporter struct {
	subject      *Subject
	root         *os.Root
	stream       blobStream
	plainFolders map[string]bool
	// folder is the last one made.
	folder string
}

func (x *exporter) export(e entry) error {
	write := func(_ int64, data io.Reader) error { return x.write(e, data) }
	switch {
	case !isRepoPath(e.path):
		return fmt.Errorf("%s holds the path %q, which git itself would not check out; remove it",
			x.subject.version(), e.path)
	case e.mode == filemode.Submodule:
		return x.root.MkdirAll(e.path, 0o777)
	case e.id != "":
		return x.subject.explainAbsent(e.path, x.stream.next(write))
	}
	info, err := x.subject.statDisk(e.path, x.plainFolders)
	if errors.Is(err, errNoObject) {
		return nil
	}
	e.mode, err = filemode.NewFromOSFileMode(info.Mode())
	if err != nil {
		return err
	}
	return x.subject.openDisk(e.path, info, write)
}

func (x *exporter) write(e entry, data io.Reader) error {
	if folder := path.Dir(e.path); folder != x.folder {
		if err := x.root.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		x.folder = folder
	}
	permissions := fs.FileMode(0o666)
	switch e.mode {
	case filemode.Executable:
		permissions = 0o777
	case filemode.Symlink:
		target, err := io.ReadAll(io.LimitReader(data, maxFileSize))
		if err != nil {
			return err
		}
		linkErr := x.root.Symlink(string(target), e.path)
		if linkErr == nil {
			return nil
		}
		// Where links cannot be made, git too writes the target's name.
		data = bytes.NewReader(target)
	default:
	}
	file, err := x.root.OpenFile(e.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, data)
	return cmp.Or(err, file.Close())
}
