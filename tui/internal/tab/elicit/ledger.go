package elicit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

const (
	ledgerGroup              = "Ledger: what the derived spec adds"
	newEntry    scoring.Item = "new ledger entry"
)

func (t *Tab) ledgerEntry(row checklist.Row) splitview.Entry {
	figures := t.desk.Result().Elicitation
	return splitview.Entry{
		Row:   row,
		Title: fmt.Sprintf("Valid %d/%d · justified %d/%d", figures.Valid, figures.Additions, figures.FullyJustified, figures.Additions),
		Lead:  "Each requirement that the derived spec adds to the PRD is necessary, defensive or invalid.",
	}
}

type ledger struct{ *Tab }

func (l ledger) Len() int { return len(l.desk.Evaluation().Ledger) }

func (l ledger) Name(i int) scoring.Item { return scoring.Item(l.desk.Evaluation().Ledger[i].ID) }

func (ledger) Need(int) splitview.Need { return splitview.Done }

func (l ledger) Entry(i int) splitview.Entry {
	addition := l.desk.Evaluation().Ledger[i]
	standing := fmt.Sprintf("%s, %s, justified: %s", addition.Verdict, buildOf(addition), cmp.Or(addition.Justified, "not said"))
	entry := l.ledgerEntry(checklist.Row{
		Group: ledgerGroup, Mark: checklist.Bad, ID: string(addition.ID), Text: addition.Text,
		Details: slices.Concat([]checklist.Detail{{Text: standing}}, session.SpecDetails(addition.Citations), session.Labelled("warrant", addition.Warrant)),
	})
	if addition.Valid() {
		entry.Mark = checklist.Good
	}
	entry.Evidence = splitview.Spans(addition.Citations)
	entry.Offers = func() []ui.Offer {
		cited := session.Cited{Item: scoring.Item(addition.ID), Citations: addition.Citations, With: func(citations []scoring.Citation) scoring.Action {
			changed := addition
			changed.Citations = citations
			return scoring.SetAddition{Addition: changed}
		}}
		valid, invalid := addition, addition
		if invalid.Verdict = scoring.Invalid; !addition.Valid() {
			valid.Verdict = scoring.ValidNecessary
		}
		return append([]ui.Offer{
			{Intent: keys.Yes, Do: func() { l.edit(valid, false) }},
			{Intent: keys.No, Do: func() { l.edit(invalid, false) }},
			{Intent: keys.Add, Label: "add", Do: l.addFromSelection},
			{Intent: keys.Edit, Label: "edit", Do: func() { l.edit(addition, false) }},
			{Intent: keys.Reopen, Label: "drop", Do: func() { l.drop(addition.ID) }},
		}, l.desk.CitingOffers(cited)...)
	}
	return entry
}

func (l ledger) drop(id scoring.AdditionID) {
	actions := l.desk.Evaluation().DropAddition(id)
	// The step goes by its first action, and undo should come back to the entry.
	slices.Reverse(actions)
	l.desk.Do(string(id)+" dropped", func() {
		l.desk.Host.Say("%s is dropped; %s undoes that", id, l.desk.Host.Key(keys.Undo))
	}, actions...)
}

func (t *Tab) newEntryRow() splitview.Section {
	return splitview.Single{
		State: func() (scoring.Item, splitview.Need) {
			if len(t.rubric()) == 0 {
				return "", splitview.Done
			}
			return newEntry, splitview.Done
		},
		Build: func() splitview.Entry {
			entry := t.ledgerEntry(checklist.Row{Group: ledgerGroup, Mark: checklist.Offered,
				Text: "To add one, select its lines in the spec and press " + t.desk.Host.Key(keys.Add) + "."})
			entry.Offers = func() []ui.Offer {
				return []ui.Offer{{Intent: keys.Add, Label: "add", Do: t.addFromSelection}, {Intent: keys.Yes, Do: t.addFromSelection}}
			}
			return entry
		},
	}
}

// offers are the requirements that the judge may want in the ledger.
type offers struct{ *Tab }

func (o offers) Len() int { return len(o.unlisted()) }

func (o offers) Name(i int) scoring.Item { return scoring.Item(o.unlisted()[i].String()) }

func (offers) Need(int) splitview.Need { return splitview.Done }

func (o offers) Entry(i int) splitview.Entry {
	offered := o.unlisted()[i]
	entry := o.ledgerEntry(checklist.Row{
		Group: "Offered: nothing like these in the PRD", Mark: checklist.Offered, Text: offered.Text,
		Details: []checklist.Detail{{Text: offered.String(), Ink: theme.Accent}},
	})
	entry.Evidence = []scoring.Span{offered.Span}
	add := func(verdict scoring.Validity) func() {
		return func() {
			o.desk.Browser.CiteAll(entry.Evidence, func(citations []scoring.Citation) {
				o.edit(scoring.Addition{Text: offered.Text, Verdict: verdict, Built: verdict != scoring.Invalid, Citations: citations}, true)
			})
		}
	}
	entry.Offers = func() []ui.Offer {
		return []ui.Offer{
			{Intent: keys.Yes, Label: "add as valid", Do: add(scoring.ValidNecessary)},
			{Intent: keys.No, Label: "add as invalid", Do: add(scoring.Invalid)},
			{Intent: keys.Add, Do: o.addFromSelection},
		}
	}
	return entry
}

func (t *Tab) addFromSelection() {
	t.desk.Cite(func(citation scoring.Citation) {
		t.edit(scoring.Addition{Text: session.Prose(citation.Text), Built: true, Citations: []scoring.Citation{citation}}, true)
	})
}

type build string

const (
	built    build = "built"
	deferred build = "deferred"
)

func buildOf(addition scoring.Addition) build {
	if addition.Built {
		return built
	}
	return deferred
}

func testOf(addition scoring.Addition) scoring.Check {
	if len(addition.Checks) > 0 {
		return addition.Checks[0]
	}
	return scoring.Check{ID: "T1", Level: scoring.Unit}
}

func assertionOf(requirement string) string {
	return "Asserted: " + strings.TrimSuffix(requirement, ".")
}
