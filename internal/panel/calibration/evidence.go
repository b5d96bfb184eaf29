package calibration

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// pooled is the evidence of all the judges who gave the verdict. That of
// evaluations goes first, since it was resolved against the subject.
func (s *Session) pooled(row Row, verdict scoring.Verdict) scoring.Judgement {
	all := scoring.Judgement{Verdict: verdict}
	for _, fromReport := range []bool{false, true} {
		if fromReport && hasEvidence(all) {
			break
		}
		for i, judge := range s.Members {
			if row.Verdicts[i] == verdict && judge.FromReport() == fromReport {
				all = pool(all, evidenceOf(judge, judge.Own(row.Ref)))
			}
		}
	}
	return all
}

// Evidenced reports whether some judge has the evidence that a verdict needs.
func (s *Session) Evidenced(row Row, verdict scoring.Verdict) bool {
	return hasEvidence(s.pooled(row, verdict))
}

// evidenceOf takes a report's evidence cell as the account of an UNMET's search.
func evidenceOf(judge *align.Member, own scoring.CheckRef) scoring.Judgement {
	j := judge.OwnJudgement(own)
	if !judge.FromReport() {
		return j
	}
	j.Citations = slices.DeleteFunc(slices.Clone(j.Citations), func(c scoring.Citation) bool {
		return !fs.ValidPath(c.Path) || c.Path == "." || c.First < 1 || c.Last < c.First
	})
	if j.Verdict == scoring.Unmet && !j.HasSearch() && j.Claim != nil && strings.Trim(j.Claim.Evidence, " -–—") != "" {
		j.Searched = "the report of " + judge.Name + " says: " + j.Claim.Evidence
	}
	return j
}

func hasEvidence(j scoring.Judgement) bool {
	return j.Verdict == scoring.Met && len(j.Citations) > 0 || j.Verdict == scoring.Unmet && j.HasSearch()
}

func pool(all, more scoring.Judgement) scoring.Judgement {
	if len(more.Searches) > 0 {
		all = all.Searching(more.Searches...)
	}
	all.Citations = withNewLines(all.Citations, more.Citations)
	all.Searched, all.Fix, all.Note = cmp.Or(all.Searched, more.Searched), cmp.Or(all.Fix, more.Fix), cmp.Or(all.Note, more.Note)
	all.Borderline = all.Borderline || more.Borderline
	return all
}

// withNewLines leaves out what only repeats, a line or two off, what is cited already.
func withNewLines(have, more []scoring.Citation) []scoring.Citation {
	all := slices.Clip(have)
	for _, citation := range more {
		if !slices.ContainsFunc(have, func(c scoring.Citation) bool { return sameLines(c.Span, citation.Span) }) {
			all = append(all, citation)
		}
	}
	return all
}

// sameLines is an overlap that allows for a report's shortened paths.
func sameLines(a, b scoring.Span) bool {
	if a.First > b.Last || b.First > a.Last {
		return false
	}
	return a.Path == b.Path || strings.HasSuffix(a.Path, "/"+b.Path) || strings.HasSuffix(b.Path, "/"+a.Path)
}

func shareLines(a, b []scoring.Citation) bool {
	for _, mine := range a {
		for _, theirs := range b {
			if sameLines(mine.Span, theirs.Span) {
				return true
			}
		}
	}
	return false
}

func (s *Session) pooledCategory(row CategoryRow, verdict scoring.Coverage) scoring.CategoryJudgement {
	all := scoring.CategoryJudgement{Verdict: verdict}
	for _, fromReport := range []bool{false, true} {
		if fromReport && len(all.Citations) > 0 {
			break
		}
		for i, judge := range s.Members {
			if row.Verdicts[i] == verdict && judge.FromReport() == fromReport {
				all = poolCategory(all, CategoryJudgement(judge, row.Category))
			}
		}
	}
	return all
}

func poolCategory(all, more scoring.CategoryJudgement) scoring.CategoryJudgement {
	all.Citations = withNewLines(all.Citations, more.Citations)
	if len(all.Searches) == 0 {
		all.Searches = more.Searches
	}
	all.Reason, all.Note = cmp.Or(all.Reason, more.Reason), cmp.Or(all.Note, more.Note)
	all.Imported = all.Imported || more.Imported
	return all
}
