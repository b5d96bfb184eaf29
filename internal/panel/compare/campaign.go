package compare

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/align"
	"github.com/specjudge/specjudge/scoring"
)

// A Campaign compares frameworks, each over several runs. Its fields join the JSON of a [Comparison].
type Campaign struct {
	// Groups go by mean, best first.
	Groups []*Group `json:"groups"`
	// Differences has every pair of groups, the better one first.
	Differences []Difference `json:"differences"`
	Unjudged    []Unjudged   `json:"unjudged"`
	// JudgeErrors is empty when no judge is known to be a person.
	JudgeErrors []JudgeError `json:"judge_errors"`

	// checks orders the counts of each group.
	checks []scoring.CheckRef
	// people are the judges whose verdicts JudgeErrors takes as true.
	people []string
}

// A Group is one author's runs. Its figures are over the runs that have a Final.
type Group struct {
	Name       string        `json:"name"`
	Counted    int           `json:"runs"`
	Unfinished int           `json:"unfinished_runs"`
	Mean       scoring.Score `json:"mean"`
	Lowest     scoring.Score `json:"lowest"`
	Highest    scoring.Score `json:"highest"`
	// Deviation is the standard deviation of Final, and Low and High are the 95%
	// interval of its mean. All three are nil with fewer than two runs.
	Deviation *float64 `json:"standard_deviation"`
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`
	// ACs has the mean score of each row of the comparison's matrix, over the runs that have one.
	ACs []scoring.Score `json:"acs"`

	Runs []*Run `json:"-"`

	finals sample
	// metIn counts, for each check, the runs that met it among those that have a verdict on it.
	metIn []scoring.Tally
}

// A Difference is the mean of A less the mean of B.
type Difference struct {
	A string `json:"a"`
	B string `json:"b"`
	// Value is nil when a group has no finished run.
	Value *float64 `json:"difference"`
	// Low and High are the 95% interval, and nil when a group has fewer than two runs.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	// Clear is set when the interval leaves out zero.
	Clear bool `json:"clear"`
	// Checks are those whose share of runs met differs by half or more, the widest first.
	Checks []scoring.CheckRef `json:"checks"`
}

// Unjudged lists the weighted checks that keep a run from having a Final.
type Unjudged struct {
	Run string `json:"run"`
	// Open have no verdict, and Tied have no majority.
	Open []scoring.CheckRef `json:"open"`
	Tied []scoring.CheckRef `json:"tied"`
}

// OpenCampaign reads every judge's file of every run, and compares the runs' authors. The judges
// named in people are the measure of the others; by default they are those who wrote a review.
func OpenCampaign(ctx context.Context, paths, people []string) (*Comparison, error) {
	members, err := align.ReadScores(ctx, paths)
	if err != nil {
		return nil, err
	}
	return newCampaign(members, people)
}

func newCampaign(members []*align.Member, people []string) (*Comparison, error) {
	files, err := align.Align(members)
	if err != nil {
		return nil, err
	}
	if err := requireSameWeights(files); err != nil {
		return nil, err
	}
	runs, warnings, err := runsOf(files)
	if err != nil {
		return nil, err
	}
	campaign := &Campaign{checks: checksOf(files.Stories)}
	if err := campaign.addJudgeErrors(runs, people); err != nil {
		return nil, err
	}
	majorities := make([]*align.Member, len(runs))
	author := make(map[*align.Member]string, len(runs))
	for i, run := range runs {
		majorities[i] = run.Majority
		author[run.Majority] = run.Author
	}
	align.AssignNames(majorities,
		func(m *align.Member) string { return author[m] },
		func(m *align.Member) string { return m.Evaluation.Subject.Head.Short() })
	c, err := newComparison(majorities)
	if err != nil {
		return nil, err
	}
	c.Campaign = campaign
	c.addGroups(runs)
	c.addDifferences()
	c.addUnjudged()
	c.Warnings = slices.Concat([]string{}, warnings, c.spreadWarnings(), files.Notes(), files.Differences)
	return c, nil
}

func (c *Comparison) addGroups(runs []*Run) {
	byName := map[string]*Group{}
	for _, run := range runs {
		key := align.NormalizeWording(run.Author)
		if byName[key] == nil {
			byName[key] = &Group{Name: run.Author}
			c.Groups = append(c.Groups, byName[key])
		}
		byName[key].Runs = append(byName[key].Runs, run)
	}
	column := map[*align.Member]int{}
	for i, impl := range c.Implementations {
		column[impl.member] = i
	}
	for _, group := range c.Groups {
		group.addFinals()
		group.countChecks(c.checks)
		for _, row := range c.Matrix {
			var scores []scoring.Score
			for _, run := range group.Runs {
				scores = append(scores, row.Scores[column[run.Majority]])
			}
			group.ACs = append(group.ACs, meanOfKnown(scores))
		}
	}
	slices.SortFunc(c.Groups, func(a, b *Group) int {
		return cmp.Or(b.Mean.Compare(a.Mean), cmp.Compare(a.Name, b.Name))
	})
}

func meanOfKnown(scores []scoring.Score) scoring.Score {
	known := slices.DeleteFunc(slices.Clone(scores), func(score scoring.Score) bool { return !score.Known() })
	return scoring.WeightedMean(known, slices.Repeat([]int{1}, len(known)))
}

func asFloat(score scoring.Score) float64 {
	value, _ := score.Rat().Float64()
	return value
}

func (g *Group) addFinals() {
	var finals []scoring.Score
	var values []float64
	for _, run := range g.Runs {
		if final := run.Majority.Result().Final; final.Known() {
			finals = append(finals, final)
			values = append(values, asFloat(final))
		}
	}
	g.Counted, g.Unfinished = len(finals), len(g.Runs)-len(finals)
	if g.Counted == 0 {
		return
	}
	g.Mean = meanOfKnown(finals)
	g.Lowest = slices.MinFunc(finals, scoring.Score.Compare)
	g.Highest = slices.MaxFunc(finals, scoring.Score.Compare)
	g.finals = sampleOf(values)
	if g.Counted > 1 {
		low, high := g.finals.interval()
		g.Low, g.High = &low, &high
		g.Deviation = new(math.Sqrt(g.finals.variance))
	}
}

func (g *Group) countChecks(checks []scoring.CheckRef) {
	g.metIn = make([]scoring.Tally, len(checks))
	for _, run := range g.Runs {
		for i, ref := range checks {
			verdict := run.Majority.Verdict(ref)
			if verdict != scoring.Open {
				g.metIn[i].Total++
			}
			if verdict == scoring.Met {
				g.metIn[i].Met++
			}
		}
	}
}

func (c *Campaign) addDifferences() {
	c.Differences = []Difference{}
	for i, a := range c.Groups {
		for _, b := range c.Groups[i+1:] {
			d := Difference{A: a.Name, B: b.Name, Checks: []scoring.CheckRef{}}
			if a.Counted > 0 && b.Counted > 0 {
				d.Value = new(a.finals.mean - b.finals.mean)
			}
			if a.Counted > 1 && b.Counted > 1 {
				low, high := welchInterval(a.finals, b.finals)
				d.Low, d.High = &low, &high
				d.Clear = low > 0 || high < 0
			}
			for _, check := range c.checksThatDiffer(a, b) {
				d.Checks = append(d.Checks, c.checks[check])
			}
			c.Differences = append(c.Differences, d)
		}
	}
}

// checksThatDiffer returns the indexes of the checks whose share of runs met differs by half or
// more between two of the groups, the widest first.
func (c *Campaign) checksThatDiffer(groups ...*Group) (indexes []int) {
	// The slack keeps 5/6 less 1/3 from falling short of a half.
	const half = 0.5 - 1e-9
	gaps := make([]float64, len(c.checks))
	for i := range c.checks {
		lowest, highest := 1.0, 0.0
		for _, group := range groups {
			if tally := group.metIn[i]; tally.Total > 0 {
				share := float64(tally.Met) / float64(tally.Total)
				lowest, highest = min(lowest, share), max(highest, share)
			}
		}
		gaps[i] = highest - lowest
		if gaps[i] >= half {
			indexes = append(indexes, i)
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(gaps[b], gaps[a]) })
	return indexes
}

func (c *Comparison) addUnjudged() {
	c.Unjudged = []Unjudged{}
	weighted := checksOf(slices.DeleteFunc(slices.Clone(c.alignment.Stories), func(story scoring.Story) bool {
		return story.Priority.Weight() == 0
	}))
	for _, group := range c.Groups {
		for _, run := range group.Runs {
			if run.Majority.Result().Checks.Open > 0 {
				c.Unjudged = append(c.Unjudged, run.unjudged(weighted))
			}
		}
	}
}

func (r *Run) unjudged(checks []scoring.CheckRef) Unjudged {
	left := Unjudged{Run: r.Majority.Name, Open: []scoring.CheckRef{}, Tied: []scoring.CheckRef{}}
	for _, ref := range checks {
		hasVerdict := func(judge *align.Member) bool { return judge.Verdict(ref) != scoring.Open }
		switch {
		case hasVerdict(r.Majority):
		case slices.ContainsFunc(r.Judges, hasVerdict):
			left.Tied = append(left.Tied, ref)
		default:
			left.Open = append(left.Open, ref)
		}
	}
	return left
}

func (c *Campaign) spreadWarnings() (warnings []string) {
	for _, group := range c.Groups {
		if group.Unfinished > 0 {
			warnings = append(warnings, fmt.Sprintf("the figures of %s leave out %s with no Final",
				group.Name, text.Count(group.Unfinished, "run")))
		}
		switch {
		case group.Counted == 1:
			warnings = append(warnings, group.Name+" has one run, which tells nothing of how its runs vary; "+
				"judge three or more")
		case group.Counted > 1 && group.finals.variance == 0:
			warnings = append(warnings, fmt.Sprintf("the %d runs of %s have the very same Final, "+
				"so its intervals are narrower than more runs would give", group.Counted, group.Name))
		}
	}
	return warnings
}
