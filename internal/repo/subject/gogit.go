package subject

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	configfile "github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"github.com/specjudge/specjudge/scoring"
)

// library reads a repository through go-git, which one goroutine may use at a time.
type library struct {
	place   place
	mutex   sync.Mutex
	storage *filesystem.Storage
	repo    *git.Repository
}

// unconfigured hides the configuration from go-git, which refuses settings that
// have no bearing on reading objects: worktreeConfig, a negative refspec.
type unconfigured struct{ *filesystem.Storage }

func (unconfigured) Config() (*config.Config, error) { return config.NewConfig(), nil }

func openLibrary(place place) (*library, error) {
	own := filepath.Join(place.commonDir, "config")
	switch {
	case settingIn(own, "extensions.objectformat") == "sha256":
		return nil, needsGit("a sha256 repository")
	case place.has("reftable"):
		return nil, needsGit("a repository with reftable references")
	case len(place.packFiles("loose-", ".pack")) > 0:
		return nil, needsGit("a repository with loose-*.pack files from `git maintenance`")
	}
	files := dotgit.NewRepositoryFilesystem(osfs.New(place.gitDir), osfs.New(place.commonDir))
	storage := filesystem.NewStorageWithOptions(files, cache.NewObjectLRU(8*cache.MiByte), filesystem.Options{
		KeepDescriptors: true,
		AlternatesFS:    osfs.New(filepath.VolumeName(place.commonDir) + string(filepath.Separator)),
	})
	repo, err := git.Open(unconfigured{storage}, nil)
	if err != nil {
		return nil, Unavailablef("cannot open %s: %v; install git, which reads more layouts", place.root, err)
	}
	return &library{place: place, storage: storage, repo: repo}, nil
}

// locked runs a reading. It tries again after a miss, since a `git gc`
// elsewhere leaves go-git with a stale list of packs.
func locked[T any](ctx context.Context, l *library, read func() (T, error)) (value T, err error) {
	if err := ctx.Err(); err != nil {
		return value, err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	value, err = read()
	if errors.Is(err, plumbing.ErrObjectNotFound) || errors.Is(err, dotgit.ErrPackfileNotFound) {
		l.storage.Reindex()
		value, err = read()
	}
	switch {
	case err == nil, ctx.Err() != nil, errors.Is(err, ErrUnavailable), errors.Is(err, errAbsent), errors.Is(err, errAmbiguous):
		return value, err
	case errors.Is(err, plumbing.ErrObjectNotFound) && l.place.partial():
		return value, needsGit("fetching what a partial clone lacks")
	case errors.Is(err, plumbing.ErrObjectNotFound) && l.place.shallow():
		return value, needsGit("following the history of a shallow clone")
	default:
		return value, Unavailablef("cannot read %s: %v; install git, which reads more layouts", l.place.root, err)
	}
}

func (l *library) close() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	_ = l.storage.Close()
}

func (l *library) commit(name scoring.Commit) (*object.Commit, error) {
	return l.repo.CommitObject(plumbing.NewHash(string(name)))
}

// tree is nil for the empty tree.
func (l *library) tree(name scoring.Commit) (*object.Tree, error) {
	if name == "" {
		return nil, nil
	}
	commit, err := l.commit(name)
	if err != nil {
		return nil, err
	}
	return commit.Tree()
}

func (l *library) hasCommit(ctx context.Context, name scoring.Commit) error {
	_, err := locked(ctx, l, func() (*object.Commit, error) {
		commit, err := l.commit(name)
		if errors.Is(err, plumbing.ErrObjectNotFound) || err == nil && commit.Hash.String() != string(name) {
			return nil, errAbsent
		}
		return commit, err
	})
	return err
}

func (l *library) file(ctx context.Context, commit scoring.Commit, path string) (content, error) {
	return locked(ctx, l, func() (content, error) {
		tree, err := l.tree(commit)
		if err != nil {
			return content{}, err
		}
		found, err := tree.FindEntry(path)
		if err != nil || !found.Mode.IsFile() {
			return content{}, errAbsent
		}
		return l.load(found.Hash)
	})
}

