package suggest

import (
	"cmp"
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
	// claimed is the evidence that someone else gave for it, as written.
	claimed string
}

func questionOf(e *scoring.Evaluation, ref scoring.CheckRef) (question, bool) {
	check, found := e.Check(ref)
	q := question{ref: ref, check: check, claimed: claimedBy(e.Checks[ref].Claim)}
	if ac, ok := e.Baseline.AC(ref.Requirement()); ok {
		story, _ := e.Baseline.Story(ref.Requirement().Story())
		q.criterion, q.story, q.siblings = ac.Text, story.Title, ac.Checks
	} else if addition, ok := e.Addition(scoring.AdditionID(ref.Requirement())); ok {
		q.criterion, q.siblings = addition.Text, addition.Checks
	}
	return q, found
}

// query asks for the check's words, and less for those around it. A word that
// much of the story has says less about this check.
func (q question) query(spread map[term]int) *query {
	wanted := newQuery()
	wanted.wantText(q.check.Text, 1)
	wanted.central = min(len(wanted.weights), 64)
	for t, idea := range wanted.ideas {
		wanted.weights[idea] /= 1 + commonWordCost*math.Log(float64(max(1, spread[t])))
	}
	wanted.wantNames(q.check.Text, joinedWeight)
	wanted.wantText(q.claimed, claimWeight)
	wanted.wantText(q.criterion, criterionWeight)
	for _, sibling := range q.siblings {
		wanted.wantText(sibling.Text, siblingWeight)
	}
	wanted.wantText(q.story, storyWeight)
	return wanted
}

// shortlist is how many passages are looked at closely.
const shortlist = 60

// ForCheck gives the likely evidence, best first: code for an I-check, tests
// for a T-check. It learns from what is cited for other checks and from a claim
// that awaits review, and never from the judge's own verdict on this one.
func (x *Index) ForCheck(e *scoring.Evaluation, ref scoring.CheckRef, limit int) []Hint {
	q, found := questionOf(e, ref)
	if !found {
		return nil
	}
	own, other, link, linkWeight := &x.code, &x.tests, codeOf, codeLinkWeight
	if ref.ID().IsTest() {
		own, other, link, linkWeight = &x.tests, &x.code, x.testsOf, testLinkWeight
	}
	wanted := q.query(storySpread(e, ref))
	lessons := x.learn(e, q)
	across := lessons.across
	if len(across) == 0 {
		across = guess(other, wanted)
	}
	scores, linked := own.score(wanted), own.score(link(across))
	bestOfFile := map[*document]float64{}
	for i, p := range own.passages {
		bestOfFile[p.document] = max(bestOfFile[p.document], scores[i])
	}
	asked, claimed := q.asks(), x.filesNamedIn(q.claimed)
	for i, p := range own.passages {
		if ref.ID().IsTest() {
			scores[i] *= 1 + suiteWeight*bestOfFile[p.document]
		}
		if scores[i] += linkWeight * linked[i]; scores[i] == 0 {
			continue
		}
		// A bonus lifts a plausible passage further than a far-fetched one.
		scores[i] += math.Sqrt(scores[i]) * lessons.bonus(p)
		if p.role == testCase {
			scores[i] += math.Sqrt(scores[i]) * focusOn(p, across)
		}
		scores[i] *= p.odds * asked.placeOdds(p) * titleOdds(p, wanted)
		if claimed[p.document] {
			scores[i] *= claimedFileOdds
		}
	}
	top := own.best(scores, max(shortlist, limit+firstPage))
	for i := range top {
		top[i].score *= asked.shapeOdds(top[i].passage)
	}
	slices.SortStableFunc(top, func(a, b ranked) int { return cmp.Compare(b.score, a.score) })
	return hintsOf(top, limit)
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
