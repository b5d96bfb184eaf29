package suggest

import (
	"strings"
	"unicode"
)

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
	for _, t := range appendTokens(nil, text) {
		if !words().stop[t.term()] && q.want(t.term(), weight) {
			q.expressSynonyms(t.term())
		}
	}
	q.expressShortForms(text)
}

// expressSynonyms adds the closest terms first, since a term keeps the strength that it is first given.
func (q *query) expressSynonyms(word term) {
	v, idea := words(), q.ideas[word]
	expressAll := func(terms []term, strength float64) {
		for _, t := range terms {
			q.express(idea, t, strength)
		}
	}
	expressAll(v.same[word], sameWeight)
	for _, form := range append([]term{word}, v.same[word]...) {
		expressAll(v.alike[form], synonymWeight)
		expressAll(v.idioms[form], synonymWeight)
		for _, synonym := range v.alike[form] {
			expressAll(v.same[synonym], synonymWeight)
		}
	}
}

// wantNames adds the names that neighbouring words would make, in either
// order: "a task is created" may be createTask, and its "creation time" createdAt.
func (q *query) wantNames(text string, weight float64) {
	previous := ""
	for _, word := range plainWords(text) {
		if words().stop[nameTerm(word)] || len(word) < 2 {
			continue
		}
		if previous != "" && q.want(nameTerm(previous+"_"+word), weight) {
			q.express(len(q.weights)-1, nameTerm(word+"_"+previous), 1)
			if moment, known := q.ideas[nameTerm(word)]; known && (word == "time" || word == "date" || word == "timestamp") {
				q.express(len(q.weights)-1, nameTerm(previous+"_at"), 1)
				q.express(moment, nameTerm(previous+"_at"), 1)
			}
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
