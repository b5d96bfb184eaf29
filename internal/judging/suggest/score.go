package suggest

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A corpus is the passages that compete for one kind of question.
type corpus struct {
	passages []*passage
	files    []*document
	tokens   int
}

func (c *corpus) add(p *passage) {
	if len(c.files) == 0 || c.files[len(c.files)-1] != p.document {
		c.files = append(c.files, p.document)
	}
	c.passages = append(c.passages, p)
	c.tokens += len(p.tokensOf(p.doc, p.last))
}

// A conceptSet has a bit for each of the check's own words.
type conceptSet uint64

// sum adds up the weights of the concepts in the set.
func (s conceptSet) sum(weights []float64) (sum float64) {
	for ; s != 0; s &= s - 1 {
		sum += weights[bits.TrailingZeros64(uint64(s))]
	}
	return sum
}

// A scanner collects the matches of a query, one passage after another.
type scanner struct {
	*query
	// The current passage's counts and best strengths by concept, and the concepts that have one.
	counts, best []float64
	touched      []int32
	// found and cooccurrences hold the matches of all passages, and ends says where each passage's stop.
	found         []match
	cooccurrences []cooccurrence
	ends          []offsets
	// frequency counts, by concept, the passages that have it. A synonym counts in part.
	frequency []float64
}

// offsets are positions in a scanner's two lists.
type offsets struct{ found, cooccurrences int32 }

// A match is one concept of the query, as found in one passage.
type match struct {
	concept int32
	// count is weighted by field; strength is that of the best term that matched.
	count, strength float32
}

// A cooccurrence is the check's words on one line, and those near it: on the
// three lines before it, or in the passage's title.
type cooccurrence struct{ onLine, near conceptSet }

// count adds the matches of one line or field, and gives the question's words among them.
func (s *scanner) count(tokens []token, weight float64) (own conceptSet) {
	for e := range s.matches(tokens) {
		if s.counts[e.concept] == 0 {
			s.touched = append(s.touched, e.concept)
		}
		s.counts[e.concept] += weight * e.strength
		s.best[e.concept] = max(s.best[e.concept], e.strength)
		if s.isOwnWord(e) {
			own |= 1 << e.concept
		}
	}
	return own
}

func (s *scanner) addCooccurrence(onLine, near conceptSet) {
	if onLine == 0 {
		return
	}
	near |= onLine
	if onLine&(onLine-1) == 0 {
		onLine = 0 // a single word is not a cooccurrence
	}
	s.cooccurrences = append(s.cooccurrences, cooccurrence{onLine, near})
}

// scan records the matches of one passage. average is the mean number of tokens in a passage.
func (s *scanner) scan(p *passage, average float64) {
	length := 1 - lengthEffect + lengthEffect*float64(len(p.tokensOf(p.doc, p.last)))/average
	inTitle := s.count(p.title, titleWeight)
	s.addCooccurrence(inTitle, 0)
	s.addCooccurrence(s.count(p.context, contextWeight), 0)
	var before [3]conceptSet
	for line := p.doc; line <= p.last; line++ {
		if from, to := p.starts[line-1], p.starts[line]; from < to {
			weight := lineWeights[p.lines[line-1]] / length
			if p.addedUpTo != nil && p.addedUpTo[line] == p.addedUpTo[line-1] {
				weight *= oldLineWeight
			}
			onLine := s.count(p.tokens[from:to], weight)
			s.addCooccurrence(onLine, inTitle|before[0]|before[1]|before[2])
			before = [3]conceptSet{onLine, before[0], before[1]}
		}
	}
	for _, concept := range s.touched {
		s.found = append(s.found, match{concept, float32(s.counts[concept]), float32(s.best[concept])})
		s.frequency[concept] += s.best[concept]
		s.counts[concept], s.best[concept] = 0, 0
	}
	s.touched = s.touched[:0]
	s.ends = append(s.ends, offsets{int32(len(s.found)), int32(len(s.cooccurrences))})
}

// A relevance is how well each passage of a corpus matches a query.
type relevance struct {
	*query
	// scores are by passage, and scaled so that the best has 1. worth is by concept.
	scores, worth []float64
}

func (c *corpus) score(q *query) *relevance {
	concepts := len(q.weights)
	s := scanner{
		query:     q,
		counts:    make([]float64, concepts),
		frequency: make([]float64, concepts),
		best:      make([]float64, concepts),
	}
	for _, p := range c.passages {
		s.scan(p, float64(c.tokens)/float64(len(c.passages)))
	}
	worth := q.worth(s.frequency, len(c.passages))
	scores := make([]float64, len(c.passages))
	var from offsets
	for i, to := range s.ends {
		for _, m := range s.found[from.found:to.found] {
			count := float64(m.count)
			scores[i] += worth[m.concept] * math.Sqrt(float64(m.strength)) * count / (count + saturation)
			if int(m.concept) < q.ownWords {
				scores[i] += presenceWeight * worth[m.concept] * float64(m.strength)
			}
		}
		var onLine, near float64
		for _, m := range s.cooccurrences[from.cooccurrences:to.cooccurrences] {
			onLine = max(onLine, m.onLine.sum(worth))
			near = max(near, m.near.sum(worth))
		}
		scores[i] += togetherWeight*onLine + nearWeight*near
		from = to
	}
	return &relevance{q, normalized(scores), worth}
}

// worth gives each concept its weight in the query times its inverse document frequency.
func (q *query) worth(frequencies []float64, documents int) []float64 {
	worth := make([]float64, len(q.weights))
	for concept, frequency := range frequencies {
		worth[concept] = q.weights[concept] * math.Log(1+(float64(documents)-frequency+0.5)/(frequency+0.5))
	}
	return worth
}

func normalized(scores []float64) []float64 {
	top := 0.0
	for _, score := range scores {
		top = max(top, score)
	}
	for i := range scores {
		if top > 0 {
			scores[i] /= top
		}
	}
	return scores
}

// A scoredPassage is a passage with its score.
type scoredPassage struct {
	*passage
	score float64
}

func sortByScore(passages []scoredPassage) {
	slices.SortStableFunc(passages, func(a, b scoredPassage) int { return cmp.Compare(b.score, a.score) })
}

// best gives the passages with the highest scores above zero. The earlier one wins a tie.
func (c *corpus) best(scores []float64, limit int) []scoredPassage {
	var top []scoredPassage
	for i, score := range scores {
		at := len(top)
		for at > 0 && top[at-1].score < score {
			at--
		}
		if score > 0 && at < limit {
			top = append(top[:min(len(top), limit-1)], scoredPassage{})
			copy(top[at+1:], top[at:])
			top[at] = scoredPassage{c.passages[i], score}
		}
	}
	return top
}
