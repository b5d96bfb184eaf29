package subject

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/scoring"
)

const (
	emptyTreeSHA1   = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
	emptyTreeSHA256 = "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"

	localBranches  = "refs/heads/"
	originBranches = "refs/remotes/origin/"

	unshallowAdvice = "this is a shallow clone, so run `git fetch --unshallow`"
)

// Resolve gives the commit that a revision names now.
func (s *Subject) Resolve(ctx context.Context, revision string) (scoring.Commit, error) {
	if err := s.refuseAmbiguous(ctx, revision); err != nil {
		return "", err
	}
	commit, err := s.history.resolve(ctx, revision)
	switch {
	case errors.Is(err, errAmbiguous):
		return "", Unavailablef("the revision %q is ambiguous; give more of the hash", revision)
	case !errors.Is(err, errNoObject):
		return commit, err
	case revision == "HEAD":
		message := s.location.root + " has no commit yet; commit the work, or judge it with --worktree"
		return "", kindError{errors.Join(ErrUnavailable, errNoObject), message}
	case strings.Contains(revision, ".."):
		return "", Unavailablef("unknown revision %q: it is a range; give its two ends as --base and --head", revision)
	case s.location.shallow():
		return "", Unavailablef("unknown revision %q in %s; %s, or check its spelling",
			revision, s.location.root, unshallowAdvice)
	default:
		return "", Unavailablef("unknown revision %q in %s; check its spelling, or fetch it", revision, s.location.root)
	}
}

// chooseCommits resolves the head and the base. By default the base is where the head left
// the default branch, or else the head's parent. For a work tree it is the head itself.
func (s *Subject) chooseCommits(ctx context.Context, options Options) (err error) {
	s.head, err = s.Resolve(ctx, cmp.Or(options.Head, "HEAD"))
	unborn := s.worktree && errors.Is(err, errNoObject)
	if err != nil && !unborn {
		return err
	}
	switch {
	case options.Base == emptyTreeSHA1, options.Base == emptyTreeSHA256:
		return nil
	case options.Base != "":
		s.base, err = s.Resolve(ctx, options.Base)
		return err
	case s.worktree:
		s.base = s.head
		return nil
	}
	return s.chooseBase(ctx)
}

func (s *Subject) chooseBase(ctx context.Context) error {
	tips, err := s.defaultTips(ctx)
	var fork scoring.Commit
	switch {
	case err != nil:
	case slices.Contains(tips, s.head):
		fork = s.head
	case len(tips) > 0:
		fork, err = s.history.mergeBase(ctx, s.head, tips)
	}
	if err != nil || fork != "" && fork != s.head {
		s.base = fork
		return err
	}
	s.base, err = s.Parent(ctx, s.head)
	if fork == "" {
		s.baseDoubt = s.describeGuess(len(tips) > 0)
	}
	return err
}

// Parent is a commit's first parent, and empty for a first commit or the last
// one of a shallow clone.
func (s *Subject) Parent(ctx context.Context, commit scoring.Commit) (scoring.Commit, error) {
	parent, err := s.history.resolve(ctx, string(commit)+"^")
	if errors.Is(err, errNoObject) {
		return "", nil
	}
	return parent, err
}

// defaultTips are the tips of the default branch. Either the local branch
// or the origin's may be behind, so both count.
func (s *Subject) defaultTips(ctx context.Context) ([]scoring.Commit, error) {
	all, originHead, err := s.history.branches(ctx)
	if err != nil {
		return nil, err
	}
	tipsOf := func(names ...string) (tips []scoring.Commit) {
		for _, name := range names {
			for _, prefix := range []string{localBranches, originBranches} {
				if tip, found := all[prefix+name]; found {
					tips = append(tips, tip)
				}
			}
			if len(tips) > 0 {
				break
			}
		}
		return tips
	}
	tips := tipsOf(originHead, "main", "master")
	// In a clone of a work tree, origin/HEAD is whatever branch was checked out there.
	if usual := tipsOf("main", "master"); len(usual) > 0 && slices.Contains(tips, s.head) && s.location.shallow() {
		tips = usual
	}
	if len(tips) == 0 {
		tips = tipsOf(s.history.setting(ctx, "init.defaultbranch"), "trunk", "develop")
	}
	return tips, nil
}

// requireCommit fails with [ErrNoCommit] if the repository lacks the commit.
func (s *Subject) requireCommit(ctx context.Context, commit scoring.Commit) error {
	if !isHex(string(commit)) || len(commit) < len(emptyTreeSHA1) {
		return Unavailablef("%q is not the full name of a commit", commit)
	}
	_, err := tryReaders(s, func(r objectReader) (struct{}, error) { return struct{}{}, r.hasCommit(ctx, commit) })
	if errors.Is(err, errNoObject) {
		return kindError{ErrNoCommit, "commit " + commit.Short() + " is not in " + s.location.root}
	}
	return err
}

// ErrNoCommit marks a repository that works but lacks the stored commit. It
// matches [ErrUnavailable] too.
var ErrNoCommit error = kindError{ErrUnavailable, "the commit is not in the repository"}

// HasCommit reports whether the repository holds a commit.
func (s *Subject) HasCommit(ctx context.Context, commit scoring.Commit) bool {
	return s.requireCommit(ctx, commit) == nil
}

func isHex(name string) bool { return name != "" && strings.Trim(name, "0123456789abcdef") == "" }

// IsShallowRoot reports whether the head's parents were left out of a shallow clone.
func (s *Subject) IsShallowRoot() bool {
	return s.head != "" && s.location.shallowAt(s.head)
}

// DescendsFrom reports whether a commit is, or comes after, an ancestor.
func (s *Subject) DescendsFrom(ctx context.Context, commit, ancestor scoring.Commit) (bool, error) {
	common, err := s.MergeBase(ctx, commit, ancestor)
	return common == ancestor, err
}

// MergeBase is the latest commit that both descend from, or empty.
func (s *Subject) MergeBase(ctx context.Context, a, b scoring.Commit) (scoring.Commit, error) {
	return s.history.mergeBase(ctx, a, []scoring.Commit{b})
}

// OnBranch reports whether a branch or a tag still leads to the head.
func (s *Subject) OnBranch(ctx context.Context) (bool, error) {
	if s.git == nil {
		return false, needsGit("finding a commit's branches")
	}
	out, err := s.git.run(ctx, "for-each-ref", "--count=1", "--contains="+string(s.head),
		localBranches, "refs/remotes/", "refs/tags/")
	return len(out) > 0, err
}

// CommitInfo is one row of a commit picker. Its texts are the repository's, and
// not yet safe for a terminal.
type CommitInfo struct {
	Hash            scoring.Commit
	Subject, Author string
	When            time.Time
	// Refs are the branches and tags that point at it.
	Refs []string
}

// Log lists the head and the commits before it, latest first. A limit under 1
// means all.
func (s *Subject) Log(ctx context.Context, limit int) ([]CommitInfo, error) {
	if !isHex(string(s.head)) {
		return nil, nil
	}
	if limit < 1 {
		limit = math.MaxInt32
	}
	return s.history.log(ctx, s.head, limit)
}
