package mutate

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/similarity"
)

// stems are the words of a sentence or of code, with names split into theirs.
func stems(text string) similarity.Stems {
	return similarity.Of(strings.Join(similarity.NameWords(text), " "))
}

// has reports whether a stem is among others, perhaps as the start or the end of one: "available", "unavailable".
func has(stems similarity.Stems, stem string) bool {
	const shortest = 4
	for other := range stems {
		short, long := stem, other
		if len(short) > len(long) {
			short, long = long, short
		}
		isPart := strings.HasPrefix(long, short) || strings.HasSuffix(long, short)
		if short == long || len(short) >= shortest && isPart {
			return true
		}
	}
	return false
}

// A query is words, each with how well it tells some texts apart. They are sorted, so that sums are repeatable.
type query []weightedStem

type weightedStem struct {
	stem   string
	weight float64
}

// weigh gives a word less weight the more of the texts have it.
func weigh(words similarity.Stems, texts []similarity.Stems) query {
	var q query
	for _, stem := range slices.Sorted(maps.Keys(words)) {
		q = append(q, weightedStem{stem, 1 / math.Sqrt(float64(max(1, holders(texts, stem))))})
	}
	return q
}

// discounted gives less weight to the words that other texts have too, down to a third if all do.
func (q query) discounted(others []similarity.Stems) query {
	q = slices.Clone(q)
	for i, word := range q {
		q[i].weight /= 1 + 2*float64(holders(others, word.stem))/float64(max(1, len(others)))
	}
	return q
}

func holders(texts []similarity.Stems, stem string) int {
	count := 0
	for _, text := range texts {
		if has(text, stem) {
			count++
		}
	}
	return count
}

// in sums the weights of the query's words that a text has.
func (q query) in(text similarity.Stems) float64 {
	sum := 0.0
	for _, word := range q {
		if has(text, word.stem) {
			sum += word.weight
		}
	}
	return sum
}
