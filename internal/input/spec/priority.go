package spec

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/input/vocab"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Mapping gives the method's priority for each label of a spec, in the order
// of first use.
type Mapping []MappedLabel

// A MappedLabel is one label with its priority.
type MappedLabel struct {
	// Label is as written, and empty for the stories that have none.
	Label    string
	Priority scoring.Priority
	// Stories is how many bear the label.
	Stories int
}

// Assumed reports whether the priority is other than what the label says.
func (m MappedLabel) Assumed() bool {
	number, ok := labelNumber(m.Label)
	if !ok || !strings.Contains(strings.ToUpper(m.Label), "P") {
		return true
	}
	return "P"+strconv.FormatFloat(number, 'f', -1, 64) != string(m.Priority)
}

// Counts reports whether the label's stories have any weight in Final.
func (m MappedLabel) Counts() bool { return m.Priority.Weight() > 0 }

// For finds a label. One that the mapping lacks is P0, as the method has it.
func (m Mapping) For(label string) MappedLabel {
	for _, mapped := range m {
		if strings.EqualFold(mapped.Label, label) {
			return mapped
		}
	}
	return MappedLabel{Label: label, Priority: scoring.P0}
}

// With is the mapping with one label changed.
func (m Mapping) With(label string, priority scoring.Priority) Mapping {
	m = slices.Clone(m)
	for i := range m {
		if strings.EqualFold(m[i].Label, label) {
			m[i].Priority = priority
		}
	}
	return m
}

var (
	numberedLabel = text.Pattern(`(?i)(?:\bP|^)(\d(?:\.\d+)?)\b`)
	// wordsByRank match the words of a priority scale, from its top down.
	wordsByRank = []func() *regexp.Regexp{
		text.Pattern(`(?i)` + vocab.HighPriority.WholeWord()),
		text.Pattern(`(?i)` + vocab.MediumPriority.WholeWord()),
		text.Pattern(`(?i)` + vocab.LowPriority.WholeWord()),
	}
	ruledOut = text.Pattern(`(?i)` + vocab.RuledOutPriority.WholeWord())
)

// labelNumber reads the number of a label such as "P1" or "2".
func labelNumber(label string) (float64, bool) {
	m := numberedLabel().FindStringSubmatch(label)
	if m == nil {
		return 0, false
	}
	number, err := strconv.ParseFloat(m[1], 64)
	if number >= 1 {
		// P0.5 is a rank of its own, but P1.2 is the second story of P1.
		number = math.Floor(number)
	}
	return number, err == nil
}

// isSentence tells "Priority: a rule of the file wins over the default" from a label.
func isSentence(value string) bool {
	words := strings.Fields(value)
	if len(words) <= 4 {
		return false
	}
	opening := strings.Trim(strings.Join(words[:3], " "), "*_ ")
	_, numbered := labelNumber(opening)
	hasRankWord := func(pattern func() *regexp.Regexp) bool { return pattern().MatchString(opening) }
	return !numbered && !slices.ContainsFunc(wordsByRank, hasRankWord)
}

// rank is 0 for the top of a scale. Of several words the first decides.
func rank(label string) int {
	if number, ok := labelNumber(label); ok {
		return int(math.Ceil(number))
	}
	best, first := 0, len(label)
	for rank, pattern := range wordsByRank {
		if at := pattern().FindStringIndex(label); at != nil && at[0] < first {
			best, first = rank, at[0]
		}
	}
	return best
}

// Mapping proposes a priority for each of the spec's labels.
func (s *Spec) Mapping() Mapping {
	labels := make([]string, len(s.Stories))
	for i, story := range s.Stories {
		labels[i] = story.Priority
	}
	return ProposeMapping(s.Format, labels)
}

// ProposeMapping takes one label for each story. Where P1 is the top of the scale
// it becomes P0, P2 becomes P1, and so on; and some story always counts.
func ProposeMapping(format Format, labels []string) Mapping {
	mapping := countLabels(labels)
	top := math.MaxInt
	for _, mapped := range mapping {
		top = min(top, rank(mapped.Label))
	}
	startsAtOne := mapping.startsAtP1(format)
	scale := []scoring.Priority{scoring.P0, scoring.P1, scoring.P2}
	for i, mapped := range mapping {
		place := rank(mapped.Label)
		_, numbered := labelNumber(mapped.Label)
		if top >= 2 {
			place -= top
		} else if numbered && startsAtOne {
			place--
		}
		mapping[i].Priority = scale[max(0, min(place, len(scale)-1))]
		if len(mapping) > 1 && ruledOut().MatchString(mapped.Label) {
			mapping[i].Priority = scoring.OutOfScope
		}
	}
	if len(mapping) > 0 && !slices.ContainsFunc(mapping, MappedLabel.Counts) {
		first := slices.MinFunc(mapping, func(a, b MappedLabel) int { return cmp.Compare(a.Priority, b.Priority) })
		mapping = mapping.With(first.Label, scoring.P0)
	}
	return mapping
}

// countLabels lists each label once, with its number of stories and no priority yet.
func countLabels(labels []string) Mapping {
	var mapping Mapping
	index := map[string]int{}
	for _, label := range labels {
		lower := strings.ToLower(label)
		if _, seen := index[lower]; !seen {
			index[lower] = len(mapping)
			mapping = append(mapping, MappedLabel{Label: label})
		}
		mapping[index[lower]].Stories++
	}
	return mapping
}

// startsAtP1 reports a numbered scale that has no P0: the format's own, or one
// that runs from P1 to P3 or beyond.
func (m Mapping) startsAtP1(format Format) bool {
	top, bottom := math.MaxInt, 0
	for _, mapped := range m {
		if _, numbered := labelNumber(mapped.Label); numbered {
			top = min(top, rank(mapped.Label))
			bottom = max(bottom, rank(mapped.Label))
		}
	}
	if top == 1 && bottom > 2 {
		return true
	}
	return top > 0 && rulesOf(format).topPriorityIsP1
}
