package reportparse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// assignIDs gives everything its id in the derived baseline: the report's own
// label where the rule accepts it, and otherwise its position.
func (b *builder) assignIDs(rule idRule) {
	storyIDs := idsFor(rule, "S", b.Stories, func(s *Story) string { return s.Label })
	for i, story := range b.Stories {
		story.ID = scoring.StoryID(storyIDs[i])
		for j, name := range idsFor(rule, "AC", story.ACs, func(ac *AC) string { return ac.Label }) {
			ac := story.ACs[j]
			ac.ID = scoring.ACID(name)
			ac.Name = b.nameOf(ac)
			assignCheckIDs(rule, ac.Rows, ac.Name)
		}
	}
	for i, name := range idsFor(standardID, "A", b.Additions, func(a *Addition) string { return a.Label }) {
		b.Additions[i].ID = scoring.AdditionID(name)
		assignCheckIDs(rule, b.Additions[i].Rows, cmp.Or(b.Additions[i].Label, name))
	}
}

// nameOf is a criterion's label, after its story's if another has the same.
func (b *builder) nameOf(ac *AC) string {
	if len(b.criteria.byKey[Key(ac.Label)]) > 1 {
		return string(ac.Story.ID) + "." + ac.Label
	}
	return ac.Label
}

func assignCheckIDs(rule idRule, rows []*Row, owner string) {
	for _, axis := range []Axis{Implementation, Tests} {
		onAxis := slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.Axis != axis })
		for i, name := range idsFor(rule, string(axis), onAxis, func(row *Row) string { return row.Label }) {
			onAxis[i].ID = scoring.CheckID(name)
			onAxis[i].Name = owner + " " + cmp.Or(onAxis[i].Label, name)
		}
	}
}

var anyID = newPattern(`^[^.\s]+$`)

// An idRule gives the id that a label stands for, or "" if it cannot serve as one.
// The prefix is that of the baseline's ids: S, AC, A, I or T.
type idRule func(prefix, label string) string

// standardID accepts any spelling of the prefix and a number, such as "ac-04".
func standardID(prefix, label string) string {
	key := Key(label)
	n := atoi(strings.TrimPrefix(key, prefix))
	if n > 0 && key == fmt.Sprint(prefix, n) {
		return key
	}
	return ""
}

// writtenID also accepts any other id that a baseline may have. A check's id
// must start with its axis.
func writtenID(prefix, label string) string {
	isCheck := prefix == string(Implementation) || prefix == string(Tests)
	if !anyID.matches(label) || isCheck && !strings.HasPrefix(label, prefix) {
		return standardID(prefix, label)
	}
	if key := Key(label); strings.EqualFold(key, label) && strings.HasPrefix(key, prefix) {
		return key
	}
	return label
}

// idsFor gives the items the ids of their labels, or numbers them all if any
// label is unusable or repeated.
func idsFor[T any](rule idRule, prefix string, items []T, label func(T) string) []string {
	names := make([]string, len(items))
	seen := map[string]bool{}
	for i, item := range items {
		names[i] = rule(prefix, label(item))
		if names[i] != "" {
			seen[strings.ToUpper(names[i])] = true
		}
	}
	if len(seen) < len(items) {
		for i := range names {
			names[i] = fmt.Sprint(prefix, i+1)
		}
	}
	return names
}
