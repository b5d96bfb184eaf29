// Package subject reads the code under judgement: its revisions, its diff
// surface and its files. The repository is untrusted, so nothing that it
// configures is run, and nothing is written in it.
package subject

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/scoring"
)

// ErrUnavailable marks a comparison that git cannot give: there is no
// repository, a revision is unknown, or an object is missing.
var ErrUnavailable = errors.New("the git comparison is unavailable")

// A kindError matches a sentinel error under [errors.Is], but has a message of its own.
type kindError struct {
	kind    error
	message string
}

func (e kindError) Error() string { return e.message }

func (e kindError) Unwrap() error { return e.kind }

// Unavailablef makes an error that matches [ErrUnavailable].
func Unavailablef(format string, args ...any) error {
	return kindError{ErrUnavailable, fmt.Sprintf(format, args...)}
}

// Options say what to judge. Each empty field takes its default.
type Options struct {
	Repo, Base, Head string
	Worktree         bool
	// Exclude are folders or files, from the root, that are never in the diff
	// surface nor among the hits of a search.
	Exclude []string
	// Specs are files known to be specs.
	Specs []string
	// Paths, if any, limit the diff surface to these folders, files or patterns.
	Paths []string
}

// A Subject is one version of a repository, and the base that it is compared
// with. It is safe for use from many goroutines.
type Subject struct {
	location location
	// git is nil when git is not installed.
	git *gitProgram
	// history is git when it is installed, and go-git otherwise.
	history history
	// readers are tried in turn, the quickest first.
	readers []objectReader

	base, head     scoring.Commit
	worktree       bool
	exclude, specs []string
	baseDoubt      string
	// baseMissing leaves the stored surface to stand in for the comparison.
	baseMissing   bool
	storedSurface []scoring.ChangedFile
	// paths limit the diff surface.
	paths []string

	entries, baseEntries cached[[]entry]
	changes              cached[[]Change]
	files                cached[[]string]
	corpus               cached[*corpus]
	lastCited            atomic.Pointer[File]
}

// history answers questions about commits.
type history interface {
	resolve(ctx context.Context, revision string) (scoring.Commit, error)
	// branches gives those of the local and origin's branches that exist, and
	// the name that origin/HEAD points to.
	branches(ctx context.Context) (tips map[string]scoring.Commit, originHead string, err error)
	// mergeBase is the latest ancestor of head that any of the others has, or empty.
	mergeBase(ctx context.Context, head scoring.Commit, others []scoring.Commit) (scoring.Commit, error)
	diff(ctx context.Context, base, head scoring.Commit) ([]Change, error)
	log(ctx context.Context, head scoring.Commit, limit int) ([]CommitInfo, error)
	setting(ctx context.Context, key string) string
	objectReader
}

// Open resolves the options to commits.
func Open(ctx context.Context, options Options) (*Subject, error) {
	if options.Worktree && options.Head != "" && options.Head != "HEAD" {
		return nil, errors.New("--head and --worktree name two different versions; give only one")
	}
	s, err := connect(options.Repo, options.Worktree, options.Exclude, options.Specs)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(s.limitTo(options.Paths), s.chooseCommits(ctx, options)); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// Reopen opens exactly the stored commits. It needs the head, but not the
// base: see [Subject.BaseMissing].
func Reopen(ctx context.Context, root string, stored scoring.Subject, exclude, specs []string) (*Subject, error) {
	s, err := connect(root, stored.Worktree, exclude, specs)
	if err != nil {
		return nil, err
	}
	s.base, s.head, s.storedSurface = stored.Base, stored.Head, stored.Surface
	s.paths = stored.Paths
	if !stored.Worktree {
		err = s.requireCommit(ctx, s.head)
	}
	if err == nil && s.base != "" {
		s.baseMissing = s.requireCommit(ctx, s.base) != nil
		err = ctx.Err()
	}
	if err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// connect finds the repository and chooses what reads it: git, go-git or both.
func connect(dir string, worktree bool, exclude, specs []string) (*Subject, error) {
	loc, err := locate(dir)
	if err != nil {
		return nil, err
	}
	s := &Subject{location: loc, git: findGit(loc), worktree: worktree, exclude: exclude, specs: specs}
	switch {
	case worktree && loc.bare:
		return nil, Unavailablef("%s is a bare repository, which has no work tree; drop --worktree", loc.root)
	case worktree && s.git == nil:
		return nil, needsGit("judging the work tree")
	case s.git == nil:
		goGit, err := openGoGit(loc)
		if err != nil {
			return nil, err
		}
		s.history, s.readers = goGit, []objectReader{goGit}
		return s, nil
	}
	s.history, s.readers = s.git, []objectReader{s.git}
	if loc.packIndexSize() <= smallPackIndex {
		if goGit, err := openGoGit(loc); err == nil {
			s.readers = []objectReader{goGit, s.git}
		}
	}
	return s, nil
}

// smallPackIndex is about how much pack index go-git loads in the time that git takes to
// start. In a repository with less, go-git gives the first file sooner.
const smallPackIndex = 256 << 10

func needsGit(what string) error {
	return Unavailablef("%s needs git, which is not on the PATH; install git", what)
}

// Close ends the subject's processes and closes its files.
func (s *Subject) Close() error {
	for _, reader := range s.readers {
		reader.close()
	}
	return nil
}

// Root is the repository's top folder: absolute, and free of links.
func (s *Subject) Root() string { return s.location.root }

// Base is empty for the empty tree.
func (s *Subject) Base() scoring.Commit { return s.base }

// Head is, for a work tree, the commit that was checked out, if there was one.
func (s *Subject) Head() scoring.Commit { return s.head }

// IsWorktree reports whether the judged version is the files on disk.
func (s *Subject) IsWorktree() bool { return s.worktree }

// BaseMissing reports whether a reopened subject's base is gone. The diff
// surface is then the stored one, and no file has hunks.
func (s *Subject) BaseMissing() bool { return s.baseMissing }

// UserName is git's user.name, or empty.
func (s *Subject) UserName() string {
	return strings.TrimSpace(s.history.setting(context.Background(), "user.name"))
}

// Remote is the origin's address with no credentials, or empty.
func (s *Subject) Remote() string {
	return withoutCredentials(s.history.setting(context.Background(), "remote.origin.url"))
}

func withoutCredentials(address string) string {
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		user, host, found := strings.Cut(address, "@")
		if found && user != "git" && strings.Contains(host, ":") {
			return host
		}
		return address
	}
	if parsed, err := url.Parse(address); err == nil {
		parsed.User, parsed.RawQuery, parsed.Fragment = nil, "", ""
		return parsed.String()
	}
	rest, _, _ = strings.Cut(rest[strings.LastIndexByte(rest, '@')+1:], "?")
	return scheme + "://" + rest
}

// Kind is [filekind.Of], except that the files given in [Options.Specs] are always specs.
func (s *Subject) Kind(path string) scoring.FileKind {
	if slices.Contains(s.specs, path) {
		return scoring.SpecFile
	}
	return filekind.Of(path)
}

// version names what is judged, for a message.
func (s *Subject) version() string {
	if s.worktree {
		return "the work tree"
	}
	return "commit " + s.head.Short()
}

// cached keeps a value once it has been made. A failure, such as a cancelled
// context, is not kept.
type cached[T any] struct {
	mutex sync.Mutex
	done  bool
	value T
}

func (c *cached[T]) get(build func() (T, error)) (T, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.done {
		value, err := build()
		if err != nil {
			return value, err
		}
		c.value, c.done = value, true
	}
	return c.value, nil
}
