package subject

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/storer"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// plainRevision matches a name followed by steps to its ancestors, such as main~2^2. It is
// resolved here because go-git ignores the syntax that it lacks, and so gives the wrong commit.
var plainRevision = text.Pattern(`^([^~^:{}\\*?\[\s]+)((?:[~^]\d{0,6})*)$`)

func (g *goGitBackend) resolve(ctx context.Context, revision string) (scoring.Commit, error) {
	match := plainRevision().FindStringSubmatch(revision)
	switch {
	case match == nil:
		return "", needsGit(fmt.Sprintf("the revision %q", revision))
	case strings.Contains(revision, ".."):
		return "", errNoObject
	}
	return locked(ctx, g, func() (scoring.Commit, error) {
		commit, err := g.lookUp(match[1])
		for steps := match[2]; err == nil && steps != ""; {
			rest := strings.TrimLeft(steps[1:], "0123456789")
			count, _ := strconv.Atoi(cmp.Or(steps[1:len(steps)-len(rest)], "1"))
			commit, err = g.ancestor(commit, steps[0], count)
			steps = rest
		}
		if err != nil {
			return "", err
		}
		return scoring.Commit(commit.Hash.String()), nil
	})
}

// ancestor follows one step of a revision: ^count or ~count.
func (g *goGitBackend) ancestor(commit *object.Commit, kind byte, count int) (_ *object.Commit, err error) {
	parent, times := 0, count
	if kind == '^' {
		parent, times = count-1, min(count, 1)
	}
	for range times {
		if parent >= commit.NumParents() || g.location.shallowAt(scoring.Commit(commit.Hash.String())) {
			return nil, errNoObject
		}
		commit, err = commit.Parent(parent)
		if err != nil {
			return nil, err
		}
	}
	return commit, nil
}

// lookUp looks a name up in git's order: a full hash, the references, a short hash.
func (g *goGitBackend) lookUp(name string) (*object.Commit, error) {
	if name == "@" {
		name = "HEAD"
	}
	if !plumbing.IsHash(name) {
		for _, rule := range plumbing.RefRevParseRules {
			full := fmt.Sprintf(rule, name)
			if !strings.HasPrefix(full, "refs/") && full != "HEAD" && full != "ORIG_HEAD" {
				continue
			}
			if reference, err := g.repo.Reference(plumbing.ReferenceName(full), true); err == nil {
				return g.peel(reference.Hash())
			}
		}
	}
	name = strings.ToLower(name)
	if !isHex(name) || len(name) < 4 || len(name) > len(emptyTreeSHA1) {
		return nil, errNoObject
	}
	if plumbing.IsHash(name) && g.storage.HasEncodedObject(plumbing.NewHash(name)) == nil {
		return g.peel(plumbing.NewHash(name))
	}
	if g.location.has("objects/info/alternates") {
		if plumbing.IsHash(name) {
			return g.peel(plumbing.NewHash(name))
		}
		return nil, needsGit("a short hash in a clone with alternates")
	}
	prefix, _ := hex.DecodeString(name[:len(name)&^1])
	hashes, err := g.storage.HashesWithPrefix(prefix)
	hashes = slices.DeleteFunc(hashes, func(h plumbing.Hash) bool { return !strings.HasPrefix(h.String(), name) })
	plumbing.HashesSort(hashes)
	hashes = slices.Compact(hashes)
	switch {
	case err != nil:
		return nil, err
	case len(hashes) == 0:
		return nil, errNoObject
	case len(hashes) > 1:
		return nil, errAmbiguous
	}
	return g.peel(hashes[0])
}

// peel follows tags until it reaches a commit.
func (g *goGitBackend) peel(hash plumbing.Hash) (*object.Commit, error) {
	found, err := g.repo.Object(plumbing.AnyObject, hash)
	switch found := found.(type) {
	case *object.Commit:
		return found, err
	case *object.Tag:
		return g.peel(found.Target)
	default:
		return nil, cmp.Or(err, errNoObject)
	}
}

func (g *goGitBackend) references(visit func(*plumbing.Reference)) error {
	all, err := g.repo.References()
	if err != nil {
		return err
	}
	return all.ForEach(func(reference *plumbing.Reference) error {
		visit(reference)
		return nil
	})
}

