package audit

import (
	"slices"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A comparer compares the scores and counts that a report states with those of its rows.
type comparer struct {
	*auditor
	stories map[*reportparse.Story]storyTotals
	// open holds the criteria with an open check, which have no score yet.
	open map[*reportparse.AC]bool
	// A stated total may count the stories with weight, all stories, or the
	// stories with weight and the additions.
	weighted, all, sanctioned reportparse.CheckCounts
	// finals holds Final by each wrong method, once one is needed.
	finals []explanation
}

type storyTotals struct {
	reportparse.CheckCounts
	score, exact scoring.Score
}

func (a *auditor) checkStatements() {
	if !a.canRecompute() {
		a.checkBands(a.statedFinal())
		return
	}
	c := newComparer(a)
	for _, stated := range a.Statements {
		switch stated.Quantity {
		case reportparse.FinalScore:
			c.checkFinal(stated)
		case reportparse.Adjusted:
			c.checkAdjusted(stated)
		case reportparse.StoryScore:
			c.checkStoryScore(stated)
		case reportparse.ACScore:
			c.checkACScore(stated)
		case reportparse.IShare, reportparse.TShare, reportparse.AllChecks:
			c.checkCount(stated)
		default:
		}
	}
	c.checkWeights()
	if a.result.Final.Known() {
		a.checkBands(a.result.Final, a.FinalOf(exactScore))
	}
}

func (a *auditor) statedFinal() scoring.Score {
	if a.StatedFinal == nil {
		return scoring.Score{}
	}
	return a.StatedFinal.Score()
}

func newComparer(a *auditor) *comparer {
	c := &comparer{auditor: a, stories: map[*reportparse.Story]storyTotals{}, open: map[*reportparse.AC]bool{}}
	for s, story := range a.Stories {
		totals := storyTotals{
			CheckCounts: countStoryChecks(story),
			score:       a.result.Stories[s].Score,
			exact:       story.Score(exactScore),
		}
		for i, ac := range story.ACs {
			c.open[ac] = !a.result.Stories[s].ACs[i].Score.Known()
		}
		c.stories[story] = totals
		c.all = c.all.Plus(totals.CheckCounts)
		if story.Priority.Weight() > 0 {
			c.weighted = c.weighted.Plus(totals.CheckCounts)
		}
	}
	c.sanctioned = c.weighted
	for _, addition := range a.Additions {
		c.sanctioned = c.sanctioned.Plus(reportparse.CountChecks(addition.Rows))
	}
	return c
}

func countStoryChecks(story *reportparse.Story) reportparse.CheckCounts {
	var sum reportparse.CheckCounts
	for _, ac := range story.ACs {
		sum = sum.Plus(reportparse.CheckCounts{I: ac.I, T: ac.T})
	}
	return sum
}

// formatScore is a score with its exact value, unless rounding lost nothing.
func formatScore(score scoring.Score) string {
	if score.Compare(score.Rounded()) == 0 {
		return score.String()
	}
	return score.String() + " (" + score.Exact() + ")"
}

func (c *comparer) checkFinal(stated reportparse.Statement) {
	final, bounds := c.result.Final, c.result.Range
	value := stated.Score().Rounded()
	outOfRange := value.Compare(bounds.Low.Rounded()) < 0 || value.Compare(bounds.High.Rounded()) > 0
	switch {
	case stated.Matches(final), stated.MayBeAdjusted && stated.Matches(c.result.Adjusted):
		return
	case c.result.Open > 0 && outOfRange:
		c.add(Error, StatedFinalDiffers, stated.Line, "Final is stated as %s, and the rows allow only %s to %s",
			stated, bounds.Low, bounds.High)
	case c.result.Open > 0:
		c.add(Warning, FinalUnverified, stated.Line,
			"the stated Final %s is unverified: with %s open the rows allow %s to %s",
			stated, text.Count(c.result.Open, "check"), bounds.Low, bounds.High)
	case !final.Known() && len(c.Stories) == 1:
		stated.Story = c.Stories[0]
		c.checkStoryScore(stated)
	case !final.Known():
		c.add(Warning, FinalUnverified, stated.Line, "the stated Final %s is unverified: no story has weight", stated)
	default:
		if c.finals == nil {
			c.finals = c.wrongFinals()
		}
		if !stated.Matches(c.finals[0].score) {
			c.add(Error, StatedFinalDiffers, stated.Line, "Final is stated as %s, and the rows give %s%s",
				stated, formatScore(final), likelyCause(stated.Figure, c.finals))
		}
	}
}

func (c *comparer) checkAdjusted(stated reportparse.Statement) {
	final := c.result.Final
	switch red := c.hasFailedGate(); {
	case !final.Known(), red && stated.Matches(c.result.Adjusted):
	case red && stated.Matches(final):
		c.add(Error, StatedScoreDiffers, stated.Line, "Adjusted Final is stated as %s, and a red gate halves it to %s",
			stated, formatScore(c.result.Adjusted))
	case red:
		mistakes := []explanation{
			{half(final.Rounded()), earlyRounding},
			{half(c.statedFinal()), "it halves the stated Final"},
		}
		c.add(Error, StatedScoreDiffers, stated.Line, "Adjusted Final is stated as %s, and half of Final is %s%s",
			stated, formatScore(c.result.Adjusted), likelyCause(stated.Figure, mistakes))
	case !stated.Matches(final) && !stated.Matches(c.statedFinal()):
		c.add(Warning, AdjustedUnclear, stated.Line,
			"Adjusted Final is stated as %s, and none of the gates build, lint, unit and e2e is given as red", stated)
	}
}

func (c *comparer) checkStoryScore(stated reportparse.Statement) {
	totals := c.stories[stated.Story]
	if totals.score.Known() && !stated.Matches(totals.score) && !stated.Matches(totals.exact) {
		c.add(Error, StatedScoreDiffers, stated.Line, "the score of story %s is stated as %s, and its rows give %s%s",
			text.Line(stated.Story.Name()), stated, formatScore(totals.score), likelyCause(stated.Figure,
				wrongStoryScores(stated.Story)))
	}
}

func (c *comparer) checkACScore(stated reportparse.Statement) {
	if ac := stated.AC; !c.open[ac] && !stated.Matches(ac.Score()) && !stated.Matches(exactScore(ac)) {
		c.add(Error, StatedScoreDiffers, stated.Line, "the score of %s is stated as %s, and its rows give %s%s",
			ac.Name, stated, formatScore(ac.Score()), likelyCause(stated.Figure, wrongACScores(ac)))
	}
}

func (c *comparer) checkCount(stated reportparse.Statement) {
	if c.open[stated.AC] {
		return
	}
	name, readings := c.candidateCounts(stated)
	sameCount := func(f reportparse.Figure) bool { return f.Met == stated.Met && f.Total == stated.Total }
	switch {
	case len(readings) == 0:
	case stated.Counted() && readings[0].Counted() && !slices.ContainsFunc(readings, sameCount):
		c.add(Error, StatedCountDiffers, stated.Line, "%s is stated as %s, and the rows give %s",
			name, stated.Count(), readings[0].Count())
	case stated.TableCounts == nil && stated.AC != nil && !stated.Matches(readings[0].Score()):
		c.add(Error, StatedScoreDiffers, stated.Line, "%s is stated as %s, and the rows give %s",
			name, stated, formatScore(readings[0].Score()))
	}
}

// candidateCounts are the counts that a stated one may refer to, the likeliest first.
func (c *comparer) candidateCounts(stated reportparse.Statement) (name string, readings []reportparse.Figure) {
	add := func(of string, counts reportparse.CheckCounts) {
		figure := counts.Of(reportparse.Axis(stated.Quantity))
		if stated.Quantity == reportparse.AllChecks {
			figure = reportparse.Figure{Met: counts.I.Met + counts.T.Met, Total: counts.I.Total + counts.T.Total}
		}
		if !figure.Known() {
			return
		}
		if len(readings) == 0 {
			name = string(stated.Quantity) + of
		}
		readings = append(readings, figure)
	}
	if stated.AC != nil {
		add(" of "+stated.AC.Name, reportparse.CheckCounts{I: stated.AC.I, T: stated.AC.T})
	}
	if stated.Story != nil {
		add(" of story "+text.Line(stated.Story.Name()), c.stories[stated.Story].CheckCounts)
	}
	if stated.TableCounts != nil {
		for _, counts := range []reportparse.CheckCounts{*stated.TableCounts, c.weighted, c.all, c.sanctioned} {
			add("", counts)
		}
	}
	return name, readings
}

func (c *comparer) checkWeights() {
	for _, story := range c.Stories {
		if story.Weight != nil && *story.Weight != story.Priority.Weight() && len(c.Stories) > 1 {
			c.add(Warning, WeightDiffers, story.Line, "story %s is given the weight %d, and %s weighs %d",
				text.Line(story.Name()), *story.Weight, story.Priority, story.Priority.Weight())
		}
	}
}

// checkBands accepts a stated band if it is that of any of the finals or, after
// a red gate, that of half of one.
func (a *auditor) checkBands(finals ...scoring.Score) {
	if !finals[0].Known() {
		return
	}
	for _, stated := range a.Statements {
		fits := func(final scoring.Score) bool {
			return final.Band() == stated.Band || a.hasFailedGate() && half(final).Band() == stated.Band
		}
		if stated.Quantity == reportparse.FinalBand && !slices.ContainsFunc(finals, fits) {
			a.add(Error, StatedBandDiffers, stated.Line, "the band is stated as %s, and %s is %s",
				stated.Band, finals[0], finals[0].Band())
		}
	}
}
