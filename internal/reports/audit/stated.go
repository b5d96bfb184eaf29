package audit

import (
	"slices"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A comparer sets the report's own scores and counts against those of its rows.
type comparer struct {
	*auditor
	stories map[*reportparse.Story]storyTotals
	// open holds the criteria with an open check, which have no score yet.
	open map[*reportparse.AC]bool
	// weighted, all and sanctioned are what a count of the whole may cover.
	weighted, all, sanctioned reportparse.Tallies
	// finals holds Final by each wrong method, once one is needed.
	finals []explanation
}

type storyTotals struct {
	reportparse.Tallies
	score, exact scoring.Score
}

func (a *auditor) checkStatements() {
	if !a.certain() {
		a.checkBands(a.statedFinal())
		return
	}
	c := newComparer(a)
	for _, stated := range a.Stated {
		switch stated.Of {
		case reportparse.FinalScore:
			c.final(stated)
		case reportparse.Adjusted:
			c.adjusted(stated)
		case reportparse.StoryScore:
			c.story(stated)
		case reportparse.ACScore:
			c.criterion(stated)
		case reportparse.IShare, reportparse.TShare, reportparse.AllChecks:
			c.count(stated)
		default:
		}
	}
	c.weights()
	if a.result.Final.Known() {
		a.checkBands(a.result.Final, a.FinalOf(exactScore))
	}
}

func (a *auditor) statedFinal() scoring.Score {
	if a.Final == nil {
		return scoring.Score{}
	}
	return a.Final.Score()
}

func newComparer(a *auditor) *comparer {
	c := &comparer{auditor: a, stories: map[*reportparse.Story]storyTotals{}, open: map[*reportparse.AC]bool{}}
	for s, story := range a.Stories {
		totals := storyTotals{Tallies: talliesOf(story), score: a.result.Stories[s].Score, exact: story.Score(exactScore)}
		for i, ac := range story.ACs {
			c.open[ac] = !a.result.Stories[s].ACs[i].Score.Known()
		}
		c.stories[story], c.all = totals, c.all.Plus(totals.Tallies)
		if story.Priority.Weight() > 0 {
			c.weighted = c.weighted.Plus(totals.Tallies)
		}
	}
	c.sanctioned = c.weighted
	for _, addition := range a.Additions {
		c.sanctioned = c.sanctioned.Plus(reportparse.TalliesOf(addition.Rows))
	}
	return c
}

func talliesOf(story *reportparse.Story) reportparse.Tallies {
	var sum reportparse.Tallies
	for _, ac := range story.ACs {
		sum = sum.Plus(reportparse.Tallies{I: ac.I, T: ac.T})
	}
	return sum
}

// shown is a score with its exact value, unless rounding lost nothing.
func shown(score scoring.Score) string {
	if score.Compare(score.Rounded()) == 0 {
		return score.String()
	}
	return score.String() + " (" + score.Exact() + ")"
}

func (c *comparer) final(stated reportparse.Statement) {
	final, bounds := c.result.Final, c.result.Range
	switch value := stated.Score().Rounded(); {
	case stated.Is(final), stated.MayBeAdjusted && stated.Is(c.result.Adjusted):
	case c.result.Open > 0 && (value.Compare(bounds.Low.Rounded()) < 0 || value.Compare(bounds.High.Rounded()) > 0):
		c.add(Error, StatedFinalDiffers, stated.Line, "Final is stated as %s, and the rows allow only %s to %s", stated, bounds.Low, bounds.High)
	case c.result.Open > 0:
		c.add(Warning, FinalUnverified, stated.Line, "the stated Final %s is unverified: with %s open the rows allow %s to %s",
			stated, text.Count(c.result.Open, "check"), bounds.Low, bounds.High)
	case !final.Known() && len(c.Stories) == 1:
		stated.Story = c.Stories[0]
		c.story(stated)
	case !final.Known():
		c.add(Warning, FinalUnverified, stated.Line, "the stated Final %s is unverified: no story has weight", stated)
	default:
		if c.finals == nil {
			c.finals = c.wrongFinals()
		}
		if !stated.Is(c.finals[0].score) {
			c.add(Error, StatedFinalDiffers, stated.Line, "Final is stated as %s, and the rows give %s%s", stated, shown(final), cause(stated.Figure, c.finals))
		}
	}
}

func (c *comparer) adjusted(stated reportparse.Statement) {
	final := c.result.Final
	switch red := c.redGate(); {
	case !final.Known(), red && stated.Is(c.result.Adjusted):
	case red && stated.Is(final):
		c.add(Error, StatedScoreDiffers, stated.Line, "Adjusted Final is stated as %s, and a red gate halves it to %s", stated, shown(c.result.Adjusted))
	case red:
		c.add(Error, StatedScoreDiffers, stated.Line, "Adjusted Final is stated as %s, and half of Final is %s%s", stated, shown(c.result.Adjusted),
			cause(stated.Figure, []explanation{{half(final.Rounded()), earlyRounding}, {half(c.statedFinal()), "it halves the stated Final"}}))
	case !stated.Is(final) && !stated.Is(c.statedFinal()):
		c.add(Warning, AdjustedUnclear, stated.Line, "Adjusted Final is stated as %s, and none of the gates build, lint, unit and e2e is given as red", stated)
	}
}

func (c *comparer) story(stated reportparse.Statement) {
	totals := c.stories[stated.Story]
	if totals.score.Known() && !stated.Is(totals.score) && !stated.Is(totals.exact) {
		c.add(Error, StatedScoreDiffers, stated.Line, "the score of story %s is stated as %s, and its rows give %s%s",
			text.Line(stated.Story.Name()), stated, shown(totals.score), cause(stated.Figure, wrongStoryScores(stated.Story)))
	}
}

func (c *comparer) criterion(stated reportparse.Statement) {
	if ac := stated.AC; !c.open[ac] && !stated.Is(ac.Score()) && !stated.Is(exactScore(ac)) {
		c.add(Error, StatedScoreDiffers, stated.Line, "the score of %s is stated as %s, and its rows give %s%s",
			ac.Name, stated, shown(ac.Score()), cause(stated.Figure, wrongACScores(ac)))
	}
}

func (c *comparer) count(stated reportparse.Statement) {
	if c.open[stated.AC] {
		return
	}
	name, readings := c.readings(stated)
	sameCount := func(f reportparse.Figure) bool { return f.Met == stated.Met && f.Total == stated.Total }
	switch {
	case len(readings) == 0:
	case stated.Counted() && readings[0].Counted() && !slices.ContainsFunc(readings, sameCount):
		c.add(Error, StatedCountDiffers, stated.Line, "%s is stated as %s, and the rows give %s", name, stated.Count(), readings[0].Count())
	case stated.Near == nil && stated.AC != nil && !stated.Is(readings[0].Score()):
		c.add(Error, StatedScoreDiffers, stated.Line, "%s is stated as %s, and the rows give %s", name, stated, shown(readings[0].Score()))
	}
}

// readings are the tallies that a count may be of, the likeliest first.
func (c *comparer) readings(stated reportparse.Statement) (name string, readings []reportparse.Figure) {
	add := func(of string, tallies reportparse.Tallies) {
		figure := tallies.Of(reportparse.Axis(stated.Of))
		if stated.Of == reportparse.AllChecks {
			figure = reportparse.Figure{Met: tallies.I.Met + tallies.T.Met, Total: tallies.I.Total + tallies.T.Total}
		}
		if figure.Known() && len(readings) == 0 {
			name = string(stated.Of) + of
		}
		if figure.Known() {
			readings = append(readings, figure)
		}
	}
	if stated.AC != nil {
		add(" of "+stated.AC.Name, reportparse.Tallies{I: stated.AC.I, T: stated.AC.T})
	}
	if stated.Story != nil {
		add(" of story "+text.Line(stated.Story.Name()), c.stories[stated.Story].Tallies)
	}
	if stated.Near != nil {
		for _, tallies := range []reportparse.Tallies{*stated.Near, c.weighted, c.all, c.sanctioned} {
			add("", tallies)
		}
	}
	return name, readings
}

func (c *comparer) weights() {
	for _, story := range c.Stories {
		if story.Weight != nil && *story.Weight != story.Priority.Weight() && len(c.Stories) > 1 {
			c.add(Warning, WeightDiffers, story.Line, "story %s is given the weight %d, and %s weighs %d",
				text.Line(story.Name()), *story.Weight, story.Priority, story.Priority.Weight())
		}
	}
}

// checkBands takes the band of any of the finals, or after a red gate of its half.
func (a *auditor) checkBands(finals ...scoring.Score) {
	if !finals[0].Known() {
		return
	}
	for _, stated := range a.Stated {
		fits := func(final scoring.Score) bool {
			return final.Band() == stated.Band || a.redGate() && half(final).Band() == stated.Band
		}
		if stated.Of == reportparse.FinalBand && !slices.ContainsFunc(finals, fits) {
			a.add(Error, StatedBandDiffers, stated.Line, "the band is stated as %s, and %s is %s", stated.Band, finals[0], finals[0].Band())
		}
	}
}
