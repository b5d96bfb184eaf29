package checks

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

func (t *Tab) offers(r row) []ui.Offer {
	var offers []ui.Offer
	if judgement := t.judgement(r.ref); judgement.Claim != nil && judgement.Verdict == scoring.Open {
		offers = []ui.Offer{{Intent: keys.Confirm, Label: "confirm " + judgement.Claim.Verdict.String(), Do: func() { t.confirm(r) }}}
	}
	return slices.Concat(offers, []ui.Offer{
		{Intent: keys.Yes, Label: "MET", Do: func() { t.markMet(r, nil) }},
		{Intent: keys.No, Label: "UNMET", Do: func() { t.desk.Browser.AfterSearch(func() { t.askFix(r) }) }},
		{Intent: keys.YesToRest, Do: func() { t.markMet(r, t.openAfter(r)) }},
		{Intent: keys.Reopen, Do: func() { t.reopen(r.ref) }},
		{Intent: keys.Note, Do: func() { t.askNote(r.ref) }},
		{Intent: keys.Borderline, Do: func() { t.flag(r.ref) }},
	}, t.desk.CitingOffers(t.cited(r.ref)))
}

func (t *Tab) cited(ref scoring.CheckRef) session.Cited {
	judgement := t.judgement(ref)
	return session.Cited{
		Item:      scoring.Item(ref),
		Citations: judgement.Citations,
		Gathered:  judgement.Verdict == scoring.Open,
		Stale:     judgement.Verdict == scoring.Unmet || judgement.Verdict == scoring.Open && judgement.Claim != nil,
		With: func(citations []scoring.Citation) scoring.Action {
			return t.change(ref, func(j *scoring.Judgement) {
				if j.Citations = citations; len(citations) == 0 && j.Verdict == scoring.Met {
					j.Verdict, j.Carried = scoring.Open, false
				}
			})
		},
	}
}

// change is the action that alters a check's judgement as it is now.
func (t *Tab) change(ref scoring.CheckRef, alter func(*scoring.Judgement)) scoring.Action {
	judgement := t.judgement(ref)
	alter(&judgement)
	return scoring.SetCheck{Ref: ref, Judgement: judgement}
}

// siblings are the tab's other checks of the same requirement, with the index
// of the first that comes after this one.
func (t *Tab) siblings(r row) (refs []scoring.CheckRef, after int) {
	rows := t.baselineRows()
	if r.story < 0 {
		rows = t.added()
	}
	for _, other := range rows {
		if other.ref == r.ref {
			after = len(refs)
		} else if other.ref.Requirement() == r.ref.Requirement() {
			refs = append(refs, other.ref)
		}
	}
	return refs, after
}

func (t *Tab) openAfter(r row) []scoring.CheckRef {
	refs, after := t.siblings(r)
	return slices.DeleteFunc(refs[after:], func(ref scoring.CheckRef) bool { return t.judgement(ref).Verdict != scoring.Open })
}

// markMet gives the check, and the others, the same evidence.
func (t *Tab) markMet(r row, others []scoring.CheckRef) {
	t.desk.Gather(t.cited(r.ref), func(citations []scoring.Citation) {
		var actions []scoring.Action
		for _, ref := range append([]scoring.CheckRef{r.ref}, others...) {
			actions = append(actions, t.change(ref, func(j *scoring.Judgement) {
				if ref == r.ref || j.Claim != nil {
					j.Citations = nil
				}
				*j = j.Citing(citations...)
				j.Verdict, j.Carried, j.Fix = scoring.Met, false, ""
			}))
		}
		label := string(r.ref) + " MET"
		if len(others) > 0 {
			label = fmt.Sprintf("%s and %s MET", r.ref, text.Count(len(others), "more check"))
		}
		overturned := t.judgement(r.ref)
		t.desk.Do(label, func() {
			t.Advance()
			// The report would print it under the MET.
			if claim := overturned.Claim; claim != nil && claim.Verdict == scoring.Unmet && overturned.Note != "" {
				t.desk.Host.Say("%s is MET now, and keeps its note; %s there rewrites it", r.ref, t.desk.Host.Key(keys.Note))
			}
		}, actions...)
	})
}

// confirm takes the earlier verdict with the evidence that came with it, and
// asks for whatever evidence is lacking.
func (t *Tab) confirm(r row) {
	judgement := t.judgement(r.ref)
	verdict := judgement.Claim.Verdict
	switch {
	case verdict == scoring.Met && t.desk.Browser.Selecting():
		t.markMet(r, nil)
	case verdict == scoring.Met && len(judgement.Citations) == 0:
		t.desk.Host.Refuse(fmt.Errorf("this MET has no lines here to confirm; find them (%s or %s) and press %s, or overturn it with %s",
			t.desk.Host.Key(keys.NextHint), t.desk.Host.Key(keys.Search), t.desk.Host.Key(keys.Yes), t.desk.Host.Key(keys.No)))
	case verdict == scoring.Unmet && !judgement.HasSearch():
		t.desk.Browser.AfterSearch(func() { t.askFix(r) })
	default:
		t.desk.Do(fmt.Sprint(r.ref, " ", verdict), t.Advance, t.change(r.ref, func(j *scoring.Judgement) { j.Verdict = verdict }))
	}
}

// reopen keeps what the judge wrote. The citations go, so that the next verdict
// does not rest on them unasked; those of a claim stay to be confirmed.
func (t *Tab) reopen(ref scoring.CheckRef) {
	if judgement := t.judgement(ref); judgement.Verdict == scoring.Open && (len(judgement.Citations) == 0 || judgement.Claim != nil) {
		t.desk.Host.Say("%s is open already", ref)
		return
	}
	t.desk.Do(string(ref)+" reopened", func() {
		t.desk.Host.Say("%s is open again; %s undoes that", ref, t.desk.Host.Key(keys.Undo))
	}, t.change(ref, func(j *scoring.Judgement) {
		if j.Verdict, j.Carried = scoring.Open, false; j.Claim == nil {
			j.Citations = nil
		}
	}))
}

func (t *Tab) askNote(ref scoring.CheckRef) {
	t.desk.Ask("Note on "+string(ref), "Note", t.judgement(ref).Note, func(note string) error {
		return t.desk.Try("note on "+string(ref), t.change(ref, func(j *scoring.Judgement) { j.Note = note }))
	})
}

func (t *Tab) flag(ref scoring.CheckRef) {
	flagged := !t.judgement(ref).Borderline
	label := string(ref) + map[bool]string{true: " is borderline", false: " is no longer borderline"}[flagged]
	t.desk.Do(label, func() {
		if t.desk.Host.Say("%s", label); flagged {
			t.showAnchors(ref)
		}
	}, t.change(ref, func(j *scoring.Judgement) { j.Borderline = flagged }))
}
