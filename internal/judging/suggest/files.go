package suggest

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
)

// scoreFiles gives each file of the corpus its BM25 score, scaled so that the best has 1.
func (c *corpus) scoreFiles(q *query) map[*document]float64 {
	concepts, tokens := len(q.weights), 0
	counts, frequency := make([]float64, concepts*len(c.files)), make([]float64, concepts)
	for i, d := range c.files {
		row := counts[i*concepts:][:concepts]
		for e := range q.matches(d.tokens) {
			// A whole file has a synonym of almost any word, so those do not count.
			row[e.concept] += one(e.strength >= sameWeight)
		}
		for concept, count := range row {
			frequency[concept] += min(1, count)
		}
		tokens += len(d.tokens)
	}
	worth, average := q.worth(frequency, len(c.files)), float64(tokens)/float64(len(c.files))
	scores := make([]float64, len(c.files))
	for i, d := range c.files {
		length := 1 - fileLengthEffect + fileLengthEffect*float64(len(d.tokens))/average
		for concept, count := range counts[i*concepts:][:concepts] {
			scores[i] += worth[concept] * count / (count + saturation*length)
		}
	}
	byFile := make(map[*document]float64, len(c.files))
	for i, score := range normalized(scores) {
		byFile[c.files[i]] = score
	}
	return byFile
}

// isBroad reports whether an I-check is too long for one passage to meet it, as a whole use case is.
func (q question) isBroad() bool {
	const mostWords = 26
	return !q.ref.ID().IsTest() && len(termSet(q.check.Text)) > mostWords
}

// fileByFile ranks whole files, and gives the best passage of each before a second of any.
func (in *inquiry) fileByFile(limit int) []scoredPassage {
	var all []scoredPassage
	for i, score := range normalized(in.scores()) {
		if score > 0 {
			all = append(all, scoredPassage{in.own.passages[i], score})
		}
	}
	sortByScore(all)
	files := in.withNeighbours(in.fileScores(all))
	turn, taken := make(map[*passage]int, len(all)), map[*document]int{}
	for _, r := range all {
		turn[r.passage] = taken[r.document]
		taken[r.document]++
	}
	slices.SortStableFunc(all, func(a, b scoredPassage) int {
		return cmp.Or(turn[a.passage]-turn[b.passage], cmp.Compare(files[b.document], files[a.document]))
	})
	return all[:min(len(all), limit)]
}

// fileScores scores each file by its words, its name and its best passage.
// A word counts as often as the check repeats it.
func (in *inquiry) fileScores(passages []scoredPassage) map[*document]float64 {
	wanted := queryOf(in.check.Text)
	clear(wanted.weights)
	for _, t := range appendTokens(nil, in.check.Text) {
		if concept, known := wanted.concepts[t.term()]; known {
			wanted.weights[concept]++
		}
	}
	best, prior := map[*document]float64{}, map[*document]float64{}
	for _, r := range passages {
		best[r.document], prior[r.document] = max(best[r.document], r.score), max(prior[r.document], r.prior)
	}
	scores := in.own.scoreFiles(wanted)
	for d, score := range scores {
		name := appendTokens(nil, strings.TrimSuffix(path.Base(d.path), path.Ext(d.path)))
		scores[d] = (score + fileNameWeight*wanted.shareAsked(name)) * math.Sqrt(prior[d])
		scores[d] += bestPassageWeight*best[d] + claimedFileBonus*one(in.claimedFiles[d])
	}
	return scores
}

// withNeighbours raises each file by the best file that calls it or that it calls.
func (in *inquiry) withNeighbours(scores map[*document]float64) map[*document]float64 {
	nearby := map[*document]float64{}
	for caller, callees := range in.index.calls().callees {
		for _, callee := range callees {
			if from, to := caller.document, callee.document; from != to {
				nearby[from], nearby[to] = max(nearby[from], scores[to]), max(nearby[to], scores[from])
			}
		}
	}
	raised := make(map[*document]float64, len(scores))
	for d, score := range scores {
		// A file with no good neighbour stands in for one, so that it loses little.
		raised[d] = score + neighbourWeight*max(nearby[d], ownNeighbourShare*score)
	}
	return raised
}
