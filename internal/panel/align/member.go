package align

import (
	"sync"

	"github.com/specjudge/specjudge/scoring"
)

// A Member is one file of a lineup.
type Member struct {
	Path string
	// Name is unlike every other member's, once [Name] has been called.
	Name string
	// Evaluation counts a report's rows as written. Nothing may change it.
	Evaluation *scoring.Evaluation
	// Detail is less than Verdicts only from [ReadScores].
	Detail Detail

	result func() scoring.Result
	// recorded is the digest that a report says its baseline has.
	recorded scoring.Digest
	// unsigned is set on a report that names no judge.
	unsigned bool
	// own maps the lineup's checks to this file's. It is nil when they are the same.
	own map[scoring.CheckRef]scoring.CheckRef
	// stories maps the lineup's stories that this file covers to its own.
	stories map[scoring.StoryID]scoring.StoryID
}

// NewMember takes an evaluation that is in memory already.
func NewMember(path string, e *scoring.Evaluation) *Member {
	e = e.AsWritten()
	return &Member{Path: path, Evaluation: e, result: sync.OnceValue(e.Result)}
}

// Judge is empty for a report that names none.
func (m *Member) Judge() string {
	if m.unsigned {
		return ""
	}
	return m.Evaluation.Judge
}

// Result is the member's own scores.
func (m *Member) Result() scoring.Result { return m.result() }

// Standing is a Final with its band, or the range of one that is still open.
func Standing(final scoring.Score, bounds scoring.Range) string {
	switch {
	case final.Known():
		return final.String() + " " + string(final.Band())
	case bounds.Low.Known():
		return bounds.Low.String() + "–" + bounds.High.String() + " DRAFT"
	default:
		return "n/a"
	}
}

// digest is that of the frozen baseline, and empty for a report that neither
// records one nor was imported onto a baseline's file.
func (m *Member) digest() scoring.Digest {
	if m.FromReport() && m.Evaluation.BaselineFile == "" {
		return m.recorded
	}
	return m.Evaluation.Baseline.Digest()
}

// FromReport reports whether the member's checklist was read from a report.
func (m *Member) FromReport() bool { return m.Evaluation.Origin.Import != nil }

// covers reports whether the member judges one of the lineup's stories.
func (m *Member) covers(story scoring.StoryID) bool { return m.stories[story] != "" }

// Story is the member's own version of one of the lineup's stories.
func (m *Member) Story(shared scoring.StoryID) (own scoring.Story, judged bool) {
	return m.Evaluation.Baseline.Story(m.stories[shared])
}

// Own is the member's name for one of the lineup's checks, or empty.
func (m *Member) Own(ref scoring.CheckRef) scoring.CheckRef {
	switch {
	case m.own != nil:
		return m.own[ref]
	case m.covers(ref.Requirement().Story()):
		return ref
	default:
		return ""
	}
}

// Shared is the lineup's name for one of the member's stories.
func (m *Member) Shared(own scoring.StoryID) scoring.StoryID {
	for shared, id := range m.stories {
		if id == own {
			return shared
		}
	}
	return own
}

// Judgement is what the member says of one of the lineup's checks.
func (m *Member) Judgement(ref scoring.CheckRef) scoring.Judgement { return m.OwnJudgement(m.Own(ref)) }

// OwnJudgement goes by the member's own name for a check. A report's citations
// stand in it as written, resolved or not.
func (m *Member) OwnJudgement(own scoring.CheckRef) scoring.Judgement {
	judgement := m.Evaluation.Checks[own]
	if m.FromReport() && len(judgement.Citations) == 0 && judgement.Claim != nil && judgement.Claim.Verdict == judgement.Verdict {
		judgement.Citations = judgement.Claim.Citations
	}
	return judgement
}
