package suggest

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A query is a list of weighted concepts. A concept is a word with its synonyms
// and short forms, any of which may match it.
type query struct {
	weights  []float64
	concepts map[term]int
	entries  []entry
	// slots is a hash table of entries, by a term's low bits. Each slot is an index plus one, or 0.
	slots [1 << 13]int32
	// ownWords is how many concepts, from the first, are the check's own words.
	ownWords int
}

// An entry says that a term stands for a concept, and how closely. Those of one slot are chained by next.
type entry struct {
	term     term
	concept  int32
	next     int32
	strength float64
}

// maxConcepts keeps a question quick however long its text is.
const maxConcepts = 400

func newQuery() *query { return &query{concepts: map[term]int{}} }

// maxOwnWords is the size of a [conceptSet].
const maxOwnWords = 64

// queryOf asks for the words of a check.
func queryOf(check string) *query {
	q := newQuery()
	q.addText(check, 1)
	q.ownWords = min(len(q.weights), maxOwnWords)
	return q
}

// add makes a concept of a term, or raises its weight, and reports whether it is new.
func (q *query) add(t term, weight float64) bool {
	if concept, known := q.concepts[t]; known {
		q.weights[concept] = max(q.weights[concept], weight)
		return false
	}
	if len(q.weights) == maxConcepts {
		return false
	}
	q.concepts[t] = len(q.weights)
	q.weights = append(q.weights, weight)
	q.addVariant(q.concepts[t], t, 1)
	return true
}

// addVariant lets a term stand for a concept.
func (q *query) addVariant(concept int, t term, strength float64) {
	slot := &q.slots[int(t)%len(q.slots)]
	for i := *slot; i != 0; i = q.entries[i-1].next {
		if e := q.entries[i-1]; e.term == t && int(e.concept) == concept {
			return
		}
	}
	q.entries = append(q.entries, entry{t, int32(concept), *slot, strength})
	*slot = int32(len(q.entries))
}

func (q *query) has(t term) bool {
	i := q.slots[int(t)%len(q.slots)]
	for i != 0 && q.entries[i-1].term != t {
		i = q.entries[i-1].next
	}
	return i != 0
}

// matches yields the entries that the tokens match.
func (q *query) matches(tokens []token) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for _, t := range tokens {
			for i := q.slots[int(t.term())%len(q.slots)]; i != 0; i = q.entries[i-1].next {
				if e := &q.entries[i-1]; e.term == t.term() && !yield(e) {
					return
				}
			}
		}
	}
}

// isOwnWord reports whether an entry is a word of the check itself, in some form or language.
func (q *query) isOwnWord(e *entry) bool {
	return int(e.concept) < q.ownWords && e.strength >= sameWeight
}

// ownWordsIn gives the check's words among the tokens.
func (q *query) ownWordsIn(tokens []token) (own conceptSet) {
	for e := range q.matches(tokens) {
		if q.isOwnWord(e) {
			own |= 1 << e.concept
		}
	}
	return own
}

// addText adds the words of prose, each with its synonyms.
func (q *query) addText(text string, weight float64) {
	for _, t := range appendTokens(nil, text) {
		if !words().stop[t.term()] && q.add(t.term(), weight) {
			q.addSynonyms(t.term())
		}
	}
	q.addShortForms(text)
}

// addSynonyms adds the closest terms first, since a term keeps the strength that it is first given.
func (q *query) addSynonyms(word term) {
	v, concept := words(), q.concepts[word]
	expressAll := func(terms []term, strength float64) {
		for _, t := range terms {
			q.addVariant(concept, t, strength)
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

// addCompoundNames adds the names that neighbouring words would make, in either
// order: "a task is created" may be createTask, and its "creation time" createdAt.
func (q *query) addCompoundNames(text string, weight float64) {
	previous := ""
	for _, word := range plainWords(text) {
		if words().stop[nameTerm(word)] || len(word) < 2 {
			continue
		}
		if previous != "" && q.add(nameTerm(previous+"_"+word), weight) {
			q.addVariant(len(q.weights)-1, nameTerm(word+"_"+previous), 1)
			moment, known := q.concepts[nameTerm(word)]
			if known && slices.Contains([]string{"time", "date", "timestamp"}, word) {
				q.addVariant(len(q.weights)-1, nameTerm(previous+"_at"), 1)
				q.addVariant(moment, nameTerm(previous+"_at"), 1)
			}
		}
		previous = word
	}
}

func plainWords(text string) []string {
	isNotLetter := func(r rune) bool { return r > unicode.MaxASCII || !isLower(byte(r)) }
	plain := strings.FieldsFunc(strings.ToLower(text), isNotLetter)
	return plain[:min(len(plain), maxConcepts)]
}

// addShortForms adds the ways in which programmers cut and join words:
// "validation set" may be val, valset or validationset.
func (q *query) addShortForms(text string) {
	plain := plainWords(text)
	for i, word := range plain {
		concept, known := q.concepts[nameTerm(word)]
		if !known {
			continue
		}
		for length := min(3, len(word)); length <= min(len(word), stemLength-1); length++ {
			short := word[:length]
			if length+3 <= len(word) && !words().stop[nameTerm(short)] {
				q.addVariant(concept, nameTerm(short), shortFormWeight)
			}
			if i+1 == len(plain) {
				continue
			}
			if second, known := q.concepts[nameTerm(plain[i+1])]; known {
				q.addVariant(concept, nameTerm(short+plain[i+1]), 1)
				q.addVariant(second, nameTerm(short+plain[i+1]), synonymWeight)
			}
		}
	}
}
