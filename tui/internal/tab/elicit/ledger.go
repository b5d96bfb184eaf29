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

// ledgerEntry puts a row under the title and the introduction that the whole ledger shares.
func (t *Tab) ledgerEntry(row checklist.Row) splitview.Entry {
	figures := t.session.Result().Elicitation
	return splitview.Entry{
		Row: row,
		Title: fmt.Sprintf("Valid %d/%d · justified %d/%d",
			figures.Valid, figures.Additions, figures.FullyJustified, figures.Additions),
		Intro: "Each requirement that the derived spec adds to the PRD is necessary, defensive or invalid.",
	}
}

// ledger is the section that lists the ledger's entries.
type ledger struct{ *Tab }

func (l ledger) Len() int { return len(l.session.Evaluation().Ledger) }

func (l ledger) Name(i int) scoring.Item { return scoring.Item(l.session.Evaluation().Ledger[i].ID) }

func (ledger) Status(int) splitview.Status { return splitview.Done }

func (l ledger) Entry(i int) splitview.Entry {
	addition := l.session.Evaluation().Ledger[i]
	summary := fmt.Sprintf("%s, %s, justified: %s",
		addition.Verdict, buildStateOf(addition), cmp.Or(addition.Justified, "not said"))
	entry := l.ledgerEntry(checklist.Row{
		Group: ledgerGroup, Mark: checklist.Bad, ID: string(addition.ID), Text: addition.Text,
		Details: slices.Concat(
			[]checklist.Detail{{Text: summary}},
			session.SpecDetails(addition.Citations),
			session.LabelledDetail("warrant", addition.Warrant),
		),
	})
	if addition.Valid() {
		entry.Mark = checklist.Good
	}
	entry.Evidence = splitview.Spans(addition.Citations)
	entry.KeyHandlers = func() []ui.KeyHandler {
		cited := session.ItemCitations{Item: scoring.Item(addition.ID), Citations: addition.Citations}
		cited.SetAction = func(citations []scoring.Citation) scoring.Action {
			changed := addition
			changed.Citations = citations
			return scoring.SetAddition{Addition: changed}
		}
		valid, invalid := addition, addition
		invalid.Verdict = scoring.Invalid
		if !addition.Valid() {
			valid.Verdict = scoring.ValidNecessary
		}
		return append([]ui.KeyHandler{
			{Intent: keys.MarkMet, Do: func() { l.edit(valid, false) }},
			{Intent: keys.MarkUnmet, Do: func() { l.edit(invalid, false) }},
			{Intent: keys.Add, Label: "add", Do: l.addFromSelection},
			{Intent: keys.Edit, Label: "edit", Do: func() { l.edit(addition, false) }},
			{Intent: keys.Reopen, Label: "drop", Do: func() { l.drop(addition.ID) }},
		}, l.session.CitationKeyHandlers(cited)...)
	}
	return entry
}

func (l ledger) drop(id scoring.AdditionID) {
	actions := l.session.Evaluation().DropAddition(id)
	// Undo moves the cursor to the item of a step's first action, which should be the entry.
	slices.Reverse(actions)
	l.session.Apply(string(id)+" dropped", func() {
		l.session.Host.Notify("%s is dropped; %s undoes that", id, l.session.Host.KeyFor(keys.Undo))
	}, actions...)
}

// newEntryRow is the row at the end of the ledger that says how to add an entry.
func (t *Tab) newEntryRow() splitview.Section {
	return splitview.SingleItem{
		State: func() (scoring.Item, splitview.Status) {
			if len(t.rubric()) == 0 {
				return "", splitview.Done
			}
			return newEntry, splitview.Done
		},
		Build: func() splitview.Entry {
			entry := t.ledgerEntry(checklist.Row{Group: ledgerGroup, Mark: checklist.Suggested,
				Text: "To add one, select its lines in the spec and press " + t.session.Host.KeyFor(keys.Add) + "."})
			entry.KeyHandlers = func() []ui.KeyHandler {
				return []ui.KeyHandler{
					{Intent: keys.Add, Label: "add", Do: t.addFromSelection},
					{Intent: keys.MarkMet, Do: t.addFromSelection},
				}
			}
			return entry
		},
	}
}

// suggestions is the section of requirements that the judge may want to add to the ledger.
type suggestions struct{ *Tab }

func (s suggestions) Len() int { return len(s.openSuggestions()) }

func (s suggestions) Name(i int) scoring.Item { return scoring.Item(s.openSuggestions()[i].String()) }

func (suggestions) Status(int) splitview.Status { return splitview.Done }

func (s suggestions) Entry(i int) splitview.Entry {
	suggested := s.openSuggestions()[i]
	entry := s.ledgerEntry(checklist.Row{
		Group: "Offered: nothing like these in the PRD", Mark: checklist.Suggested, Text: suggested.Text,
		Details: []checklist.Detail{{Text: suggested.String(), Style: theme.Accent}},
	})
	entry.Evidence = []scoring.Span{suggested.Span}
	add := func(verdict scoring.Validity) func() {
		return func() {
			s.session.CodePane.CiteAll(entry.Evidence, func(citations []scoring.Citation) {
				s.edit(scoring.Addition{
					Text: suggested.Text, Verdict: verdict, Built: verdict != scoring.Invalid, Citations: citations,
				}, true)
			})
		}
	}
	entry.KeyHandlers = func() []ui.KeyHandler {
		return []ui.KeyHandler{
			{Intent: keys.MarkMet, Label: "add as valid", Do: add(scoring.ValidNecessary)},
			{Intent: keys.MarkUnmet, Label: "add as invalid", Do: add(scoring.Invalid)},
			{Intent: keys.Add, Do: s.addFromSelection},
		}
	}
	return entry
}

func (t *Tab) addFromSelection() {
	t.session.Cite(func(citation scoring.Citation) {
		wording := session.PlainSentence(citation.Text)
		t.edit(scoring.Addition{Text: wording, Built: true, Citations: []scoring.Citation{citation}}, true)
	})
}

type buildState string

const (
	built    buildState = "built"
	deferred buildState = "deferred"
)

func buildStateOf(addition scoring.Addition) buildState {
	if addition.Built {
		return built
	}
	return deferred
}

// firstTest returns an addition's first T-check, or a blank one if it has none.
func firstTest(addition scoring.Addition) scoring.Check {
	if len(addition.Checks) > 0 {
		return addition.Checks[0]
	}
	return scoring.Check{ID: "T1", Level: scoring.Unit}
}

func defaultAssertion(requirement string) string {
	return "Asserted: " + strings.TrimSuffix(requirement, ".")
}
