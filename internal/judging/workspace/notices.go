package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// Notices says, in plain words, how the repository has moved away from what an
// evaluation judges. With no subject there are none.
func Notices(ctx context.Context, e *scoring.Evaluation, s *subject.Subject) []string {
	if s == nil {
		return nil
	}
	notices := []string{baseNotice(s), headNotice(ctx, s)}
	if s.IsWorktree() {
		notices = append(notices, citationsNotice(ctx, e, s))
	}
	return slices.DeleteFunc(notices, func(notice string) bool { return notice == "" })
}

// StartNotices says why a new evaluation may not judge what was meant.
func StartNotices(s *subject.Subject, judged scoring.Subject) []string {
	switch notice := cmp.Or(baseNotice(s), s.BaseDoubt(), forkNotice(s)); {
	case notice != "":
		return []string{notice}
	case len(judged.Surface) == 0:
		return []string{
			"Nothing differs between the two, so every citation will be outside the diff surface. " +
				"Name an earlier commit with --base.",
		}
	default:
		return nil
	}
}

func baseNotice(s *subject.Subject) string {
	switch {
	case s.BaseMissing():
		return fmt.Sprintf("The base, %s, is not in this repository. "+
			"The stored list of changed files stands in for it, and changed lines are not marked until you fetch it.",
			s.Base().Short())
	case s.Base() == "" && s.IsShallowRoot():
		return fmt.Sprintf("This shallow clone ends at %s, so every file counts as added. "+
			"For the real change, run `git fetch --unshallow` and start again.", s.Head().Short())
	default:
		return ""
	}
}

// forkNotice warns of a base, such as main, that has gained commits since the head
// branched off.
func forkNotice(s *subject.Subject) string {
	if s.Base() == "" || s.Head() == "" {
		return ""
	}
	fork, err := s.MergeBase(context.Background(), s.Head(), s.Base())
	if err != nil || fork == "" || fork == s.Base() {
		return ""
	}
	return fmt.Sprintf("The base, %s, has commits that %s lacks, and the diff surface shows them as undone. "+
		"To leave them out, start again with --base %s.",
		s.Base().Short(), s.Head().Short(), fork.Short())
}

func headNotice(ctx context.Context, s *subject.Subject) string {
	judged := s.Head()
	now, err := s.Resolve(ctx, "HEAD")
	if err != nil || now == judged {
		return ""
	}
	later, _ := s.DescendsFrom(ctx, now, judged)
	switch {
	case later && s.SameFilesAt(ctx, now):
		// Committing an evaluation moves HEAD too.
		return ""
	case s.IsWorktree():
		return fmt.Sprintf("HEAD has moved to %s since this evaluation began. "+
			"It still judges the files on disk against the same base.", now.Short())
	case later && wasChosenFromHistory(ctx, s, now):
		return ""
	case later:
		return fmt.Sprintf("HEAD has moved on to %s. This evaluation still judges %s; "+
			"if the commits since are work on this spec, `specjudge rejudge` carries it there.",
			now.Short(), judged.Short())
	}
	advice := fmt.Sprintf("This evaluation still judges %s; `specjudge rejudge` carries it to %s.",
		judged.Short(), now.Short())
	if kept, err := s.OnBranch(ctx); kept || err != nil {
		return fmt.Sprintf("%s is checked out, not %s. The code shown is that of %[2]s.", now.Short(), judged.Short())
	}
	oldParent, _ := s.Parent(ctx, judged)
	if newParent, _ := s.Parent(ctx, now); newParent == oldParent {
		return fmt.Sprintf("%s was amended and is on no branch now. %s", judged.Short(), advice)
	}
	return fmt.Sprintf("%s is on no branch now: it was rebased, amended or dropped. %s", judged.Short(), advice)
}

// citationsNotice lists the citations whose lines have changed in the work tree.
func citationsNotice(ctx context.Context, e *scoring.Evaluation, s *subject.Subject) string {
	files := map[string][]string{}
	var stale []string
	checkCitations := func(item scoring.Item, citations []scoring.Citation) {
		for _, citation := range citations {
			lines, read := files[citation.Path]
			if !read {
				if file, err := s.Read(ctx, citation.Path); err == nil {
					lines = file.Lines
				}
				files[citation.Path] = lines
			}
			if !citation.Base && !stillHolds(lines, citation) {
				stale = append(stale, fmt.Sprintf("%s (%s)", citation.Span, item))
			}
		}
	}
	for check := range e.AllChecks() {
		checkCitations(scoring.Item(check.Ref), check.Judgement.Citations)
	}
	for _, category := range e.Baseline.Rubric() {
		checkCitations(category.ID.Item(), e.Categories[category.ID].Citations)
	}
	for _, addition := range e.Ledger {
		checkCitations(scoring.Item(addition.ID), addition.Citations)
	}
	for _, entry := range e.Scope.Entries {
		checkCitations(scoring.Item(entry.ID), entry.Citations)
	}
	const shown = 3
	count := len(stale)
	if count == 0 {
		return ""
	}
	if count > shown {
		stale = append(stale[:shown], "…")
	}
	return fmt.Sprintf("The work tree has changed under %s: %s. The text as cited is kept; "+
		"look again, and cite anew what still holds.",
		text.Count(count, "citation"), strings.Join(stale, ", "))
}

// stillHolds reports whether a file's lines have the cited text in the cited place.
func stillHolds(lines []string, c scoring.Citation) bool {
	return c.Last <= len(lines) && strings.Join(lines[c.First-1:c.Last], "\n") == c.Text
}
