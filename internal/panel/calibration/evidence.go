package calibration

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// combinedEvidence merges the evidence of all the judges who gave a verdict. Reports are
// used only if the evaluations have none, since a report's citations were not checked
// against the code.
func (s *Session) combinedEvidence(row Row, verdict scoring.Verdict) scoring.Judgement {
	all := scoring.Judgement{Verdict: verdict}
	for _, fromReport := range []bool{false, true} {
		if fromReport && hasEvidence(all) {
			break
		}
		for i, judge := range s.Members {
			if row.Verdicts[i] == verdict && judge.FromReport() == fromReport {
				all = mergeEvidence(all, evidenceOf(judge, judge.LocalRef(row.Ref)))
			}
		}
	}
	return all
}

// evidenceOf returns a judge's judgement with only usable evidence. For a report it drops
// malformed citations, and takes the evidence cell of an UNMET as the description of its
// search.
func evidenceOf(judge *align.Member, own scoring.CheckRef) scoring.Judgement {
	j := judge.LocalJudgement(own)
	if !judge.FromReport() {
		return j
	}
	j.Citations = slices.DeleteFunc(slices.Clone(j.Citations), func(c scoring.Citation) bool {
		return !fs.ValidPath(c.Path) || c.Path == "." || c.First < 1 || c.Last < c.First
	})
	hasEvidenceCell := j.Claim != nil && strings.Trim(j.Claim.Evidence, " -–—") != ""
	if j.Verdict == scoring.Unmet && !j.HasSearch() && hasEvidenceCell {
		j.Searched = "the report of " + judge.Name + " says: " + j.Claim.Evidence
	}
	return j
}

func hasEvidence(j scoring.Judgement) bool {
	return j.Verdict == scoring.Met && len(j.Citations) > 0 || j.Verdict == scoring.Unmet && j.HasSearch()
}

func mergeEvidence(all, more scoring.Judgement) scoring.Judgement {
	if len(more.Searches) > 0 {
		all = all.Searching(more.Searches...)
	}
	all.Citations = withNewLines(all.Citations, more.Citations)
	all.Searched = cmp.Or(all.Searched, more.Searched)
	all.Fix = cmp.Or(all.Fix, more.Fix)
	all.Note = cmp.Or(all.Note, more.Note)
	all.Dismissals = slices.Concat(all.Dismissals, more.Dismissals)
	all.Borderline = all.Borderline || more.Borderline
	return all
}

// withNewLines appends the citations that overlap none of those in have.
func withNewLines(have, more []scoring.Citation) []scoring.Citation {
	all := slices.Clip(have)
	for _, citation := range more {
		if !slices.ContainsFunc(have, func(c scoring.Citation) bool { return sameLines(c.Span, citation.Span) }) {
			all = append(all, citation)
		}
	}
	return all
}

// sameLines reports whether two spans overlap. Either path may be shortened, as reports
// do.
func sameLines(a, b scoring.Span) bool {
	if a.Base != b.Base || a.First > b.Last || b.First > a.Last {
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

func (s *Session) combinedCategoryEvidence(row CategoryRow, verdict scoring.Coverage) scoring.CategoryJudgement {
	all := scoring.CategoryJudgement{Verdict: verdict}
	for _, fromReport := range []bool{false, true} {
		if fromReport && len(all.Citations) > 0 {
			break
		}
		for i, judge := range s.Members {
			if row.Verdicts[i] == verdict && judge.FromReport() == fromReport {
				all = mergeCategoryEvidence(all, CategoryJudgement(judge, row.Category))
			}
		}
	}
	return all
}

func mergeCategoryEvidence(all, more scoring.CategoryJudgement) scoring.CategoryJudgement {
	all.Citations = withNewLines(all.Citations, more.Citations)
	if len(all.Searches) == 0 {
		all.Searches = more.Searches
	}
	all.Reason, all.Note = cmp.Or(all.Reason, more.Reason), cmp.Or(all.Note, more.Note)
	all.Imported = all.Imported || more.Imported
	return all
}
