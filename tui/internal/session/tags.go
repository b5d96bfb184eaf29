package session

import (
	"strconv"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/widget/codeview"
)

// TagCitations makes the gutter show which items cite each line. A check of the current item's AC
// is shown by its id, and any other check by a dot.
func (s *Session) TagCitations(current func() scoring.Item) {
	type cacheKey struct {
		revision int
		path     string
		item     scoring.Item
	}
	var last cacheKey
	var tags []codeview.Tag
	s.CodePane.Tags = func(path string) []codeview.Tag {
		now := cacheKey{s.Revision(), path, current()}
		if now != last {
			last = now
			tags = appendTags(tags[:0], s.Evaluation(), path, now.item, s.SpotCheck().Blind())
		}
		return tags
	}
}

// appendTags leaves out what another judge cited while a sample is being judged blind.
func appendTags(
	tags []codeview.Tag, e *scoring.Evaluation, path string, current scoring.Item, blind bool,
) []codeview.Tag {
	const elsewhere = "·"
	add := func(item scoring.Item, label string, citations []scoring.Citation) {
		for _, citation := range citations {
			if citation.Path == path {
				tags = append(tags, codeview.Tag{
					First: citation.First, Last: citation.Last, Label: label, Current: item == current,
					InBase: citation.Base,
				})
			}
		}
	}
	currentAC := scoring.CheckRef(current).Requirement()
	for ref, judgement := range e.Checks {
		if blind && judgement.Verdict == scoring.Open && judgement.Claim != nil {
			continue
		}
		if ref.Requirement() == currentAC {
			add(scoring.Item(ref), string(ref.ID()), judgement.Citations)
		} else {
			add(scoring.Item(ref), elsewhere, judgement.Citations)
		}
	}
	for id, judgement := range e.Categories {
		add(id.Item(), "#"+strconv.Itoa(int(id)), judgement.Citations)
	}
	for _, addition := range e.Ledger {
		add(scoring.Item(addition.ID), string(addition.ID), addition.Citations)
	}
	for _, entry := range e.Scope.Entries {
		add(scoring.Item(entry.ID), string(entry.ID), entry.Citations)
	}
	return tags
}
