package suggest

import (
	"math"
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// shortlist is how many passages are looked at closely.
const shortlist = 40

// A signal is one thing that is measured of a passage on the shortlist. Most run from 0 to 1.
type signal int

const (
	firstScore     signal = iota // the logarithm of the score that put it on the shortlist
	inThreeLines                 // the share of the check's words that its best three lines hold
	inEightLines                 // or its best eight, with its title
	inCode                       // or its code, outside strings and comments
	inPairs                      // the share of the check's neighbouring words that are neighbours in it
	titleAsked                   // the share of its title's words that the check has
	fileMatch                    // how well its file matches the check
	fileAround                   // or the words around the check
	fileLength                   // a long file matches anything
	matchesOthers                // so does a passage that matches all the other checks
	matchesSibling               // it may be the evidence of another check of the criterion
	callerAround                 // how well a caller matches the words around the check
	calleeAround                 // or something that it calls
	callerCount                  // a helper with many callers decides little
	testLink                     // the criterion's tests use it
	citedItself                  // it is cited for another check
	citedFile                    // or its file is
	signalCount
)

// weighted is the sum of some signals, each times its weight.
func weighted(signals, weights []float64) (sum float64) {
	for i, weight := range weights {
		sum += weight * signals[i]
	}
	return sum
}

// rerank orders the shortlist by its signals.
func (in *inquiry) rerank(top []scoredPassage) {
	weights := codeWeights
	if in.ref.ID().IsTest() {
		weights = testWeights
	}
	for i, signals := range in.signalsOf(top) {
		top[i].score = weighted(signals, weights[:]) + in.claimBonus(top[i].passage)
	}
	sortByScore(top)
}

// signalsOf measures each passage of the shortlist.
func (in *inquiry) signalsOf(top []scoredPassage) [][]float64 {
	around := in.aroundQuery()
	aroundScores, aroundFiles := in.own.score(around).scores, in.own.scoreFiles(around)
	files, others := in.own.scoreFiles(in.found.query), in.own.score(in.othersQuery()).scores
	siblings, pairs, calls := in.siblingScores(top), in.wordPairs(), in.index.calls()
	all := make([][]float64, len(top))
	for i, r := range top {
		s := make([]float64, signalCount)
		s[firstScore] = math.Log(r.score)
		s[inThreeLines], s[inEightLines], s[inCode] = in.found.coverOf(r.passage)
		s[inPairs] = in.found.shareOfPairs(r.tokensOf(r.doc, r.last), pairs)
		s[titleAsked] = in.found.shareAsked(r.title)
		s[fileMatch], s[fileAround] = files[r.document], aroundFiles[r.document]
		s[fileLength] = math.Log(float64(len(r.lines))) / 4
		s[matchesOthers], s[matchesSibling] = others[r.place], siblings[i]
		for _, caller := range calls.callers[r.passage] {
			s[callerAround] = max(s[callerAround], aroundScores[caller.place])
		}
		for _, callee := range calls.callees[r.passage] {
			s[calleeAround] = max(s[calleeAround], aroundScores[callee.place])
		}
		s[callerCount] = math.Log(1+float64(len(calls.callers[r.passage]))) / 2
		s[testLink] = in.linked[r.place]
		s[citedItself], s[citedFile] = in.boosts.passages[r.passage], in.boosts.files[r.document]
		all[i] = s
	}
	return all
}

// aroundQuery asks for the words around the check, and not for its own.
func (q question) aroundQuery() *query {
	around := newQuery()
	around.addText(q.criterion, 1)
	for _, sibling := range q.siblings {
		if sibling.ID != q.check.ID {
			around.addText(sibling.Text, aroundWeight)
		}
	}
	around.addText(q.story, aroundWeight)
	return around
}

// othersQuery asks for the words of the other checks of this kind, from this story on.
func (in *inquiry) othersQuery() *query {
	const maxOthers = 60
	stories := in.evaluation.JudgedStories()
	own := max(0, slices.IndexFunc(stories, func(s scoring.Story) bool { return s.ID == in.ref.Requirement().Story() }))
	others, count := newQuery(), 0
	for i := range stories {
		story := stories[(own+i)%len(stories)]
		for _, ac := range story.ACs {
			for _, check := range ac.Checks {
				if count == maxOthers {
					return others
				}
				if in.isRival(story.ID.Requirement(ac.ID).Check(check.ID)) {
					others.addText(check.Text, 1)
					count++
				}
			}
		}
	}
	return others
}

// isRival reports whether a check is another one that looks for the same kind of evidence.
func (q question) isRival(other scoring.CheckRef) bool {
	return other != q.ref && other.ID().IsTest() == q.ref.ID().IsTest()
}

// siblingScores gives each passage its best score for another check of the criterion.
func (q question) siblingScores(top []scoredPassage) []float64 {
	const maxSiblings = 12
	var rivals corpus
	for _, r := range top {
		rivals.add(r.passage)
	}
	best := make([]float64, len(top))
	for _, sibling := range q.siblings[:min(len(q.siblings), maxSiblings)] {
		if !q.isRival(q.ref.Requirement().Check(sibling.ID)) {
			continue
		}
		for i, score := range rivals.score(queryOf(sibling.Text)).scores {
			best[i] = max(best[i], score)
		}
	}
	return best
}

// one makes a signal of a condition.
func one(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
