package session

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// ShowClaims adds to a tab of a review what the other judge says of its parts, each with a key to
// confirm it. A claim stands on the row of its item, or at the end of the list if there is no such row.
func (s *Session) ShowClaims(view *splitview.SplitView, parts ...review.Part) {
	if !review.Is(s.Evaluation()) {
		return
	}
	shown := claimView{session: s, view: view, claims: Memo(s, func() []review.Claim {
		elsewhere := func(claim review.Claim) bool { return !slices.Contains(parts, claim.Part) }
		return slices.DeleteFunc(review.Unconfirmed(s.Evaluation()), elsewhere)
	})}
	for i, section := range view.Sections {
		view.Sections[i] = claimedRows{section, shown}
	}
	view.Sections = append(view.Sections, claimedEntries{shown})
}

type claimView struct {
	session *Session
	view    *splitview.SplitView
	claims  func() []review.Claim
}

// withClaim adds a claim to an entry. then is called once the claim is confirmed.
func (v claimView) withClaim(entry splitview.Entry, claim review.Claim, then func()) splitview.Entry {
	other := v.session.Evaluation().Origin.Import.By
	says := checklist.Detail{Text: other + " says " + claim.Verdict, Style: theme.Warn}
	entry.Details = slices.Concat([]checklist.Detail{says}, SpecDetails(claim.Citations),
		LabelledDetail("as written", claim.Reason), entry.Details)
	if len(entry.Evidence) == 0 {
		entry.Evidence, entry.ShowsEvidence = splitview.Spans(claim.Citations), true
	}
	own := entry.KeyHandlers
	entry.KeyHandlers = func() []ui.KeyHandler {
		handlers := []ui.KeyHandler{{Intent: keys.Confirm, Label: "confirm", Do: func() {
			v.session.Apply(fmt.Sprint(claim.Item, " confirmed"), then, claim.Confirm...)
		}}}
		if own != nil {
			handlers = append(handlers, own()...)
		}
		return handlers
	}
	return entry
}

// claimedRows is a section of the tab, with the claims about its items.
type claimedRows struct {
	splitview.Section
	claimView
}

func (r claimedRows) Entry(i int) splitview.Entry {
	entry := r.Section.Entry(i)
	for _, claim := range r.claims() {
		if claim.Item == r.Name(i) {
			return r.withClaim(entry, claim, r.view.Advance)
		}
	}
	return entry
}

// claimedEntries is the section of the entries that the other judge has and the reviewer has not.
type claimedEntries struct{ claimView }

func (c claimedEntries) list() []review.Claim {
	return slices.DeleteFunc(slices.Clone(c.claims()), func(claim review.Claim) bool { return !claim.IsEntry })
}

func (c claimedEntries) Len() int { return len(c.list()) }

func (c claimedEntries) Name(i int) scoring.Item { return c.list()[i].Item }

// Status leads the judge to a claimed ledger once. An entry that they disagree with is left as it is.
func (c claimedEntries) Status(i int) splitview.Status {
	if c.list()[i].Part == review.Ledger && len(c.session.Evaluation().Ledger) == 0 {
		return splitview.Open
	}
	return splitview.Done
}

func (c claimedEntries) Entry(i int) splitview.Entry {
	claim := c.list()[i]
	entry := splitview.Entry{
		Row:   checklist.Row{Group: "Claimed, and not confirmed", ID: string(claim.Item), Text: claim.About},
		Title: "Claimed for the " + string(claim.Part),
		Intro: "An entry counts once you confirm it, and can then be changed. Leave one that does not belong.",
	}
	return c.withClaim(entry, claim, c.view.Refresh)
}
