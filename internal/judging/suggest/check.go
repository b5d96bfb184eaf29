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
	q := question{ref: ref, check: check, claimed: claimedEvidence(e.Checks[ref].Claim)}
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
func (q question) query(frequency map[term]int) *query {
	wanted := newQuery()
	wanted.addText(q.check.Text, 1)
	wanted.ownWords = min(len(wanted.weights), 64)
	for t, concept := range wanted.concepts {
		wanted.weights[concept] /= 1 + commonWordCost*math.Log(float64(max(1, frequency[t])))
	}
	wanted.addCompoundNames(q.check.Text, joinedWeight)
	wanted.addText(q.claimed, claimWeight)
	wanted.addText(q.criterion, criterionWeight)
	for _, sibling := range q.siblings {
		wanted.addText(sibling.Text, siblingWeight)
	}
	wanted.addText(q.story, storyWeight)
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
	own, other, link, linkWeight := &x.code, &x.tests, queryForCode, codeLinkWeight
	if ref.ID().IsTest() {
		own, other, link, linkWeight = &x.tests, &x.code, x.queryForTests, testLinkWeight
	}
	wanted := q.query(storyFrequency(e, ref))
	boosts := x.boostsFor(e, q)
	counterparts := boosts.counterparts
	if len(counterparts) == 0 {
		counterparts = guessCitations(other, wanted)
	}
	matched := own.score(wanted)
	scores, linked := matched.scores, own.score(link(counterparts)).scores
	bestOfFile := map[*document]float64{}
	for i, p := range own.passages {
		bestOfFile[p.document] = max(bestOfFile[p.document], scores[i])
	}
	asked, claimed := q.expectation(), x.filesNamedIn(q.claimed)
	for i, p := range own.passages {
		if ref.ID().IsTest() {
			scores[i] *= 1 + suiteWeight*bestOfFile[p.document]
		}
		scores[i] += linkWeight * linked[i]
		if scores[i] == 0 {
			continue
		}
		// A bonus lifts a plausible passage further than a far-fetched one.
		scores[i] += math.Sqrt(scores[i]) * boosts.bonus(p)
		if p.role == testCase {
			scores[i] += math.Sqrt(scores[i]) * focusBonus(p, counterparts)
		}
		scores[i] *= p.prior * asked.placeFactor(p) * titleFactor(p, wanted)
		if claimed[p.document] {
			scores[i] *= claimedFileFactor
		}
	}
	top := own.best(scores, max(shortlist, limit+firstPage))
	for i := range top {
		top[i].score *= asked.shapeFactor(top[i].passage)
	}
	slices.SortStableFunc(top, func(a, b scoredPassage) int { return cmp.Compare(b.score, a.score) })
	return hintsOf(top, matched, limit)
}

// guessCitations takes the best matches in place of citations that the judge has not made yet.
func guessCitations(c *corpus, wanted *query) []evidence {
	scores := c.score(wanted).scores
	for i, p := range c.passages {
		scores[i] *= p.prior
	}
	var guesses []evidence
	for _, r := range c.best(normalized(scores), 3) {
		guesses = append(guesses, evidence{r.passage, r.first, r.last, r.score * r.score})
	}
	return guesses
}

// storyFrequency counts, by term, the other criteria of the story and the other
// checks of the same kind in this one that have it.
func storyFrequency(e *scoring.Evaluation, ref scoring.CheckRef) map[term]int {
	frequency := map[term]int{}
	story, _ := e.Baseline.Story(ref.Requirement().Story())
	for _, ac := range story.ACs[:min(len(story.ACs), 50)] {
		isOwn := story.ID.Requirement(ac.ID) == ref.Requirement()
		for _, check := range ac.Checks {
			if !isOwn || check.ID.IsTest() == ref.ID().IsTest() {
				for t := range termSet(check.Text) {
					frequency[t]++
				}
			}
		}
	}
	return frequency
}
