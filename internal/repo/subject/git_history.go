package subject

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/specjudge/specjudge/scoring"
)

func (g *gitProgram) resolve(ctx context.Context, revision string) (scoring.Commit, error) {
	found, _, err := g.readObject(ctx, revision)
	if errors.Is(err, ErrUnavailable) && strings.Contains(revision, "@{") {
		// git exits, instead of answering "missing", at an upstream or reflog entry that does not exist.
		return "", Unavailablef("unknown revision %q (%v); name a branch, a tag or a commit", revision, err)
	}
	if err == nil && found.kind == "tag" {
		found, _, err = g.readObject(ctx, string(found.id)+"^{}")
	}
	if err == nil && found.kind != "commit" {
		return "", Unavailablef("%q is a %s and not a commit; name a branch, a tag or a commit", revision, found.kind)
	}
	return scoring.Commit(found.id), err
}

func (g *gitProgram) branches(ctx context.Context) (tips map[string]scoring.Commit, originHead string, err error) {
	out, err := g.run(ctx, "for-each-ref", "--format=%(refname) %(objectname) %(symref)", localBranches, originBranches)
	tips = map[string]scoring.Commit{}
	for line := range strings.Lines(string(out)) {
		switch parts := strings.Fields(line); {
		case len(parts) == 3 && parts[0] == originBranches+"HEAD":
			originHead = strings.TrimPrefix(parts[2], originBranches)
		case len(parts) >= 2:
			tips[parts[0]] = scoring.Commit(parts[1])
		}
	}
	return tips, originHead, err
}

func (g *gitProgram) mergeBase(
	ctx context.Context, head scoring.Commit, others []scoring.Commit,
) (scoring.Commit, error) {
	args := []string{"merge-base", "--", string(head)}
	for _, other := range others {
		args = append(args, string(other))
	}
	out, err := g.run(ctx, args...)
	if exitedWith(err, 1) {
		return "", nil
	}
	return scoring.Commit(strings.TrimSpace(string(out))), err
}

// orEmptyTree is the base or, if there is none, the hash of the empty tree, which git always knows.
func (g *gitProgram) orEmptyTree(ctx context.Context, base, head scoring.Commit) string {
	switch {
	case base != "":
		return string(base)
	case len(head) == len(emptyTreeSHA256), head == "" && g.setting(ctx, "extensions.objectformat") == "sha256":
		return emptyTreeSHA256
	default:
		return emptyTreeSHA1
	}
}

func diffArguments(subcommand string, trees ...string) []string {
	args := []string{
		subcommand, "-r", "-z", "--raw", "--numstat", "--find-renames", "-l" + strconv.Itoa(renameLimit),
		"--diff-algorithm=myers", "--ignore-submodules=dirty",
	}
	return append(append(args, trees...), "--")
}

func (g *gitProgram) diff(ctx context.Context, base, head scoring.Commit) ([]Change, error) {
	out, err := g.run(ctx, diffArguments("diff-tree", g.orEmptyTree(ctx, base, head), string(head))...)
	return parseChanges(out), err
}

// parseChanges reads the output of --raw --numstat -z: first a status for each
// file, then its counts.
func parseChanges(out []byte) []Change {
	parts := splitNUL(out)
	take := func() (part string) {
		if len(parts) > 0 {
			part, parts = parts[0], parts[1:]
		}
		return part
	}
	var changes []Change
	positions := map[string]int{}
	for len(parts) > 0 && strings.HasPrefix(parts[0], ":") {
		about := take()
		change := Change{Path: take(), Status: Modified}
		switch status := about[strings.LastIndexByte(about, ' ')+1:]; {
		case status == "A":
			change.Status = Added
		case status == "D":
			change.Status = Deleted
		case strings.HasPrefix(status, "R"):
			change.Status, change.OldPath, change.Path = Renamed, change.Path, take()
		}
		if _, seen := positions[change.Path]; !seen {
			positions[change.Path] = len(changes)
			changes = append(changes, change)
		}
	}
	for len(parts) > 0 {
		added, rest, _ := strings.Cut(take(), "\t")
		deleted, path, _ := strings.Cut(rest, "\t")
		if path == "" {
			_, path = take(), take()
		}
		if i, found := positions[path]; found {
			changes[i].Binary = added == "-"
			changes[i].Added, _ = strconv.Atoi(added)
			changes[i].Deleted, _ = strconv.Atoi(deleted)
		}
	}
	return changes
}

func (g *gitProgram) log(ctx context.Context, head scoring.Commit, limit int) ([]CommitInfo, error) {
	out, err := g.run(ctx, "log", "-z", "--encoding=UTF-8", "--decorate=short", "--max-count="+strconv.Itoa(limit),
		"--format=%H%x00%an%x00%at%x00%D%x00%s", string(head), "--")
	var commits []CommitInfo
	for parts := splitNUL(out); len(parts) >= 5; parts = parts[5:] {
		seconds, _ := strconv.ParseInt(parts[2], 10, 64)
		commit := CommitInfo{
			Hash: scoring.Commit(parts[0]), Author: parts[1], When: time.Unix(seconds, 0), Subject: parts[4],
		}
		for name := range strings.SplitSeq(parts[3], ", ") {
			name = strings.TrimPrefix(strings.TrimPrefix(name, "HEAD -> "), "tag: ")
			if isBranchOrTag(name) {
				commit.Refs = append(commit.Refs, name)
			}
		}
		commits = append(commits, commit)
	}
	return commits, err
}

// isBranchOrTag leaves out the other names with which git log decorates a commit.
func isBranchOrTag(name string) bool {
	return name != "" && name != "HEAD" && name != "grafted" && !strings.HasSuffix(name, "/HEAD")
}
