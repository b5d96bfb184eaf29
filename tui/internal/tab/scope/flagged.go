package scope

import (
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

func (s *survey) flag(inspection verify.Inspection) {
	s.flags = map[string]string{}
	for _, path := range inspection.Unmapped {
		s.flags[path] = "no spec claims this file"
	}
	for _, path := range inspection.Outside {
		if s.flags[path] == "" {
			s.flags[path] = "this file is outside the impact area"
		} else {
			s.flags[path] += ", and it is outside the impact area"
		}
	}
	s.flagged = slices.Sorted(maps.Keys(s.flags))
}

// flagged are the files that `spec verify` doubts, of any kind, cited or not.
// They are only offered: S does not wait for them.
type flagged struct{ *Tab }

func (f flagged) Len() int { return len(f.found.flagged) }

func (f flagged) Name(i int) scoring.Item { return scoring.Item("flagged " + f.found.flagged[i]) }

func (flagged) Need(int) splitview.Need { return splitview.Done }

func (f flagged) Entry(i int) splitview.Entry {
	path := f.found.flagged[i]
	row := checklist.Row{Group: "Flagged by spec verify", Mark: checklist.Offered, Text: path, Details: session.Labelled("spec verify", f.found.flags[path])}
	if !f.applies() {
		lead := "With no derived spec S is n/a, so this is only for you to read."
		return splitview.Entry{Row: row, Title: "No derived spec", Lead: lead, Evidence: []scoring.Span{{Path: path}}}
	}
	traces := f.session.Evaluation().Scope.Entries
	listed := slices.IndexFunc(traces, func(trace scoring.Trace) bool {
		return strings.HasSuffix(trace.Behaviour, " in "+path) || slices.ContainsFunc(trace.Citations, func(c scoring.Citation) bool { return c.Path == path })
	})
	left := f.leftIn(path)
	offers := func() []ui.Offer {
		if len(left) == 0 {
			left = []scope.Piece{{Path: path, Name: "the change"}}
		}
		return f.kindOffers([]scoring.Span{{Path: path}}, func(as answer) { f.judge(left, as, func() { f.Bench.Reveal(scoring.Item("flagged " + path)) }) })
	}
	if listed >= 0 && len(left) == 0 {
		trace := traces[listed]
		row.Mark, row.Aside = markOf(f.session.Evaluation().Standing(trace)), standing(trace)
		offers = func() []ui.Offer { return entries(f).offers(trace) }
	}
	entry := f.entry(row, "A flag moves no score. Is this file's change called for?"+f.ruledOut(), offers)
	entry.Evidence = []scoring.Span{{Path: path}}
	return entry
}

func (t *Tab) leftIn(path string) []scope.Piece {
	var pieces []scope.Piece
	for _, piece := range t.left() {
		if piece.Path == path {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
