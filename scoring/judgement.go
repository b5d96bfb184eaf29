package scoring

import (
	"errors"
	"slices"
)

// A Verdict is the answer to a check. The zero value is open.
type Verdict string

// The verdicts. There is no partial one.
const (
	Open  Verdict = ""
	Met   Verdict = "MET"
	Unmet Verdict = "UNMET"
)

// ParseVerdict reads "met", "unmet" or "open" in any letter case.
func ParseVerdict(text string) (Verdict, error) {
	verdict, err := parseEnum("verdict", text, Met, Unmet, "open")
	if verdict == "open" {
		return Open, nil
	}
	return verdict, err
}

func (v Verdict) String() string {
	if v == Open {
		return "open"
	}
	return string(v)
}

// A Judgement is all that a judge has recorded about one check. An open check
// may hold citations, searches and a note. Its slices are shared between
// copies, so change one only through the methods or by replacing the slice.
type Judgement struct {
	Verdict   Verdict    `json:"verdict,omitempty"`
	Citations []Citation `json:"citations,omitempty"`
	Searches  []Search   `json:"searches,omitempty"`
	// Searched is the judge's written account of a search.
	Searched   string `json:"searched,omitempty"`
	Fix        string `json:"fix,omitempty"`
	Note       string `json:"note,omitempty"`
	Borderline bool   `json:"borderline,omitempty"`
	// Carried is set on a MET brought over from the round before, unseen.
	Carried bool `json:"carried,omitempty"`
	// Claim is what was said of the check before this judge looked at it.
	Claim *Claim `json:"claim,omitempty"`
	// Dismissals answer doubts about the citations.
	Dismissals []Dismissal `json:"dismissals,omitempty"`
}

// A Claim is a verdict from an imported report, an earlier round or an earlier
// wording of the check. It counts for nothing until a judge confirms it.
type Claim struct {
	Verdict Verdict `json:"verdict"`
	// Citations are as they were given: in an earlier commit, or unresolved.
	Citations []Citation `json:"citations,omitempty"`
	// Evidence is a report's evidence cell, as written.
	Evidence string `json:"evidence,omitempty"`
	// Doubt says why the claim deserves a close look. Those with one go first.
	Doubt string `json:"doubt,omitempty"`
}

// Citing returns the judgement with citations added; a span stands once.
func (j Judgement) Citing(citations ...Citation) Judgement {
	j.Citations = addCitations(j.Citations, citations)
	return j
}

// Searching returns the judgement with searches added; a term stands once.
func (j Judgement) Searching(searches ...Search) Judgement {
	j.Searches = upsert(j.Searches, searches, func(a, b Search) bool { return a.Term == b.Term && a.Regexp == b.Regexp })
	return j
}

// HasSearch reports whether the judgement holds what an UNMET needs.
func (j Judgement) HasSearch() bool { return len(j.Searches) > 0 || !blank(j.Searched) }

func addCitations(have, more []Citation) []Citation {
	return upsert(have, more, func(a, b Citation) bool { return a.Span == b.Span })
}

// upsert returns a new slice in which each of more replaces its twin or is added.
func upsert[T any](have, more []T, same func(a, b T) bool) []T {
	all := slices.Clone(have)
	for _, item := range more {
		if i := slices.IndexFunc(all, func(old T) bool { return same(old, item) }); i >= 0 {
			all[i] = item
		} else {
			all = append(all, item)
		}
	}
	return all
}

func (j Judgement) isZero() bool {
	return j.Verdict == Open && len(j.Citations) == 0 && len(j.Searches) == 0 && j.Searched == "" &&
		j.Fix == "" && j.Note == "" && !j.Borderline && !j.Carried && j.Claim == nil && len(j.Dismissals) == 0
}

func (j Judgement) check() error {
	switch {
	case j.Verdict == Met && len(j.Citations) == 0:
		return errors.New("MET needs a citation; cite the path:line that shows it")
	case j.Verdict == Unmet && !j.HasSearch():
		return errors.New("UNMET needs a recorded search; search for what is missing, or give a written account of one")
	}
	for _, search := range j.Searches {
		if err := search.check(); err != nil {
			return err
		}
	}
	for _, dismissal := range j.Dismissals {
		if err := dismissal.check(); err != nil {
			return err
		}
	}
	if j.Claim != nil {
		if err := checkEnum("claimed verdict", j.Claim.Verdict, Met, Unmet); err != nil {
			return err
		}
	}
	return errors.Join(checkOptionalEnum("verdict", j.Verdict, Met, Unmet), checkCitations(j.Citations))
}
