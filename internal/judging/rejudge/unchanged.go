package rejudge

import (
	"context"
	"maps"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/scoring"
)

// sameFiles reports whether nothing but specjudge's own files differs between the two versions.
func (c *roundBuilder) sameFiles() bool {
	return c.follower.HasEarlier() && len(c.follower.Changes()) == 0
}

// verdictsHold reports whether the earlier round stands as a whole. It does not for a judge who may
// not give those verdicts: the author, or a person who takes over from an unreviewed report.
func (c *roundBuilder) verdictsHold(r Request) bool {
	takesOver := review.IsImport(c.earlier) && r.Judge != ""
	becomesAuthor := c.Evaluation.SelfJudged() && !c.earlier.SelfJudged()
	return c.sameFiles() && !takesOver && !becomesAuthor
}

// carryWhole makes the next round a copy of the earlier one, for the later commit.
func (c *roundBuilder) carryWhole(context.Context) error {
	fresh, whole := c.Evaluation, c.earlier.Clone()
	whole.Details, whole.Subject, whole.BaselineFile = fresh.Details, fresh.Subject, fresh.BaselineFile
	whole.Origin.Round = fresh.Origin.Round
	c.Evaluation = whole
	for entry := range c.earlier.AllChecks() {
		j := entry.Judgement
		if j.Verdict == scoring.Open {
			if j.Claim != nil {
				c.Reopened = append(c.Reopened, entry.Ref)
			}
			continue
		}
		j.Carried = j.Verdict == scoring.Met
		if j.Claim == nil || j.Claim.Verdict != j.Verdict {
			j.Claim = &scoring.Claim{Verdict: j.Verdict, Citations: j.Citations}
		}
		whole.Checks[entry.Ref] = j
		c.Carried = append(c.Carried, entry.Ref)
	}
	return nil
}

// carryGates keeps every gate of an unchanged tree. Otherwise it reopens them, but a red one stays red.
func (c *roundBuilder) carryGates(context.Context) error {
	var actions []scoring.Action
	for _, name := range slices.Sorted(maps.Keys(c.earlier.Gates)) {
		gate := c.earlier.Gates[name]
		switch {
		case c.Subject.Base() != c.earlier.Subject.Base && c.sameFiles():
			gate.AtBase = nil
		case c.sameFiles():
		case gate.State() == scoring.GateFail:
			gate = scoring.Gate{StillRed: true, Note: gate.Note, RouteTo: gate.RouteTo}
			c.warn("the %s gate was red, and counts as red until it is run again", name)
		default:
			gate = scoring.Gate{RouteTo: gate.RouteTo}
		}
		actions = append(actions, scoring.SetGate{Name: name, Gate: gate})
	}
	c.GatesHold = c.sameFiles()
	return c.apply(actions...)
}
