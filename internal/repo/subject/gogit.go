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

// A goGitBackend reads a repository through go-git, which one goroutine may use at a time.
type goGitBackend struct {
	location location
	mutex    sync.Mutex
	storage  *filesystem.Storage
	repo     *git.Repository
}

// unconfigured hides the configuration from go-git, which refuses settings that
// have no bearing on reading objects: worktreeConfig, a negative refspec.
type unconfigured struct{ *filesystem.Storage }

func (unconfigured) Config() (*config.Config, error) { return config.NewConfig(), nil }

func openGoGit(loc location) (*goGitBackend, error) {
	own := filepath.Join(loc.commonDir, "config")
	switch {
	case settingIn(own, "extensions.objectformat") == "sha256":
		return nil, needsGit("a sha256 repository")
	case loc.has("reftable"):
		return nil, needsGit("a repository with reftable references")
	case len(loc.packFiles("loose-", ".pack")) > 0:
		return nil, needsGit("a repository with loose-*.pack files from `git maintenance`")
	}
	files := dotgit.NewRepositoryFilesystem(osfs.New(loc.gitDir), osfs.New(loc.commonDir))
	storage := filesystem.NewStorageWithOptions(files, cache.NewObjectLRU(8*cache.MiByte), filesystem.Options{
		KeepDescriptors: true,
		AlternatesFS:    osfs.New(filepath.VolumeName(loc.commonDir) + string(filepath.Separator)),
	})
	repo, err := git.Open(unconfigured{storage}, nil)
	if err != nil {
		return nil, Unavailablef("cannot open %s: %v; install git, which reads more layouts", loc.root, err)
	}
	return &goGitBackend{location: loc, storage: storage, repo: repo}, nil
}

// locked calls read under the backend's lock, and words its error. It tries again after a
// missing object, since a `git gc` elsewhere leaves go-git with a stale list of packs.
func locked[T any](ctx context.Context, g *goGitBackend, read func() (T, error)) (value T, err error) {
	if err := ctx.Err(); err != nil {
		return value, err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	value, err = read()
	if errors.Is(err, plumbing.ErrObjectNotFound) || errors.Is(err, dotgit.ErrPackfileNotFound) {
		g.storage.Reindex()
		value, err = read()
	}
	switch {
	case err == nil, ctx.Err() != nil:
		return value, err
	case errors.Is(err, ErrUnavailable), errors.Is(err, errNoObject), errors.Is(err, errAmbiguous):
		return value, err
	case errors.Is(err, plumbing.ErrObjectNotFound) && g.location.partial():
		return value, needsGit("fetching what a partial clone lacks")
	case errors.Is(err, plumbing.ErrObjectNotFound) && g.location.shallow():
		return value, needsGit("following the history of a shallow clone")
	default:
		return value, Unavailablef("cannot read %s: %v; install git, which reads more layouts", g.location.root, err)
	}
}

func (g *goGitBackend) close() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	_ = g.storage.Close()
}

func (g *goGitBackend) commit(name scoring.Commit) (*object.Commit, error) {
	return g.repo.CommitObject(plumbing.NewHash(string(name)))
}

// tree is nil for the empty tree.
func (g *goGitBackend) tree(name scoring.Commit) (*object.Tree, error) {
	if name == "" {
		return nil, nil
	}
	commit, err := g.commit(name)
	if err != nil {
		return nil, err
	}
	return commit.Tree()
}

func (g *goGitBackend) hasCommit(ctx context.Context, name scoring.Commit) error {
	_, err := locked(ctx, g, func() (*object.Commit, error) {
		commit, err := g.commit(name)
		if errors.Is(err, plumbing.ErrObjectNotFound) || err == nil && commit.Hash.String() != string(name) {
			return nil, errNoObject
		}
		return commit, err
	})
	return err
}

func (g *goGitBackend) file(ctx context.Context, commit scoring.Commit, path string) (content, error) {
	return locked(ctx, g, func() (content, error) {
		tree, err := g.tree(commit)
		if err != nil {
			return content{}, err
		}
		found, err := tree.FindEntry(path)
		if err != nil || !found.Mode.IsFile() {
			return content{}, errNoObject
		}
		return g.load(found.Hash)
	})
}

