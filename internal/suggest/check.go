package suggest

import (
	"math"

	"github.com/specjudge/specjudge/scoring"
)

// What the words around a check count, where its own count 1.
var (
	criterionWeight = 0.35
	siblingWeight   = 0.2
	storyWeight     = 0.15
)

// What is added to a passage's likeness, which is 1 at most.
var (
	linkWeight      = 0.35 // it tests the AC's code, or is what the AC's tests call
	siblingBonus    = 0.25 // it is cited for another check of the AC
	citedBonus      = 0.1  // it is cited for another AC
	fileBonus       = 0.1  // its file is cited
	unchangedOdds   = 0.5
	untouchedOdds   = 0.65 // old lines of a changed file
	noAssertionOdds = 0.75
	remarkOdds      = 0.8
	otherPathOdds   = 0.8
	foreignWordCost = 0.15
	wrongLevel      = 0.7
	higherLevel     = 0.9
	roleOdds        = [...]float64{logic: 1, declaration: 0.7, setting: 0.5, testCase: 1, testSupport: 0.45, prose: 1}
)

// A question is a check with the words around it.
type question struct {
	ref       scoring.CheckRef
	check     scoring.Check
	criterion string
	story     string
	siblings  []scoring.Check
}

func questionOf(e *scoring.Evaluation, ref scoring.CheckRef) (question, bool) {
	check, found := e.Check(ref)
	q := question{ref: ref, check: check}
	if ac, ok := e.Baseline.AC(ref.Requirement()); ok {
		story, _ := e.Baseline.Story(ref.Requirement().Story())
		q.criterion, q.story, q.siblings = ac.Text, story.Title, ac.Checks
	} else if addition, ok := e.Addition(scoring.AdditionID(ref.Requirement())); ok {
		q.criterion, q.siblings = addition.Text, addition.Checks
	}
	return q, found
}

func (q question) query() *query {
	wanted := newQuery()
	wanted.wantText(q.check.Text, 1)
	wanted.central = min(len(wanted.weights), 64)
	wanted.wantText(q.criterion, criterionWeight)
	for _, sibling := range q.siblings {
		wanted.wantText(sibling.Text, siblingWeight)
	}
	wanted.wantText(q.story, storyWeight)
	return wanted
}

// ForCheck gives the likely evidence, best first: code for an I-check, tests
// for a T-check. It learns from what is cited for other checks, and never
// looks at the judgement of this one.
func (x *Index) ForCheck(e *scoring.Evaluation, ref scoring.CheckRef, limit int) []Hint {
	q, found := questionOf(e, ref)
	if !found {
		return nil
	}
	own, other := &x.code, &x.tests
	if ref.ID().IsTest() {
		own, other = other, own
	}
	wanted := q.query()
	lessons := x.learn(e, q)
	across := lessons.across
	if len(across) == 0 {
		across = guess(other, wanted)
	}
	var linked []float64
	if ref.ID().IsTest() {
		linked = x.tests.score(x.testsOf(across))
	} else {
		linked = x.calledBy(across)
	}
	scores := own.score(wanted)
	asksFailure := speaksOfFailure(q.check.Text)
	for i, p := range own.passages {
		scores[i] += linkWeight * linked[i]
		if scores[i] > 0 {
			// A bonus lifts a plausible passage further than a far-fetched one.
			scores[i] += math.Sqrt(scores[i]) * lessons.bonus(p)
			scores[i] *= p.odds * levelOdds(q.check.Level, p.level)
			if p.role == testCase {
				scores[i] *= titleOdds(p, wanted, asksFailure)
			}
		}
	}
	return hintsOf(own.best(scores, limit))
}

// guess stands in for citations that the judge has not made yet.
func guess(c *corpus, wanted *query) []evidence {
	scores := c.score(wanted)
	for i, p := range c.passages {
		scores[i] *= p.odds
	}
	var guesses []evidence
	for _, r := range c.best(normalized(scores), 3) {
		guesses = append(guesses, evidence{r.passage, r.first, r.last, r.score * r.score})
	}
	return guesses
}

func oddsOf(p *passage) float64 {
	var lines [blankLine + 1]int
	for _, kind := range p.lines[p.first-1 : p.last] {
		lines[kind]++
	}
	odds := roleOdds[p.role]
	code := lines[codeLine] + lines[assertionLine]
	switch {
	case p.role == testCase && lines[assertionLine] == 0:
		odds *= noAssertionOdds
	case code == 0:
		odds *= remarkOdds * remarkOdds
	case 2*code < lines[commentLine]:
		odds *= remarkOdds
	}
	if !p.changed {
		return odds * unchangedOdds
	}
	// A few new lines in an old function are as likely evidence as a new function.
	fresh := min(1, float64(p.freshLines(p.first, p.last))/float64(min(p.last-p.first+1, 6)))
	return odds * (untouchedOdds + (1-untouchedOdds)*math.Sqrt(fresh))
}

// titleOdds is low for a test whose title is about something else: it has
// words that the check lacks, or it is about a failure and the check is not.
func titleOdds(p *passage, wanted *query, asksFailure bool) float64 {
	v := words()
	foreign, isFailure := 0.0, false
	for _, t := range p.title {
		isFailure = isFailure || v.failure[t.term()]
		if t&wholeName == 0 && !v.stop[t.term()] && !wanted.has(t.term()) {
			foreign++
		}
	}
	odds := 1 / (1 + foreignWordCost*math.Sqrt(foreign))
	if isFailure != asksFailure {
		odds *= otherPathOdds
	}
	return odds
}

// levelOdds favours tests at the level asked for. A higher one also counts.
func levelOdds(wanted, has scoring.Level) float64 {
	switch {
	case wanted == "" || (wanted == scoring.Unit) == (has == scoring.Unit):
		return 1
	case wanted == scoring.Unit:
		return higherLevel
	case wanted == scoring.Outcome:
		return (1 + wrongLevel) / 2 // any entry point may assert the real state
	default:
		return wrongLevel
	}
}
