// Package agreement measures how far raters agree, and takes their majority.
//
// A rating is a value of any comparable type, and its zero value means that the
// rater gave none, as with an open verdict. A statistic that the ratings leave
// undefined has no value, only a reason.
package agreement

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Table holds what several raters said of the same items. It is immutable.
type Table struct {
	categories int
	// rows are raters by items: a category's number from 1, or 0 for no rating.
	rows [][]uint8
}

const maxCategories = 255

// New makes a table from one row of ratings for each rater. The categories are
// all that could have been given, whether or not they were.
func New[Rating comparable](categories []Rating, ratings [][]Rating) (Table, error) {
	if len(categories) < 2 || len(categories) > maxCategories {
		return Table{}, fmt.Errorf("there are %d categories; declare from 2 to %d", len(categories), maxCategories)
	}
	var none Rating
	codes := append([]Rating{none}, categories...)
	for i, category := range categories {
		if slices.Index(codes, category) != i+1 {
			return Table{}, errors.New("the categories must differ from each other and from the zero value")
		}
	}
	table := Table{categories: len(categories), rows: make([][]uint8, len(ratings))}
	for rater, row := range ratings {
		if len(row) != len(ratings[0]) {
			return Table{}, fmt.Errorf("rater %d has %d items and rater 0 has %d", rater, len(row), len(ratings[0]))
		}
		table.rows[rater] = make([]uint8, len(row))
		for item, rating := range row {
			code := slices.Index(codes, rating)
			if code < 0 {
				return Table{}, fmt.Errorf("rater %d, item %d: %v is not among the categories", rater, item, rating)
			}
			table.rows[rater][item] = uint8(code)
		}
	}
	return table, nil
}

// Pair is the table of two of the raters, by their rows.
func (t Table) Pair(a, b int) Table {
	return Table{categories: t.categories, rows: [][]uint8{t.rows[a], t.rows[b]}}
}

// Majority is the rating that more than half of those given share, or the zero
// value when there is none. Split reports whether the given ratings differ.
func Majority[Rating comparable](ratings []Rating) (majority Rating, split bool) {
	// Pairing off unlike ratings can leave only a majority's rating standing.
	var none, candidate Rating
	given, lead := 0, 0
	for _, rating := range ratings {
		if rating == none {
			continue
		}
		given++
		if lead == 0 {
			candidate = rating
		}
		if rating == candidate {
			lead++
		} else {
			lead, split = lead-1, true
		}
	}
	votes := 0
	for _, rating := range ratings {
		if rating == candidate {
			votes++
		}
	}
	if 2*votes <= given {
		return none, split
	}
	return candidate, split
}

// A pattern is all that the statistics see of an item. Many items share few
// patterns, so the work after finding them does not grow with the table.
type pattern struct {
	// counts are the ratings by category, and given is their sum.
	counts []float64
	given  float64
	// agreeing is the share of the item's pairs of ratings that are alike.
	agreeing float64
	// first and second are the categories, from 1, in a table of two raters.
	first, second uint8
}

// A sample is the rated items of a table: each pattern, and how often it occurs.
type sample struct {
	raters, categories int
	patterns           []pattern
	items              []int
}

func (t Table) sample() sample {
	if len(t.rows) == 2 {
		return t.sampleOfPair()
	}
	s := sample{raters: len(t.rows), categories: t.categories}
	if len(t.rows) == 0 {
		return s
	}
	type found struct {
		pattern
		items int
	}
	byKey := map[string]*found{}
	counts := make([]int, t.categories+1)
	var key []byte
	for item := range t.rows[0] {
		clear(counts)
		for _, row := range t.rows {
			counts[row[item]]++
		}
		key = key[:0]
		for _, count := range counts {
			key = binary.AppendUvarint(key, uint64(count))
		}
		if known := byKey[string(key)]; known != nil {
			known.items++
		} else {
			byKey[string(key)] = &found{newPattern(counts[1:]), 1}
		}
	}
	// A fixed order keeps an interval the same however the items are ordered.
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		s.add(byKey[key].pattern, byKey[key].items)
	}
	return s
}

// sampleOfPair also keeps who said which, as Cohen's kappa needs.
func (t Table) sampleOfPair() sample {
	s := sample{raters: 2, categories: t.categories}
	side := t.categories + 1
	cells := make([]int, side*side)
	for item, first := range t.rows[0] {
		cells[int(first)*side+int(t.rows[1][item])]++
	}
	for cell, items := range cells {
		if items == 0 {
			continue
		}
		counts := make([]int, side)
		counts[cell/side]++
		counts[cell%side]++
		p := newPattern(counts[1:])
		p.first, p.second = uint8(cell/side), uint8(cell%side)
		s.add(p, items)
	}
	return s
}

func (s *sample) add(p pattern, items int) {
	if p.given > 0 {
		s.patterns, s.items = append(s.patterns, p), append(s.items, items)
	}
}

func newPattern(counts []int) pattern {
	p := pattern{counts: make([]float64, len(counts))}
	alike := 0
	for k, count := range counts {
		p.counts[k] = float64(count)
		p.given += float64(count)
		alike += count * (count - 1)
	}
	if p.given >= 2 {
		p.agreeing = float64(alike) / (p.given * (p.given - 1))
	}
	return p
}