func (g *goGitBackend) blob(ctx context.Context, id objectID) (content, error) {
	return locked(ctx, g, func() (content, error) { return g.load(plumbing.NewHash(string(id))) })
}

func (g *goGitBackend) load(hash plumbing.Hash) (loaded content, err error) {
	err = g.open(hash, func(size int64, data io.Reader) (err error) {
		loaded, err = readContent(size, data)
		return err
	})
	return loaded, err
}

// open gives a blob's size, and loads it only if it is then read.
func (g *goGitBackend) open(hash plumbing.Hash, use func(size int64, data io.Reader) error) error {
	size, err := g.storage.EncodedObjectSize(hash)
	if err != nil {
		// The quick way does not look in a borrowed object store.
		blob, err := g.repo.BlobObject(hash)
		if err != nil {
			return err
		}
		size = blob.Size
	}
	data := &lazyBlob{backend: g, hash: hash}
	defer data.close()
	return use(size, data)
}

type lazyBlob struct {
	backend *goGitBackend
	hash    plumbing.Hash
	reader  io.ReadCloser
}

func (b *lazyBlob) Read(buffer []byte) (int, error) {
	if b.reader == nil {
		blob, err := b.backend.repo.BlobObject(b.hash)
		if err != nil {
			return 0, err
		}
		b.reader, err = blob.Reader()
		if err != nil {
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

func (g *goGitBackend) list(ctx context.Context, commit scoring.Commit) ([]entry, error) {
	return locked(ctx, g, func() ([]entry, error) {
		tree, err := g.tree(commit)
		if err != nil {
			return nil, err
		}
		return g.walk(ctx, nil, "", tree)
	})
}

func (g *goGitBackend) walk(ctx context.Context, entries []entry, prefix string, tree *object.Tree) ([]entry, error) {
	for _, child := range tree.Entries {
		if child.Mode != filemode.Dir {
			id := objectID(child.Hash.String())
			entries = append(entries, entry{path: prefix + child.Name, mode: child.Mode, id: id})
			continue
		}
		folder, err := g.repo.TreeObject(child.Hash)
		if err != nil {
			return nil, err
		}
		entries, err = g.walk(ctx, entries, prefix+child.Name+"/", folder)
		if err != nil {
			return nil, err
		}
	}
	return entries, ctx.Err()
}

func (g *goGitBackend) blobs(ctx context.Context, ids []objectID) blobStream {
	return &goGitStream{ctx: ctx, backend: g, ids: ids}
}

type goGitStream struct {
	ctx     context.Context
	backend *goGitBackend
	ids     []objectID
}

func (s *goGitStream) next(use func(size int64, data io.Reader) error) error {
	hash := plumbing.NewHash(string(s.ids[0]))
	s.ids = s.ids[1:]
	_, err := locked(s.ctx, s.backend, func() (struct{}, error) { return struct{}{}, s.backend.open(hash, use) })
	return err
}

func (*goGitStream) close() {}

func (g *goGitBackend) setting(_ context.Context, key string) string {
	home, _ := os.UserHomeDir()
	files := []string{
		filepath.Join(g.location.commonDir, "config"),
		filepath.Join(home, ".gitconfig"),
		filepath.Join(home, ".config", "git", "config"),
	}
	for _, path := range files {
		if value := settingIn(path, key); value != "" {
			return value
		}
	}
	return ""
}

// settingIn reads "section.name" or "section.subsection.name" from one file.
func settingIn(path, key string) string {
	file := configfile.New()
	// The settings before a syntax error still count.
	_ = configfile.NewDecoder(strings.NewReader(smallFile(path))).Decode(file)
	section, name, _ := strings.Cut(key, ".")
	if subsection, name, found := strings.Cut(name, "."); found {
		return file.Section(section).Subsection(subsection).Option(name)
	}
	return file.Section(section).Option(name)
}
