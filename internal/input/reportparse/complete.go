package reportparse

import (
	"slices"

	"github.com/specjudge/specjudge/scoring"
)

var (
	restAreMet = lazy(`\b(?:other|remaining|unlisted|demais|outros|restantes)(?: \d+)? (?:[IT]-checks?|checks?|ACs|FRs|rows)\b[^.;]{0,40}\b(?:are|were|is|s[ãa]o|est[ãa]o|foram)(?: all)? MET\b` +
		`|\b[IT]-checks? (?:not (?:listed|shown)|restantes)[^.;]{0,30}\bMET\b` +
		`|\bonly (?:the )?(?:\d+ )?(?:failures|failing|unmet)[^.;]{0,30}\b(?:listed|shown|enumerated)`)
	mentionsMet = lazy(`met\b|only`)
)

// checkCompleteness looks for signs that the rows are not all that was scored.
func (r *reader) checkCompleteness() {
	if r.Kind == StatedOnly {
		r.Doubts = append(r.Doubts, slices.DeleteFunc(r.hunches, func(n Note) bool { return n.Code == TableSkipped })...)
		return
	}
	var all Tallies
	for row := range r.Rows() {
		all.count(row)
	}
	if r.Kind == PerCheck && !r.Own {
		r.checkProse(all)
		r.checkTotals(all)
	}
	if !r.Own {
		r.checkUnreadTests()
	}
	agrees := r.Final != nil && len(r.hunches) > 0 && r.Final.Is(r.FinalOf((*AC).Score))
	for _, hunch := range r.hunches {
		// With no Final to contradict the rows, stray verdicts are only noted.
		if agrees || r.Final == nil && hunch.Code == TableSkipped {
			r.Notes = append(r.Notes, hunch)
		} else {
			r.Doubts = append(r.Doubts, hunch)
		}
	}
	// If every criterion is whole, Final is 1 however they are grouped.
	if len(r.Doubts) > 0 && r.allWhole() && !slices.ContainsFunc(r.Doubts, func(n Note) bool { return n.Code != GroupingUnclear }) && all.I.Total+all.T.Total == r.rowCount {
		r.Notes, r.Doubts = append(r.Notes, r.Doubts...), nil
	}
}

func (r *reader) allWhole() bool {
	for ac := range r.ACs() {
		if ac.Score().Compare(scoring.Fraction(1, 1)) != 0 {
			return false
		}
	}
	return r.Final != nil && r.Final.Is(scoring.Fraction(1, 1))
}

func (r *reader) checkProse(all Tallies) {
	for _, s := range r.sayings {
		if s.fenced || s.place.topic == aside || !mentionsMet.in(s.text) || !restAreMet.in(s.text) {
			continue
		}
		const message = "the text declares checks MET that have no rows"
		if s.place.axis != "" || all.I.Met == 0 || all.T.Met == 0 {
			r.doubt(RowsIncomplete, s.line, message)
		} else {
			r.hunch(RowsIncomplete, s.line, message)
		}
	}
}

var (
	verdictWord = lazy(`\b(un)?met\b`)
	testVerdict = lazy(`\bT-?\d+\b.{0,200}?\b(un)?met\b`)
)

// checkUnreadTests looks for verdicts on tests in a story whose tables have
// none. Scoring its criteria AC = I would then be a misreading.
func (r *reader) checkUnreadTests() {
	tested := map[*Story]bool{}
	for ac := range r.ACs() {
		tested[ac.Story] = tested[ac.Story] || ac.T.Known()
		tested[nil] = tested[nil] || ac.T.Known()
	}
	for _, s := range r.sayings {
		if s.heading || s.place.topic != noTopic || tested[r.storyAround(s)] {
			continue
		}
		if s.place.axis == Tests && verdictWord.in(s.text) || testVerdict.in(s.text) {
			r.hunch(RowsIncomplete, s.line, "T-checks have verdicts here, and in no table that can be read")
			return
		}
	}
}

// checkTotals doubts an axis with no MET row, for which the report counts more
// checks than it lists.
func (r *reader) checkTotals(all Tallies) {
	for _, axis := range []Axis{Implementation, Tests} {
		if all.Of(axis).Met > 0 {
			continue
		}
		for _, stated := range r.Stated {
			listed := all
			if stated.AC != nil {
				listed = Tallies{stated.AC.I, stated.AC.T}
			}
			if rows := listed.Of(axis); stated.Of == axis.quantity() && stated.Total > rows.Total && stated.Met > 0 {
				r.doubt(RowsIncomplete, stated.Line, "%s is given as %s, and no %s-check that is MET has a row", axis, stated.Count(), axis)
				break
			}
		}
	}
}
