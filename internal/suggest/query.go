package suggest

import (
	"math"
	"math/bits"
	"strings"
	"unicode"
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

// A query is weighted ideas, each of which several terms may express.
type query struct {
	weights []float64
	ideas   map[term]int
	entries []entry
	// slots holds, by a term's low bits, one more than the place of its first entry.
	slots [1 << 13]int32
	// central is how many ideas, from the first, are the question's own words.
	central int
}

type entry struct {
	term     term
	idea     int32
	next     int32
	strength float64
}

// mostIdeas keeps a question quick however long its text is.
const mostIdeas = 400

func newQuery() *query { return &query{ideas: map[term]int{}} }

// want adds a term, or raises its weight, and reports whether it is new.
func (q *query) want(t term, weight float64) bool {
	if idea, known := q.ideas[t]; known {
		q.weights[idea] = max(q.weights[idea], weight)
		return false
	}
	if len(q.weights) == mostIdeas {
		return false
	}
	q.ideas[t] = len(q.weights)
	q.weights = append(q.weights, weight)
	q.express(q.ideas[t], t, 1)
	return true
}

// express lets a term stand for an idea.
func (q *query) express(idea int, t term, strength float64) {
	slot := &q.slots[int(t)%len(q.slots)]
	for i := *slot; i != 0; i = q.entries[i-1].next {
		if e := q.entries[i-1]; e.term == t && int(e.idea) == idea {
			return
		}
	}
	q.entries = append(q.entries, entry{t, int32(idea), *slot, strength})
	*slot = int32(len(q.entries))
}

func (q *query) has(t term) bool {
	i := q.slots[int(t)%len(q.slots)]
	for i != 0 && q.entries[i-1].term != t {
		i = q.entries[i-1].next
	}
	return i != 0
}

// wantText adds the words of prose, each with its synonyms.
func (q *query) wantText(text string, weight float64) {
	v := words()
	for _, t := range appendTokens(nil, text) {
		if !v.stop[t.term()] && q.want(t.term(), weight) {
			for _, synonym := range v.alike[t.term()] {
				q.express(q.ideas[t.term()], synonym, synonymWeight)
			}
		}
	}
	q.expressShortForms(text)
}

// wantNames adds the names that neighbouring words would make, in either
// order: "a task is created" may be createTask.
func (q *query) wantNames(text string, weight float64) {
	previous := ""
	for _, word := range plainWords(text) {
		if words().stop[nameTerm(word)] || len(word) < 2 {
			continue
		}
		if previous != "" && q.want(nameTerm(previous+"_"+word), weight) {
			q.express(len(q.weights)-1, nameTerm(word+"_"+previous), 1)
		}
		previous = word
	}
}

func plainWords(text string) []string {
	plain := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r > unicode.MaxASCII || !isLower(byte(r)) })
	return plain[:min(len(plain), mostIdeas)]
}

// expressShortForms adds the ways in which programmers cut and join words:
// "validation set" may be val, valset or validationset.
func (q *query) expressShortForms(text string) {
	plain := plainWords(text)
	for i, word := range plain {
		idea, known := q.ideas[nameTerm(word)]
		if !known {
			continue
		}
		for length := min(3, len(word)); length <= min(len(word), stemLength-1); length++ {
			short := word[:length]
			if length+3 <= len(word) && !words().stop[nameTerm(short)] {
				q.express(idea, nameTerm(short), shortFormWeight)
			}
			if i+1 == len(plain) {
				continue
			}
			if second, known := q.ideas[nameTerm(plain[i+1])]; known {
				q.express(idea, nameTerm(short+plain[i+1]), 1)
				q.express(second, nameTerm(short+plain[i+1]), synonymWeight)
			}
		}
	}
}

// A tally is what a scan has found so far.
type tally struct {
	*query
	// The current passage's counts by idea, and the ideas that have one.
	counts  []float64
	touched []int32
	// found and together hold the matches of all passages; ends says where each one's stop.
	found    []match
	together []uint64
	ends     [][2]int32
	// spread counts, by idea, the passages that have it; a synonym counts in part.
	spread []float64
	best   []float64
}

type match struct {
	idea int32
	// count is weighted by field; strength is that of the best term that matched.
	count, strength float32
}

// count adds the matches of one line or field.
func (t *tally) count(tokens []token, weight float64) {
	var together uint64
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
			if int(e.idea) < t.central && e.strength == 1 {
				together |= 1 << e.idea
			}
		}
	}
	if together&(together-1) != 0 {
		t.together = append(t.together, together)
	}
}

func (t *tally) scan(p *passage, average float64) {
	length := 1 - lengthEffect + lengthEffect*float64(len(p.tokensOf(p.doc, p.last)))/average
	t.count(p.title, titleWeight)
	t.count(p.context, contextWeight)
	for line := p.doc; line <= p.last; line++ {
		if from, to := p.starts[line-1], p.starts[line]; from < to {
			weight := lineWeights[p.lines[line-1]] / length
			if p.fresh != nil && p.fresh[line] == p.fresh[line-1] {
				weight *= oldLineWeight
			}
			t.count(p.tokens[from:to], weight)
		}
	}
	for _, idea := range t.touched {
		t.found = append(t.found, match{idea, float32(t.counts[idea]), float32(t.best[idea])})
		t.spread[idea] += t.best[idea]
		t.counts[idea], t.best[idea] = 0, 0
	}
	t.touched = t.touched[:0]
	t.ends = append(t.ends, [2]int32{int32(len(t.found)), int32(len(t.together))})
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
		}
		bestLine := 0.0
		for _, together := range t.together[from[1]:to[1]] {
			sum := 0.0
			for ; together != 0; together &= together - 1 {
				sum += worth[bits.TrailingZeros64(together)]
			}
			bestLine = max(bestLine, sum)
		}
		scores[i] += togetherWeight * bestLine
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

func hintsOf(top []ranked) []Hint {
	hints := make([]Hint, len(top))
	for i, r := range top {
		hints[i] = Hint{r.span(), r.label}
	}
	return hints
}