func (l *library) blob(ctx context.Context, id objectID) (content, error) {
	return locked(ctx, l, func() (content, error) { return l.load(plumbing.NewHash(string(id))) })
}

func (l *library) load(hash plumbing.Hash) (loaded content, err error) {
	err = l.open(hash, func(size int64, data io.Reader) (err error) {
		loaded, err = readContent(size, data)
		return err
	})
	return loaded, err
}

// open gives a blob's size, and loads it only if it is then read.
func (l *library) open(hash plumbing.Hash, use func(size int64, data io.Reader) error) error {
	size, err := l.storage.EncodedObjectSize(hash)
	if err != nil {
		// The quick way does not look in a borrowed object store.
		blob, err := l.repo.BlobObject(hash)
		if err != nil {
			return err
		}
		size = blob.Size
	}
	data := &lazyBlob{library: l, hash: hash}
	defer data.close()
	return use(size, data)
}

type lazyBlob struct {
	library *library
	hash    plumbing.Hash
	reader  io.ReadCloser
}

func (b *lazyBlob) Read(buffer []byte) (int, error) {
	if b.reader == nil {
		blob, err := b.library.repo.BlobObject(b.hash)
		if err != nil {
			return 0, err
		}
		if b.reader, err = blob.Reader(); err != nil {
			return 0, err
		}
	}
	return b.reader.Read(buffer)
}

func (b *lazyBlob) close() {
	if b.reader != nil {
		_ = b.reader.Close()
	}
}

func (l *library) list(ctx context.Context, commit scoring.Commit) ([]entry, error) {
	return locked(ctx, l, func() ([]entry, error) {
		tree, err := l.tree(commit)
		if err != nil {
			return nil, err
		}
		return l.walk(ctx, nil, "", tree)
	})
}

func (l *library) walk(ctx context.Context, entries []entry, prefix string, tree *object.Tree) ([]entry, error) {
	for _, child := range tree.Entries {
		if child.Mode != filemode.Dir {
			entries = append(entries, entry{path: prefix + child.Name, mode: child.Mode, id: objectID(child.Hash.String())})
			continue
		}
		folder, err := l.repo.TreeObject(child.Hash)
		if err != nil {
			return nil, err
		}
		if entries, err = l.walk(ctx, entries, prefix+child.Name+"/", folder); err != nil {
			return nil, err
		}
	}
	return entries, ctx.Err()
}

func (l *library) blobs(ctx context.Context, ids []objectID) blobStream {
	return &libraryStream{ctx: ctx, library: l, ids: ids}
}

type libraryStream struct {
	ctx     context.Context
	library *library
	ids     []objectID
}

func (s *libraryStream) next(use func(size int64, data io.Reader) error) error {
	hash := plumbing.NewHash(string(s.ids[0]))
	s.ids = s.ids[1:]
	_, err := locked(s.ctx, s.library, func() (struct{}, error) { return struct{}{}, s.library.open(hash, use) })
	return err
}

func (*libraryStream) close() {}

func (l *library) setting(_ context.Context, key string) string {
	home, _ := os.UserHomeDir()
	for _, path := range []string{filepath.Join(l.place.commonDir, "config"), filepath.Join(home, ".gitconfig"), filepath.Join(home, ".config", "git", "config")} {
		if value := settingIn(path, key); value != "" {
			return value
		}
	}
	return ""
}

// settingIn reads "section.name" or "section.subsection.name" from one file.
func settingIn(path, key string) string {
	file := configfile.New()
	_ = configfile.NewDecoder(strings.NewReader(smallFile(path))).Decode(file) // What came before a fault still counts.
	section, name, _ := strings.Cut(key, ".")
	if subsection, name, found := strings.Cut(name, "."); found {
		return file.Section(section).Subsection(subsection).Option(name)
	}
	return file.Section(section).Option(name)
}
