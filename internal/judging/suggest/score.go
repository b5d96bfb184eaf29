package suggest

import (
	"math"
	"math/bits"
)

// A corpus is the passages that compete for one kind of question.
type corpus struct {
	passages []*passage
	tokens   int
}

func (c *corpus) add(p *passage) {
	c.passages = append(c.passages, p)
	c.tokens += len(p.tokensOf(p.doc, p.last))
}

// An ideaSet has a bit for each of the question's own words.
type ideaSet uint64

func (s ideaSet) worth(byIdea []float64) (sum float64) {
	for ; s != 0; s &= s - 1 {
		sum += byIdea[bits.TrailingZeros64(uint64(s))]
	}
	return sum
}

// A tally is what a scan has found so far.
type tally struct {
	*query
	// The current passage's counts and best strengths by idea, and the ideas that have one.
	counts, best []float64
	touched      []int32
	// found and meetings hold the matches of all passages; ends says where each one's stop.
	found    []match
	meetings []meeting
	ends     [][2]int32
	// spread counts, by idea, the passages that have it; a synonym counts in part.
	spread []float64
}

type match struct {
	idea int32
	// count is weighted by field; strength is that of the best term that matched.
	count, strength float32
}

// A meeting is the question's words on one line, and those near it: on the
// three lines before it, or in the passage's title.
type meeting struct{ onLine, near ideaSet }

// count adds the matches of one line or field, and gives the question's words among them.
func (t *tally) count(tokens []token, weight float64) (own ideaSet) {
	for _, tok := range tokens {
		for i := t.slots[int(tok.term())%len(t.slots)]; i != 0; i = t.entries[i-1].next {
			e := &t.entries[i-1]
			if e.term != tok.term() {
				continue
			}
			if t.counts[e.idea] == 0 {
				t.touched = append(t.touched, e.idea)
			}
			t.counts[e.idea] += weight * e.strength
			t.best[e.idea] = max(t.best[e.idea], e.strength)
			if int(e.idea) < t.central && e.strength >= sameWeight {
				own |= 1 << e.idea
			}
		}
	}
	return own
}

func (t *tally) meet(onLine, near ideaSet) {
	if onLine == 0 {
		return
	}
	near |= onLine
	if onLine&(onLine-1) == 0 {
		onLine = 0 // one word meets nothing
	}
	t.meetings = append(t.meetings, meeting{onLine, near})
}

func (t *tally) scan(p *passage, average float64) {
	length := 1 - lengthEffect + lengthEffect*float64(len(p.tokensOf(p.doc, p.last)))/average
	inTitle := t.count(p.title, titleWeight)
	t.meet(inTitle, 0)
	t.meet(t.count(p.context, contextWeight), 0)
	var before [3]ideaSet
	for line := p.doc; line <= p.last; line++ {
		if from, to := p.starts[line-1], p.starts[line]; from < to {
			weight := lineWeights[p.lines[line-1]] / length
			if p.fresh != nil && p.fresh[line] == p.fresh[line-1] {
				weight *= oldLineWeight
			}
			onLine := t.count(p.tokens[from:to], weight)
			t.meet(onLine, inTitle|before[0]|before[1]|before[2])
			before = [3]ideaSet{onLine, before[0], before[1]}
		}
	}
	for _, idea := range t.touched {
		t.found = append(t.found, match{idea, float32(t.counts[idea]), float32(t.best[idea])})
		t.spread[idea] += t.best[idea]
		t.counts[idea], t.best[idea] = 0, 0
	}
	t.touched = t.touched[:0]
	t.ends = append(t.ends, [2]int32{int32(len(t.found)), int32(len(t.meetings))})
}

// score gives each passage its likeness to the query; the best one has 1.
func (c *corpus) score(q *query) []float64 {
	ideas := len(q.weights)
	t := tally{query: q, counts: make([]float64, ideas), spread: make([]float64, ideas), best: make([]float64, ideas)}
	for _, p := range c.passages {
		t.scan(p, float64(c.tokens)/float64(len(c.passages)))
	}
	worth := make([]float64, ideas)
	for idea, spread := range t.spread {
		worth[idea] = q.weights[idea] * math.Log(1+(float64(len(c.passages))-spread+0.5)/(spread+0.5))
	}
	scores := make([]float64, len(c.passages))
	var from [2]int32
	for i, to := range t.ends {
		for _, m := range t.found[from[0]:to[0]] {
			scores[i] += worth[m.idea] * math.Sqrt(float64(m.strength)) * float64(m.count) / (float64(m.count) + saturation)
			if int(m.idea) < q.central {
				scores[i] += presenceWeight * worth[m.idea] * float64(m.strength)
			}
		}
		var onLine, near float64
		for _, m := range t.meetings[from[1]:to[1]] {
			onLine, near = max(onLine, m.onLine.worth(worth)), max(near, m.near.worth(worth))
		}
		scores[i] += togetherWeight*onLine + nearWeight*near
		from = to
	}
	return normalized(scores)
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

// A ranked is a passage with its score.
type ranked struct {
	*passage
	score float64
}

// best keeps the passages that score highest, and above nothing. The earlier wins a tie.
func (c *corpus) best(scores []float64, limit int) []ranked {
	var top []ranked
	for i, score := range scores {
		at := len(top)
		for at > 0 && top[at-1].score < score {
			at--
		}
		if score > 0 && at < limit {
			top = append(top[:min(len(top), limit-1)], ranked{})
			copy(top[at+1:], top[at:])
			top[at] = ranked{c.passages[i], score}
		}
	}
	return top
}
