package contract

import (
	"fmt"

	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// noFinding is the index of the dimension's own row.
const noFinding = -1

// offers returns the keys for a row: that of a finding's index, or of noFinding.
func (s section) offers(finding int) []ui.KeyHandler {
	offers := []ui.KeyHandler{
		{Intent: keys.MarkMet, Label: "PASS", Do: s.pass,
			Help: "cite the selection or the line, pass the dimension and go on"},
		{Intent: keys.MarkUnmet, Label: "finding", Do: func() { s.fileFinding(s.split.Advance) },
			Help: "file a finding on the selection or the line, and go on"},
		{Intent: keys.Add, Help: "file a finding and stay", Do: func() { s.fileFinding(func() {}) }},
		{Intent: keys.Cite, Do: s.citeAndStay},
		{Intent: keys.DropCitation, Do: s.dropCitation},
		{Intent: keys.Note, Help: "write a note on a citation", Do: s.askNote},
	}
	if finding == noFinding {
		return append(offers,
			ui.KeyHandler{Intent: keys.Edit, Help: "edit one of the dimension's findings", Do: s.chooseFindingToEdit},
			ui.KeyHandler{Intent: keys.Reopen, Help: "reopen the dimension", Do: s.reopen})
	}
	// A dimension with a finding cannot pass, so the footer does not show that key.
	offers[0].Label = ""
	return append(offers,
		ui.KeyHandler{Intent: keys.Edit, Label: "edit", Do: func() { s.editFinding(finding) },
			Help: "edit the finding; a selection becomes its place"},
		ui.KeyHandler{Intent: keys.Reopen, Label: "drop", Help: "drop the finding", Do: func() { s.dropFinding(finding) }})
}

// pass cites the current lines and moves on. It only moves on if nothing is
// selected and the reviewer has cited these lines, or has just cited others.
func (s section) pass() {
	if err := s.review.CheckCanPass(s.dimension); err != nil {
		s.host.ShowError(fmt.Errorf("%w; %s drops a finding", err, s.host.KeyFor(keys.Reopen)))
		return
	}
	here, _ := s.pane.Span()
	cited := s.judgement().PassageAt(here) >= 0 || s.justCited == s.dimension
	if cited && !s.pane.Selecting() {
		s.justCited = ""
		s.split.Advance()
		return
	}
	s.cite(s.split.Advance)
}

func (s section) citeAndStay() { s.cite(func() { s.justCited = s.dimension }) }

func (s section) cite(then func()) {
	s.pane.Cite(func(citation scoring.Citation) {
		if s.judgement().Cites(citation.Span) {
			then()
			return
		}
		label := fmt.Sprint(s.dimension.Title(), " cites ", citation.Span)
		cited := s.applyOrShowError(label, func(r *contract.Review) error {
			return r.Cite(s.dimension, contract.Passage{Span: citation.Span})
		})
		if cited {
			then()
		}
	})
}

func (s section) dropCitation() {
	var matches []dialog.Match
	for i, passage := range s.judgement().Passages {
		matches = append(matches, dialog.Match{Label: passage.String(), Detail: passage.Note, Pick: func() {
			label := fmt.Sprint(s.dimension.Title(), " no longer cites ", passage.Span)
			s.applyOrShowError(label, func(r *contract.Review) error { return r.DropPassage(s.dimension, i) })
		}})
	}
	s.choose("Drop a citation", matches, "has no citation to drop")
}

// choose picks the only match at once, and asks when there are several.
func (s section) choose(title string, matches []dialog.Match, ifNone string) {
	switch len(matches) {
	case 0:
		s.host.Notify("%s %s", s.dimension.Title(), ifNone)
	case 1:
		matches[0].Pick()
	default:
		dialog.Pick(s.host, title, dialog.MatchList(matches))
	}
}

// askNote is for the passage under the cursor, or else the last one cited.
func (s section) askNote() {
	passages := s.judgement().Passages
	if len(passages) == 0 {
		s.host.ShowError(fmt.Errorf("a note goes with a passage; cite one with %s first", s.host.KeyFor(keys.Cite)))
		return
	}
	here, _ := s.pane.Span()
	i := s.judgement().PassageAt(here)
	if i < 0 {
		i = len(passages) - 1
	}
	note := dialog.TextField("Note", passages[i].Note)
	title := fmt.Sprint(s.dimension.Title(), ": note on ", passages[i].Span)
	submit := func() error {
		return s.apply(title, func(r *contract.Review) error { return r.SetNote(s.dimension, i, note.Value()) })
	}
	form := &dialog.Form{Host: s.host, Title: title, Fields: []*dialog.Field{note}, Submit: submit}
	s.host.OpenDialog(s.formDrafts.Keep(title, form))
}

func (s section) reopen() {
	if s.judgement().Outcome() == contract.Open {
		s.host.Notify("%s is open already", s.dimension.Title())
		return
	}
	label := s.dimension.Title() + " reopened"
	reopened := s.applyOrShowError(label, func(r *contract.Review) error { return r.Reopen(s.dimension) })
	if reopened {
		s.host.Notify("%s is open again; %s undoes that", s.dimension.Title(), s.host.KeyFor(keys.Undo))
	}
}
