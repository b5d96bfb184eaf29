package scope

import (
	"slices"

	"github.com/specjudge/specjudge/internal/judging/scope"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
	"github.com/specjudge/specjudge/tui/internal/widget/splitview"
)

// changes is the section that lists the pieces of the change which nothing cites.
type changes struct{ *Tab }

func (c changes) Len() int { return len(c.uncited()) }

func (c changes) Name(i int) scoring.Item { return nameOf(c.uncited()[i]) }

func nameOf(piece scope.Piece) scoring.Item {
	if len(piece.Spans) == 0 {
		return scoring.Item(piece.Behaviour())
	}
	return scoring.Item(piece.Spans[0].String())
}

func (c changes) Status(int) splitview.Status { return c.status() }

func (c changes) Entry(i int) splitview.Entry {
	piece := c.uncited()[i]
	row := checklist.Row{Group: piece.Path, Text: piece.Name}
	if len(piece.Spans) > 0 {
		row.RightText = text.Count(piece.Lines(), "line")
	}
	if flag := c.found.flags[piece.Path]; flag != "" {
		row.ID, row.Details = "!", []checklist.Detail{{Text: "spec verify: " + flag, Style: theme.Warn}}
	}
	if c.picked[nameOf(piece)] {
		row.Mark = checklist.Picked
	}
	intro := "No check cites this change. Which requirement does it serve?" + c.outOfScopeLine()
	entry := c.entry(row, intro, func() []ui.KeyHandler {
		return append(c.answerKeys(piece.Spans, func(as scope.Answer) { c.judgeChosen(piece, as) }),
			ui.KeyHandler{Intent: keys.Pick, Label: "pick", Do: func() { c.pick(i) }},
			ui.KeyHandler{
				Intent: keys.PickGroup, Label: "pick file", Do: func() { c.pickFile(piece.Path) },
				Help: "pick this file's changes; again for all, then none",
			},
		)
	})
	entry.Evidence = piece.Spans
	if len(piece.Spans) == 0 {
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
		c.SplitView.Reveal(c.Name(i + 1))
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
		for _, piece := range c.uncited() {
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
func (c changes) judgeChosen(current scope.Piece, as scope.Answer) {
	isPicked := func(piece scope.Piece) bool { return c.picked[nameOf(piece)] }
	first := slices.IndexFunc(c.uncited(), isPicked)
	if first < 0 {
		c.judge([]scope.Piece{current}, as, c.Resume)
		return
	}
	picked := slices.DeleteFunc(slices.Clone(c.uncited()), func(piece scope.Piece) bool { return !isPicked(piece) })
	c.judge(picked, as, func() {
		if first < c.Len() {
			c.SplitView.Reveal(c.Name(first))
		} else {
			c.SplitView.Enter()
		}
	})
}

// judge adds the pieces to the scope list, as one step for undo.
func (t *Tab) judge(pieces []scope.Piece, as scope.Answer, then func()) {
	label := text.Count(len(pieces), "change") + ": " + traceLabel(scoring.Trace{Kind: as.Kind, To: as.To})
	t.session.Apply(label, func() {
		clear(t.picked)
		t.session.Host.Notify("%s", label)
		then()
	}, as.Actions(t.session.Evaluation(), pieces)...)
}
