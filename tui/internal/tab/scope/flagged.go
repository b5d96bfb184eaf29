package scope

import (
	"maps"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// setFlags notes the files that `spec verify` questions, each with the reason.
func (s *analysis) setFlags(inspection verify.Inspection) {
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

// flagged is the section that lists the files which `spec verify` questions, of any kind, cited or not.
// Judging them is optional: S does not wait for them.
type flagged struct{ *Tab }

func (f flagged) Len() int { return len(f.found.flagged) }

func (f flagged) Name(i int) scoring.Item { return scoring.Item("flagged " + f.found.flagged[i]) }

func (flagged) Status(int) splitview.Status { return splitview.Done }

func (f flagged) Entry(i int) splitview.Entry {
	path, item := f.found.flagged[i], f.Name(i)
	wholeFile := []scoring.Span{{Path: path}}
	row := checklist.Row{
		Group: "Flagged by spec verify", Mark: checklist.Suggested, Text: path,
		Details: session.LabelledDetail("spec verify", f.found.flags[path]),
	}
	pieces := f.uncitedIn(path)
	handlers := func() []ui.KeyHandler {
		if len(pieces) == 0 {
			pieces = []scope.Piece{{Path: path, Name: "the change"}}
		}
		stayHere := func() { f.SplitView.Reveal(item) }
		return f.answerKeys(wholeFile, func(as scope.Answer) { f.judge(pieces, as, stayHere) })
	}
	// Once the file is accounted for, its row stands for the scope entry.
	if trace, listed := scope.EntryForFile(f.session.Evaluation(), path); listed && len(pieces) == 0 {
		row.Mark, row.RightText = markOf(f.session.Evaluation().Standing(trace)), traceLabel(trace)
		handlers = func() []ui.KeyHandler { return entries(f).keyHandlers(trace) }
	}
	entry := f.entry(row, "A flag moves no score. Is this file's change called for?"+f.outOfScopeLine(), handlers)
	entry.Evidence = wholeFile
	return entry
}

func (t *Tab) uncitedIn(path string) []scope.Piece {
	var pieces []scope.Piece
	for _, piece := range t.uncited() {
		if piece.Path == path {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
