// Package similarity says how alike two short sentences are, by their words.
package similarity

import (
	"strings"
	"unicode"
)

// stopWords are the words that nearly every check or requirement has.
const stopWords = " a an the is are be to of in on at as by for from with and or no not it its that " +
	"when then must shall should assert asserts asserted test "

// Words splits a sentence into its lower-case words and numbers.
func Words(sentence string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(sentence), isSeparator)
}

// Stems are the distinct words of a sentence, without stop words and without endings.
type Stems map[string]bool

// Of finds a sentence's stems. In a script with no spaces they are its characters.
func Of(sentence string) Stems {
	stems := Stems{}
	for _, word := range Words(sentence) {
		switch {
		case strings.ContainsFunc(word, unspaced):
			for _, r := range word {
				stems[string(r)] = true
			}
		case !strings.Contains(stopWords, " "+word+" "):
			stems[string(Stem([]byte(word)))] = true
		}
	}
	return stems
}

func unspaced(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

// Shared counts the stems that both have.
func (s Stems) Shared(other Stems) int {
	n := 0
	for stem := range s {
		if other[stem] {
			n++
		}
	}
	return n
}

// Similarity is Dice's coefficient: 0 with no stem shared, and 1 with all.
func (s Stems) Similarity(other Stems) float64 {
	return float64(2*s.Shared(other)) / float64(max(1, len(s)+len(other)))
}
