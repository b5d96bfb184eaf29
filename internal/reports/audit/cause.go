package audit

import (
	"math/big"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/scoring"
)

// An explanation is a common mistake, with the score that it would give.
type explanation struct {
	score scoring.Score
	cause string
}

const (
	pooling       = "pooled checks (the method scores each AC, then takes the mean)"
	earlyRounding = "early rounding (the method rounds once, at the end)"
	cutOff        = "a cut-off decimal (the method rounds half up)"
)

// likelyCause names the first mistake that gives the stated number, if one does.
func likelyCause(stated reportparse.Figure, explanations []explanation) string {
	for _, e := range explanations {
		if stated.Matches(e.score) {
			return "; likely cause: " + e.cause
		}
	}
	return ""
}

// maxDenominator is the largest denominator that is tried for a decimal such as 0.67.
const maxDenominator = 12

// exactShare reads 0.67 as the 2/3 that it was rounded from.
func exactShare(share reportparse.Figure) scoring.Score {
	if share.Counted() || !share.Known() {
		return share.Score()
	}
	for total := 1; total <= maxDenominator; total++ {
		for met := range total + 1 {
			if fraction := scoring.Fraction(met, total); share.Matches(fraction) {
				return fraction
			}
		}
	}
	return share.Score()
}

// exactScore scores a criterion from the fractions behind its rounded I and T.
// A report that prints decimals and calculates with fractions makes no mistake.
func exactScore(ac *reportparse.AC) scoring.Score {
	return scoring.ACScore(exactShare(ac.I), exactShare(ac.T))
}

// An acMethod is a wrong way to score one criterion.
type acMethod struct {
	score func(*reportparse.AC) scoring.Score
	cause string
}

func fromRoundedShares(ac *reportparse.AC) scoring.Score {
	return scoring.ACScore(ac.I.Score().Rounded(), ac.T.Score().Rounded())
}

func withMissingT(t scoring.Score) func(*reportparse.AC) scoring.Score {
	return func(ac *reportparse.AC) scoring.Score {
		if ac.T.Known() {
			return ac.Score()
		}
		return scoring.ACScore(ac.I.Score(), t)
	}
}

func acMethods() []acMethod {
	return []acMethod{
		{fromRoundedShares, earlyRounding},
		{func(ac *reportparse.AC) scoring.Score { return ac.Score().Rounded() }, earlyRounding},
		{func(ac *reportparse.AC) scoring.Score { return fromRoundedShares(ac).Rounded() }, earlyRounding},
		{withMissingT(scoring.Fraction(0, 1)), "T = 0 for an AC with no T-check (it scores AC = I)"},
		{withMissingT(scoring.Fraction(1, 1)), "T = 1 for an AC with no T-check (it scores AC = I)"},
		{func(ac *reportparse.AC) scoring.Score {
			if !ac.T.Known() {
				return ac.Score()
			}
			return scoring.WeightedMean([]scoring.Score{ac.I.Score(), ac.T.Score()}, nil)
		}, "other weights (I and T count 0.6 and 0.4, not half each)"},
	}
}

func truncated(score scoring.Score) scoring.Score {
	exact := score.Rat()
	hundredths := new(big.Int).Mul(exact.Num(), big.NewInt(100))
	return scoring.Fraction(int(hundredths.Quo(hundredths, exact.Denom()).Int64()), 100)
}

// pooled scores the sums of I and T as if they were those of one criterion.
func pooled(counts reportparse.CheckCounts) scoring.Score {
	return scoring.ACScore(counts.I.Score(), counts.T.Score())
}

func wrongACScores(ac *reportparse.AC) []explanation {
	var all []explanation
	for _, method := range acMethods() {
		all = append(all, explanation{method.score(ac), method.cause})
	}
	return append(all, explanation{truncated(ac.Score()), cutOff})
}

