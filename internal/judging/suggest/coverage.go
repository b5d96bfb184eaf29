package suggest

import (
	"iter"
	"math"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

var stringPattern = text.Pattern("\"[^\"]*\"|'[^']*'|`[^`]*`")

// coverOf gives the share of the check's words in a passage's best three lines, in its best eight
// with its title, and in its code.
func (r *relevance) coverOf(p *passage) (three, eight, code float64) {
	var codeTokens []token
	for line := p.first; line <= p.last; line++ {
		tokens := p.tokensOf(line, line)
		if p.lines[line-1] == commentLine || len(tokens) == 0 {
			continue
		}
		three = max(three, r.cover(p.tokensOf(line, min(line+2, p.last))))
		eight = max(eight, r.cover(p.tokensOf(line, min(line+7, p.last)), p.title))
		if strings.ContainsAny(p.lineText(line), "\"'`") {
			tokens = appendTokens(nil, stringPattern().ReplaceAllString(p.lineText(line), " "))
		}
		if line > p.first {
			codeTokens = append(codeTokens, tokens...)
		}
	}
	return three, eight, r.cover(codeTokens)
}

// cover is the share of the check's own words that the tokens hold, by the words' worth.
func (r *relevance) cover(lists ...[]token) float64 { return r.share(r.strengths(lists...)) }

// strengths says, for each of the check's own words, how closely the tokens match it.
func (q *query) strengths(lists ...[]token) (best [maxOwnWords]float64) {
	for _, tokens := range lists {
		for e := range q.matches(tokens) {
			if int(e.concept) < q.ownWords {
				best[e.concept] = max(best[e.concept], e.strength)
			}
		}
	}
	return best
}

// share weighs an amount of each own word by the word's part of their whole worth.
func (r *relevance) share(amounts [maxOwnWords]float64) float64 {
	whole := math.SmallestNonzeroFloat64
	for _, worth := range r.worth[:r.ownWords] {
		whole += worth
	}
	return weighted(r.worth, amounts[:r.ownWords]) / whole
}

// wordPairs lists each two of the check's own words that are neighbours in it.
func (in *inquiry) wordPairs() map[conceptSet]bool {
	pairs := map[conceptSet]bool{}
	for pair := range in.found.pairsIn(appendTokens(nil, in.check.Text)) {
		pairs[pair] = true
	}
	return pairs
}

// shareOfPairs is the share of the pairs that are neighbours among the tokens too.
func (q *query) shareOfPairs(tokens []token, pairs map[conceptSet]bool) float64 {
	found := map[conceptSet]bool{}
	for pair := range q.pairsIn(tokens) {
		if pairs[pair] {
			found[pair] = true
		}
	}
	return float64(len(found)) / float64(max(1, len(pairs)))
}

// pairsIn yields the check's words that are neighbours among the tokens, two at a time.
func (q *query) pairsIn(tokens []token) iter.Seq[conceptSet] {
	return func(yield func(conceptSet) bool) {
		var previous conceptSet
		for i, t := range tokens {
			if !t.isWord() {
				continue
			}
			word := q.ownWordsIn(tokens[i : i+1])
			isPair := previous != 0 && word != 0 && word != previous
			if isPair && !yield(previous|word) {
				return
			}
			previous = word
		}
	}
}

// shareAsked is the share of a title's words that are the check's.
func (q *query) shareAsked(title []token) float64 {
	all, asked := 0.0, 0.0
	for i, t := range title {
		if t.isWord() {
			all++
			asked += one(q.ownWordsIn(title[i:i+1]) != 0)
		}
	}
	return asked / max(1, all)
}
