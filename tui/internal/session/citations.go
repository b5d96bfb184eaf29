package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// citationHistory remembers what the judge has cited in this session.
type citationHistory struct {
	// added is the item that the judge has just added citations to.
	added scoring.Item
	// recent holds what was cited since the session began, the latest last.
	recent []scoring.Citation
}

// ItemCitations holds the citations of one item, and says how to change them.
type ItemCitations struct {
	Item      scoring.Item
	Citations []scoring.Citation
	// Stale is set when the citations were made for another verdict, or by
	// someone else, so that new evidence takes their place.
	Stale bool
	// Pending is set on an open item, whose citations wait for its verdict.
	Pending bool
	// SetAction returns the action that replaces the item's citations.
	SetAction func([]scoring.Citation) scoring.Action
}

// CollectCitations chooses the citations for a verdict and passes them to then. With nothing selected, the
// item's own citations are used if the judge collected them for this verdict or the cursor is on
// one. Otherwise the selection, or the cursor's line, is cited.
func (s *Session) CollectCitations(cited ItemCitations, then func([]scoring.Citation)) {
	added := s.citing.added == cited.Item || cited.Pending && !cited.Stale
	here, _ := s.CodePane.Span()
	underCursor := slices.ContainsFunc(cited.Citations, func(c scoring.Citation) bool { return c.Overlaps(here) })
	reusable := len(cited.Citations) > 0 && (added || underCursor)
	if reusable && !s.CodePane.Selecting() {
		s.citing.added = ""
		then(cited.Citations)
		return
	}
	s.Cite(func(citation scoring.Citation) {
		kept := cited.Citations
		if cited.Stale && !added {
			kept = mark.KeptOnReciting(kept, citation)
		}
		s.citing.added = ""
		then(scoring.Judgement{Citations: kept}.Citing(citation).Citations)
	})
}

// Cite resolves the selection, or else the cursor's line, and remembers it.
func (s *Session) Cite(then func(scoring.Citation)) {
	s.CodePane.Cite(func(citation scoring.Citation) {
		s.citing.recent = append(s.citing.recent, citation)
		then(citation)
	})
}

// CitationKeyHandlers returns the handlers of the keys that add, drop and reuse an item's citations.
func (s *Session) CitationKeyHandlers(cited ItemCitations) []ui.KeyHandler {
	return []ui.KeyHandler{
		{Intent: keys.Cite, Do: func() { s.addCitation(cited) }},
		{Intent: keys.DropCitation, Do: func() { s.dropCitation(cited) }},
		{Intent: keys.RepeatCitation, Do: s.selectLast},
		{Intent: keys.RecentCitations, Do: s.pickRecent},
	}
}

func (s *Session) addCitation(cited ItemCitations) {
	s.Cite(func(citation scoring.Citation) {
		all := scoring.Judgement{Citations: cited.Citations}.Citing(citation).Citations
		s.Apply(fmt.Sprint(cited.Item, " cites ", citation.Span), func() {
			s.citing.added = cited.Item
			s.Host.Notify("%s cites %s", cited.Item, citation.Span)
		}, cited.SetAction(all))
	})
}

func (s *Session) dropCitation(cited ItemCitations) {
	var matches []dialog.Match
	for i, citation := range cited.Citations {
		matches = append(matches, pickerRow(citation, func() {
			left := slices.Delete(slices.Clone(cited.Citations), i, i+1)
			label := fmt.Sprint(cited.Item, " no longer cites ", citation.Span)
			s.Apply(label, func() { s.Host.Notify("%s", label) }, cited.SetAction(left))
		}))
	}
	switch len(matches) {
	case 0:
		s.Host.Notify("%s has no citation to drop", cited.Item)
	case 1:
		matches[0].Pick()
	default:
		dialog.Pick(s.Host, "Drop a citation", dialog.MatchList(matches))
	}
}

// pickerRow shows a citation in a picker, with its first line.
func pickerRow(citation scoring.Citation, pick func()) dialog.Match {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(citation.Text), "\n")
	return dialog.Match{Label: citation.String(), Detail: firstLine[:min(len(firstLine), 300)], Pick: pick}
}

// recent lists each cited span once, the latest first. Spans in the kind of file that the tab is
// about come before the others.
func (s *Session) recent() []scoring.Citation {
	const limit = 100
	var preferred, others []scoring.Citation
	seen := map[scoring.Span]bool{}
	for _, citation := range slices.Backward(append(allCitations(s.Evaluation()), s.citing.recent...)) {
		switch {
		case seen[citation.Span]:
		case s.CodePane.Source().Kind(citation.Path) == s.CodePane.Focus.Kind:
			preferred = append(preferred, citation)
		default:
			others = append(others, citation)
		}
		seen[citation.Span] = true
		if len(preferred) == limit {
			break
		}
	}
	return append(preferred, others[:min(len(others), limit)]...)
}

// lastCited finds where a returning judge left off: the first citation of the last judged check, if
// that is in a file of the given kind.
func (s *Session) lastCited(kind scoring.FileKind) (last scoring.Span, found bool) {
	for entry := range s.Evaluation().AllChecks() {
		judgement := entry.Judgement
		sameKind := entry.ID.IsTest() == (kind == scoring.TestFile)
		if sameKind && judgement.Verdict != scoring.Open && len(judgement.Citations) > 0 {
			last, found = judgement.Citations[0].Span, true
		}
	}
	return last, found && s.CodePane.Source().Kind(last.Path) == kind
}

func (s *Session) selectLast() {
	if n := len(s.citing.recent); n > 0 {
		s.CodePane.Select(s.citing.recent[n-1].Span)
	} else if recent := s.recent(); len(recent) > 0 {
		s.CodePane.Select(recent[0].Span)
	} else {
		s.Host.Notify("nothing has been cited yet")
	}
}

func (s *Session) pickRecent() {
	var matches []dialog.Match
	for _, citation := range s.recent() {
		matches = append(matches, pickerRow(citation, func() { s.CodePane.Select(citation.Span) }))
	}
	if len(matches) == 0 {
		s.Host.Notify("nothing has been cited yet")
		return
	}
	dialog.Pick(s.Host, "Select a recent citation", dialog.MatchList(matches))
}

func allCitations(e *scoring.Evaluation) []scoring.Citation {
	var all []scoring.Citation
	for _, entry := range e.Scope.Entries {
		all = append(all, entry.Citations...)
	}
	for _, addition := range e.Ledger {
		all = append(all, addition.Citations...)
	}
	for _, category := range e.Baseline.Rubric() {
		all = append(all, e.Categories[category.ID].Citations...)
	}
	for entry := range e.AllChecks() {
		all = append(all, entry.Judgement.Citations...)
	}
	return all
}
