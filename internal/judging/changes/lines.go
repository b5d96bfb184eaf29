package changes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A step is one commit on a line of first parents. A merge's step also holds the commits that it brought in.
type step struct {
	tip     *commit
	commits []*commit
	score   float64
}

// A span is neighbouring steps, oldest first. A whole line of history is one too.
type span []step

// linesOf splits the history into lines of first parents: the checkout's, each merged branch's, and
// each unmerged branch's. Every commit is the tip of one step.
func linesOf(commits []*commit, head scoring.Commit) (lines []span) {
	unplaced := make(map[scoring.Commit]*commit, len(commits))
	for _, c := range commits {
		unplaced[c.Hash] = c
	}
	var follow func(tip scoring.Commit) []*commit
	follow = func(tip scoring.Commit) []*commit {
		var line span
		for c := unplaced[tip]; c != nil; c = unplaced[firstParent(c)] {
			delete(unplaced, c.Hash)
			line = append(line, step{tip: c})
		}
		slices.Reverse(line)
		// The oldest merge goes first, so that each gets only what was new to it.
		for i := range line {
			s := &line[i]
			for _, parent := range s.tip.Parents[min(1, len(s.tip.Parents)):] {
				s.commits = append(s.commits, follow(parent)...)
			}
			s.commits = append(s.commits, s.tip)
			s.score = s.sum()
		}
		if len(line) > 0 {
			lines = append(lines, line)
		}
		return line.commits()
	}
	follow(head)
	merged := len(lines)
	for _, c := range commits {
		follow(c.Hash)
	}
	// A branch that was squashed or abandoned repeats work that the checkout has, and ranks after it.
	for _, line := range lines[merged:] {
		for i := range line {
			line[i].score = min(line[i].score, line[i].score/4)
		}
	}
	return lines
}

func firstParent(c *commit) scoring.Commit {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

// sum scores a step. A branch that holds the spec, or is named after it, is one piece of work: its fixes and
// tidyings belong to it, unless it also serves other specs.
func (s step) sum() (score float64) {
	tied, others := s.tip.mentionsSpec, 0
	for _, c := range s.commits {
		tied = tied || c.addsSpec || c.editsSpec
		if !c.touchesSpec() && c.otherSpecs > 0 {
			others++
		}
	}
	isOwnBranch := len(s.commits) > 1 && tied && others < 2
	for _, c := range s.commits {
		if isOwnBranch && len(c.code) > 0 {
			score += max(c.score, 0) + 0.1
		} else {
			score += c.score
		}
	}
	return score
}

func (s span) score() (score float64) {
	for _, step := range s {
		score += step.score
	}
	return score
}

func (s span) commits() (commits []*commit) {
	for _, step := range s {
		commits = append(commits, step.commits...)
	}
	return commits
}

func (s span) codeCommits() []*commit {
	return slices.DeleteFunc(s.commits(), func(c *commit) bool { return len(c.code) == 0 })
}

// candidates are the line's stretches with a positive sum, and the best single step of each. A line
// with none gives its best step with code, so that a weak guess is still offered.
func (s span) candidates() (spans []span) {
	for start := 0; start < len(s); start++ {
		if s[start].score <= 0 {
			continue
		}
		end, sum, highest := start, 0.0, 0.0
		for i := start; i < len(s) && sum >= 0 && sum > highest-maxDrop; i++ {
			sum += s[i].score
			if sum > highest {
				highest, end = sum, i
			}
		}
		top := slices.MaxFunc(s[start:end+1], func(a, b step) int { return cmp.Compare(a.score, b.score) })
		at := start + slices.IndexFunc(s[start:end+1], func(each step) bool { return each.tip == top.tip })
		spans = append(spans, s.withSpec(start, end), s.withSpec(at, at))
		start = end
	}
	for i, step := range s {
		if step.score <= 0 && len(step.tip.code) > 0 && step.tip.distance <= 2 {
			spans = append(spans, s.withSpec(i, i))
		}
	}
	return spans
}

// maxDrop ends a stretch at about three unrelated commits in a row, so that a later fix does not draw in all between.
const maxDrop = 2.5

// withSpec is the steps from first to last, and on to the spec if that was committed right after its code.
func (s span) withSpec(first, last int) span {
	for i := last + 1; i < len(s) && len(s[i:i+1].codeCommits()) == 0; i++ {
		if slices.ContainsFunc(s[i].commits, func(c *commit) bool { return c.addsSpec }) {
			last = i
		}
	}
	return s[first : last+1]
}

// why says what kind of change a span is, and what ties it to the spec.
func (s span) why() string {
	commits := s.commits()
	kind := "a run of " + text.Count(len(commits), "commit")
	switch {
	case len(commits) == 1:
		kind = "one commit"
	case len(s) == 1:
		kind = "a merged branch of " + text.Count(len(commits)-1, "commit")
	}
	var adds, edits, moves, mentions int
	named := 0
	nearest := commits[0].distance
	for _, c := range commits {
		adds += count(c.addsSpec)
		edits += count(c.editsSpec)
		moves += count(c.movesSpec)
		mentions += count(c.mentionsSpec)
		named = max(named, c.namedFiles)
		nearest = min(nearest, c.distance)
	}
	var ties []string
	for _, tie := range []struct {
		holds bool
		words string
	}{
		{adds > 0, "adds the spec"},
		{edits > 0, "updates the spec or its tasks"},
		{moves > 0, "archives or moves the spec"},
		{mentions > 0, "names the spec in " + text.Count(mentions, "message")},
		{adds+edits+moves == 0 && nearest <= 3, "comes next to the spec's own commits"},
		{named > 0, "changes files that the spec names"},
	} {
		if tie.holds {
			ties = append(ties, tie.words)
		}
	}
	if len(ties) == 0 {
		return kind + " that only shares words with the spec"
	}
	return fmt.Sprintf("%s that %s", kind, strings.Join(ties, ", "))
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
