package suggest

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

// noticingFirst puts before the ranked hints the assertions that failed when the check's code was broken.
func (x *Index) noticingFirst(e *scoring.Evaluation, ref scoring.CheckRef, ranked []Hint, limit int) []Hint {
	mutation, _ := e.CurrentMutation(ref)
	hints := []Hint{}
	add := func(hint Hint) {
		if !slices.ContainsFunc(hints, func(earlier Hint) bool { return earlier.Overlaps(hint.Span) }) {
			hints = append(hints, hint)
		}
	}
	var noticing []Hint
	for _, mutant := range mutation.Mutants {
		for _, failure := range mutant.Failures {
			if failure.Path != "" {
				noticing = append(noticing, x.hintAt(failure))
			}
		}
	}
	if len(noticing) == 0 {
		return ranked
	}
	// Where several noticed, the check's words still tell which is about it.
	rank := func(hint Hint) int {
		return slices.IndexFunc(append(slices.Clip(ranked), hint), func(h Hint) bool { return h.Overlaps(hint.Span) })
	}
	slices.SortStableFunc(noticing, func(a, b Hint) int { return rank(a) - rank(b) })
	for _, hint := range slices.Concat(noticing, ranked) {
		add(hint)
	}
	return hints[:max(0, min(len(hints), limit))]
}

// hintAt is the passage around a failing assertion, with that line as its focus.
func (x *Index) hintAt(failure scoring.TestFailure) Hint {
	line := scoring.Span{Path: failure.Path, First: failure.Line, Last: failure.Line}
	hint := Hint{Span: line, Name: "noticed a change: " + failure.Test, Focus: Lines{failure.Line, failure.Line}}
	if file := x.documents[failure.Path]; file != nil {
		if at := slices.IndexFunc(file.passages, func(p *passage) bool { return p.span().Overlaps(line) }); at >= 0 {
			hint.Span = file.passages[at].span()
		}
	}
	return hint
}
