package align

import (
	"sync"

	"github.com/specjudge/specjudge/scoring"
)

// A Member is one evaluation or report in an alignment.
type Member struct {
	Path string
	// Name is unique among the members once [AssignNames] has been called.
	Name string
	// Evaluation counts a report's rows as written. Nothing may change it.
	Evaluation *scoring.Evaluation
	// Detail is always Verdicts, unless the member came from [ReadScores].
	Detail Detail

	result func() scoring.Result
	// recordedDigest is the digest that a report says its baseline has.
	recordedDigest scoring.Digest
	// anonymous is set on a report that names no judge.
	anonymous bool
	// localRefs maps the alignment's checks to this file's. It is nil when they are the same.
	localRefs map[scoring.CheckRef]scoring.CheckRef
	// stories maps the alignment's stories that this file covers to its own.
	stories map[scoring.StoryID]scoring.StoryID
}

// NewMember makes a member of an evaluation that is already loaded.
func NewMember(path string, e *scoring.Evaluation) *Member {
	e = e.AsWritten()
	return &Member{Path: path, Evaluation: e, result: sync.OnceValue(e.Result)}
}

// Judge is the judge's name, or empty for a report that names none.
func (m *Member) Judge() string {
	if m.anonymous {
		return ""
	}
	return m.Evaluation.Judge
}

// Result is the member's own scores.
func (m *Member) Result() scoring.Result { return m.result() }

// FormatFinal shows a Final with its band or, while checks are open, the range that it can
// still reach.
func FormatFinal(final scoring.Score, bounds scoring.Range) string {
	switch {
	case final.Known():
		return final.String() + " " + string(final.Band())
	case bounds.Low.Known():
		return bounds.Low.String() + "–" + bounds.High.String() + " DRAFT"
	default:
		return "n/a"
	}
}

// digest is the digest of the member's frozen baseline. It is empty for a report that
// neither records one nor was imported onto a baseline file.
func (m *Member) digest() scoring.Digest {
	if m.FromReport() && m.Evaluation.BaselineFile == "" {
		return m.recordedDigest
	}
	return m.Evaluation.Baseline.Digest()
}

// FromReport reports whether the member's checklist was read from a report.
func (m *Member) FromReport() bool { return m.Evaluation.Origin.Import != nil }

// covers reports whether the member judges one of the alignment's stories.
func (m *Member) covers(story scoring.StoryID) bool { return m.stories[story] != "" }

// Story is the member's own version of one of the alignment's stories.
func (m *Member) Story(shared scoring.StoryID) (own scoring.Story, judged bool) {
	return m.Evaluation.Baseline.Story(m.stories[shared])
}

// LocalRef translates a check of the alignment to the member's own name for it. It is
// empty if the member does not judge the check.
func (m *Member) LocalRef(ref scoring.CheckRef) scoring.CheckRef {
	switch {
	case m.localRefs != nil:
		return m.localRefs[ref]
	case m.covers(ref.Requirement().Story()):
		return ref
	default:
		return ""
	}
}

// AlignedStory translates the id of one of the member's stories to the alignment's id for
// it.
func (m *Member) AlignedStory(own scoring.StoryID) scoring.StoryID {
	for shared, id := range m.stories {
		if id == own {
			return shared
		}
	}
	return own
}

// Judgement is what the member says of one of the alignment's checks.
func (m *Member) Judgement(ref scoring.CheckRef) scoring.Judgement {
	return m.LocalJudgement(m.LocalRef(ref))
}

// LocalJudgement is [Member.Judgement] by the member's own name for a check. A report's
// citations are returned as written, whether or not they were resolved.
func (m *Member) LocalJudgement(own scoring.CheckRef) scoring.Judgement {
	judgement := m.Evaluation.Checks[own]
	claimStands := judgement.Claim != nil && judgement.Claim.Verdict == judgement.Verdict
	if m.FromReport() && claimStands && len(judgement.Citations) == 0 {
		judgement.Citations = judgement.Claim.Citations
	}
	return judgement
}
