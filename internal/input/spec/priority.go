package spec

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// A Mapping gives the method's priority for each label of a spec, in the order
// of first use.
type Mapping []Mapped

// A Mapped is one label with its priority.
type Mapped struct {
	// Label is as written, and empty for the stories that have none.
	Label    string
	Priority scoring.Priority
	// Stories is how many bear the label.
	Stories int
}

// Assumed reports whether the priority is other than what the label says.
func (m Mapped) Assumed() bool {
	number, ok := labelNumber(m.Label)
	return !ok || !strings.Contains(strings.ToUpper(m.Label), "P") || "P"+strconv.FormatFloat(number, 'f', -1, 64) != string(m.Priority)
}

// Counts reports whether the label's stories have any weight in Final.
func (m Mapped) Counts() bool { return m.Priority.Weight() > 0 }

// For finds a label. One that the mapping lacks is P0, as the method has it.
func (m Mapping) For(label string) Mapped {
	if i := slices.IndexFunc(m, func(mapped Mapped) bool { return strings.EqualFold(mapped.Label, label) }); i >= 0 {
		return m[i]
	}
	return Mapped{Label: label, Priority: scoring.P0}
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
	wordsByRank   = []func() matcher{
		words(`critical|highest|urgent|blocker|high|must|mvp|essen[tc]ial|required|alta|alto|crític[ao]|obrigatóri[ao]`, `必須|高`),
		words(`medium|med|normal|should|important|m[eé]di[ao]|importante`, `重要|中|推奨`),
		words(`low|lowest|could|nice|optional|minor|baix[ao]|desejável|opcional`, `低|任意`),
	}
	ruledOut = words(`won.?t|out of scope|fora d[eo] escopo`, `対象外|スコープ外`)
)

type matcher interface{ FindStringIndex(string) []int }

func words(latin, japanese string) func() matcher {
	pattern := text.Pattern(`(?i)(?:^|\PL)(?:` + latin + `)(?:$|\PL)|` + japanese)
	return func() matcher { return pattern() }
}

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
	return !numbered && !slices.ContainsFunc(wordsByRank, func(pattern func() matcher) bool { return pattern().FindStringIndex(opening) != nil })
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
	var mapping Mapping
	index := map[string]int{}
	top, topNumber, bottomNumber := math.MaxInt, math.MaxInt, 0
	for _, label := range labels {
		if _, seen := index[strings.ToLower(label)]; !seen {
			index[strings.ToLower(label)], mapping = len(mapping), append(mapping, Mapped{Label: label})
			top = min(top, rank(label))
			if _, numbered := labelNumber(label); numbered {
				topNumber, bottomNumber = min(topNumber, rank(label)), max(bottomNumber, rank(label))
			}
		}
		mapping[index[strings.ToLower(label)]].Stories++
	}
	startsAtOne := topNumber > 0 && (format == TLC || format == SpecKit || topNumber == 1 && bottomNumber > 2)
	for i, mapped := range mapping {
		place := rank(mapped.Label)
		if _, numbered := labelNumber(mapped.Label); top >= 2 {
			place -= top
		} else if numbered && startsAtOne {
			place--
		}
		mapping[i].Priority = []scoring.Priority{scoring.P0, scoring.P1, scoring.P2}[max(0, min(place, 2))]
		if len(mapping) > 1 && ruledOut().FindStringIndex(mapped.Label) != nil {
			mapping[i].Priority = scoring.OutOfScope
		}
	}
	if len(mapping) > 0 && !slices.ContainsFunc(mapping, Mapped.Counts) {
		first := slices.MinFunc(mapping, func(a, b Mapped) int { return cmp.Compare(a.Priority, b.Priority) })
		mapping = mapping.With(first.Label, scoring.P0)
	}
	return mapping
}
