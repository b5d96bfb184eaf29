package contract

import (
	"fmt"
	"slices"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// noFinding is the index of the dimension's own row.
const noFinding = -1

func (s section) offers(finding int) []ui.Offer {
	offers := []ui.Offer{
		{Intent: keys.Yes, Label: "PASS", Help: "cite the selection or the line, pass the dimension and go on", Do: s.pass},
		{Intent: keys.No, Label: "finding", Help: "file a finding on the selection or the line, and go on", Do: func() { s.fileFinding(s.bench.Advance) }},
		{Intent: keys.Add, Help: "file a finding and stay", Do: func() { s.fileFinding(func() {}) }},
		{Intent: keys.Cite, Do: s.citeAndStay},
		{Intent: keys.DropCitation, Do: s.dropCitation},
		{Intent: keys.Note, Help: "write a note on a citation", Do: s.askNote},
	}
	if finding == noFinding {
		return append(offers,
			ui.Offer{Intent: keys.Edit, Help: "edit one of the dimension's findings", Do: s.editAny},
			ui.Offer{Intent: keys.Reopen, Help: "reopen the dimension", Do: s.reopen})
	}
	offers[0].Label = ""
	return append(offers,
		ui.Offer{Intent: keys.Edit, Label: "edit", Help: "edit the finding; a selection becomes its place", Do: func() { s.editFinding(finding) }},
		ui.Offer{Intent: keys.Reopen, Label: "drop", Help: "drop the finding", Do: func() { s.dropFinding(finding) }})
}

func (s section) pass() {
	judgement := s.judgement()
	here, _ := s.browser.Span()
	onCited := slices.ContainsFunc(judgement.Passages, func(p contract.Passage) bool { return p.Overlaps(here) })
	switch {
	case len(judgement.Findings) > 0:
		s.host.Refuse(fmt.Errorf("%s has %s, so it fails; %s drops a finding", s.dimension.Title(),
			text.Count(len(judgement.Findings), "finding"), s.host.Key(keys.Reopen)))
	case !s.browser.Selecting() && (onCited || s.added == s.dimension):
		s.added = ""
		s.bench.Advance()
	default:
		s.cite(s.bench.Advance)
	}
}

func (s section) citeAndStay() { s.cite(func() { s.added = s.dimension }) }

func (s section) cite(then func()) {
	s.browser.Cite(func(citation scoring.Citation) {
		cited := slices.ContainsFunc(s.judgement().Passages, func(p contract.Passage) bool { return p.Span == citation.Span })
		if cited || s.do(s.dimension, fmt.Sprint(s.dimension.Title(), " cites ", citation.Span), func(j *contract.Judgement) {
			j.Passages = append(j.Passages, contract.Passage{Span: citation.Span})
		}) {
			then()
		}
	})
}

func (s section) dropCitation() {
	var matches []dialog.Match
	for i, passage := range s.judgement().Passages {
		matches = append(matches, dialog.Match{Label: passage.String(), Detail: passage.Note, Pick: func() {
			s.do(s.dimension, fmt.Sprint(s.dimension.Title(), " no longer cites ", passage.Span), func(j *contract.Judgement) {
				j.Passages = slices.Delete(j.Passages, i, i+1)
			})
		}})
	}
	s.choose("Drop a citation", matches, "has no citation to drop")
}

// choose asks only if there are several.
func (s section) choose(title string, matches []dialog.Match, ifNone string) {
	switch len(matches) {
	case 0:
		s.host.Say("%s %s", s.dimension.Title(), ifNone)
	case 1:
		matches[0].Pick()
	default:
		dialog.Pick(s.host, title, dialog.Among(matches))
	}
}

// askNote is for the passage under the cursor, or else the last one cited.
func (s section) askNote() {
	passages := s.judgement().Passages
	if len(passages) == 0 {
		s.host.Refuse(fmt.Errorf("a note goes with a passage; cite one with %s first", s.host.Key(keys.Cite)))
		return
	}
	here, _ := s.browser.Span()
	i := slices.IndexFunc(passages, func(p contract.Passage) bool { return p.Overlaps(here) })
	if i < 0 {
		i = len(passages) - 1
	}
	note, title := dialog.Text("Note", passages[i].Note), fmt.Sprint(s.dimension.Title(), ": note on ", passages[i].Span)
	s.host.Show(s.typed.Keep(title, &dialog.Form{Host: s.host, Title: title, Fields: []*dialog.Field{note}, Submit: func() error {
		return s.try(s.dimension, title, func(j *contract.Judgement) { j.Passages[i].Note = note.Value() })
	}}))
}

func (s section) reopen() {
	if s.judgement().Outcome() == contract.Open {
		s.host.Say("%s is open already", s.dimension.Title())
	} else if s.do(s.dimension, s.dimension.Title()+" reopened", func(j *contract.Judgement) { *j = contract.Judgement{} }) {
		s.host.Say("%s is open again; %s undoes that", s.dimension.Title(), s.host.Key(keys.Undo))
	}
}
