package reportparse

import (
	"cmp"
	"slices"
)

var (
	restAreMet = newPattern(`\b(?:other|remaining|unlisted|demais|outros|restantes)(?: \d+)? (?:[IT]-checks?|checks?|ACs|FRs|rows)\b[^.;]{0,40}\b(?:are|were|is|s[ãa]o|est[ãa]o|foram)(?: all)? MET\b` +
		`|\b[IT]-checks? (?:not (?:listed|shown)|restantes)[^.;]{0,30}\bMET\b` +
		`|\bonly (?:the )?(?:\d+ )?(?:failures|failing|unmet)[^.;]{0,30}\b(?:listed|shown|enumerated)` +
		`|\b(?:all (?:the )?others|the rest|everything else)(?: (?:are|is))?(?: all)? MET\b` +
		`|\b(?:failures|(?:failing|unmet)(?: \S+)?) only\b`)
	mentionsMet = newPattern(`met\b|only`)
)

// checkCompleteness looks for signs that the rows are not all that was scored.
func (w *tolerantReader) checkCompleteness() {
	if w.Kind == StatedOnly {
		return
	}
	if w.Kind == PerCheck {
		all := CountChecks(slices.Collect(w.Rows()))
		w.checkProse(all)
		w.checkTotals(all)
		w.checkOnlyFailingTests(all)
	}
	w.checkUnreadTests()
}

// checkProse warns about a sentence such as "all other checks are MET".
func (w *tolerantReader) checkProse(all CheckCounts) {
	for _, s := range w.proseLines {
		// A recap's own heading may say that it lists only the failures.
		isCurrent := s.heading || s.isCurrentProse()
		if !isCurrent || !mentionsMet.matches(s.text) || !restAreMet.matches(s.text) {
			continue
		}
		const message = "the text declares checks MET that have no rows"
		inChecklist := s.context.axis != "" && s.isCurrentProse()
		if inChecklist || all.I.Met == 0 || all.T.Met == 0 {
			w.blockingWarning(RowsIncomplete, s.line, message)
		} else {
			w.tentativeWarning(RowsIncomplete, s.line, message)
		}
	}
}

var (
	verdictWord = newPattern(`\b(un)?met\b`)
	testVerdict = newPattern(`\bT-?\d+\b.{0,200}?\b(un)?met\b`)
)

// checkUnreadTests looks for verdicts on tests in a story whose tables have
// none. Scoring its criteria AC = I would then be a misreading.
func (w *tolerantReader) checkUnreadTests() {
	// The nil story stands for the whole report.
	tested := map[*Story]bool{}
	for ac := range w.ACs() {
		tested[ac.Story] = tested[ac.Story] || ac.T.Known()
		tested[nil] = tested[nil] || ac.T.Known()
	}
	for _, s := range w.proseLines {
		if s.heading || s.context.topic != noTopic || tested[w.storyAround(s)] {
			continue
		}
		if s.context.axis == Tests && verdictWord.matches(s.text) || testVerdict.matches(s.text) {
			w.tentativeWarning(RowsIncomplete, s.line, "T-checks have verdicts here, and in no table that can be read")
			return
		}
	}
}

// checkOnlyFailingTests doubts a stated Final when no T row is MET, and some criteria have none.
// Scoring those AC = I is right only if they have no T-check, rather than no failing one.
func (w *tolerantReader) checkOnlyFailingTests(all CheckCounts) {
	listsTests := all.T.Total > 0 || w.unreadTestTable > 0
	if all.T.Met > 0 || !listsTests || w.StatedFinal == nil {
		return
	}
	for ac := range w.ACs() {
		if !ac.T.Known() && ac.Waiver == "" && ac.Story.Priority.Weight() > 0 {
			w.tentativeWarning(RowsIncomplete, cmp.Or(w.unreadTestTable, ac.Line),
				"%s has no T row and no T row is MET, so only the failing T-checks may be listed", ac.Label)
			return
		}
	}
}

// checkTotals warns when an axis lists only failures: it has no MET row, and the
// report counts more checks than it lists.
func (w *tolerantReader) checkTotals(all CheckCounts) {
	for _, axis := range []Axis{Implementation, Tests} {
		if all.Of(axis).Met > 0 {
			continue
		}
		for _, stated := range w.Statements {
			listed := all
			if stated.AC != nil {
				listed = CheckCounts{stated.AC.I, stated.AC.T}
			}
			countsMore := stated.Total > listed.Of(axis).Total && stated.Met > 0
			if stated.Quantity == axis.quantity() && countsMore {
				w.blockingWarning(RowsIncomplete, stated.Line,
					"%s is given as %s, and no %s-check that is MET has a row", axis, stated.Count(), axis)
				break
			}
		}
	}
}
