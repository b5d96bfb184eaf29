// Package verdict derives two verdicts from a finished evaluation: the
// FunctionalVerdict, which says whether what was asked for was built, and the
// closing verdict, which says what happens next. Neither depends on the score.
package verdict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// ErrUnfinished marks an evaluation that has no verdict yet.
var ErrUnfinished = errors.New("the evaluation is unfinished")

// A Value says what happens next.
type Value string

// The values. Blocked means that the rounds ran out: it is neither a pass nor
// an ordinary failure.
const (
	Approved   Value = "APPROVED"
	NeedsFixes Value = "NEEDS_FIXES"
	Blocked    Value = "BLOCKED"
)

// stalledRounds with no progress make a verdict Blocked.
const stalledRounds = 3

// A Closing is the verdict that ends a round.
type Closing struct {
	Value Value `json:"verdict"`
	// Findings are the Required ones, then the Advised, then the Optional.
	Findings []Finding `json:"findings"`
	// Caveats are what nobody checked. An approval does not vouch for them.
	Caveats []Caveat `json:"caveats"`
	// Evidence names the findings or, with none, the criteria in scope.
	Evidence []string `json:"evidence"`
	// Rounds counts the Required findings of each round on this checklist
	// since the last approval. This round is the last.
	Rounds []int `json:"rounds"`
	// Doubts are about the citations of METs. They have no part in the verdict.
	Doubts []scoring.CheckDoubt `json:"doubts,omitempty"`
}

// A Caveat is something unverified, with who takes it on.
type Caveat struct {
	ID      scoring.FindingID `json:"id"`
	Why     string            `json:"why"`
	RouteTo string            `json:"route_to"`
}

// Line is the caveat as it stands before the closing line of an approval.
func (c Caveat) Line() string {
	return fmt.Sprintf("Unverified: %s — %s; route to: %s", c.ID, oneLine(c.Why), oneLine(c.RouteTo))
}

// Close gives the closing verdict. The error matches [ErrUnfinished].
func Close(e *scoring.Evaluation) (Closing, error) {
	if err := finished(e); err != nil {
		return Closing{}, err
	}
	c := Closing{Doubts: e.Doubts()}
	c.Findings, c.Caveats = survey(e)
	for _, finding := range c.Findings {
		c.Evidence = append(c.Evidence, string(finding.ID))
	}
	if len(c.Findings) == 0 {
		for name := range inScope(e) {
			c.Evidence = append(c.Evidence, string(name))
		}
	}
	if len(c.Evidence) == 0 {
		return Closing{}, fmt.Errorf("%w: no story has weight, so a verdict would cite nothing; "+
			"judge a P0 or P1 story", ErrUnfinished)
	}
	c.Rounds = append(earlierRounds(e), c.Count(Required))
	switch {
	case c.Count(Required) == 0:
		c.Value = Approved
	case roundsSinceProgress(c.Rounds) >= stalledRounds:
		c.Value = Blocked
	default:
		c.Value = NeedsFixes
	}
	return c, nil
}

// Count is the number of findings with the triage.
func (c Closing) Count(triage Triage) int {
	count := 0
	for _, finding := range c.Findings {
		if finding.Triage == triage {
			count++
		}
	}
	return count
}

// Line is the closing line.
func (c Closing) Line() string {
	return fmt.Sprintf("Verdict: %s — %d Required / %d Advised / %d Optional (evidence: %s)",
		c.Value, c.Count(Required), c.Count(Advised), c.Count(Optional), strings.Join(c.Evidence, ", "))
}

// NextRound is the origin of the round that follows e. An unfinished
// evaluation is no round: it hands on the counts that it was given.
func NextRound(e *scoring.Evaluation) scoring.RoundOrigin {
	next := scoring.RoundOrigin{Number: 2, Head: e.Subject.Head, Baseline: e.Baseline.Digest()}
	if e.Origin.Round != nil {
		next.Number = e.Origin.Round.Number + 1
	}
	switch closing, err := Close(e); {
	case err != nil:
		next.Required = earlierRounds(e)
	case closing.Value != Approved:
		next.Required = closing.Rounds
	}
	return next
}

func earlierRounds(e *scoring.Evaluation) []int {
	if round := e.Origin.Round; round != nil && round.Baseline == e.Baseline.Digest() {
		return slices.Clone(round.Required)
	}
	return nil
}

// roundsSinceProgress counts back to the first round that had the fewest
// findings: the last to have fewer than every round before it.
func roundsSinceProgress(counts []int) int {
	return len(counts) - 1 - slices.Index(counts, slices.Min(counts))
}

func finished(e *scoring.Evaluation) error {
	var open []scoring.CheckRef
	for name, ac := range inScope(e) {
		for _, check := range ac.Checks {
			if ref := name.Check(check.ID); e.Checks[ref].Verdict == scoring.Open {
				open = append(open, ref)
			}
		}
	}
	switch len(open) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%w: %s is open; judge it first", ErrUnfinished, open[0])
	default:
		return fmt.Errorf("%w: %d checks are open, from %s on; judge them first", ErrUnfinished, len(open), open[0])
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
