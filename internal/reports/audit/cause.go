package audit

import (
	"math/big"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/scoring"
)

// An explanation is what a score comes to by a common mistake.
type explanation struct {
	score scoring.Score
	cause string
}

const (
	pooling       = "pooled checks (the method scores each AC, then takes the mean)"
	earlyRounding = "early rounding (the method rounds once, at the end)"
	cutOff        = "a cut-off decimal (the method rounds half up)"
)

// cause names the first mistake that gives the stated number, if one does.
func cause(stated reportparse.Figure, explanations []explanation) string {
	for _, e := range explanations {
		if stated.Is(e.score) {
			return "; likely cause: " + e.cause
		}
	}
	return ""
}

// mostChecks is how many checks a decimal such as 0.67 is taken to stand for at most.
const mostChecks = 12

// exactShare reads 0.67 as the 2/3 that it was rounded from.
func exactShare(share reportparse.Figure) scoring.Score {
	for total := 1; total <= mostChecks && !share.Counted() && share.Known(); total++ {
		for met := range total + 1 {
			if fraction := scoring.Fraction(met, total); share.Is(fraction) {
				return fraction
			}
		}
	}
	return share.Score()
}

// exactScore is a criterion's score as a report that prints rounded decimals
// may have worked it out. That is no mistake.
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

func pooled(tallies reportparse.Tallies) scoring.Score {
	return scoring.ACScore(tallies.I.Score(), tallies.T.Score())
}

func wrongACScores(ac *reportparse.AC) []explanation {
	var all []explanation
	for _, method := range acMethods() {
		all = append(all, explanation{method.score(ac), method.cause})
	}
	return append(all, explanation{truncated(ac.Score()), cutOff})
}

func wrongStoryScores(story *reportparse.Story) []explanation {
	all := []explanation{{pooled(talliesOf(story)), pooling}}
	for _, method := range acMethods() {
		all = append(all, explanation{story.Score(method.score), method.cause})
	}
	return append(all, explanation{truncated(story.Score((*reportparse.AC).Score)), cutOff})
}

// wrongFinals starts with the one that is no mistake: see [exactScore].
func (c *comparer) wrongFinals() []explanation {
	score := func(story *reportparse.Story) scoring.Score { return c.stories[story].score }
	weighed := func(weight func(*reportparse.Story) int) scoring.Score {
		scores, weights := make([]scoring.Score, len(c.Stories)), make([]int, len(c.Stories))
		for i, story := range c.Stories {
			scores[i], weights[i] = score(story), weight(story)
		}
		return scoring.WeightedMean(scores, weights)
	}
	everything := scoring.Fraction(c.weighted.I.Met+c.weighted.T.Met, c.weighted.I.Total+c.weighted.T.Total)
	all := []explanation{
		{c.FinalOf(exactScore), ""},
		{weighed(func(story *reportparse.Story) int {
			if story.Weight == nil {
				return story.Priority.Weight()
			}
			return *story.Weight
		}), "other weights (the report's own; the method's are P0 = 3, P1 = 2, P2 = 0)"},
		{c.FinalOf(c.asStated()), "it follows the numbers stated for each AC, not the rows"},
		{c.Mean(func(story *reportparse.Story) scoring.Score { return pooled(c.stories[story].Tallies) }), pooling},
		{pooled(c.weighted), pooling},
		{c.Mean(func(story *reportparse.Story) scoring.Score { return score(story).Rounded() }), earlyRounding},
	}
	for _, method := range acMethods() {
		all = append(all, explanation{c.FinalOf(method.score), method.cause})
	}
	return append(all,
		explanation{weighed(func(*reportparse.Story) int { return 1 }), "other weights (every story counts the same; the method's are P0 = 3, P1 = 2, P2 = 0)"},
		explanation{weighed(func(story *reportparse.Story) int { return len(story.ACs) }), "other weights (each story counts by its number of ACs, not by its priority)"},
		explanation{pooled(c.sanctioned), pooling},
		explanation{everything, pooling},
		explanation{c.result.Adjusted, "it is the Adjusted Final, which stands beside Final"},
		explanation{truncated(c.result.Final), cutOff},
	)
}

// asStated scores a criterion as the report does, where that is more than
// rounding away from its rows.
func (c *comparer) asStated() func(*reportparse.AC) scoring.Score {
	scores := map[*reportparse.AC]scoring.Score{}
	shares := map[*reportparse.AC]reportparse.Tallies{}
	for ac := range c.ACs() {
		shares[ac] = reportparse.Tallies{I: ac.I, T: ac.T}
	}
	for _, stated := range c.Stated {
		switch ac, share := stated.AC, shares[stated.AC]; {
		case ac == nil:
		case stated.Of == reportparse.ACScore && !stated.Is(ac.Score()) && !stated.Is(fromRoundedShares(ac)):
			scores[ac] = stated.Score()
		case stated.Of == reportparse.IShare && !stated.Is(share.I.Score()):
			shares[ac] = reportparse.Tallies{I: stated.Figure, T: share.T}
		case stated.Of == reportparse.TShare && !stated.Is(share.T.Score()):
			shares[ac] = reportparse.Tallies{I: share.I, T: stated.Figure}
		}
	}
	return func(ac *reportparse.AC) scoring.Score {
		if score, found := scores[ac]; found {
			return score
		}
		return pooled(shares[ac])
	}
}
