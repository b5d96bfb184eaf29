package scope

import (
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// changes are the pieces of the change that nothing cites.
type changes struct{ *Tab }

func (c changes) Len() int { return len(c.left()) }

func (c changes) Name(i int) scoring.Item { return nameOf(c.left()[i]) }

func nameOf(piece scope.Piece) scoring.Item {
	if len(piece.Spans) == 0 {
		return scoring.Item(piece.Behaviour())
	}
	return scoring.Item(piece.Spans[0].String())
}

func (c changes) Need(int) splitview.Need { return c.need() }

func (c changes) Entry(i int) splitview.Entry {
	piece := c.left()[i]
	row := checklist.Row{Group: piece.Path, Text: piece.Name}
	if len(piece.Spans) > 0 {
		row.Aside = text.Count(piece.Lines(), "line")
	}
	if flag := c.found.flags[piece.Path]; flag != "" {
		row.ID, row.Details = "!", []checklist.Detail{{Text: "spec verify: " + flag, Ink: theme.Warn}}
	}
	if c.picked[nameOf(piece)] {
		row.Mark = checklist.Picked
	}
	entry := c.entry(row, "No check cites this change. Which requirement does it serve?"+c.ruledOut(), func() []ui.Offer {
		return append(c.kindOffers(piece.Spans, func(as answer) { c.judgeChosen(piece, as) }),
			ui.Offer{Intent: keys.Pick, Label: "pick", Do: func() { c.pick(i) }},
			ui.Offer{Intent: keys.PickGroup, Label: "pick file", Help: "pick this file's changes; again for all, then none", Do: func() { c.pickFile(piece.Path) }},
		)
	})
	if entry.Evidence = piece.Spans; len(piece.Spans) == 0 {
		entry.Evidence = []scoring.Span{{Path: piece.Path}}
	}
	return entry
}

func (c changes) pick(i int) {
	name := c.Name(i)
	if c.picked[name] {
		delete(c.picked, name)
	} else {
		c.picked[name] = true
	}
	if i+1 < c.Len() {
		c.Bench.Reveal(c.Name(i + 1))
	}
}

// pickFile picks the file's pieces; if they are picked already, all; and if
// all are, none.
func (c changes) pickFile(path string) {
	for _, within := range []func(scope.Piece) bool{
		func(piece scope.Piece) bool { return piece.Path == path },
		func(scope.Piece) bool { return true },
	} {
		before := len(c.picked)
		for _, piece := range c.left() {
			if within(piece) {
				c.picked[nameOf(piece)] = true
			}
		}
		if len(c.picked) > before {
			return
		}
	}
	clear(c.picked)
}

// judgeChosen judges the picked pieces, or else this one, and goes on from the
// first of them: picking moves the cursor, and must not make it skip any.
func (c changes) judgeChosen(current scope.Piece, as answer) {
	isPicked := func(piece scope.Piece) bool { return c.picked[nameOf(piece)] }
	first := slices.IndexFunc(c.left(), isPicked)
	if first < 0 {
		c.judge([]scope.Piece{current}, as, c.Resume)
		return
	}
	c.judge(slices.DeleteFunc(slices.Clone(c.left()), func(piece scope.Piece) bool { return !isPicked(piece) }), as, func() {
		if first < c.Len() {
			c.Bench.Reveal(c.Name(first))
		} else {
			c.Bench.Enter()
		}
	})
}

// judge makes one entry for each file of the pieces.
func (t *Tab) judge(pieces []scope.Piece, as answer, then func()) {
	numbering := t.session.Evaluation().Clone()
	var actions []scoring.Action
	for _, trace := range tracesOf(pieces) {
		trace.ID = numbering.NextTraceID()
		t.give(as, &trace)
		numbering.Scope.Entries = []scoring.Trace{trace}
		actions = append(actions, scoring.SetTrace{Trace: trace})
	}
	label := fmt.Sprintf("%s: %s", text.Count(len(pieces), "change"), standing(scoring.Trace{Kind: as.kind, To: as.to}))
	t.session.Do(label, func() {
		clear(t.picked)
		t.session.Host.Say("%s", label)
		then()
	}, actions...)
}

func tracesOf(pieces []scope.Piece) []scoring.Trace {
	var traces []scoring.Trace
	for len(pieces) > 0 {
		var names []string
		var citations []scoring.Citation
		whole := pieces[0]
		for ; len(pieces) > 0 && pieces[0].Path == whole.Path; pieces = pieces[1:] {
			names, citations = append(names, pieces[0].Name), append(citations, pieces[0].Citations()...)
		}
		whole.Name = strings.Join(names, ", ")
		traces = append(traces, scoring.Trace{Behaviour: whole.Behaviour(), Citations: citations})
	}
	return traces
}
