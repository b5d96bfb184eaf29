package mark

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// This file says what a change of verdict clears. The command line and the terminal app both go
// through it. Callers add the new verdict's own evidence afterwards.

// WithVerdict returns a check's judgement with a new verdict, and without the evidence that only
// made sense for the old one. Searches, the note and the borderline flag always stay.
func WithVerdict(j scoring.Judgement, verdict scoring.Verdict) scoring.Judgement {
	switch {
	case verdict == j.Verdict:
	case verdict == scoring.Met:
		// A near miss is not proof, and a check that is met needs no fix.
		j.Citations = nil
		j.Fix = ""
	case verdict == scoring.Unmet && j.Verdict == scoring.Met:
		// The lines that were taken for proof are not a near miss.
		j.Citations = nil
	case verdict == scoring.Open:
		return Reopen(j)
	}
	j.Verdict = verdict
	j.Carried = false
	return j
}

// Reopen takes back a check's verdict. Its citations go too, or the next MET would rest on them
// unnoticed. Those that came with an imported or earlier verdict stay, to be confirmed.
func Reopen(j scoring.Judgement) scoring.Judgement {
	if j.Claim == nil {
		j.Citations = nil
	}
	j.Verdict = scoring.Open
	j.Carried = false
	return j
}

// Met marks a check MET with exactly these citations, and with no fix. The searches that led
// to them are no evidence, and are dropped.
func Met(j scoring.Judgement, citations []scoring.Citation) scoring.Judgement {
	if j.Verdict != scoring.Met {
		j.Searches = nil
	}
	j = WithVerdict(j, scoring.Met)
	j.Citations = nil
	j.Fix = ""
	return j.Citing(citations...)
}

// MetAlongside marks a check MET with the evidence that the judge chose for another check. It keeps
// the citations that the judge had collected for it, but not those of an unconfirmed claim.
func MetAlongside(j scoring.Judgement, citations []scoring.Citation) scoring.Judgement {
	met := Met(j, nil)
	if j.Claim == nil {
		met.Citations = j.Citations
	}
	return met.Citing(citations...)
}

// ConfirmClaim accepts a check's imported or earlier verdict, with the evidence that came with it.
func ConfirmClaim(j scoring.Judgement) scoring.Judgement {
	j.Verdict = j.Claim.Verdict
	if j.Verdict == scoring.Met {
		j.Searches = nil
	}
	return j
}

// WithCitations replaces a check's citations. A MET that is left with none is open again.
func WithCitations(j scoring.Judgement, citations []scoring.Citation) scoring.Judgement {
	j.Citations = citations
	if len(citations) == 0 && j.Verdict == scoring.Met {
		return Reopen(j)
	}
	return j
}

// KeptOnReciting returns which of the citations made for another verdict stay when the judge cites
// new lines. Citing over one of them corrects that one. Citing elsewhere replaces them all.
func KeptOnReciting(stale []scoring.Citation, cited scoring.Citation) []scoring.Citation {
	overlaps := func(c scoring.Citation) bool { return c.Overlaps(cited.Span) }
	if !slices.ContainsFunc(stale, overlaps) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(stale), overlaps)
}

// Reworded reopens a check whose wording or level has changed. No citation stays, since each was
// chosen for the old wording.
func Reworded(j scoring.Judgement) scoring.Judgement {
	j.Citations = nil
	return Reopen(j)
}

// CategoryWithVerdict is [WithVerdict] for a rubric category. The empty verdict reopens it.
func CategoryWithVerdict(j scoring.CategoryJudgement, verdict scoring.Coverage) scoring.CategoryJudgement {
	switch verdict {
	case "":
		j.Citations = nil
	case j.Verdict:
	default:
		j.Citations = nil
		j.Reason = ""
	}
	j.Verdict = verdict
	j.Imported = false
	return j
}

// Addressed is [Met] for a category. It keeps no reason.
func Addressed(j scoring.CategoryJudgement, citations []scoring.Citation) scoring.CategoryJudgement {
	if j.Verdict != scoring.Addressed {
		j.Searches = nil
	}
	j = CategoryWithVerdict(j, scoring.Addressed)
	j.Citations = citations
	j.Reason = ""
	return j
}

// NotAddressed marks a category Missed or N/A with a reason, and with no citations.
func NotAddressed(j scoring.CategoryJudgement, verdict scoring.Coverage, reason string) scoring.CategoryJudgement {
	j = CategoryWithVerdict(j, verdict)
	j.Citations = nil
	j.Reason = reason
	return j
}

// CategoryWithCitations is [WithCitations] for a rubric category.
func CategoryWithCitations(j scoring.CategoryJudgement, citations []scoring.Citation) scoring.CategoryJudgement {
	j.Citations = citations
	if len(citations) == 0 && j.Verdict == scoring.Addressed {
		j.Verdict = ""
	}
	return j
}
