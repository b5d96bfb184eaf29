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
	wanted := queryOf(q.check.Text)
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

// An inquiry is a question as it is put to an index.
type inquiry struct {
	question
	index      *Index
	evaluation *scoring.Evaluation
	// own is the code for an I-check, and the tests for a T-check.
	own          *corpus
	found        *relevance
	asked        expectation
	boosts       citationBoosts
	claimedFiles map[*document]bool
	// linked says how much each passage has to do with the criterion's evidence of the other kind.
	linked []float64
}

func (x *Index) inquire(e *scoring.Evaluation, q question) *inquiry {
	in := &inquiry{question: q, index: x, evaluation: e, own: &x.code}
	in.asked, in.boosts = q.expectation(), x.boostsFor(e, q)
	other, link := &x.tests, queryForCode
	if q.ref.ID().IsTest() {
		in.own, other, link = &x.tests, &x.code, x.queryForTests
	}
	in.claimedFiles = x.filesNamedIn(q.claimed)
	in.found = in.own.score(q.query(storyFrequency(e, q.ref)))
	if len(in.boosts.counterparts) == 0 {
		in.boosts.counterparts = guessCitations(other, in.found.query)
	}
	in.linked = in.own.score(link(in.boosts.counterparts)).scores
	return in
}

// ForCheck gives the likely evidence, best first: code for an I-check, tests
// for a T-check. It learns from what is cited for other checks and from a claim
// that awaits review, and never from the judge's own verdict on this one.
func (x *Index) ForCheck(e *scoring.Evaluation, ref scoring.CheckRef, limit int) []Hint {
	q, found := questionOf(e, ref)
	if !found {
		return nil
	}
	in := x.inquire(e, q)
	ranked := hintsOf(in.ranked(limit+firstPage), limit, func(d *document, span Lines) Lines {
		return d.focusOf(span, in.found, in.asked)
	})
	return x.noticingFirst(e, ref, ranked, limit)
}

// ranked gives the likeliest passages, best first. Far down the list, a file that has not
// been offered yet is of more use than another passage of one that has.
func (in *inquiry) ranked(limit int) []scoredPassage {
	const closest = 20
	if in.isBroad() {
		return in.fileByFile(max(0, limit))
	}
	top := in.best(shortlist)
	in.rerank(top)
	if limit <= closest || len(top) <= closest {
		return top
	}
	top = top[:closest]
	rest := slices.DeleteFunc(in.fileByFile(limit), func(r scoredPassage) bool {
		return slices.ContainsFunc(top, func(kept scoredPassage) bool { return kept.passage == r.passage })
	})
	return append(top, rest...)
}

// scores are those of all the passages, before any is looked at closely.
func (in *inquiry) scores() []float64 {
	scores := slices.Clone(in.found.scores)
	bestOfFile := map[*document]float64{}
	for i, p := range in.own.passages {
		bestOfFile[p.document] = max(bestOfFile[p.document], scores[i])
	}
	for i, p := range in.own.passages {
		if in.ref.ID().IsTest() {
			scores[i] = scores[i]*(1+suiteWeight*bestOfFile[p.document]) + testLinkWeight*in.linked[i]
		} else {
			scores[i] += codeLinkWeight * in.linked[i]
		}
		if scores[i] == 0 {
			continue
		}
		if p.role == testCase {
			// A bonus lifts a plausible passage further than a far-fetched one.
			scores[i] += math.Sqrt(scores[i]) * namingBonus(p, in.boosts.counterparts)
		}
		scores[i] *= p.prior * in.asked.placeFactor(p) * titleFactor(p, in.found.query)
		if in.claimedFiles[p.document] {
			scores[i] *= claimedFileFactor
		}
	}
	return scores
}

// best gives the passages that score highest.
func (in *inquiry) best(limit int) []scoredPassage {
	top := in.own.best(in.scores(), limit)
	for i := range top {
		top[i].score *= in.asked.shapeFactor(top[i].passage)
	}
	sortByScore(top)
	return top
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
