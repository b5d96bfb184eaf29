package contract

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// A Reason says why the gate is shut. Scripts rely on the spellings.
type Reason string

// The reasons, in the order in which the gate tries them.
const (
	NoContract        Reason = "no-contract"
	ContractInvalid   Reason = "contract-invalid"
	NotApproved       Reason = "not-approved"
	NoVerdict         Reason = "no-verdict"
	VerdictInvalid    Reason = "verdict-invalid"
	NotContractReview Reason = "not-contract-review"
	PathMismatch      Reason = "path-mismatch"
	DigestMismatch    Reason = "digest-mismatch"
	IterationMismatch Reason = "iteration-mismatch"
	RoundLimit        Reason = "round-limit"
	ReviewFailed      Reason = "review-failed"
)

// MaxRounds is how many reviews a contract gets.
const MaxRounds = 2

// A Refusal is a shut gate, or a review that cannot start or be saved.
type Refusal struct {
	Reason      Reason
	Explanation string
}

func (r *Refusal) Error() string { return string(r.Reason) + ": " + r.Explanation }

func refuse(reason Reason, format string, args ...any) *Refusal {
	return &Refusal{reason, fmt.Sprintf(format, args...)}
}

// Gate returns nil for an approved contract whose exact text passed review, and otherwise
// the first reason to refuse it.
func (s Sprint) Gate() *Refusal {
	contract, refusal := s.contract()
	if refusal != nil {
		return refusal
	}
	if contract.Status != Approved {
		return refuse(NotApproved, "%s has the status %s; set status: approved once its review has passed",
			s.ContractPath(), contract.Status)
	}
	verdict, err := ReadVerdict(s.VerdictFile())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return refuse(NoVerdict, "%s has not been reviewed; run specjudge contract review", s.ContractPath())
	case err != nil:
		return refuse(VerdictInvalid, "%v; review the contract again", err)
	case verdict.Context.Type != contractReview:
		return refuse(NotContractReview,
			"the verdict's reviewContext.reviewType is not %q; run specjudge contract review", contractReview)
	case verdict.Context.Path != s.ContractPath():
		return refuse(PathMismatch, "the verdict is for %s, not %s; review this contract",
			verdict.Context.Path, s.ContractPath())
	case verdict.Context.Digest != contract.Digest:
		return refuse(DigestMismatch, "%s was edited after its review (digest %.12s then, %.12s now); review it again",
			s.ContractPath(), verdict.Context.Digest, contract.Digest)
	case verdict.Iteration != contract.Round():
		return refuse(IterationMismatch,
			"negotiationRound %d needs a verdict with iteration %d; review the contract again",
			contract.NegotiationRound, contract.Round())
	case verdict.Iteration > MaxRounds:
		return roundLimit()
	case verdict.Overall == Fail:
		return refuse(ReviewFailed,
			"the review failed with %s; revise the contract, add 1 to negotiationRound and ask for another review",
			verdict.findingList())
	}
	return nil
}

func roundLimit() *Refusal {
	return refuse(RoundLimit,
		"a contract gets %d rounds of review, and this is the third; take the dispute to the project's owner",
		MaxRounds)
}

func (s Sprint) contract() (*Contract, *Refusal) {
	contract, err := readContract(s.ContractFile())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, refuse(NoContract, "%s does not exist; write it, or name another sprint with --sprint",
			s.ContractFile())
	case err != nil:
		return nil, refuse(ContractInvalid, "%v", err)
	}
	return contract, nil
}

// NextStep says what follows a review that has just been saved.
func (s Sprint) NextStep(verdict *Verdict) string {
	switch {
	case verdict.Overall == Pass && s.Gate() == nil:
		return "The contract is approved already, so its gate is open."
	case verdict.Overall == Pass:
		return fmt.Sprintf("Next, set status: approved in %s, and change nothing else.", s.ContractPath())
	case verdict.Iteration < MaxRounds:
		return fmt.Sprintf("Next, its author revises %s, sets negotiationRound: %d and asks again.",
			s.ContractPath(), verdict.Iteration)
	default:
		return "That was the last round; take the dispute to the project's owner."
	}
}

// Summary is the overall verdict, with the findings of a FAIL.
func (v *Verdict) Summary() string {
	if v.Overall == Fail {
		return fmt.Sprintf("%s (%s)", v.Overall, v.findingList())
	}
	return string(v.Overall)
}

func (v *Verdict) findingList() string {
	var ids []string
	for _, dimension := range v.Dimensions {
		for _, id := range dimension.Findings {
			ids = append(ids, string(id))
		}
	}
	return strings.Join(ids, ", ")
}
