package relocate

import (
	"context"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// maxGrowth is how many lines a changed span may gain, beyond doubling, and still be shown as one.
const maxGrowth = 20

// A partialMatch is a span that holds part of the cited text. held counts the letters and digits of that part.
type partialMatch struct {
	scoring.Span
	held int
}

// closest is the best place to look for text that is nowhere intact.
func (t *search) closest(ctx context.Context) (Location, error) {
	weights, total := map[string]int{}, 0
	for _, line := range t.text {
		weight := lines{line}.significantChars()
		if weight > 0 && weights[line] == 0 {
			weights[line] = weight
			total += weight
		}
	}
	width := 2*len(t.text) + maxGrowth
	region := t.homeMap.region(t.old.Span)
	region.Path = t.home
	replaced := t.old.file != nil && within(region, t.homeFile)
	var inRegion partialMatch
	if replaced {
		inRegion = densest(t.home, t.homeFile[:region.Last], region.First, weights, width)
	}
	best, err := t.densestAnywhere(ctx, weights, width)
	switch {
	case err != nil:
		return Location{}, err
	// Most of the text stands together somewhere else: it moved and changed.
	case 2*best.held > total && best.held > 2*inRegion.held && best.held >= minDistinctiveChars:
		return Location{Changed, best.Span}, nil
	case replaced && region.Last-region.First < width:
		return Location{Changed, region}, nil
	case inRegion.held > 0:
		return Location{Changed, inRegion.Span}, nil
	case !replaced && t.old.file != nil:
		return Location{Status: Gone}, nil
	case !replaced:
		region.First, region.Last = 1, len(t.homeFile)
	}
	if span, found := t.reworded(region); found {
		return Location{Changed, span}, nil
	}
	return Location{Status: Gone}, nil
}

// densestAnywhere is the best remnant among the new lines of all files that the text could be in.
func (t *search) densestAnywhere(ctx context.Context, weights map[string]int, width int) (partialMatch, error) {
	var best partialMatch
	for _, path := range append([]string{t.home}, t.otherFiles()...) {
		file, err := t.read(ctx, path)
		if err != nil {
			return best, err
		}
		found := densest(path, file, 1, weights, width)
		if found.held <= best.held {
			continue
		}
		fileMap, err := t.against.lineMap(ctx, path)
		if err != nil {
			return best, err
		}
		// Lines that were there all along only look alike.
		if t.old.file == nil && path == t.home || fileMap.reversed().touches(found.Span) {
			best = found
		}
	}
	return best, nil
}

// densest slides a window down a file, from a line on, to where it holds the
// most of the weighted lines. Each of them counts once.
func densest(path string, file lines, from int, weights map[string]int, width int) partialMatch {
	var best partialMatch
	var window []int
	counts, held := map[string]int{}, 0
	for at := from - 1; at < len(file); at++ {
		if weights[file[at]] == 0 {
			continue
		}
		window = append(window, at)
		counts[file[at]]++
		if counts[file[at]] == 1 {
			held += weights[file[at]]
		}
		// Drop lines from the top that are too far up, or that come again further down.
		for at-window[0] >= width || counts[file[window[0]]] > 1 {
			first := file[window[0]]
			counts[first]--
			if counts[first] == 0 {
				held -= weights[first]
			}
			window = window[1:]
		}
		if held > best.held {
			best = partialMatch{scoring.Span{Path: path, First: window[0] + 1, Last: at + 1}, held}
		}
	}
	return best
}

// reworded finds the run of lines that shares most words with the text, if that is at least half.
func (t *search) reworded(region scoring.Span) (scoring.Span, bool) {
	wanted, size := map[string]int{}, 0
	for _, line := range t.text {
		for _, word := range similarity.Words(line) {
			wanted[word]++
			size++
		}
	}
	have, shared, count := map[string]int{}, 0, 0
	tally := func(line string, step int) {
		for _, word := range similarity.Words(line) {
			before := min(have[word], wanted[word])
			have[word] += step
			shared += min(have[word], wanted[word]) - before
			count += step
		}
	}
	best, bestScore := scoring.Span{}, 0.0
	for last := region.First; last <= region.Last; last++ {
		tally(t.homeFile[last-1], 1)
		first := max(region.First, last-len(t.text)+1)
		if first > region.First {
			tally(t.homeFile[first-2], -1)
		}
		// The Dice coefficient of the two bags of words.
		score := float64(2*shared) / float64(max(1, size+count))
		if score > bestScore {
			best, bestScore = scoring.Span{Path: t.home, First: first, Last: last}, score
		}
	}
	return best, bestScore >= 0.5
}
