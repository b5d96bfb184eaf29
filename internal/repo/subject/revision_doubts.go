package subject

import (
	"context"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// refuseAmbiguous fails for a name that tags and branches give to different commits.
// git itself would take the tag.
func (s *Subject) refuseAmbiguous(ctx context.Context, revision string) error {
	name := revision
	if end := strings.IndexAny(revision, "~^"); end >= 0 {
		name = revision[:end]
	}
	isFullHash := isHex(name) && len(name) >= len(emptyTreeSHA1)
	if name == "HEAD" || isFullHash || strings.ContainsAny(name, "@:") {
		return nil
	}
	var refs []string
	commits := map[scoring.Commit]bool{}
	for _, prefix := range []string{"refs/tags/", localBranches, "refs/remotes/"} {
		commit, err := s.history.resolve(ctx, prefix+name)
		if err == nil {
			refs = append(refs, fmt.Sprintf("%s%s (%s)", prefix, name, commit.Short()))
			commits[commit] = true
		}
	}
	if len(commits) > 1 {
		return Unavailablef("the name %q is ambiguous; give one in full: %s", name, strings.Join(refs, " or "))
	}
	return nil
}

// BaseDoubt says why the default base is only a guess. It is empty for a base that was named or found.
func (s *Subject) BaseDoubt() string { return s.baseDoubt }

// KeepBaseDoubt takes over the doubt of the subject whose commits this one reopened.
func (s *Subject) KeepBaseDoubt(chosen *Subject) { s.baseDoubt = chosen.baseDoubt }

// describeGuess is the doubt about a head whose fork from the default branch was not found.
func (s *Subject) describeGuess(hasDefaultBranch bool) string {
	const guess = "so the base is unknown and only the last commit is judged."
	switch {
	case s.base == "":
		return ""
	case s.location.shallow():
		return fmt.Sprintf("This clone is shallow and does not show where %s left the default branch, %s "+
			"Fetch that branch with `git fetch --unshallow` and start again, or give --base.", s.head.Short(), guess)
	case hasDefaultBranch:
		return fmt.Sprintf("%s shares no history with the default branch, %s Give --base for more.",
			s.head.Short(), guess)
	default:
		return "This repository has no default branch such as main, " + guess + " Give --base for more."
	}
}
