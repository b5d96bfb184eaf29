package mark

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/scoring"
)

// confirmActions accept another judge's claim about a check, or about anything beside the checks.
func (r *row) confirmActions(e *scoring.Evaluation) ([]scoring.Action, error) {
	for _, claim := range review.Unconfirmed(e) {
		if strings.EqualFold(string(claim.Item), r.id) {
			return claim.Confirm, nil
		}
	}
	ref, err := e.FindCheck(r.id)
	if err != nil || e.Checks[ref].Claim == nil {
		return nil, fmt.Errorf("there is no claim about %q to confirm; "+
			`name a check that has one, or one of "unconfirmed" in `+"`specjudge result --json`", r.id)
	}
	return oneAction(scoring.SetCheck{Ref: ref, Judgement: ConfirmClaim(e.Checks[ref])})
}
