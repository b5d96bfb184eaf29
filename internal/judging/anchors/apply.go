package anchors

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/scoring"
)

// RelevantTo picks the anchors that are relevant to a check, the most relevant first:
// those that came from this very check, those that share its level or its words, and then
// those that hold for any check of its kind.
func RelevantTo(all []Anchor, e *scoring.Evaluation, ref scoring.CheckRef) []Anchor {
	check, found := e.Check(ref)
	if !found {
		return nil
	}
	criterion, _ := e.Baseline.AC(ref.Requirement())
	q := query{
		ref: ref, level: check.Level, checkStems: similarity.Of(check.Text),
		criterionStems: similarity.Of(criterion.Text),
	}
	var applying []Anchor
	for _, anchor := range all {
		if q.relevance(anchor) > 0 {
			applying = append(applying, anchor)
		}
	}
	slices.SortStableFunc(applying, func(a, b Anchor) int { return q.relevance(b) - q.relevance(a) })
	return applying
}

type query struct {
	ref   scoring.CheckRef
	level scoring.Level
	// checkStems and criterionStems are the stems of the words in those two texts.
	checkStems, criterionStems similarity.Stems
}

// relevance scores an anchor for the check. It is 0 for one that does not apply.
func (q query) relevance(a Anchor) int {
	const sameCheck, sameLevel, ownWord = 1000, 3, 2
	switch {
	case a.Test != q.ref.ID().IsTest():
		return 0
	case a.From == q.ref:
		return sameCheck
	case a.Level != "" && q.level != "" && a.Level != q.level:
		return 0
	}
	score := 1
	if a.Level != "" && a.Level == q.level {
		score += sameLevel
	}
	shared, needed := 0, 0
	switch {
	case len(a.Words) > 0:
		cues := similarity.Of(strings.Join(a.Words, " "))
		shared, needed = ownWord*cues.Shared(q.checkStems)+cues.Shared(q.criterionStems), 1
	case a.From != "":
		// A ruling on another check carries over only when the two are alike.
		shared, needed = ownWord*similarity.Of(a.Check).Shared(q.checkStems), 2*ownWord
	}
	if shared < needed {
		return 0
	}
	return score + shared
}
