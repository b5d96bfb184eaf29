package suggest

import (
	"math"
	"slices"
)

// MaxFocusLines is the length of the longest focus.
const MaxFocusLines = 8

// Lines is a run of a file's lines, counted from 1.
type Lines struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// A lineSignal is one thing that is measured of a line of a hint.
type lineSignal int

const (
	wordsOnLine   lineSignal = iota // the share of the check's words; one that many lines have counts less
	wordsNearLine                   // their share within three lines
	inComment
	isWordless
	isHeading
	isBranch
	isRefusal // in a check of failure
	isCall
	isAsserted
	wasAdded
	depth // how far down the hint it is
	lineSignalCount
)

// focusOf finds the deciding lines of a span.
func (d *document) focusOf(span Lines, found *relevance, asked expectation) Lines {
	weights := codeLineWeights
	if asked.isTest {
		weights = testLineWeights
	}
	var odds []float64
	for _, signals := range d.lineSignals(span, found, asked) {
		odds = append(odds, math.Exp(weighted(signals, weights[:])))
	}
	first, last := likeliestRun(odds)
	focus := Lines{span.First + first, span.First + last}
	for focus.First < focus.Last && d.isBare(focus.First) {
		focus.First++
	}
	for focus.First < focus.Last && d.isBare(focus.Last) {
		focus.Last--
	}
	return focus
}

// isBare is true of a blank line, and of one that only closes a block.
func (d *document) isBare(line int) bool { return len(d.lineText(line)) <= len("end") }

// likeliestRun finds the run that holds most of the odds, less any unlikely lines at its ends.
func likeliestRun(odds []float64) (first, last int) {
	const negligible = 0.01
	length, most := min(len(odds), MaxFocusLines), 0.0
	for start := 0; start+length <= len(odds); start++ {
		sum := 0.0
		for _, each := range odds[start : start+length] {
			sum += each
		}
		if sum > most {
			first, most = start, sum
		}
	}
	last = first + length - 1
	for odds[first] < negligible*most {
		first++
	}
	for odds[last] < negligible*most {
		last--
	}
	return first, last
}

// lineSignals measures each line of a span.
func (d *document) lineSignals(span Lines, found *relevance, asked expectation) [][]float64 {
	all := make([][]float64, span.Last-span.First+1)
	for i, share := range d.rareWordsByLine(span, found) {
		line := span.First + i
		tokens, kind := d.tokensOf(line, line), d.lines[line-1]
		s := make([]float64, lineSignalCount)
		s[wordsOnLine] = share
		s[wordsNearLine] = found.cover(d.tokensOf(max(span.First, line-3), min(span.Last, line+3)))
		s[inComment], s[isAsserted] = one(kind == commentLine), one(kind == assertionLine)
		s[isWordless], s[isHeading] = one(len(tokens) == 0), one(i == 0)
		if kind != commentLine {
			does := topicOf(tokens)
			s[isBranch], s[isRefusal] = one(does&ofBranch != 0), one(does&ofGuard != 0 && asked.topic&ofFailure != 0)
			s[isCall] = one(slices.ContainsFunc(tokens, func(t token) bool { return t&called != 0 }))
		}
		s[wasAdded], s[depth] = float64(d.addedLines(line, line)), float64(i)/float64(len(all))
		all[i] = s
	}
	return all
}

// rareWordsByLine gives each line's share of the check's words. A word that many of the lines have counts less.
func (d *document) rareWordsByLine(span Lines, found *relevance) []float64 {
	strengths := make([][maxOwnWords]float64, span.Last-span.First+1)
	var lineCounts [maxOwnWords]float64
	for i := range strengths {
		strengths[i] = found.strengths(d.tokensOf(span.First+i, span.First+i))
		for word, strength := range strengths[i] {
			lineCounts[word] += one(strength > 0)
		}
	}
	shares := make([]float64, len(strengths))
	for i := range strengths {
		for word, count := range lineCounts {
			strengths[i][word] /= math.Sqrt(max(1, count))
		}
		shares[i] = found.share(strengths[i])
	}
	return shares
}
