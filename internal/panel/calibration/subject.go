package calibration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// namesSubject reports whether a member's file says what code it judged.
func namesSubject(m *align.Member) bool {
	return m.Evaluation.Subject.Head != "" || m.Evaluation.Subject.Worktree
}

// requireSameSubject fails if a member judged other commits than the session's.
func (s *Session) requireSameSubject(m *align.Member) error {
	if !namesSubject(m) {
		s.notes = append(s.notes, m.Path+" does not say which commit it judged; it is taken to be the same subject")
		return nil
	}
	ours, theirs := s.subjectJudge.Evaluation.Subject, m.Evaluation.Subject
	baseUnknown := m.FromReport() && theirs.Base == "" || s.subjectJudge.FromReport() && ours.Base == ""
	var field, a, b string
	switch {
	case ours.Worktree != theirs.Worktree:
		field, a, b = "range", ours.Range(), theirs.Range()
	case !sameCommit(ours.Head, theirs.Head):
		field, a, b = "head", ours.Head.Short(), theirs.Head.Short()
	case !baseUnknown && !sameCommit(ours.Base, theirs.Base):
		field, a, b = "base", ours.Range(), theirs.Range()
	default:
		if ours.Worktree && !m.FromReport() && !slices.Equal(ours.Surface, theirs.Surface) {
			s.notes = append(s.notes, fmt.Sprintf("%s and %s judged work trees whose changes differ; "+
				"commit the work so that all judge the same code", s.subjectJudge.Path, m.Path))
		}
		return nil
	}
	return fmt.Errorf("these judge different subjects; the %s differs:\n  %s: %s\n  %s: %s\n"+
		"judge the same --base and --head, or rank implementations with `specjudge compare`",
		field, s.subjectJudge.Path, a, m.Path, b)
}

// sameCommit compares two hashes, either of which may be shortened as reports do.
func sameCommit(a, b scoring.Commit) bool {
	n := min(len(a), len(b))
	return a == b || n > 0 && strings.EqualFold(string(a[:n]), string(b[:n]))
}
