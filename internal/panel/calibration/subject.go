package calibration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

func namesSubject(m *align.Member) bool {
	return m.Evaluation.Subject.Head != "" || m.Evaluation.Subject.Worktree
}

func (s *Session) sameSubject(m *align.Member) error {
	if !namesSubject(m) {
		s.notes = append(s.notes, m.Path+" does not say which commit it judged; it is taken to be the same subject")
		return nil
	}
	ours, theirs := s.subject.Evaluation.Subject, m.Evaluation.Subject
	baseUnknown := m.FromReport() && theirs.Base == "" || s.subject.FromReport() && ours.Base == ""
	var what, a, b string
	switch {
	case ours.Worktree != theirs.Worktree:
		what, a, b = "range", ours.Range(), theirs.Range()
	case !sameCommit(ours.Head, theirs.Head):
		what, a, b = "head", ours.Head.Short(), theirs.Head.Short()
	case !baseUnknown && !sameCommit(ours.Base, theirs.Base):
		what, a, b = "base", ours.Range(), theirs.Range()
	default:
		if ours.Worktree && !m.FromReport() && !slices.Equal(ours.Surface, theirs.Surface) {
			s.notes = append(s.notes, fmt.Sprintf("%s and %s judged work trees whose changes differ; commit the work so that all judge the same code", s.subject.Path, m.Path))
		}
		return nil
	}
	return fmt.Errorf("these judge different subjects; the %s differs:\n  %s: %s\n  %s: %s\njudge the same --base and --head, or rank implementations with `specjudge compare`",
		what, s.subject.Path, a, m.Path, b)
}

// sameCommit allows for a report's short hashes.
func sameCommit(a, b scoring.Commit) bool {
	n := min(len(a), len(b))
	return a == b || n > 0 && strings.EqualFold(string(a[:n]), string(b[:n]))
}
