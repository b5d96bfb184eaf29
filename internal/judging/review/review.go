// Package review makes a person's own evaluation from another judge's. All that the other said
// becomes a claim, which counts for nothing until the reviewer confirms it.
package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// IsImport reports whether the evaluation is a report as it stands, which a person reviews rather than edits.
func IsImport(e *scoring.Evaluation) bool {
	return e.Origin.Import != nil && !e.Origin.Import.Reviewed
}

// Is reports whether the evaluation is a review, rather than an import or a later round of a review.
func Is(e *scoring.Evaluation) bool {
	return e.Origin.Import != nil && e.Origin.Import.Reviewed && e.Origin.Round == nil
}

// New makes the judge's review of another's evaluation, whose file has the given base name.
//
// Every check is open with its claim, and holds the other's citations and searches, so setting its
// verdict to the claim's confirms it. That is refused only for a claim that lacks evidence, and each
// such claim has a doubt.
func New(other *scoring.Evaluation, fileName, judge string, pass int) (*scoring.Evaluation, error) {
	origin := scoring.ImportOrigin{Report: fileName, By: other.Judge}
	if IsImport(other) {
		origin = *other.Origin.Import
	}
	origin.Reviewed, origin.Claims = true, sideClaimsOf(other)
	details := other.Details
	details.Judge, details.Pass = strings.TrimSpace(judge), pass
	review, err := scoring.New(other.Baseline, other.Subject, details, other.Only...)
	if err != nil {
		return nil, err
	}
	review.Origin.Import, review.BaselineFile = &origin, other.BaselineFile
	// These are measurements of the cited lines, and no judge's word.
	review.Examinations, review.Mutations = maps.Clone(other.Examinations), maps.Clone(other.Mutations)
	// The checks of an addition are set too. They count from when the addition is confirmed.
	review.Checks = map[scoring.CheckRef]scoring.Judgement{}
	for entry := range other.AllChecks() {
		if claim := claimOf(other, entry); claim != nil {
			review.Checks[entry.Ref] = awaiting(entry.Judgement, claim)
		} else if IsImport(other) && entry.Judgement.Note != "" {
			review.Checks[entry.Ref] = scoring.Judgement{Note: other.Judge + " wrote: " + entry.Judgement.Note}
		}
	}
	return review, nil
}

// awaiting is a judgement's evidence with no verdict, and with none of the other judge's own flags.
func awaiting(j scoring.Judgement, claim *scoring.Claim) scoring.Judgement {
	j.Verdict, j.Claim = scoring.Open, claim
	j.Borderline, j.Carried, j.Dismissals = false, false, nil
	return j
}

// claimOf is what the other judge says of a check, or nil if they left it open.
func claimOf(other *scoring.Evaluation, entry scoring.CheckEntry) *scoring.Claim {
	j := entry.Judgement
	claim := scoring.Claim{Verdict: j.Verdict, Citations: j.Citations, Evidence: j.Searched}
	// A verdict may have been marked on an import since it was made.
	asWritten := IsImport(other) && j.Claim != nil && cmp.Or(j.Verdict, j.Claim.Verdict) == j.Claim.Verdict
	if asWritten {
		claim = *j.Claim
	}
	if claim.Verdict == scoring.Open {
		return nil
	}
	claim.Doubt = cmp.Or(claim.Doubt, doubtOf(other, entry))
	return &claim
}

// doubtOf says why a verdict deserves the first look, or is empty.
func doubtOf(other *scoring.Evaluation, entry scoring.CheckEntry) string {
	mutation, _ := other.CurrentMutation(entry.Ref)
	switch doubts := other.DoubtsOn(entry.Ref); {
	case entry.Judgement.Verdict == scoring.Met && mutation.Outcome == scoring.MutationMissed:
		return "its test missed a break in the code"
	case len(doubts) > 0:
		return "its evidence is doubted"
	case entry.Judgement.Borderline:
		return "it is flagged as borderline"
	default:
		return ""
	}
}

func sideClaimsOf(other *scoring.Evaluation) *scoring.SideClaims {
	own := other.Clone()
	claims := &scoring.SideClaims{Categories: own.Categories, Ledger: own.Ledger, Scope: own.Scope, Gates: own.Gates}
	if slices.ContainsFunc(own.Inventory.Tests, hasTier) {
		claims.Inventory = own.Inventory
	}
	return claims
}

func hasTier(test scoring.Test) bool { return test.Tier != "" || test.Worth != "" }
