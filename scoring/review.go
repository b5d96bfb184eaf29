package scoring

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// SideClaims are what a reviewed evaluation or report says beside its checks. They count for
// nothing until the reviewer confirms them, and stay on record afterwards.
type SideClaims struct {
	Categories map[CategoryID]CategoryJudgement `json:"categories,omitempty"`
	Ledger     []Addition                       `json:"ledger,omitempty"`
	Scope      ScopeList                        `json:"scope,omitzero"`
	Inventory  Inventory                        `json:"inventory,omitzero"`
	Gates      map[GateName]Gate                `json:"gates,omitempty"`
}

// SideClaims are the claims of the judge under review, and empty in any other evaluation.
func (e *Evaluation) SideClaims() SideClaims {
	if e.Origin.Import == nil || e.Origin.Import.Claims == nil {
		return SideClaims{}
	}
	return *e.Origin.Import.Claims
}

func (c SideClaims) gradeFramework() bool {
	return len(c.Categories) > 0 || len(c.Ledger) > 0 || c.Scope.Closed
}

// A Sample is the checks of a review that were drawn by lot, to be judged blind.
type Sample struct {
	Seed uint64 `json:"seed"`
	// Withheld has each drawn check as the review would have begun it, with the other judge's
	// claim and evidence. Kept here, they show nowhere while the check is judged.
	Withheld map[CheckRef]Judgement `json:"withheld"`
}

// Has reports whether the check was drawn. The sample may be nil.
func (s *Sample) Has(ref CheckRef) bool {
	if s == nil {
		return false
	}
	_, drawn := s.Withheld[ref]
	return drawn
}

func (s *Sample) check() error {
	if s == nil {
		return nil
	}
	if len(s.Withheld) == 0 {
		return errors.New("a sample needs at least one check")
	}
	return checkValues(s.Withheld, Judgement.check)
}

// SetSample replaces the sample of a review.
type SetSample struct{ Sample *Sample }

// Item implements [Action].
func (SetSample) Item() Item { return "sample" }

func (a SetSample) allowed(e *Evaluation) error {
	if a.Sample == nil {
		return nil
	}
	if e.Origin.Import == nil || !e.Origin.Import.Reviewed {
		return errors.New("only a review has a sample; `specjudge review` starts one")
	}
	for _, ref := range slices.Sorted(maps.Keys(a.Sample.Withheld)) {
		if !e.Origin.Sample.Has(ref) && e.Checks[ref].Verdict != Open {
			return fmt.Errorf("%s is judged already, so it cannot be judged blind", ref)
		}
	}
	return a.Sample.check()
}

func (SetSample) current(e *Evaluation) Action { return SetSample{e.Origin.Sample} }

func (a SetSample) put(e *Evaluation) { e.Origin.Sample = a.Sample }
