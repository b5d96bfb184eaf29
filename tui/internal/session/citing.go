package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

type citing struct {
	// added is the item that the judge has just added citations to.
	added scoring.Item
	// recent holds what was cited since the desk was opened, the latest last.
	recent []scoring.Citation
}

// Cited is the evidence of one item, and the way to change it.
type Cited struct {
	Item      scoring.Item
	Citations []scoring.Citation
	// Stale is set when the citations were made for another verdict, or by
	// someone else, so that new evidence takes their place.
	Stale bool
	// Gathered is set on an open item, whose citations wait for its verdict.
	Gathered bool
	// With gives the action that leaves the item with these citations.
	With func([]scoring.Citation) scoring.Action
}

// Gather gives the citations for a verdict: the selection; or else what was
// added for it, or is under the cursor already; or else the cursor's line.
func (d *Desk) Gather(cited Cited, then func([]scoring.Citation)) {
	added := d.citing.added == cited.Item || cited.Gathered && !cited.Stale
	here, _ := d.Browser.Span()
	if !d.Browser.Selecting() && len(cited.Citations) > 0 &&
		(added || slices.ContainsFunc(cited.Citations, func(c scoring.Citation) bool { return c.Overlaps(here) })) {
		d.citing.added = ""
		then(cited.Citations)
		return
	}
	d.Cite(func(citation scoring.Citation) {
		kept := cited.Citations
		if cited.Stale && !added {
			// Reselecting one of several mends it; citing elsewhere starts afresh.
			kept = slices.DeleteFunc(slices.Clone(kept), func(c scoring.Citation) bool { return c.Overlaps(citation.Span) })
			if len(kept) == len(cited.Citations) {
				kept = nil
			}
		}
		d.citing.added = ""
		then(scoring.Judgement{Citations: kept}.Citing(citation).Citations)
	})
}

// Cite resolves the selection, or else the cursor's line, and remembers it.
func (d *Desk) Cite(then func(scoring.Citation)) {
	d.Browser.Cite(func(citation scoring.Citation) {
		d.citing.recent = append(d.citing.recent, citation)
		then(citation)
	})
}

// CitingOffers are the keys that add, drop and reuse an item's citations.
func (d *Desk) CitingOffers(cited Cited) []ui.Offer {
	return []ui.Offer{
		{Intent: keys.Cite, Do: func() { d.addCitation(cited) }},
		{Intent: keys.DropCitation, Do: func() { d.dropCitation(cited) }},
		{Intent: keys.Again, Do: d.selectLast},
		{Intent: keys.Recent, Do: d.pickRecent},
	}
}

func (d *Desk) addCitation(cited Cited) {
	d.Cite(func(citation scoring.Citation) {
		all := scoring.Judgement{Citations: cited.Citations}.Citing(citation).Citations
		d.Do(fmt.Sprint(cited.Item, " cites ", citation.Span), func() {
			d.citing.added = cited.Item
			d.Host.Say("%s cites %s", cited.Item, citation.Span)
		}, cited.With(all))
	})
}

func (d *Desk) dropCitation(cited Cited) {
	var matches []dialog.Match
	for i, citation := range cited.Citations {
		matches = append(matches, matchOf(citation, func() {
			left := slices.Delete(slices.Clone(cited.Citations), i, i+1)
			label := fmt.Sprint(cited.Item, " no longer cites ", citation.Span)
			d.Do(label, func() { d.Host.Say("%s", label) }, cited.With(left))
		}))
	}
	switch len(matches) {
	case 0:
		d.Host.Say("%s has no citation to drop", cited.Item)
	case 1:
		matches[0].Pick()
	default:
		dialog.Pick(d.Host, "Drop a citation", dialog.Among(matches))
	}
}

func matchOf(citation scoring.Citation, pick func()) dialog.Match {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(citation.Text), "\n")
	return dialog.Match{Label: citation.String(), Detail: firstLine[:min(len(firstLine), 300)], Pick: pick}
}

// recent lists each cited span once, the latest first, and those in the kind of
// file that the tab is about before the others.
func (d *Desk) recent() []scoring.Citation {
	const most = 100
	var suited, others []scoring.Citation
	seen := map[scoring.Span]bool{}
	for _, citation := range slices.Backward(append(allCitations(d.Evaluation()), d.citing.recent...)) {
		switch {
		case seen[citation.Span]:
		case d.Browser.Source().Kind(citation.Path) == d.Browser.Focus.Kind:
			suited = append(suited, citation)
		default:
			others = append(others, citation)
		}
		if seen[citation.Span] = true; len(suited) == most {
			break
		}
	}
	return append(suited, others[:min(len(others), most)]...)
}

// lastCited is where a judge who resumes left off: the evidence of the last
// check that has a verdict, in a file of the kind.
func (d *Desk) lastCited(kind scoring.FileKind) (last scoring.Span, found bool) {
	for entry := range d.Evaluation().AllChecks() {
		if judgement := entry.Judgement; judgement.Verdict != scoring.Open && len(judgement.Citations) > 0 && entry.ID.IsTest() == (kind == scoring.TestFile) {
			last, found = judgement.Citations[0].Span, true
		}
	}
	return last, found && d.Browser.Source().Kind(last.Path) == kind
}

func (d *Desk) selectLast() {
	if n := len(d.citing.recent); n > 0 {
		d.Browser.Select(d.citing.recent[n-1].Span)
	} else if recent := d.recent(); len(recent) > 0 {
		d.Browser.Select(recent[0].Span)
	} else {
		d.Host.Say("nothing has been cited yet")
	}
}

func (d *Desk) pickRecent() {
	var matches []dialog.Match
	for _, citation := range d.recent() {
		matches = append(matches, matchOf(citation, func() { d.Browser.Select(citation.Span) }))
	}
	if len(matches) == 0 {
		d.Host.Say("nothing has been cited yet")
		return
	}
	dialog.Pick(d.Host, "Select a recent citation", dialog.Among(matches))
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

// CitationDetails are the lines that show citations under an item.
func CitationDetails(citations []scoring.Citation) []checklist.Detail {
	return citationDetails(citations, " (outside the diff)")
}

// SpecDetails is [CitationDetails] for a spec, which is often older than the change.
func SpecDetails(citations []scoring.Citation) []checklist.Detail {
	return citationDetails(citations, "")
}

func citationDetails(citations []scoring.Citation, ifOutside string) []checklist.Detail {
	const most = 6
	var details []checklist.Detail
	for _, citation := range citations[:min(len(citations), most)] {
		line := citation.String()
		if citation.Outside {
			line += ifOutside
		}
		details = append(details, checklist.Detail{Text: line, Ink: theme.Accent})
	}
	if len(citations) > most {
		details = append(details, checklist.Detail{Text: fmt.Sprint("and ", len(citations)-most, " more"), Ink: theme.Dim})
	}
	return details
}
