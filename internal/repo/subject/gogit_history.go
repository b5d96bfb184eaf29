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

// plainRevision is a name and steps to its ancestors. go-git's own resolver
// ignores what else a revision says, and so gives the wrong commit.
var plainRevision = text.Pattern(`^([^~^:{}\\*?\[\s]+)((?:[~^]\d{0,6})*)$`)

func (l *library) resolve(ctx context.Context, revision string) (scoring.Commit, error) {
	match := plainRevision().FindStringSubmatch(revision)
	switch {
	case match == nil:
		return "", needsGit(fmt.Sprintf("the revision %q", revision))
	case strings.Contains(revision, ".."):
		return "", errAbsent
	}
	return locked(ctx, l, func() (scoring.Commit, error) {
		commit, err := l.named(match[1])
		for steps := match[2]; err == nil && steps != ""; {
			rest := strings.TrimLeft(steps[1:], "0123456789")
			count, _ := strconv.Atoi(cmp.Or(steps[1:len(steps)-len(rest)], "1"))
			commit, err = l.step(commit, steps[0], count)
			steps = rest
		}
		if err != nil {
			return "", err
		}
		return scoring.Commit(commit.Hash.String()), nil
	})
}

func (l *library) step(commit *object.Commit, kind byte, count int) (_ *object.Commit, err error) {
	parent, times := 0, count
	if kind == '^' {
		parent, times = count-1, min(count, 1)
	}
	for range times {
		if parent >= commit.NumParents() || l.place.shallowAt(scoring.Commit(commit.Hash.String())) {
			return nil, errAbsent
		}
		if commit, err = commit.Parent(parent); err != nil {
			return nil, err
		}
	}
	return commit, nil
}

// named looks a name up in git's order: a full hash, the references, a short hash.
func (l *library) named(name string) (*object.Commit, error) {
	if name == "@" {
		name = "HEAD"
	}
	if !plumbing.IsHash(name) {
		for _, rule := range plumbing.RefRevParseRules {
			full := fmt.Sprintf(rule, name)
			if !strings.HasPrefix(full, "refs/") && full != "HEAD" && full != "ORIG_HEAD" {
				continue
			}
			if reference, err := l.repo.Reference(plumbing.ReferenceName(full), true); err == nil {
				return l.peel(reference.Hash())
			}
		}
	}
	name = strings.ToLower(name)
	if !isHex(name) || len(name) < 4 || len(name) > len(emptyTreeSHA1) {
		return nil, errAbsent
	}
	if plumbing.IsHash(name) && l.storage.HasEncodedObject(plumbing.NewHash(name)) == nil {
		return l.peel(plumbing.NewHash(name))
	}
	if l.place.has("objects/info/alternates") {
		if plumbing.IsHash(name) {
			return l.peel(plumbing.NewHash(name))
		}
		return nil, needsGit("a short hash in a clone with alternates")
	}
	prefix, _ := hex.DecodeString(name[:len(name)&^1])
	hashes, err := l.storage.HashesWithPrefix(prefix)
	hashes = slices.DeleteFunc(hashes, func(hash plumbing.Hash) bool { return !strings.HasPrefix(hash.String(), name) })
	plumbing.HashesSort(hashes)
	switch hashes = slices.Compact(hashes); {
	case err != nil:
		return nil, err
	case len(hashes) == 0:
		return nil, errAbsent
	case len(hashes) > 1:
		return nil, errAmbiguous
	}
	return l.peel(hashes[0])
}

func (l *library) peel(hash plumbing.Hash) (*object.Commit, error) {
	found, err := l.repo.Object(plumbing.AnyObject, hash)
	switch found := found.(type) {
	case *object.Commit:
		return found, err
	case *object.Tag:
		return l.peel(found.Target)
	default:
		return nil, cmp.Or(err, errAbsent)
	}
}

func (l *library) references(visit func(*plumbing.Reference)) error {
	all, err := l.repo.References()
	if err != nil {
		return err
	}
	return all.ForEach(func(reference *plumbing.Reference) error {
		visit(reference)
		return nil
	})
}

func (l *library) branches(ctx context.Context) (tips map[string]scoring.Commit, originHead string, err error) {
	tips, err = locked(ctx, l, func() (map[string]scoring.Commit, error) {
		tips := map[string]scoring.Commit{}
		return tips, l.references(func(reference *plumbing.Reference) {
			if reference.Type() == plumbing.HashReference {
				tips[reference.Name().String()] = scoring.Commit(reference.Hash().String())
			} else if reference.Name() == originBranches+"HEAD" {
				originHead = strings.TrimPrefix(reference.Target().String(), originBranches)
			}
		})
	})
	return tips, originHead, err
}

func (l *library) mergeBase(ctx context.Context, head scoring.Commit, others []scoring.Commit) (scoring.Commit, error) {
	return locked(ctx, l, func() (scoring.Commit, error) {
		from, err := l.commit(head)
		if err != nil {
			return "", err
		}
		var candidates []*object.Commit
		for _, name := range slices.Compact(slices.Clone(others)) {
			other, err := l.commit(name)
			if err != nil {
				return "", err
			}
			common, err := from.MergeBase(other)
			if err != nil {
				return "", err
			}
			candidates = append(candidates, common...)
		}
		switch best, err := object.Independents(candidates); {
		case err != nil || len(best) == 0:
			return "", err
		case len(best) > 1:
			return "", needsGit("choosing among several merge bases")
		default:
			return scoring.Commit(best[0].Hash.String()), nil
		}
	})
}

// diff leaves the counts to the caller, by calling every file binary.
func (l *library) diff(ctx context.Context, base, head scoring.Commit) ([]Change, error) {
	return locked(ctx, l, func() ([]Change, error) {
		from, fromErr := l.tree(base)
		to, toErr := l.tree(head)
		if err := errors.Join(fromErr, toErr); err != nil {
			return nil, err
		}
		// A higher limit takes minutes on a large change, and cannot be cancelled.
		found, err := object.DiffTreeWithOptions(ctx, from, to, &object.DiffTreeOptions{DetectRenames: true, RenameScore: 50, RenameLimit: 200})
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

func (l *library) log(ctx context.Context, head scoring.Commit, limit int) ([]CommitInfo, error) {
	return locked(ctx, l, func() (commits []CommitInfo, err error) {
		names := map[plumbing.Hash][]string{}
		if err := l.references(func(reference *plumbing.Reference) {
			if commit, err := l.peel(reference.Hash()); err == nil {
				names[commit.Hash] = append(names[commit.Hash], reference.Name().Short())
			}
		}); err != nil {
			return nil, err
		}
		start, err := l.commit(head)
		if err != nil {
			return nil, err
		}
		err = object.NewCommitIterCTime(start, nil, l.beyondShallowEnds()).ForEach(func(commit *object.Commit) error {
			title, _, _ := strings.Cut(commit.Message, "\n\n")
			commits = append(commits, CommitInfo{
				Hash: scoring.Commit(commit.Hash.String()), Subject: strings.ReplaceAll(strings.TrimSpace(title), "\n", " "),
				Author: commit.Author.Name, When: commit.Author.When, Refs: names[commit.Hash],
			})
			if len(commits) == limit {
				return storer.ErrStop
			}
			return ctx.Err()
		})
		return commits, err
	})
}

// beyondShallowEnds lists the parents that a shallow clone left out.
func (l *library) beyondShallowEnds() (parents []plumbing.Hash) {
	ends, _ := l.storage.Shallow()
	for _, end := range ends {
		if commit, err := l.repo.CommitObject(end); err == nil {
			parents = append(parents, commit.ParentHashes...)
		}
	}
	return parents
}