func (g *goGitBackend) branches(ctx context.Context) (tips map[string]scoring.Commit, originHead string, err error) {
	tips, err = locked(ctx, g, func() (map[string]scoring.Commit, error) {
		tips := map[string]scoring.Commit{}
		return tips, g.references(func(reference *plumbing.Reference) {
			if reference.Type() == plumbing.HashReference {
				tips[reference.Name().String()] = scoring.Commit(reference.Hash().String())
			} else if reference.Name() == originBranches+"HEAD" {
				originHead = strings.TrimPrefix(reference.Target().String(), originBranches)
			}
		})
	})
	return tips, originHead, err
}

func (g *goGitBackend) mergeBase(
	ctx context.Context, head scoring.Commit, others []scoring.Commit,
) (scoring.Commit, error) {
	return locked(ctx, g, func() (scoring.Commit, error) {
		from, err := g.commit(head)
		if err != nil {
			return "", err
		}
		var candidates []*object.Commit
		for _, name := range slices.Compact(slices.Clone(others)) {
			other, err := g.commit(name)
			if err != nil {
				return "", err
			}
			common, err := from.MergeBase(other)
			if err != nil {
				return "", err
			}
			candidates = append(candidates, common...)
		}
		best, err := object.Independents(candidates)
		switch {
		case err != nil || len(best) == 0:
			return "", err
		case len(best) > 1:
			return "", needsGit("choosing among several merge bases")
		default:
			return scoring.Commit(best[0].Hash.String()), nil
		}
	})
}

// diff does not count lines. It marks every file binary, which makes [Subject.Changes] count them.
func (g *goGitBackend) diff(ctx context.Context, base, head scoring.Commit) ([]Change, error) {
	return locked(ctx, g, func() ([]Change, error) {
		from, fromErr := g.tree(base)
		to, toErr := g.tree(head)
		if err := errors.Join(fromErr, toErr); err != nil {
			return nil, err
		}
		// A higher limit takes minutes on a large change, and cannot be cancelled.
		options := &object.DiffTreeOptions{DetectRenames: true, RenameScore: 50, RenameLimit: 200}
		found, err := object.DiffTreeWithOptions(ctx, from, to, options)
		changes := make([]Change, len(found))
		for i, change := range found {
			changes[i] = Change{Path: cmp.Or(change.To.Name, change.From.Name), Status: Modified, Binary: true}
			switch {
			case change.From.Name == "":
				changes[i].Status = Added
			case change.To.Name == "":
				changes[i].Status = Deleted
			case change.From.Name != change.To.Name:
				changes[i].Status, changes[i].OldPath = Renamed, change.From.Name
			}
		}
		return changes, err
	})
}

func (g *goGitBackend) log(ctx context.Context, head scoring.Commit, limit int) ([]CommitInfo, error) {
	return locked(ctx, g, func() (commits []CommitInfo, err error) {
		names := map[plumbing.Hash][]string{}
		err = g.references(func(reference *plumbing.Reference) {
			if commit, err := g.peel(reference.Hash()); err == nil {
				names[commit.Hash] = append(names[commit.Hash], reference.Name().Short())
			}
		})
		if err != nil {
			return nil, err
		}
		start, err := g.commit(head)
		if err != nil {
			return nil, err
		}
		err = object.NewCommitIterCTime(start, nil, g.missingParents()).ForEach(func(commit *object.Commit) error {
			title, _, _ := strings.Cut(commit.Message, "\n\n")
			commits = append(commits, CommitInfo{
				Hash:    scoring.Commit(commit.Hash.String()),
				Subject: strings.ReplaceAll(strings.TrimSpace(title), "\n", " "),
				Author:  commit.Author.Name,
				When:    commit.Author.When,
				Refs:    names[commit.Hash],
			})
			if len(commits) == limit {
				return storer.ErrStop
			}
			return ctx.Err()
		})
		return commits, err
	})
}

// missingParents lists the parents that a shallow clone left out.
func (g *goGitBackend) missingParents() (parents []plumbing.Hash) {
	ends, _ := g.storage.Shallow()
	for _, end := range ends {
		if commit, err := g.repo.CommitObject(end); err == nil {
			parents = append(parents, commit.ParentHashes...)
		}
	}
	return parents
}
