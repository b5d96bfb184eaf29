package reportparse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// nameAll gives everything its id in the derived baseline: the report's own
// where that has the baseline's form, and otherwise its position.
func (r *reader) nameAll() {
	storyIDs := idsFor(r.Own, "S", r.Stories, func(s *Story) string { return s.Label })
	for i, story := range r.Stories {
		story.ID = scoring.StoryID(storyIDs[i])
		for j, name := range idsFor(r.Own, "AC", story.ACs, func(ac *AC) string { return ac.Label }) {
			ac := story.ACs[j]
			ac.ID = scoring.ACID(name)
			ac.Name = r.nameOf(ac)
			r.nameRows(ac.Rows, ac.Name)
		}
	}
	for i, name := range idsFor(false, "A", r.Additions, func(a *Addition) string { return a.Label }) {
		r.Additions[i].ID = scoring.AdditionID(name)
		r.nameRows(r.Additions[i].Rows, cmp.Or(r.Additions[i].Label, name))
	}
}

// nameOf is a criterion's label, after its story's if another has the same.
func (r *reader) nameOf(ac *AC) string {
	if len(r.criteria.byKey[Key(ac.Label)]) > 1 {
		return string(ac.Story.ID) + "." + ac.Label
	}
	return ac.Label
}

func (r *reader) nameRows(rows []*Row, owner string) {
	for _, axis := range []Axis{Implementation, Tests} {
		own := slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.Axis != axis })
		for i, name := range idsFor(r.Own, string(axis), own, func(row *Row) string { return row.Label }) {
			own[i].ID, own[i].Name = scoring.CheckID(name), owner+" "+cmp.Or(own[i].Label, name)
		}
	}
}

var anyID = lazy(`^[^.\s]+$`)

// idsFor keeps any well-formed id of specjudge's own report.
func idsFor[T any](own bool, prefix string, items []T, label func(T) string) []string {
	names, seen := make([]string, len(items)), map[string]bool{}
	for i, item := range items {
		names[i] = Key(label(item))
		if written := label(item); own && anyID.in(written) && (len(prefix) > 1 || prefix == "S" || strings.HasPrefix(written, prefix)) {
			names[i], seen[strings.ToUpper(written)] = written, true
			if key := Key(written); strings.EqualFold(key, written) && strings.HasPrefix(key, prefix) {
				names[i] = key
			}
		} else if n := number(strings.TrimPrefix(names[i], prefix)); n > 0 && names[i] == fmt.Sprint(prefix, n) {
			seen[names[i]] = true
		}
	}
	if len(seen) < len(items) {
		for i := range names {
			names[i] = fmt.Sprint(prefix, i+1)
		}
	}
	return names
}
