package checks

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

func (t *Tab) keyHandlers(r row) []ui.KeyHandler {
	var handlers []ui.KeyHandler
	if judgement := t.judgement(r.ref); awaitsConfirmation(judgement) {
		label := "confirm " + judgement.Claim.Verdict.String()
		handlers = []ui.KeyHandler{{Intent: keys.Confirm, Label: label, Do: func() { t.confirm(r) }}}
	}
	return slices.Concat(handlers, []ui.KeyHandler{
		{Intent: keys.MarkMet, Label: "MET", Do: func() { t.markMet(r, nil) }},
		{Intent: keys.MarkUnmet, Label: "UNMET", Do: func() { t.markUnmet(r) }},
		{Intent: keys.MarkRestMet, Do: func() { t.markMet(r, t.openAfter(r)) }},
		{Intent: keys.Reopen, Do: func() { t.reopen(r.ref) }},
		{Intent: keys.Note, Do: func() { t.askNote(r.ref) }},
		{Intent: keys.Borderline, Do: func() { t.toggleBorderline(r.ref) }},
	}, t.session.DoubtKeyHandlers(r.ref), t.session.CitationKeyHandlers(t.cited(r.ref)))
}

// cited describes a check's citations to the keys that add and drop them.
func (t *Tab) cited(ref scoring.CheckRef) session.ItemCitations {
	judgement := t.judgement(ref)
	return session.ItemCitations{
		Item:      scoring.Item(ref),
		Citations: judgement.Citations,
		Pending:   judgement.Verdict == scoring.Open,
		Stale:     judgement.Verdict == scoring.Unmet || awaitsConfirmation(judgement),
		SetAction: func(citations []scoring.Citation) scoring.Action {
			return scoring.SetCheck{Ref: ref, Judgement: mark.WithCitations(t.judgement(ref), citations)}
		},
	}
}

// awaitsConfirmation reports whether a check is open and has an imported or earlier verdict.
func awaitsConfirmation(judgement scoring.Judgement) bool {
	return judgement.Verdict == scoring.Open && judgement.Claim != nil
}

// openAfter returns the open checks of the same requirement that come after a row on this tab.
func (t *Tab) openAfter(r row) []scoring.CheckRef {
	rows := t.listed()
	if r.isAddition() {
		rows = t.added()
	}
	at := slices.IndexFunc(rows, func(other row) bool { return other.ref == r.ref })
	var open []scoring.CheckRef
	for _, other := range rows[at+1:] {
		if other.ref.Requirement() == r.ref.Requirement() && t.judgement(other.ref).Verdict == scoring.Open {
			open = append(open, other.ref)
		}
	}
	return open
}

// markMet marks a check MET, and gives the other checks the same verdict and evidence.
func (t *Tab) markMet(r row, others []scoring.CheckRef) {
	t.session.CollectCitations(t.cited(r.ref), func(citations []scoring.Citation) {
		previous := t.judgement(r.ref)
		actions := []scoring.Action{scoring.SetCheck{Ref: r.ref, Judgement: mark.Met(previous, citations)}}
		for _, ref := range others {
			judgement := mark.MetAlongside(t.judgement(ref), citations)
			actions = append(actions, scoring.SetCheck{Ref: ref, Judgement: judgement})
		}
		label := string(r.ref) + " MET"
		if len(others) > 0 {
			label = fmt.Sprintf("%s and %s MET", r.ref, text.Count(len(others), "more check"))
		}
		t.session.Apply(label, func() {
			t.Advance()
			// The note was written for an UNMET, and the report would print it under the MET.
			if previous.Claim != nil && previous.Claim.Verdict == scoring.Unmet && previous.Note != "" {
				host := t.session.Host
				host.Notify("%s is MET now, and keeps its note; %s there rewrites it", r.ref, host.KeyFor(keys.Note))
			}
		}, actions...)
	})
}

// confirm accepts a check's imported or earlier verdict, and first asks for any evidence that it
// lacks.
func (t *Tab) confirm(r row) {
	judgement := t.judgement(r.ref)
	verdict := judgement.Claim.Verdict
	switch {
	case verdict == scoring.Met && t.session.CodePane.Selecting():
		t.markMet(r, nil)
	case verdict == scoring.Met && len(judgement.Citations) == 0:
		host := t.session.Host
		host.ShowError(fmt.Errorf(
			"this MET has no lines here to confirm; find them (%s or %s) and press %s, or overturn it with %s",
			host.KeyFor(keys.NextHint), host.KeyFor(keys.Search),
			host.KeyFor(keys.MarkMet), host.KeyFor(keys.MarkUnmet)))
	case verdict == scoring.Unmet && !judgement.HasSearch():
		t.markUnmet(r)
	default:
		action := scoring.SetCheck{Ref: r.ref, Judgement: mark.ConfirmClaim(judgement)}
		t.session.Apply(fmt.Sprint(r.ref, " ", verdict), t.Advance, action)
	}
}

func (t *Tab) reopen(ref scoring.CheckRef) {
	judgement := t.judgement(ref)
	reopened := mark.Reopen(judgement)
	if judgement.Verdict == scoring.Open && len(reopened.Citations) == len(judgement.Citations) {
		t.session.Host.Notify("%s is open already", ref)
		return
	}
	t.session.Apply(string(ref)+" reopened", func() {
		t.session.Host.Notify("%s is open again; %s undoes that", ref, t.session.Host.KeyFor(keys.Undo))
	}, scoring.SetCheck{Ref: ref, Judgement: reopened})
}

func (t *Tab) askNote(ref scoring.CheckRef) {
	t.session.Prompt("Note on "+string(ref), "Note", t.judgement(ref).Note, func(note string) error {
		judgement := t.judgement(ref)
		judgement.Note = note
		return t.session.TryApply("note on "+string(ref), scoring.SetCheck{Ref: ref, Judgement: judgement})
	})
}

func (t *Tab) toggleBorderline(ref scoring.CheckRef) {
	judgement := t.judgement(ref)
	judgement.Borderline = !judgement.Borderline
	label := string(ref) + " is no longer borderline"
	if judgement.Borderline {
		label = string(ref) + " is borderline"
	}
	t.session.Apply(label, func() {
		t.session.Host.Notify("%s", label)
		if judgement.Borderline {
			t.showAnchors(ref)
		}
	}, scoring.SetCheck{Ref: ref, Judgement: judgement})
}
