package suggest

import (
	"math"
	"slices"

	"github.com/specjudge/specjudge/scoring"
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
	wanted.wantNames(q.check.Text, joinedWeight)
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
	link, linkWeight := codeOf, codeLinkWeight
	if ref.ID().IsTest() {
		link, linkWeight = x.testsOf, testLinkWeight
	}
	linked := own.score(link(across))
	scores := own.score(wanted)
	asksFailure := speaksOfFailure(q.check.Text)
	asksManual := slices.ContainsFunc(plainWords(q.check.Text), func(word string) bool {
		return word == "readme" || word == "docs" || word == "changelog" || word == "documentation" || word == "documented"
	})
	for i, p := range own.passages {
		scores[i] += linkWeight * linked[i]
		if scores[i] > 0 {
			// A bonus lifts a plausible passage further than a far-fetched one.
			scores[i] += math.Sqrt(scores[i]) * lessons.bonus(p)
			if p.role == testCase {
				scores[i] += math.Sqrt(scores[i]) * focusOn(p, across)
			}
			scores[i] *= p.odds * levelOdds(q.check.Level, p.level)
			scores[i] *= titleOdds(p, wanted, asksFailure)
			if asksManual && p.role == setting && isManual(p.path) {
				scores[i] /= manualOdds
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
