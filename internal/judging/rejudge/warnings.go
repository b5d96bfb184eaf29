package rejudge

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
)

// compareVersions warns when the later version may not be the one that the user meant.
func (c *roundBuilder) compareVersions(ctx context.Context) error {
	was, head := c.earlier.Subject, c.Subject.Head()
	switch {
	case was.Worktree || was.Head == "":
	case !c.follower.HasEarlier():
		c.warn("%s is not in the repository, so citations were followed by their stored text alone",
			was.Head.Short())
	case len(c.follower.Changes()) == 0:
		c.warn("no file has changed since %s", was.Head.Short())
	default:
		if isOlder, _ := c.Subject.DescendsFrom(ctx, was.Head, head); isOlder && head != was.Head {
			c.warn("%s comes before %s, which the earlier round judged", head.Short(), was.Head.Short())
		}
	}
	if base := c.Subject.Base(); base != "" {
		if follows, err := c.Subject.DescendsFrom(ctx, head, base); err == nil && !follows {
			c.warn("%s does not descend from the base, %s; if the diff surface is wrong, name another with --base",
				head.Short(), base.Short())
		}
	}
	return ctx.Err()
}

// compareSpecs warns of each spec that differs. When the baseline does not say
// which file it was made from, any spec counts.
func (c *roundBuilder) compareSpecs(ctx context.Context) error {
	source, sourceChanged := c.source(ctx)
	var changed []string
	if sourceChanged {
		changed = append(changed, source)
	}
	if c.follower.HasEarlier() {
		specs := append([]string{source}, c.earlier.Derived...)
		for _, change := range c.follower.Changes() {
			isOurs := isAmong(change, specs) || source == "" && filekind.IsSpec(change.Path)
			onlyRenamed := change.OldPath != "" && change.Added+change.Deleted == 0
			if isOurs && !onlyRenamed && !slices.Contains(changed, change.Path) {
				changed = append(changed, change.Path)
			}
		}
	}
	c.Evaluation.Origin.Round.ChangedSpecs = changed
	if len(changed) > 0 {
		c.warn("the spec has changed (%s); this round judges the same checklist, "+
			"so revise the baseline if it no longer fits", strings.Join(changed, ", "))
	}
	revised, err := baseline.ReadFrozen(c.baselinePath)
	if err == nil && revised.Digest() != c.earlier.Baseline.Digest() {
		c.warn("%s has been revised; this round keeps the checklist of the one before", c.baselinePath)
	}
	return ctx.Err()
}

// source names the spec that the baseline was made from, and says whether it
// differs from what was frozen: in the later version if that has it, else on disk.
func (c *roundBuilder) source(ctx context.Context) (path string, changed bool) {
	source := c.earlier.Baseline.Source
	if source.Path == "" || c.baselinePath == "" {
		return "", false
	}
	dir := filepath.Dir(c.baselinePath)
	state, onDisk := baseline.CheckSource(dir, source)
	path = fsutil.Relative(c.Subject.Root(), cmp.Or(onDisk, fsutil.Resolve(dir, source.Path)))
	file, err := c.Subject.Read(ctx, c.follower.Path(path))
	if err != nil {
		return path, state == baseline.SourceChanged
	}
	isSource := func(change subject.Change) bool { return change.Path == file.Path }
	if c.follower.HasEarlier() && !slices.ContainsFunc(c.follower.Changes(), isSource) {
		// The freeze may be newer than both versions, so a spec that is the same in both has not changed.
		return file.Path, false
	}
	content, err := text.Decode([]byte(strings.Join(file.Lines, "\n")))
	return file.Path, err == nil && source.Digest != "" && baseline.SourceDigest(content) != source.Digest
}