func wrongStoryScores(story *reportparse.Story) []explanation {
	all := []explanation{{pooled(countStoryChecks(story)), pooling}}
	for _, method := range acMethods() {
		all = append(all, explanation{story.Score(method.score), method.cause})
	}
	return append(all, explanation{truncated(story.Score((*reportparse.AC).Score)), cutOff})
}

// wrongFinals gives Final by each common mistake, the likeliest first. The first
// entry is no mistake: see [exactScore].
func (c *comparer) wrongFinals() []explanation {
	const methodWeights = "the method's are P0 = 3, P1 = 2, P2 = 0"
	statedWeight := func(story *reportparse.Story) int {
		if story.Weight == nil {
			return story.Priority.Weight()
		}
		return *story.Weight
	}
	equalWeight := func(*reportparse.Story) int { return 1 }
	weightByACs := func(story *reportparse.Story) int { return len(story.ACs) }
	pooledStory := func(story *reportparse.Story) scoring.Score { return pooled(c.stories[story].CheckCounts) }
	roundedStory := func(story *reportparse.Story) scoring.Score { return c.stories[story].score.Rounded() }
	allChecks := scoring.Fraction(c.weighted.I.Met+c.weighted.T.Met, c.weighted.I.Total+c.weighted.T.Total)

	all := []explanation{
		{c.FinalOf(exactScore), ""},
		{c.weighedBy(statedWeight), "other weights (the report's own; " + methodWeights + ")"},
		{c.FinalOf(c.asStated()), "it follows the numbers stated for each AC, not the rows"},
		{c.Mean(pooledStory), pooling},
		{pooled(c.weighted), pooling},
		{c.Mean(roundedStory), earlyRounding},
	}
	for _, method := range acMethods() {
		all = append(all, explanation{c.FinalOf(method.score), method.cause})
	}
	return append(all, []explanation{
		{c.weighedBy(equalWeight), "other weights (every story counts the same; " + methodWeights + ")"},
		{c.weighedBy(weightByACs), "other weights (each story counts by its number of ACs, not by its priority)"},
		{pooled(c.sanctioned), pooling},
		{allChecks, pooling},
		{c.result.Adjusted, "it is the Adjusted Final, which stands beside Final"},
		{truncated(c.result.Final), cutOff},
	}...)
}

// weighedBy is Final with other weights for the stories.
func (c *comparer) weighedBy(weight func(*reportparse.Story) int) scoring.Score {
	scores := make([]scoring.Score, len(c.Stories))
	weights := make([]int, len(c.Stories))
	for i, story := range c.Stories {
		scores[i] = c.stories[story].score
		weights[i] = weight(story)
	}
	return scoring.WeightedMean(scores, weights)
}

// asStated scores a criterion as the report does, where that is more than
// rounding away from its rows.
func (c *comparer) asStated() func(*reportparse.AC) scoring.Score {
	scores := map[*reportparse.AC]scoring.Score{}
	shares := map[*reportparse.AC]reportparse.CheckCounts{}
	for ac := range c.ACs() {
		shares[ac] = reportparse.CheckCounts{I: ac.I, T: ac.T}
	}
	for _, stated := range c.Statements {
		switch ac, share := stated.AC, shares[stated.AC]; {
		case ac == nil:
		case stated.Quantity == reportparse.ACScore:
			if !stated.Matches(ac.Score()) && !stated.Matches(fromRoundedShares(ac)) {
				scores[ac] = stated.Score()
			}
		case stated.Quantity == reportparse.IShare && !stated.Matches(share.I.Score()):
			shares[ac] = reportparse.CheckCounts{I: stated.Figure, T: share.T}
		case stated.Quantity == reportparse.TShare && !stated.Matches(share.T.Score()):
			shares[ac] = reportparse.CheckCounts{I: share.I, T: stated.Figure}
		}
	}
	return func(ac *reportparse.AC) scoring.Score {
		if score, found := scores[ac]; found {
			return score
		}
		return pooled(shares[ac])
	}
}
