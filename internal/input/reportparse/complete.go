package reportparse

import (
	"slices"
)

var (
	restAreMet = lazy(`\b(?:other|remaining|unlisted|demais|outros|restantes)(?: \d+)? (?:[IT]-checks?|checks?|ACs|FRs|rows)\b[^.;]{0,40}\b(?:are|were|is|s[ãa]o|est[ãa]o|foram)(?: all)? MET\b` +
		`|\b[IT]-checks? (?:not (?:listed|shown)|restantes)[^.;]{0,30}\bMET\b` +
		`|\bonly (?:the )?(?:\d+ )?(?:failures|failing|unmet)[^.;]{0,30}\b(?:listed|shown|enumerated)`)
	mentionsMet = lazy(`met\b|only`)
)

// checkCompleteness looks for signs that the rows are not all that was scored.
func (w *walker) checkCompleteness() {
	if w.Kind == StatedOnly {
		return
	}
	if w.Kind == PerCheck {
		all := TalliesOf(slices.Collect(w.Rows()))
		w.checkProse(all)
		w.checkTotals(all)
	}
	w.checkUnreadTests()
}

func (w *walker) checkProse(all Tallies) {
	for _, s := range w.sayings {
		if s.fenced || s.place.topic == aside || !mentionsMet.in(s.text) || !restAreMet.in(s.text) {
			continue
		}
		const message = "the text declares checks MET that have no rows"
		if s.place.axis != "" || all.I.Met == 0 || all.T.Met == 0 {
			w.doubt(RowsIncomplete, s.line, message)
		} else {
			w.hunch(RowsIncomplete, s.line, message)
		}
	}
}

var (
	verdictWord = lazy(`\b(un)?met\b`)
	testVerdict = lazy(`\bT-?\d+\b.{0,200}?\b(un)?met\b`)
)

// checkUnreadTests looks for verdicts on tests in a story whose tables have
// none. Scoring its criteria AC = I would then be a misreading.
func (w *walker) checkUnreadTests() {
	tested := map[*Story]bool{}
	for ac := range w.ACs() {
		tested[ac.Story] = tested[ac.Story] || ac.T.Known()
		tested[nil] = tested[nil] || ac.T.Known()
	}
	for _, s := range w.sayings {
		if s.heading || s.place.topic != noTopic || tested[w.storyAround(s)] {
			continue
		}
		if s.place.axis == Tests && verdictWord.in(s.text) || testVerdict.in(s.text) {
			w.hunch(RowsIncomplete, s.line, "T-checks have verdicts here, and in no table that can be read")
			return
		}
	}
}

// checkTotals doubts an axis with no MET row, for which the report counts more
// checks than it lists.
func (w *walker) checkTotals(all Tallies) {
	for _, axis := range []Axis{Implementation, Tests} {
		if all.Of(axis).Met > 0 {
			continue
		}
		for _, stated := range w.Stated {
			listed := all
			if stated.AC != nil {
				listed = Tallies{stated.AC.I, stated.AC.T}
			}
			if rows := listed.Of(axis); stated.Of == axis.quantity() && stated.Total > rows.Total && stated.Met > 0 {
				w.doubt(RowsIncomplete, stated.Line, "%s is given as %s, and no %s-check that is MET has a row", axis, stated.Count(), axis)
				break
			}
		}
	}
}
