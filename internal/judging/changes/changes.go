// Package changes finds the commits that likely implemented a spec. It scores each commit by its ties to
// the spec, and offers the stretches of history in which those scores add up highest.
package changes

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

const maxCommits, maxChanges = 50_000, 5

// A Change is a range of commits, with the reason for offering it.
type Change struct {
	// Base is the empty tree's id when the range starts the history.
	Base scoring.Commit `json:"base"`
	Head scoring.Commit `json:"head"`
	Why  string         `json:"why"`
	// Title is that of the commit that is most tied to the spec.
	Title   string `json:"title"`
	Commits int    `json:"commits"`
	// Files counts the programs and tests that its commits add or edit.
	Files int `json:"code_files"`
}

// Range is "3f2a91c..8be04d7".
func (c Change) Range() string { return c.Base.Short() + ".." + c.Head.Short() }

// IsCoveredBy reports whether a request's commits have the same programs and tests to judge as the change.
func (c Change) IsCoveredBy(ctx context.Context, r workspace.Request) bool {
	codeOf := func(base, head string) (files []scoring.ChangedFile) {
		preview, _ := workspace.PreviewRequest(ctx, "", workspace.Request{Repo: r.Repo, Base: base, Head: head})
		return slices.DeleteFunc(preview.Subject.Surface, func(file scoring.ChangedFile) bool {
			return !outline.IsProgram(file.Path)
		})
	}
	return slices.Equal(codeOf(r.Base, r.Head), codeOf(string(c.Base), string(c.Head)))
}

// Find gives the likeliest changes first. root is the repository's, which must hold the spec.
func Find(ctx context.Context, root, specPath string) ([]Change, error) {
	specFile := fsutil.Relative(root, specPath)
	if !filepath.IsLocal(specFile) {
		return nil, text.Errorf(specPath, 0, "it is outside the repository %s; name the spec's own with --repo", root)
	}
	clues, err := cluesOf(root, specFile)
	if err != nil {
		return nil, err
	}
	log, err := subject.ReadHistory(ctx, root, maxCommits)
	if err != nil {
		return nil, err
	}
	clues.followRenames(log)
	commits, otherFeatures := examine(log, clues)
	weigh(commits, clues)
	setAsideOtherWork(commits, otherFeatures)
	favourFirstWork(commits)
	var spans []span
	for _, line := range linesOf(commits, subject.CheckoutHead(ctx, root)) {
		spans = append(spans, line.candidates()...)
	}
	return best(spans), nil
}

// best keeps the highest spans that differ in their code. The second choice is the next best reading
// of the same work or else other work, whichever scores higher.
func best(spans []span) []Change {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.score(), a.score()) })
	found := []Change{}
	var taken [][]*commit
	for _, s := range spans {
		code := s.codeCommits()
		isTaken := slices.ContainsFunc(taken, func(other []*commit) bool { return slices.Equal(code, other) })
		if len(code) == 0 || isTaken {
			continue
		}
		taken = append(taken, code)
		found = append(found, s.change())
		if len(found) == maxChanges {
			break
		}
	}
	return found
}

func (s span) change() Change {
	first, last := s[0].tip, s[len(s)-1].tip
	change := Change{Base: workspace.EmptyTree, Head: last.Hash, Why: s.why()}
	if len(first.Parents) > 0 {
		change.Base = first.Parents[0]
	}
	code := s.codeCommits()
	files := map[string]bool{}
	for _, c := range code {
		for _, file := range c.code {
			files[file] = true
		}
	}
	change.Commits, change.Files = len(s.commits()), len(files)
	change.Title = slices.MaxFunc(code, func(a, b *commit) int { return cmp.Compare(a.score, b.score) }).title()
	// The title is one commit's, and must not hide where a run ends.
	if len(s) > 1 && last.title() != change.Title {
		change.Why += `, and ends on "` + text.Line(last.title()) + `"`
	}
	return change
}
